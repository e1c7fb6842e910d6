/* Paths with forward slashes, as the core has them on every system. */

export function normalize(path: string): string {
  const parts: string[] = [];
  for (const part of path.split('/')) {
    if (part === '..' && parts.length && parts.at(-1) !== '..') parts.pop();
    else if (part && part !== '.') parts.push(part);
  }
  return (path.startsWith('/') ? '/' : '') + parts.join('/') || '.';
}

/** With its numbers at one width, so that they sort by value. */
export const padded = (path: string): string => path.replace(/\d+/g, (digits) => digits.padStart(12, '0'));
/** Sorts `2.txt` before `10.txt`. */
export const byNaturalOrder = (one: string, other: string): number => (padded(one) < padded(other) ? -1 : 1);

export const joinPaths = (...parts: string[]): string => normalize(parts.filter(Boolean).join('/'));
export const folderOf = (path: string): string => (path.includes('/') ? path.replace(/\/[^/]*$/, '') || '/' : '.');
export const lastPart = (path: string): string => path.replace(/\/$/, '').replace(/^.*\//, '');
export const extensionOf = (path: string): string => /(?<=.)\.[^.]*$/.exec(lastPart(path))?.[0] ?? '';
export const stemOf = (path: string): string => lastPart(path).replace(/(?<=.)\.[^.]*$/, '');
