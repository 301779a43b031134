import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { readTable } from '../../src/read/read.js';

export const sharedPath = (path) => resolve('../shared', path);
export const sharedJson = (path) => JSON.parse(readFileSync(sharedPath(path), 'utf8'));
export const sharedTable = (path) => readTable(readFileSync(sharedPath(path)), path);
