import fs from 'node:fs';
import path from 'node:path';
import { KataError, messageOf } from '../../core/fault';
import { type Decoded, decode } from '../../core/text/decode';
import { byteSize } from '../../core/text/phrases';
import { didYouMean } from '../../core/text/suggest';

const MAX_TEXT_BYTES = 32e6;

/** A path as the user would type it from here. */
export function shown(file: string): string {
  const relative = path.relative(process.cwd(), file);
  return (relative.startsWith(`..${path.sep}..`) ? path.resolve(file) : relative || '.').replaceAll(path.sep, '/');
}

export function statOf(file: string): fs.Stats | undefined {
  try {
    return fs.statSync(file, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

export const isFile = (file: string): boolean => statOf(file)?.isFile() ?? false;
export const isFolder = (file: string): boolean => statOf(file)?.isDirectory() ?? false;

export function isInside(file: string, folder: string): boolean {
  const relative = path.relative(folder, file);
  return relative !== '..' && !relative.startsWith(`..${path.sep}`) && !path.isAbsolute(relative);
}

/** The way from a folder to a file, with forward slashes on every system. */
export const pathFrom = (folder: string, file: string): string => path.relative(folder, file).replaceAll(path.sep, '/');

/** The names in a folder, sorted, without hidden ones. None where there is no such folder. */
export function namesIn(folder: string): string[] {
  try {
    return fs
      .readdirSync(folder)
      .filter((name) => !name.startsWith('.'))
      .sort();
  } catch {
    return [];
  }
}

/** The paths of the folders in a folder, without hidden ones and links. */
export const foldersIn = (folder: string): string[] =>
  namesIn(folder)
    .map((name) => path.join(folder, name))
    .filter((inner) => fs.lstatSync(inner, { throwIfNoEntry: false })?.isDirectory());

/** Every file below a folder, as relative paths with forward slashes. Links to folders are not followed. */
export function filesBelow(folder: string): string[] {
  return namesIn(folder).flatMap((name) => {
    const full = path.join(folder, name);
    if (fs.lstatSync(full).isDirectory()) return filesBelow(full).map((inner) => `${name}/${inner}`);
    return isFile(full) ? [name] : [];
  });
}

export function noSuchFile(file: string): KataError {
  return new KataError(`${shown(file)}: no such file.${didYouMean(path.basename(file), namesIn(path.dirname(file)))}`);
}

/** A system error's cause, without its code and its path. */
export function causeOf(error: unknown): string {
  return messageOf(error).replace(/^E[A-Z]+: ([^,]+),.*$/s, '$1');
}

const DISK_FAULTS = ['ENOSPC', 'EDQUOT', 'EFBIG', 'EROFS', 'EIO'];

/** Whether the disk is full or broken, which no change to the tool or to a solution would mend. */
export const isDiskFault = (error: unknown): boolean =>
  DISK_FAULTS.includes((Object(error) as NodeJS.ErrnoException).code ?? '');

function sizeOfFile(file: string): number {
  const stats = statOf(file);
  if (!stats) throw noSuchFile(file);
  if (stats.isFile()) return stats.size;
  throw new KataError(`${shown(file)}: this is ${stats.isDirectory() ? 'a folder' : 'a device or pipe'}, not a file.`);
}

function reading<T>(file: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw new KataError(`${shown(file)}: cannot be read: ${causeOf(error)}.`);
  }
}

export function readBytes(file: string, maxBytes: number = MAX_TEXT_BYTES): Buffer {
  const size = sizeOfFile(file);
  if (size > maxBytes)
    throw new KataError(`${shown(file)}: the file is ${byteSize(size)}; the limit is ${byteSize(maxBytes)}.`);
  return reading(file, () => fs.readFileSync(file));
}

/** A file's bytes, a piece at a time. Each piece is overwritten by the next. */
export function* readPieces(file: string): Generator<Buffer> {
  const buffer = Buffer.allocUnsafe(Math.min(sizeOfFile(file), 1 << 16));
  const descriptor = reading(file, () => fs.openSync(file, 'r'));
  try {
    for (let length; (length = fs.readSync(descriptor, buffer)) > 0;) yield buffer.subarray(0, length);
  } finally {
    fs.closeSync(descriptor);
  }
}

export function readText(file: string): Decoded {
  const decoded = decode(readBytes(file));
  if (!decoded) throw new KataError(`${shown(file)}: this is a binary file, not text. Save it as plain text.`);
  return decoded;
}
