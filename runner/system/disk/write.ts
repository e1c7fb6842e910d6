import fs from 'node:fs';
import path from 'node:path';
import { KataError } from '../../core/fault';
import { clearDrafts, draftIn } from './drafts';
import { descriptorOf, realPlace } from './identity';
import { InUse, patiently, refuseLocked } from './in-use';
import { unusedName } from './names';
import { causeOf, shown, statOf } from './read';

export type Content = string | Uint8Array | Iterable<string>;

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

function pour(descriptor: number, content: Content): void {
  for (const chunk of chunked(content)) fs.writeFileSync(descriptor, chunk);
}

export function fill(file: string, content: Content, flags: string, mode?: number): void {
  const descriptor = fs.openSync(file, flags, mode);
  try {
    pour(descriptor, content);
  } finally {
    fs.closeSync(descriptor);
  }
}

export function unwritable(file: string, error: unknown): KataError {
  return error instanceof KataError ? error : new KataError(`${shown(file)}: cannot be written: ${causeOf(error)}.`);
}

function removeFile(file: string): void {
  if (statOf(file)) patiently(file, () => fs.rmSync(file));
}

/** Makes a file in a folder, or in the nearest above it that exists. Permissions alone do not tell if that works. */
function tryWritingIn(folder: string): void {
  const stats = statOf(folder);
  if (!stats && path.dirname(folder) !== folder) return tryWritingIn(path.dirname(folder));
  if (stats && !stats.isDirectory()) throw new Error(`${shown(folder)} is not a folder`);
  clearDrafts(folder);
  try {
    fill(draftIn(folder), '\n', 'w');
  } finally {
    removeFile(draftIn(folder));
  }
}

/** Finds out ahead of the work whether its result can be written. It leaves nothing behind. */
export function refuseUnwritable(place: string, kind: 'file' | 'folder'): void {
  try {
    if (kind === 'folder') return tryWritingIn(realPlace(place));
    if (descriptorOf(place) !== undefined) return;
    const existing = statOf(place);
    if (existing?.isDirectory() || /[\\/]$/.test(place)) throw new Error('it is a folder');
    if (place === '') throw new Error('the name is empty');
    if (!existing || existing.isFile()) tryWritingIn(path.dirname(realPlace(place)));
    // This throws for a name that is too long, and for a loop of links.
    if (fs.statSync(place, { throwIfNoEntry: false })) fs.accessSync(place, fs.constants.W_OK);
    if (existing?.isFile()) refuseLocked(place);
  } catch (error) {
    throw unwritable(place, error);
  }
}

/** What could not take a file's place is kept beside it, since it may have taken long to make. */
function keepBeside(file: string, draft: string, { message }: InUse): KataError {
  const { dir, name, ext } = path.parse(realPlace(file));
  const placeOf = (stem: string): string => path.join(dir, stem + ext);
  const spare = placeOf(unusedName(`${name}-new`, (stem) => statOf(placeOf(stem)) !== undefined));
  fs.copyFileSync(draft, spare, fs.constants.COPYFILE_EXCL);
  return new KataError(`${shown(file)} is left as it is: ${message}. The new version is in ${shown(spare)}.`);
}

/** Writes a file whole or not at all, replacing what was there. */
export function writeAtomically(file: string, content: Content): void {
  const existing = statOf(file);
  const target = realPlace(file);
  const draft = draftIn(path.dirname(target));
  try {
    // Renaming would replace a log that the shell has opened for us, a device or a pipe.
    const descriptor = existing?.isFile() || existing?.isSocket() ? descriptorOf(file) : undefined;
    if (descriptor !== undefined) return pour(descriptor, content);
    if (existing && !existing.isFile()) return fill(file, content, 'w');
    fs.mkdirSync(path.dirname(target), { recursive: true });
    fill(draft, content, 'w', existing?.mode);
    patiently(target, () => fs.renameSync(draft, target));
  } catch (error) {
    const fault = error instanceof InUse ? keepBeside(file, draft, error) : unwritable(file, error);
    removeFile(draft);
    throw fault;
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
