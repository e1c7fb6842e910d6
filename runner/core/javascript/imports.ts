import { spellingAmong } from '../text/letter-case';
import { folderOf, joinPaths } from '../text/paths';

const EXTENSIONS = ['', '.ts', '.js', '.mts', '.mjs', '.cts', '.cjs', '.json', '/index.ts', '/index.js'];

/** The path that a relative import names. On Windows it may have backslashes. */
export const importTarget = (importer: string, specifier: string): string =>
  joinPaths(folderOf(importer), specifier.replaceAll('\\', '/')).replace(/^\.$/, '');

/** The files that a relative import of JavaScript may mean, in order. TypeScript writes `./a.js` for `a.ts`. */
export function importCandidates(path: string): string[] {
  return [
    ...EXTENSIONS.map((extension) => (path + extension).replace(/^\/index/, 'index')),
    path.replace(/\.([cm]?)js$/, '.$1ts'),
  ];
}

/** The file that an import means. Only where none has its exact name does one in another letter case count. */
export function importedFile(path: string, has: (file: string) => boolean, all: () => string[]): string | undefined {
  const candidates = importCandidates(path);
  const exact = candidates.find(has);
  if (exact !== undefined) return exact;
  const names = all();
  return candidates.flatMap((candidate) => spellingAmong(names, candidate) ?? [])[0];
}

export const isJson = (file: string): boolean => /\.json$/i.test(file);
export const isScript = (file: string): boolean => /\.[cm]?[jt]s$/i.test(file);
