import { TextDecoder } from '@exodus/bytes/encoding.js';
import { InputError } from '../core/errors.js';
import { mention, message } from '../core/message.js';
import { quoted } from '../core/wording.js';

/** Node 20's own TextDecoder gets windows-1252 wrong. */
export function decoderFor(encoding: string, options?: TextDecoderOptions): InstanceType<typeof TextDecoder> {
  try {
    return new TextDecoder(encoding, options);
  } catch {
    const problem = message`The encoding ${quoted(encoding)} cannot be read. Give ${mention('encoding')} a name such as utf-8 or windows-1252.`;
    throw new InputError(problem, { option: 'encoding' });
  }
}
