import fs from 'node:fs';
import path from 'node:path';
import manifest from '../../../package.json';

export const VERSION: string = manifest.version;

function rootAbove(folder: string): string {
  const found = fs.existsSync(path.join(folder, 'bin', 'kata.js')) || path.dirname(folder) === folder;
  return found ? folder : rootAbove(path.dirname(folder));
}

/** Where the tool is installed. The same from the bundle and from the source. */
export const PACKAGE_ROOT: string = rootAbove(__dirname);

export function builtFile(name: string): string {
  return path.join(PACKAGE_ROOT, 'dist', name);
}
