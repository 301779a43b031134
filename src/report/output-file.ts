/** A file to save or download. */
export interface OutputFile {
  name: string;
  content: string | Uint8Array;
}

/** Draws SVG as a PNG of this many pixels. The command and the browser each have their own means. */
export type Rasterise = (svg: string, width: number, height: number) => Promise<Uint8Array>;
