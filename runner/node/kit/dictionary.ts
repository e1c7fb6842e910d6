import { createRequire } from 'node:module';
import path from 'node:path';
import { PACKAGE_ROOT } from '../disk/package';

/** The files of the English word list that games draw from, if it is installed. */
export function dictionaryFiles(): { words: string; license: string } | undefined {
  try {
    const folder = path.dirname(createRequire(path.join(PACKAGE_ROOT, 'package.json')).resolve('word-list'));
    return { words: path.join(folder, 'words.txt'), license: path.join(folder, 'license') };
  } catch {
    return undefined;
  }
}
