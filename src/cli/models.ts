import { mmpi2rf } from '../model/built-in.js';
import { parseModel } from '../model/parse.js';
import type { Model } from '../model/schema.js';
import { readBytes } from './input.js';

/** A model file, or the built-in one by its name. A file of that very name is reached as `./mmpi-2-rf`. */
export async function loadModel(path: string): Promise<Model> {
  if (/^mmpi-?2-?rf$/i.test(path)) return mmpi2rf;
  return parseModel(new TextDecoder().decode(readBytes(path)), path);
}
