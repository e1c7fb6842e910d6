import path from 'node:path';
import { dataIn } from '../../../kit/kata';
import { isFile, isFolder, readBytes, readText } from '../../../system/disk/read';
import type { Files } from '../given-files';
import type { Exercise } from './exercise';
import { MARKUP_PAGE, dataFoldersIn } from './layout';

const FILE_NAME = /[\p{L}\p{N}_][\p{L}\p{N}_./-]*\.[a-z][a-z\d]*/giu;
const NO_DATA = /\.(py|[cm]?[tj]s|in|out|ans|png|jpe?g|gif|svg|webp)$|(^|\/)config\.json$|\.\./i;
const WRITTEN = /["']([^"'\n]+)["'],\s*(?:mode\s*=\s*)?["'][wx]|writeFileSync\(\s*["']([^"'\n]+)/g;

/** An exercise's folder of data, and the files near it that it or its reference names. What the reference writes is none. */
export function dataOf({ page, excerpt, folder }: Exercise, reference: string | undefined, pages: Set<string>): Files {
  const code = reference === undefined ? '' : readText(reference).text;
  const written = Array.from(code.matchAll(WRITTEN), ([, python, script]) => python ?? script);
  const homes = [folder, path.dirname(page), reference && path.dirname(reference)]
    .flatMap((home) => (home ? [home, path.join(home, 'data'), path.join(home, 'files')] : []))
    .filter(isFolder);
  const data: Files = new Map();
  for (const name of new Set(`${excerpt ?? readText(page).text}\n${code}`.match(FILE_NAME))) {
    if (NO_DATA.test(name) || MARKUP_PAGE.test(name) || written.includes(name)) continue;
    const file = homes.map((home) => path.join(home, name)).find(isFile);
    if (file && !pages.has(path.resolve(file))) data.set(path.posix.normalize(name), readBytes(file));
  }
  const own = folder === undefined ? [] : dataFoldersIn(folder).flatMap((each) => [...dataIn(each)]);
  return new Map([...data, ...own]);
}
