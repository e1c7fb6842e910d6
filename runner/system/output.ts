import { once } from 'node:events';
import fs from 'node:fs';
import { printable } from '../core/text/printable';
import { descriptorOf } from './disk/identity';
import { chunked, writeAtomically } from './disk/write';
import { shellWord } from './terminal';

/** Progress and notes go to standard error, so that a report can be piped. */
export function note(text: string): void {
  process.stderr.write(`${printable(text)}\n`);
}

/** Node's own stream takes a short write to a full disk for a whole one. */
function emitToFile(content: string | Uint8Array | Iterable<string>): void {
  for (const chunk of chunked(content)) {
    try {
      fs.writeFileSync(process.stdout.fd, chunk);
    } catch (error) {
      return void process.stdout.emit('error', error);
    }
  }
}

/** A failure of standard output is told by `main`, once the command has saved all else. */
export async function emit(content: string | Uint8Array | Iterable<string>, file?: string): Promise<void> {
  if (file !== undefined && descriptorOf(file) !== 1) return writeAtomically(file, content);
  if (process.stdout.fd === 1 && fs.fstatSync(1).isFile()) return emitToFile(content);
  for (const chunk of chunked(content)) {
    if (!process.stdout.write(chunk) && !process.stdout.destroyed)
      await once(process.stdout, 'drain').catch(() => undefined);
  }
}

export const say = (...lines: string[]): Promise<void> => emit(`${lines.join('\n')}\n`);

const KEPT_FLAGS = ['solution', 'kit', 'engine', 'time-limit', 'seed', 'verbatim'];

/** A command for the user to type next, with those of their flags that decide a verdict. */
export function nextCommand(words: string[], args: object = {}): string {
  const flags = Object.entries(args).flatMap(([name, value]) => {
    if (!KEPT_FLAGS.includes(name) || value === undefined || value === false) return [];
    return value === true ? [`--${name}`] : [`--${name}`, String(value)];
  });
  return [process.env.npm_command === 'exec' ? 'npx kata' : 'kata', ...[...words, ...flags].map(shellWord)].join(' ');
}
