import fs from 'node:fs';
import path from 'node:path';
import type { Kit } from '../../../core/replay/kata';
import { total } from '../../../core/replay/result';
import { splitLines } from '../../../core/text/decode';
import { counted } from '../../../core/text/phrases';
import { listedStep, setInConfig } from '../../../kit/edit';
import { kataFolder, loadAssignment, readConfig, stepFiles } from '../../../kit/kata';
import { json } from '../../../release/files';
import { fingerprintOf } from '../../../release/manifest';
import { unusedName } from '../../../system/disk/names';
import { isFile, pathFrom, readBytes, shown } from '../../../system/disk/read';
import { writeAtomically, writeNew } from '../../../system/disk/write';
import type { Files } from '../given-files';
import type { Draft } from '../split';
import { sharesOf } from './points';
import { type Receipt, type Settings, readReceipt, writeReceipt } from './receipt';

/** A kata as its pages now have it. */
export interface Wanted {
  page: string;
  settings: Settings;
  files: Files;
  drafts: Draft[];
  /** What its heading says that it is worth. */
  points?: number;
}

export type Change = 'new' | 'updated' | 'unchanged';

/** Brings one kata in line with its pages, but for what the instructor has changed. */
export class Update {
  readonly notes: string[] = [];
  change: Change = 'unchanged';
  private readonly earlier?: Receipt;
  private readonly marks: Receipt['files'];
  private shares: Receipt['shares'];

  constructor(
    private readonly kit: Kit,
    private readonly name: string,
  ) {
    this.earlier = readReceipt(kit, name);
    this.marks = { ...this.earlier?.files };
    this.shares = this.earlier?.shares;
  }

  apply({ page, settings, files, drafts, points }: Wanted): void {
    const { kit, name } = this;
    const config = path.join(kataFolder(kit, name), 'kata.json');
    const isNew = !isFile(config);
    if (isNew) {
      this.shares = undefined;
      for (const key of Object.keys(this.marks)) if (!isFile(path.join(kit.root, key))) delete this.marks[key];
      writeNew(config, json({ $schema: '../kata.schema.json', formatVersion: 1, ...settings, steps: [] }));
    }
    try {
      this.setAll(settings);
      for (const [file, content] of files) this.put(file, content);
      this.putSteps(drafts);
      if (points !== undefined || this.shares) this.share(points);
    } finally {
      writeReceipt(kit, name, { page: pathFrom(kit.root, page), settings, files: this.marks, shares: this.shares });
    }
    if (isNew) this.change = 'new';
  }

  private setAll(settings: Settings): void {
    const stored = readConfig(this.kit, this.name);
    for (const key of Object.keys(settings) as (keyof Settings)[]) {
      const [now, was, wanted] = [stored, this.earlier?.settings, settings].map((each) => JSON.stringify(each?.[key]));
      if (now === wanted || now !== was) continue;
      setInConfig(this.kit, this.name, [key], settings[key]);
      this.change = 'updated';
    }
  }

  /** Once the instructor has set the points of any step, those of all are left alone. */
  private share(points: number | undefined): void {
    const { kit, name } = this;
    const { steps, config } = loadAssignment(kit, name);
    const written = new Map(Object.entries(this.shares ?? {}));
    if (steps.length === 0 || config.steps?.some((step) => step.points !== written.get(step.id))) {
      const worth = total(steps.map((step) => step.points));
      const why = steps.length
        ? `kata.json has points of yours, so it stays at ${worth}`
        : 'it has no step to earn any';
      if (points !== undefined && points !== worth)
        this.notes.push(`Its heading says ${counted(points, 'point')}, but ${why}.`);
      return;
    }
    const shares = points === undefined ? undefined : sharesOf(points, steps.length);
    for (const [position, { id }] of steps.entries()) {
      const [index, step] = listedStep(kit, name, id);
      if (step.points === shares?.[position]) continue;
      setInConfig(kit, name, ['steps', index, 'points'], shares?.[position]);
      this.change = 'updated';
    }
    this.shares = shares && Object.fromEntries(steps.map(({ id }, position) => [id, shares[position]]));
  }

  private markWritten(file: string): string | undefined {
    return this.marks[pathFrom(this.kit.root, file)];
  }

  /** Whether it wrote the file. One that the instructor has deleted stays away. */
  private put(file: string, content: Uint8Array | string): boolean {
    const [was, wanted] = [this.markWritten(file), fingerprintOf(content)];
    const now = isFile(file) ? fingerprintOf(readBytes(file)) : undefined;
    if (now !== wanted && now !== was) {
      if (wanted !== was && now)
        this.notes.push(`${shown(file)} has changes of yours, so it does not follow the page.`);
      return false;
    }
    if (now !== wanted) {
      writeAtomically(file, content);
      this.change = 'updated';
    }
    this.marks[pathFrom(this.kit.root, file)] = wanted;
    return now !== wanted;
  }

  /** A step whose text is as it was keeps its name wherever it has moved, and so its points and hints. */
  private putSteps(drafts: Draft[]): void {
    const { kit, name } = this;
    const folder = path.join(kit.root, 'transcripts', name);
    const present = stepFiles(kit, name);
    const free = Object.keys(this.marks)
      .map((key) => path.join(kit.root, key))
      .filter((file) => path.dirname(file) === folder);
    const idOf = (file: string): string => path.parse(file).name;
    const taken = new Set([...present.keys(), ...free.map(idOf)]);
    const own = [...present.values()].filter((file) => !free.includes(file));
    const claim = (test: (file: string) => boolean): string | undefined =>
      free.some(test) ? free.splice(free.findIndex(test), 1)[0] : undefined;
    const unchanged = drafts.map(
      ({ text }) =>
        claim((file) => this.markWritten(file) === fingerprintOf(text)) ??
        own.find((file) => fingerprintOf(readBytes(file)) === fingerprintOf(text)),
    );
    for (const [index, draft] of drafts.entries()) {
      if (unchanged[index]) continue;
      // Students see a hidden step's name, so that must not come from its text.
      const stem = draft.isHidden ? 'hidden' : draft.name;
      const edited = claim(
        (file) => [idOf(file), idOf(file).replace(/-\d+$/, '')].includes(stem) && file.endsWith(draft.extension),
      );
      if (edited) {
        if (this.put(edited, draft.text)) this.dropStaleErrata(idOf(edited), draft.text);
        continue;
      }
      const id = unusedName(stem, (candidate) => taken.has(candidate));
      taken.add(id);
      setInConfig(kit, name, ['steps', -1], { id, hidden: draft.isHidden || undefined, points: draft.points });
      this.put(path.join(folder, id + draft.extension), draft.text);
    }
    if (drafts.length) for (const file of free) this.dropStep(idOf(file), file);
    else if (free.some(isFile)) this.notes.push(`The page gives no step now, so ${shown(folder)}/ stays as it is.`);
  }

  private dropStaleErrata(id: string, text: string): void {
    const [index, { errata = [] }] = listedStep(this.kit, this.name, id);
    const lines = splitLines(text);
    const apt = errata.filter(({ line, was }) => lines[line - 1]?.includes(was));
    if (apt.length === errata.length) return;
    setInConfig(this.kit, this.name, ['steps', index, 'errata'], apt.length ? apt : undefined);
    this.notes.push(`An erratum of the step ${id} is taken out, since the page has changed its line.`);
  }

  private dropStep(id: string, file: string): void {
    if (isFile(file)) {
      const [index, { hints }] = listedStep(this.kit, this.name, id);
      if (hints || fingerprintOf(readBytes(file)) !== this.markWritten(file)) {
        this.notes.push(`${shown(file)} is no longer on the page. It stays, since it has changes or hints of yours.`);
        return;
      }
      setInConfig(this.kit, this.name, ['steps', index], undefined);
      fs.rmSync(file);
      this.change = 'updated';
    }
    delete this.marks[pathFrom(this.kit.root, file)];
  }
}
