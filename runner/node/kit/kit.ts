import path from 'node:path';
import { KataError } from '../../core/fault';
import type { Kit } from '../../core/replay/kata';
import { PACKAGE_ROOT } from '../disk/package';
import { isFile, namesIn, shown } from '../disk/read';

export function kataNames(root: string): string[] {
  return namesIn(path.join(root, 'kata')).filter((name) => isFile(path.join(root, 'kata', name, 'kata.json')));
}

export function nearestKitRoot(folder: string): string | undefined {
  if (kataNames(folder).length) return folder;
  return path.dirname(folder) === folder ? undefined : nearestKitRoot(path.dirname(folder));
}

export function findKit(given?: string): Kit {
  if (given !== undefined && kataNames(given).length === 0) {
    throw new KataError(`${shown(given)} is not a kit: it has no kata/<name>/kata.json.`);
  }
  const root = given === undefined ? nearestKitRoot(process.cwd()) : path.resolve(given);
  return { root: root ?? PACKAGE_ROOT, workspace: root ?? process.cwd() };
}
