import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { KataError } from '../../core/fault';
import { clearDrafts } from '../../system/disk/drafts';
import { realPlace } from '../../system/disk/identity';
import { patiently, refuseLocked } from '../../system/disk/in-use';
import { causeOf, foldersIn, isFile, isInside, readPieces, shown, statOf } from '../../system/disk/read';
import { Turn, claimsOn } from '../../system/disk/turn';
import { type Content, fill, unwritable, writeAtomically } from '../../system/disk/write';

/** The plan has the first name until the change is decided, and the second from then on. */
const [PENDING, DECIDED] = ['pending', 'decided'];

/** Its names are paths in the folder. */
interface Plan {
  removed: string[];
  /** The draft of each is named after its index. */
  written: string[];
  /** The hashes of the files that go, as they were when this was decided. */
  was: Record<string, string | undefined>;
  /** The folder for a file that is edited after that. */
  rescue: string;
}

/** Where the new content of `target` lies until the change is decided. */
export interface Draft {
  file: string;
  target: string;
}

function hashOfFile(file: string): string {
  const hash = createHash('sha256');
  for (const piece of readPieces(file)) hash.update(piece);
  return hash.digest('hex');
}

function replace(file: string, draft: string): void {
  // To look for the real place of a file that is not there takes long, and most are new.
  const isNew = !fs.lstatSync(file, { throwIfNoEntry: false });
  const target = isNew ? path.join(realPlace(path.dirname(file)), path.basename(file)) : realPlace(file);
  fs.mkdirSync(path.dirname(target), { recursive: true });
  try {
    if (statOf(target)?.isFile() !== false) return patiently(target, () => fs.renameSync(draft, target));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EXDEV') throw error;
  }
  // A link leads to a device, or to another disk.
  writeAtomically(file, fs.readFileSync(draft));
  fs.rmSync(draft);
}

/** Does what is left to do of a plan, so it may be cut short and begun again any number of times. */
function carryOut(claim: string, { removed, written }: Plan, beforeLosing?: (name: string) => void): void {
  const folder = path.dirname(claim);
  const left = written
    .map((name, index) => ({ name, draft: path.join(claim, String(index)) }))
    .filter(({ draft }) => isFile(draft));
  // Removals come before all writing, since two names that differ in case may be one file.
  const removals = left.length === written.length ? removed.map((name) => ({ name, draft: undefined })) : [];
  for (const { name, draft } of [...removals, ...left]) {
    const file = path.join(folder, name);
    if (!isInside(file, folder)) continue;
    try {
      beforeLosing?.(name);
      if (draft === undefined) patiently(file, () => fs.rmSync(file, { force: true }));
      else replace(file, draft);
    } catch (error) {
      throw new KataError(
        `${shown(file)}: cannot be written: ${causeOf(error)}. Use no report in ${shown(folder)} until the next run has finished writing them.`,
      );
    }
  }
}

/** Finishes the change of a run that has ended, or drops it if it was not decided. */
function settle(claim: string, onNote: (text: string) => void): void {
  const folder = path.dirname(claim);
  // Were that run only asleep, it can now decide nothing.
  fs.rmSync(path.join(claim, PENDING), { force: true });
  if (isFile(path.join(claim, DECIDED))) {
    const plan = JSON.parse(fs.readFileSync(path.join(claim, DECIDED), 'utf8')) as Plan;
    carryOut(claim, plan, (name) => {
      const [file, copy] = [path.join(folder, name), path.join(folder, plan.rescue, name)];
      if (!isFile(file) || hashOfFile(file) === plan.was[name] || !isInside(copy, folder)) return;
      fs.mkdirSync(path.dirname(copy), { recursive: true });
      fs.copyFileSync(file, copy);
      onNote(`Saved ${name} under ${shown(path.join(folder, plan.rescue))}/.`);
    });
    onNote(`Finished writing ${shown(folder)}, where the last run was cut short.`);
  }
  // A week's katas have folders of reports too.
  const inner = foldersIn(folder);
  for (const each of [folder, ...inner, ...inner.flatMap(foldersIn)]) clearDrafts(each);
  fs.rmSync(claim, { recursive: true, force: true, maxRetries: 5 });
}

/** Readies a report, or a folder of them, for reading. A run that is at work there replaces each file whole. */
export function settleForReading(place: string, onNote: (text: string) => void): void {
  const visit = (folder: string, isDeep: boolean): void => {
    const turn = claimsOn(folder).length ? Turn.ifFree(folder) : undefined;
    try {
      for (const claim of turn?.others() ?? []) settle(claim, onNote);
    } finally {
      turn?.end();
    }
    for (const inner of isDeep ? foldersIn(folder) : []) visit(inner, true);
  };
  const isFolder = Boolean(statOf(place)?.isDirectory());
  const folder = isFolder ? place : path.dirname(place);
  // A kata's folder is changed with its week's.
  visit(path.join(folder, '..'), false);
  visit(folder, isFolder);
}

function attempt<T>(claim: string, file: string, action: () => T): T {
  try {
    return action();
  } catch (error) {
    const cause = isFile(path.join(claim, PENDING))
      ? causeOf(error)
      : 'another run took the folder while this one stood still';
    throw new KataError(`${shown(file)}: cannot be written: ${cause}. This run has changed nothing.`);
  }
}

/** Any thread may do this. It gives the hash of what the file will hold. */
export function fillDraft({ file, target }: Draft, content: Content): string {
  return attempt(path.dirname(file), target, () => {
    fill(file, content, 'w', statOf(target)?.mode);
    return typeof content === 'string' ? createHash('sha256').update(content).digest('hex') : hashOfFile(file);
  });
}

/** A change to several files of a folder, which happens whole or not at all. One rename decides it. */
export class Change {
  private readonly written: string[] = [];
  private readonly removed: string[] = [];
  private readonly hashes = new Map<string, string>();
  private isHalfDone = false;

  private constructor(
    private readonly folder: string,
    private readonly turn: Turn,
  ) {
    process.once('exit', this.close);
  }

  /** Waits until no other run is at the folder. It is then whole, and ours until `close`. */
  static async begin(folder: string, onNote: (text: string) => void): Promise<Change> {
    const turn = await Turn.waitFor(folder, () => onNote(`Waiting for another run on ${shown(folder)} to end.`));
    const change = new Change(folder, turn);
    try {
      for (const claim of turn.others()) settle(claim, onNote);
      fs.writeFileSync(path.join(turn.claim, PENDING), '');
      return change;
    } catch (error) {
      change.close();
      throw unwritable(folder, error);
    }
  }

  /** The hash of a file as this run first found it. */
  hashOf(name: string): string | undefined {
    const file = path.join(this.folder, name);
    if (!this.hashes.has(name) && isFile(file)) this.hashes.set(name, hashOfFile(file));
    return this.hashes.get(name);
  }

  /** The draft must be filled before `commit`. */
  draftOf(name: string): Draft {
    const { folder, turn, written } = this;
    return { file: path.join(turn.claim, String(written.push(name) - 1)), target: path.join(folder, name) };
  }

  /** Gives the hash of what the file will hold. */
  write(name: string, content: Content): string {
    return fillDraft(this.draftOf(name), content);
  }

  copy(from: string, name: string): void {
    const { file } = this.draftOf(name);
    this.attempt(name, () => fs.copyFileSync(path.join(this.folder, from), file));
  }

  private attempt(name: string, action: () => void): void {
    attempt(this.turn.claim, path.join(this.folder, name), action);
  }

  remove(name: string): void {
    this.removed.push(name);
  }

  /** `rescue` is the folder for a file that someone edits while the change is half done. */
  commit(rescue: string): void {
    const { folder, written, removed } = this;
    const { claim } = this.turn;
    const plan: Plan = { removed, written, was: {}, rescue };
    for (const name of [...removed, ...written]) {
      plan.was[name] = this.hashOf(name);
      if (plan.was[name]) this.attempt(name, () => refuseLocked(path.join(folder, name)));
    }
    this.attempt('', () => {
      fill(path.join(claim, PENDING), JSON.stringify(plan), 'r+');
      patiently(claim, () => fs.renameSync(path.join(claim, PENDING), path.join(claim, DECIDED)));
    });
    this.isHalfDone = true;
    carryOut(claim, plan);
    this.isHalfDone = false;
  }

  readonly close = (): void => {
    process.off('exit', this.close);
    if (this.isHalfDone) this.turn.abandon();
    else this.turn.end();
  };
}
