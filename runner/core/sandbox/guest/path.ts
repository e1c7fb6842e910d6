import { WORKING_FOLDER } from '../protocol';
import { partial } from './host';

function normalize(path: string): string {
  const parts: string[] = [];
  for (const part of path.split('/')) {
    if (part === '..' && parts.length && parts.at(-1) !== '..') parts.pop();
    else if (part && part !== '.') parts.push(part);
  }
  return (path.startsWith('/') ? '/' : '') + parts.join('/') || '.';
}

export function resolve(...paths: string[]): string {
  return normalize(paths.reduce((base, path) => (path.startsWith('/') ? path : `${base}/${path}`), WORKING_FOLDER));
}

/** A path as the host knows it: relative to the working folder. One outside it stays absolute, and names no file. */
export function fileKey(...paths: string[]): string {
  const full = `${resolve(...paths)}/`;
  return (full.startsWith(`${WORKING_FOLDER}/`) ? full.slice(WORKING_FOLDER.length + 1) : full).slice(0, -1);
}

export const dirname = (path: string): string => (path.includes('/') ? path.replace(/\/[^/]*$/, '') || '/' : '.');
const lastPart = (path: string): string => path.replace(/\/$/, '').replace(/^.*\//, '');

export const path: object = partial(
  'node:path',
  {
    sep: '/',
    normalize,
    resolve,
    dirname,
    join: (...parts: string[]): string => normalize(parts.filter(Boolean).join('/')),
    isAbsolute: (name: string): boolean => name.startsWith('/'),
    basename: (name: string, suffix: string = ''): string =>
      lastPart(suffix && name.endsWith(suffix) ? name.slice(0, -suffix.length) : name),
    extname: (name: string): string => /(?<=.)\.[^.]*$/.exec(lastPart(name))?.[0] ?? '',
  },
  'relative parse format posix win32 delimiter',
);
