import { once } from 'node:events';
import path from 'node:path';
import { KataError } from '../core/fault';
import { printable } from '../core/text/printable';
import { chunked, writeAtomically } from '../node/disk/write';
import { shellWord } from '../node/terminal';

/** Progress and notes go to standard error, so that a report can be piped. */
export function note(text: string): void {
  process.stderr.write(`${printable(text)}\n`);
}

export function refuseOverwriting(output: string | undefined, inputs: (string | undefined)[]): void {
  if (
    output !== undefined &&
    inputs.some((input) => input !== undefined && path.resolve(input) === path.resolve(output))
  ) {
    throw new KataError(`${output} is an input of this command, so the report is not written over it.`);
  }
}

export async function emit(content: string | Uint8Array | Iterable<string>, file?: string): Promise<void> {
  if (file !== undefined) return writeAtomically(file, content);
  for (const chunk of chunked(content)) {
    if (!process.stdout.write(chunk) && !process.stdout.destroyed)
      await once(process.stdout, 'drain').catch(() => undefined);
  }
}

const KEPT_FLAGS = ['solution', 'kit', 'engine', 'time-limit', 'seed', 'verbatim'];

/** A command for the user to type next, with those of their flags that decide a verdict. */
export function nextCommand(words: string[], args: object = {}): string {
  const flags = Object.entries(args).flatMap(([name, value]) => {
    if (!KEPT_FLAGS.includes(name) || value === undefined || value === false) return [];
    return value === true ? [`--${name}`] : [`--${name}`, String(value)];
  });
  return [process.env.npm_command === 'exec' ? 'npx kata' : 'kata', ...[...words, ...flags].map(shellWord)].join(' ');
}
