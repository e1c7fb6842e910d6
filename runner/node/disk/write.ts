import fs from 'node:fs';
import path from 'node:path';
import { KataError } from '../../core/fault';
import { causeOf, shown, statOf } from './read';

type Content = string | Uint8Array | Iterable<string>;

const CHUNK_LENGTH = 1 << 16;

/** Joins small strings, so that a long report takes few writes and little memory. */
export function* chunked(content: Content): Generator<string | Uint8Array> {
  if (typeof content === 'string' || content instanceof Uint8Array) return yield content;
  let pending = '';
  for (const part of content) {
    pending += part;
    if (pending.length < CHUNK_LENGTH) continue;
    yield pending;
    pending = '';
  }
  yield pending;
}

function fill(file: string, content: Content, flags: string, mode?: number): void {
  const descriptor = fs.openSync(file, flags, mode);
  try {
    for (const chunk of chunked(content)) fs.writeFileSync(descriptor, chunk);
  } finally {
    fs.closeSync(descriptor);
  }
}

function unwritable(file: string, error: unknown): KataError {
  return error instanceof KataError ? error : new KataError(`${shown(file)}: cannot be written: ${causeOf(error)}.`);
}

/** Writes a file whole or not at all, replacing what was there. */
export function writeAtomically(file: string, content: Content): void {
  const existing = statOf(file);
  const target = existing?.isFile() ? fs.realpathSync(file) : file;
  const draft = path.join(path.dirname(target), `.kata-${process.pid}.tmp`);
  try {
    // Renaming onto /dev/stdout or a pipe would replace it.
    if (existing && !existing.isFile()) return fill(file, content, 'w');
    fs.mkdirSync(path.dirname(target), { recursive: true });
    fill(draft, content, 'w', existing?.mode);
    fs.renameSync(draft, target);
  } catch (error) {
    if (statOf(draft)) fs.rmSync(draft);
    throw unwritable(file, error);
  }
}

/** Adds to a file that another program owns. */
export function append(file: string, content: Content): void {
  try {
    fill(file, content, 'a');
  } catch (error) {
    throw unwritable(file, error);
  }
}

export function refuseExisting(file: string): void {
  if (statOf(file)) throw new KataError(`${shown(file)} already exists, and is left as it is. Choose another name.`);
}

export function writeNew(file: string, content: Content): void {
  refuseExisting(file);
  writeAtomically(file, content);
}
