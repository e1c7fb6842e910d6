import type { Run } from '../judge/check';
import { type Script, scriptFault } from '../replay/host';
import { seededRandom } from '../session/random';
import { quoted } from '../text/python-string';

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

export function gameIn(script: Script): Game {
  const game = script.exports.game as Game | undefined;
  if (typeof game?.start !== 'function' || typeof game.turn !== 'function')
    throw scriptFault(script, 'the file is no game', 'it must export `game`, with `start` and `turn`');
  return game;
}

export function gameSetting(seed: number, choices: Omit<GameSetting, 'pick' | 'quote'>): GameSetting {
  const random = seededRandom(seed);
  return { ...choices, pick: (items) => items[Math.floor(random() * items.length)], quote: quoted };
}
