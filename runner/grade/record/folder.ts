import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { KataError } from '../../core/fault';
import { patiently } from '../../node/disk/in-use';
import { causeOf, isFile, shown, statOf } from '../../node/disk/read';
import { writeAtomically } from '../../node/disk/write';
import { unusedName } from '../../node/kit/names';
import type { LateRule } from './adjust';
import { piecesOf } from './stored';

export const EARLIER = 'earlier';
const LEDGER = '.kata-record';

/** What decides marks beside the kata. */
export interface Rules extends LateRule {
  /** The instructor's file. */
  overrides?: string;
}

interface Ledger {
  /** The hash of each file as it was written, by its path in the folder. */
  written: Record<string, string>;
  rules: Rules;
}

function readLedger(file: string): Ledger {
  try {
    const { written, rules } = JSON.parse(fs.readFileSync(file, 'utf8')) as Ledger;
    return { written: { ...written }, rules: { ...rules } };
  } catch {
    // Then no file is known to be ours, and each is saved before it is replaced.
    return { written: {}, rules: {} };
  }
}

function hashOfFile(file: string): string {
  const hash = createHash('sha256');
  for (const piece of piecesOf(file)) hash.update(piece);
  return hash.digest('hex');
}

/** The files of an assignment's record: which are as we wrote them, and copies of those that would be lost. */
export class RecordFolder {
  private readonly ledger: Ledger;
  /** Where this run saved files, once it has. */
  savedIn?: string;

  constructor(readonly place: string) {
    this.ledger = readLedger(path.join(place, LEDGER));
  }

  /** Those of the last run. */
  get rules(): Rules {
    const { overrides, ...late } = this.ledger.rules;
    return { ...late, overrides: overrides && path.resolve(this.place, overrides) };
  }

  nameOf(file: string): string {
    return path.relative(this.place, file).replaceAll(path.sep, '/');
  }

  wrote(file: string): boolean {
    return Object.hasOwn(this.ledger.written, this.nameOf(file));
  }

  isAsWritten(file: string): boolean {
    return this.wrote(file) && this.ledger.written[this.nameOf(file)] === hashOfFile(file);
  }

  save(file: string): void {
    const time = new Date().toISOString().slice(0, 19).replaceAll(':', '-');
    const folderOf = (name: string): string => path.join(this.place, EARLIER, name);
    this.savedIn ??= folderOf(unusedName(`${time}Z`, (name) => statOf(folderOf(name)) !== undefined));
    const copy = path.join(this.savedIn, this.nameOf(file));
    try {
      fs.mkdirSync(path.dirname(copy), { recursive: true });
      fs.copyFileSync(file, copy);
    } catch (error) {
      throw new KataError(
        `${shown(file)} cannot be saved as ${shown(copy)}, so it is left as it is: ${causeOf(error)}.`,
      );
    }
  }

  remove(file: string): void {
    try {
      patiently(file, () => fs.rmSync(file, { force: true }));
    } catch (error) {
      throw new KataError(`${shown(file)} is out of date, and cannot be removed: ${causeOf(error)}.`);
    }
    delete this.ledger.written[this.nameOf(file)];
  }

  remember(files: string[], { overrides, ...late }: Rules): void {
    for (const file of files.filter(isFile)) this.ledger.written[this.nameOf(file)] = hashOfFile(file);
    this.ledger.rules = { ...late, overrides: overrides && this.nameOf(overrides) };
    writeAtomically(path.join(this.place, LEDGER), `${JSON.stringify(this.ledger, null, 1)}\n`);
  }
}
