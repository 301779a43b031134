import { basename } from 'node:path';
import { isBuiltInName, mmpi2rf } from '../model/built-in.js';
import { parseModel } from '../model/parse.js';
import type { Model } from '../model/schema.js';
import { readBytes } from './input.js';

/** A model file, or the built-in one by its name. A file of that very name is reached as `./mmpi-2-rf`. */
export async function loadModel(path: string): Promise<Model> {
  if (isBuiltInName(path)) return mmpi2rf;
  return parseModel(new TextDecoder().decode(readBytes(path)), path);
}

/** Opens the model files among the scores that `--against` names. Each goes by its file's name. */
export async function withComparedModels<Options extends object>(options: Options): Promise<Options> {
  const { against } = options as { against?: string[] };
  if (!against) return options;
  const open = async (item: string): Promise<string | Model> =>
    /\.json$/i.test(item) ? { ...(await loadModel(item)), name: basename(item) } : item;
  return { ...options, against: await Promise.all(against.map(open)) };
}
