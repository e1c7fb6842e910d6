import fs from 'node:fs';
import path from 'node:path';
import { realPlace } from '../../system/disk/identity';
import { unusedName } from '../../system/disk/names';
import { isFile, pathFrom, statOf } from '../../system/disk/read';
import type { Content } from '../../system/disk/write';
import { FORMATS } from '../reports/formats';
import { Change, type Draft } from './change';
import { OWN_OVERRIDES, type Remembered } from './rules';

export const EARLIER = 'earlier';
export const LEDGER = '.kata-record';

interface Ledger {
  formatVersion?: 1;
  /** The hash of each file as it was written, by its path in the folder. */
  written: Record<string, string>;
  /** Absent where the ledger is lost. Its paths start at the folder. */
  rules?: Remembered;
}

function readLedger(file: string): Ledger {
  try {
    const { formatVersion, written, rules } = JSON.parse(fs.readFileSync(file, 'utf8')) as Ledger;
    // Before it had a version, only the upload told of a roster.
    const roster = formatVersion === undefined && FORMATS.upload.file in written ? true : undefined;
    return { formatVersion, written: { ...written }, rules: { roster, ...rules } };
  } catch {
    // Then no file is known to be ours, and each is saved before it is replaced.
    return { written: {} };
  }
}

/** The file of overrides that the next run on a folder would read, where its ledger tells. */
export function overridesOfFolder(place: string): string | undefined {
  const { rules, formatVersion } = readLedger(path.join(place, LEDGER));
  const file = rules?.overrides ?? OWN_OVERRIDES;
  return formatVersion && typeof file === 'string' ? [path.resolve(place, file)].find(isFile) : undefined;
}

function withPaths({ roster, overrides, ...rules }: Remembered, convert: (file: string) => string): Remembered {
  return {
    ...rules,
    roster: typeof roster === 'string' ? convert(roster) : roster,
    overrides: typeof overrides === 'string' ? convert(overrides) : overrides,
  };
}

/**
 * The files of a marks folder: which are as we wrote them, and copies of those that would be lost.
 * Nothing changes before `commit`.
 */
export class MarksFolder {
  private readonly ledger: Ledger;
  /** Where this run saves files. */
  readonly savedIn: string;

  constructor(
    readonly place: string,
    private readonly change: Change,
  ) {
    this.ledger = readLedger(path.join(place, LEDGER));
    const time = new Date().toISOString().slice(0, 19).replaceAll(':', '-');
    const folderOf = (name: string): string => path.join(place, EARLIER, name);
    this.savedIn = folderOf(unusedName(`${time}Z`, (name) => statOf(folderOf(name)) !== undefined));
  }

  /** Those of the last run, unless the ledger is lost. */
  get rules(): Remembered | undefined {
    return this.ledger.rules && withPaths(this.ledger.rules, (file) => path.resolve(this.place, file));
  }

  nameOf(file: string): string {
    return pathFrom(this.place, file);
  }

  hasAsResults(files: string[]): boolean {
    return files.length === 1 && realPlace(files[0]) === realPlace(path.join(this.place, FORMATS.json.file));
  }

  wrote(file: string): boolean {
    return Object.hasOwn(this.ledger.written, this.nameOf(file));
  }

  /** The folders in it that were written to. */
  get innerFolders(): string[] {
    return [...new Set(Object.keys(this.ledger.written).flatMap((name) => name.split('/').slice(0, -1)[0] ?? []))];
  }

  isAsWritten(file: string): boolean {
    return this.wrote(file) && this.ledger.written[this.nameOf(file)] === this.change.hashOf(this.nameOf(file));
  }

  save(file: string): void {
    this.change.copy(this.nameOf(file), this.nameOf(path.join(this.savedIn, this.nameOf(file))));
  }

  draftOf(file: string): Draft {
    return this.change.draftOf(this.nameOf(file));
  }

  /** Takes note of what a file's draft was filled with. */
  enter(file: string, hash: string): void {
    this.ledger.written[this.nameOf(file)] = hash;
  }

  write(file: string, content: Content): void {
    this.enter(file, this.change.write(this.nameOf(file), content));
  }

  remove(file: string): void {
    this.change.remove(this.nameOf(file));
    delete this.ledger.written[this.nameOf(file)];
  }

  commit(remembered: Remembered): void {
    const rules = withPaths(remembered, (file) => this.nameOf(file));
    const ledger: Ledger = { formatVersion: 1, written: this.ledger.written, rules };
    this.change.write(LEDGER, `${JSON.stringify(ledger, null, 1)}\n`);
    this.change.commit(this.nameOf(this.savedIn));
  }
}

/** Lends the marks folder at `place`, if one is wanted. Meanwhile no other run has it. */
export async function withMarksFolder<T>(
  place: string | undefined,
  onNote: (text: string) => void,
  use: (folder?: MarksFolder) => Promise<T>,
): Promise<T> {
  if (place === undefined) return use();
  const change = await Change.begin(place, onNote);
  try {
    return await use(new MarksFolder(place, change));
  } finally {
    change.close();
  }
}
