import { version } from '../core/version.js';

/** Where a saved report came from. */
export interface Provenance {
  /** Without their folders, which may name a person. */
  files: string[];
  /** Those that were set, by their labels. */
  options: string[];
  command: string;
}

export const provenanceTitle = 'For the record';

export function provenanceLines({ files, options, command }: Provenance): [label: string, text: string][] {
  return [
    [files.length > 1 ? 'Files' : 'File', files.join(', ') || 'None'],
    ['Options', options.length > 0 ? `${options.join('; ')}. All others at their defaults.` : 'All at their defaults.'],
    ['Made with', `diffdx ${version}`],
    [files.length > 0 ? 'To reproduce it, run this in a folder that holds the files' : 'To reproduce it, run', command],
  ];
}
