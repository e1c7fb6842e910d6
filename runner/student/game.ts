import { createRequire } from 'node:module';
import path from 'node:path';
import { KataError } from '../core/fault';
import type { Run } from '../core/judge/check';
import { scriptFault } from '../core/replay/host';
import type { Kata } from '../core/replay/kata';
import { PACKAGE_ROOT } from '../node/disk/package';
import { isFile, readText, shown } from '../node/disk/read';
import { loadScript } from '../node/kit/script';

export interface GameSetting {
  /** The words of `--words`, if that was given. */
  words?: string[];
  englishWords(): string[];
  reveal: boolean;
  /** The keyword arguments of `--with`, as Python with a leading comma, or nothing. */
  extraArguments: string;
  pick<T>(items: T[]): T;
  /** A text as a Python string. */
  quote(text: string): string;
}

/** What a kata's `play.ts` exports as `game`. Statements are Python, as in a transcript. */
export interface Game {
  prompt: string;
  start(setting: GameSetting): string;
  /** The statement for a line that the player typed. */
  turn(typed: string, setting: GameSetting): string;
  /** What the player sees of a statement. By default, all of it. */
  show?(run: Run): string;
  isOver?(shown: string): boolean;
}

/** The game of a kata's `play.ts`, if it has one. */
export function loadGame({ kit, name }: Kata): Game | undefined {
  const file = path.join(kit?.root ?? '', 'kata', name, 'play.ts');
  if (!isFile(file)) return undefined;
  const script = loadScript(file);
  const game = script.exports.game as Game | undefined;
  if (typeof game?.start !== 'function' || typeof game.turn !== 'function')
    throw scriptFault(script, 'the file is no game', 'it must export `game`, with `start` and `turn`');
  return game;
}

export function readWords(file: string): string[] {
  const words = readText(file)
    .text.toLowerCase()
    .split(/[\s,;"]+/)
    .filter((word) => /^\p{L}+$/u.test(word));
  if (words.length === 0) throw new KataError(`${shown(file)}: there are no words in this file. Put one on each line.`);
  return [...new Set(words)];
}

export function englishWords(): string[] {
  let folder: string;
  try {
    folder = path.dirname(createRequire(path.join(PACKAGE_ROOT, 'package.json')).resolve('word-list'));
  } catch {
    throw new KataError('The dictionary is not installed. Run "npm install", or give a list with --words FILE.');
  }
  return readText(path.join(folder, 'words.txt')).text.split('\n');
}
