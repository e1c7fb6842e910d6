import path from 'node:path';
import { isFile, isFolder, noSuchFile } from '../disk/read';
import { type Kata, kataOfFile, loadKata } from '../kit/kata';
import { findKit, kataNames } from '../kit/kit';
import { overridesOf } from './options';
import { note } from './output';

export type TargetArgs = { kata: string; kit?: string } & Parameters<typeof overridesOf>[0];

/** The kata that an argument names: one of the kit, or a transcript file. */
export function loadTarget(args: TargetArgs): Kata {
  const kit = findKit(args.kit);
  const isKata = kataNames(kit.root).includes(args.kata);
  const isPath = !isKata && (isFile(args.kata) || /[./\\]/.test(args.kata));
  if (isPath && !isFile(args.kata) && !isFolder(args.kata)) throw noSuchFile(args.kata);
  return isPath ? kataOfFile(path.resolve(args.kata), overridesOf(args)) : loadKata(kit, args.kata, overridesOf(args));
}

export function noteWarnings({ steps }: Kata): void {
  for (const { transcript, hidden } of steps)
    if (!hidden) for (const warning of transcript.warnings) note(`warning: ${warning}`);
}
