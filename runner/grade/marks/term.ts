import path from 'node:path';
import { KataError } from '../../core/fault';
import { firstFew } from '../../core/text/phrases';
import { isFile, isFolder, shown } from '../../system/disk/read';
import type { Content } from '../../system/disk/write';
import { emit, note } from '../../system/output';
import { folded } from '../names';
import { type Destination, destinationsOf, marksFolderOf } from '../reports/destinations';
import { FORMATS, type FormatName } from '../reports/formats';
import { TOTALS_REPORTS } from '../reports/totals';
import { uploadOf, uploadPlan } from '../reports/upload';
import type { Subject } from '../roster/column';
import { type Roster, readRoster } from '../roster/roster';
import { type MarksFolder, withMarksFolder } from './folder';
import { OWN_OVERRIDES } from './rules';
import { type Term, totalsOf } from './totals';
import { headerIn } from './week-folder';

interface TermOptions {
  format?: FormatName[];
  output?: string[];
  roster?: string;
  column?: string;
}

/** A roster is good for nothing but the upload, so with one that is what is written. */
function formatsOf(
  { format = [], output = [], roster, column }: TermOptions,
  folder: string | undefined,
): FormatName[] {
  const unfit = format.find((name) => name !== 'upload' && !TOTALS_REPORTS[name]);
  if (unfit) throw new KataError(`--totals writes terminal, csv, json or upload, not ${unfit}.`);
  if (roster === undefined) {
    if (column !== undefined) throw new KataError('--column is for the upload report. Give --roster too.');
    if (folder !== undefined) throw new KataError('--totals writes one table. Give --output a file, such as term.csv.');
    return format;
  }
  if (format.length === 0 && folder !== undefined) return ['csv', 'upload'];
  if (format.length === 0 && output.length < 2 && output.every((file) => /\.csv$/i.test(file))) return ['upload'];
  if (!format.includes('upload'))
    throw new KataError(
      'With --totals, --roster is for the upload. Add --format upload, or give a folder as --output.',
    );
  return format;
}

/** Importing the totals there would replace the marks of a week. A worksheet from before any work came has its numbers. */
function refuseWeeksPlace({ file, layout, enrolled }: Roster, { totals, participants }: Term, column?: string): void {
  if (layout.platform === 'Moodle') {
    if (layout.hasSubmissions || enrolled.some(({ number }) => participants.has(number)))
      throw new KataError(
        `${shown(file)} is the worksheet of an assignment that has marks of its own, and importing the totals would replace them. As --roster, give Moodle's gradebook (Grades, Export, Plain text file), or the worksheet of an offline assignment that you make for the total.`,
      );
  } else if (column === undefined && totals.katas.some(({ kata }) => folded(kata) === 'term'))
    throw new KataError(
      '"Term" is also the name of marks that are added up. Name a column for the total with --column.',
    );
}

function writeInto(folder: MarksFolder, reports: { file?: string; content: Content }[]): void {
  const edited = reports.flatMap(({ file = '' }) => (isFile(file) && !folder.isAsWritten(file) ? file : []));
  for (const file of edited) folder.save(file);
  for (const { file = '', content } of reports) folder.write(file, content);
  folder.commit({});
  if (edited.length)
    note(`Saved ${firstFew(edited.map((file) => folder.nameOf(file)))} under ${shown(folder.savedIn)}/.`);
}

/** Adds up the marks at `places`, whose JSON reports are `files`, and writes the table or the upload. */
export async function reportTerm(places: string[], files: string[], options: TermOptions): Promise<void> {
  const { column } = options;
  const folder = marksFolderOf(options);
  const format = formatsOf(options, folder);
  if (folder !== undefined && headerIn(folder))
    throw new KataError(`${shown(folder)} holds the marks of a kata or a week. Give the term another --output.`);
  const names = [OWN_OVERRIDES, ...Object.values(FORMATS).map(({ file }) => file)];
  const kept = places.filter(isFolder).flatMap((place) => names.map((name) => path.join(place, name)));
  const asked = destinationsOf({ ...options, format }, [...files, ...kept, options.roster]);
  const destinations: Destination[] = asked.length ? asked : [{ format: 'terminal' }];
  const roster = options.roster === undefined ? undefined : readRoster(options.roster);
  const term = totalsOf(places, note);
  if (roster) refuseWeeksPlace(roster, term, column);
  const { totals, marks } = term;
  const header: Subject = { kata: 'term', title: 'Term', maxScore: totals.maxScore, isTerm: true };
  const reports = destinations.map(({ format: name, file }) => {
    const report = TOTALS_REPORTS[name];
    if (report) return { file, content: report(totals) };
    if (!roster) throw new KataError(`--totals writes terminal, csv, json or upload, not ${name}.`);
    note(uploadPlan(roster, header, column));
    const open = marks.filter(({ score }) => score === undefined).map((mark) => mark.name);
    if (open.length) note(`Without a total, so their rows are left as they are: ${firstFew(open)}`);
    return { file, content: uploadOf(marks, { roster, header, column }, note) };
  });
  await withMarksFolder(folder, note, async (marksFolder) => {
    if (marksFolder) writeInto(marksFolder, reports);
    else for (const { file, content } of reports) await emit(content, file);
  });
  for (const { file } of reports) if (file !== undefined) note(`Wrote ${shown(file)}.`);
}
