import fs from 'node:fs';
import path from 'node:path';
import { KataError } from '../../core/fault';
import { counted, firstFew } from '../../core/text/phrases';
import { oneLine } from '../../core/text/printable';
import { isFile, isFolder, isInside, namesIn, shown } from '../../system/disk/read';
import { note } from '../../system/output';
import { type Destination, destinationIn, destinationsOf, formatOf, isUsual } from '../reports/destinations';
import { FORMAT_NAMES, type FormatName } from '../reports/formats';
import { exitCodeOf, filesPerStudent, tellClass, writeReport } from '../reports/write';
import type { ClassHeader, Move } from '../results';
import { draftReports } from './drafting';
import type { MarksFolder } from './folder';
import type { Marked } from './joining';
import type { Marks } from './marks';
import { OWN_NAMES } from './week-folder';

function filesAt({ format, file = '', isFolder: isMany }: Destination): string[] {
  const extension = path.extname(formatOf(format).file);
  const inside = (): string[] => namesIn(file).filter((name) => name.endsWith(extension));
  return (isMany ? inside().map((name) => path.join(file, name)) : [file]).filter(isFile);
}

function moveLine({ student, from, to, steps }: Move): string {
  return oneLine(
    `${student}: ${from ?? 'ungraded'} → ${to ?? 'ungraded'}${steps.length ? ` (${steps.join(', ')})` : ''}`,
  );
}

function noteChanges({ gradebook: { moves }, added, vanished, dropped }: Marked): void {
  if (dropped.length) note(`No longer in the week: ${firstFew(dropped)}`);
  if (!moves) return;
  note(moves.length ? `${counted(moves.length, 'mark')} moved:` : 'No mark moved.');
  for (const move of moves) note(`  ${moveLine(move)}`);
  if (added.length) note(`New in the gradebook: ${firstFew(added)}`);
  if (vanished.length) note(`No longer in the gradebook: ${firstFew(vanished)}`);
}

/** Every report that a marks folder may hold. */
function possibleIn(place: string, { katas = [] }: ClassHeader): Destination[] {
  const inner = katas.flatMap(({ kata }, part) =>
    FORMAT_NAMES.map((name) => ({ ...destinationIn(path.join(place, kata), name), part })),
  );
  return [...FORMAT_NAMES.map((name) => destinationIn(place, name)), ...inner];
}

const unaskedIn = ({ place }: MarksFolder, header: ClassHeader, asked: Destination[]): Destination[] =>
  possibleIn(place, header).filter(
    (each) => !asked.some(({ format, part }) => format === each.format && part === each.part),
  );

/** Of the formats of a week's run, those that the whole has, and with a folder those of each kata. */
function weekReports(
  all: Destination[],
  { header, folder }: Marks,
  inFolder: (place: string, formats: FormatName[]) => Destination[],
): Destination[] {
  // The roster has one column for the week, and a kata's marks must not be imported into it.
  const formats = all.map(({ format }) => format).filter((format) => format !== 'upload');
  const inner = (folder && formats.length ? (header.katas ?? []) : []).flatMap(({ kata }, part) =>
    inFolder(path.join(folder?.place ?? '', kata, '/'), formats).map((each) => ({ ...each, part })),
  );
  return [...all.filter(({ format }) => formatOf(format).week), ...inner];
}

function refuseForWeek(asked: Destination[], { header, folder }: Marks): void {
  const unfit = asked
    .map(({ format }) => format)
    .find((name) => !formatOf(name).week && !(folder && formatOf(name).isUsual));
  if (unfit === undefined) return;
  const cure = formatOf(unfit).isUsual
    ? 'Give a folder as --output, which gets one for each kata'
    : `Grade each kata by itself, such as "${header.katas?.[0].kata}"`;
  throw new KataError(`The ${unfit} report is for one kata, and "${header.kata}" is a week. ${cure}.`);
}

/** The reports that a run writes: those that were asked for, and a marks folder's usual ones, which never disagree. */
export function reportsOf(
  args: { format?: FormatName[]; output?: string[]; single?: boolean; column?: string },
  marks: Marks,
  inputs: string[],
): Destination[] {
  const { folder, header, hasEarlier } = marks;
  const { roster, overrides } = marks.rules;
  const checked = (format?: FormatName[], output = args.output): Destination[] =>
    destinationsOf({ ...args, format, output, roster }, [...inputs, overrides, roster]);
  const asked = checked(args.format);
  if (header.katas) refuseForWeek(asked, marks);
  const renewed = (folder && hasEarlier ? possibleIn(folder.place, header) : []).filter(
    (each) => isUsual(each.format, roster) && filesAt(each).length,
  );
  const formats = new Set([...asked, ...renewed].map(({ format }) => format));
  const all = formats.size > asked.length ? checked([...formats]) : asked;
  if (args.column !== undefined && all.every(({ format }) => format !== 'upload'))
    throw new KataError('--column is for the upload report. Give --roster, and --output DIR or --format upload.');
  return header.katas ? weekReports(all, marks, (place, format) => checked(format, [place])) : all;
}

/** The folders of katas that are no longer the week's. */
function formerIn(folder: MarksFolder, { katas }: ClassHeader, dropped: string[]): string[] {
  if (!katas) return [];
  return [...new Set([...dropped, ...folder.innerFolders])]
    .filter((name) => !OWN_NAMES.includes(name) && !katas.some(({ kata }) => kata === name))
    .map((name) => path.join(folder.place, name))
    .filter((place) => isInside(place, folder.place));
}

function removeIfEmpty(place: string): void {
  if (isFolder(place) && namesIn(place).length === 0) fs.rmSync(place, { recursive: true });
}

/** Renews a marks folder, whole or not at all. What would be lost is saved, and nothing stale is left. */
async function renew(
  folder: MarksFolder,
  marks: Marks,
  marked: Marked,
  destinations: Destination[],
  onNote: (text: string) => void,
): Promise<void> {
  const { gradebook, added, vanished, dropped, isUnaccounted } = marked;
  const former = formerIn(folder, marks.header, dropped);
  const formerReports = former.flatMap((place) => FORMAT_NAMES.map((name) => destinationIn(place, name)));
  const hasChanged = Boolean(isUnaccounted || gradebook.moves?.length || added.length || vanished.length);
  const isRosterDropped = folder.rules?.roster !== undefined && marks.remembered.roster === undefined;
  // These may need flags that this run lacks.
  const unasked = unaskedIn(folder, marks.header, destinations)
    .filter(({ format }) => hasChanged || (format === 'upload' && isRosterDropped))
    .flatMap(filesAt)
    .filter((file) => folder.wrote(file));
  const outdated = [...unasked, ...formerReports.flatMap(filesAt)];
  const replaced = destinations.flatMap(filesAt);
  const edited = replaced.filter((file) => isUnaccounted || vanished.length > 0 || !folder.isAsWritten(file));
  const saved = [...edited, ...outdated];
  for (const file of saved) folder.save(file);
  const current = new Set(
    destinations.flatMap((each) => (each.isFolder ? filesPerStudent(gradebook, each) : [each.file ?? ''])),
  );
  for (const file of [...replaced, ...outdated]) if (!current.has(file)) folder.remove(file);
  const drafts = new Map(Array.from(current, (file) => [file, folder.draftOf(file)]));
  const hashes = await draftReports(gradebook, destinations, drafts, { jobs: marks.jobs, onNote });
  for (const file of current) folder.enter(file, hashes.get(file) as string);
  folder.commit(marks.remembered);
  for (const { file = '' } of formerReports) removeIfEmpty(file);
  for (const place of former) removeIfEmpty(place);
  if (saved.length)
    note(`Saved ${firstFew(saved.map((file) => folder.nameOf(file)))} under ${shown(folder.savedIn)}/.`);
  if (outdated.length) note(`Removed as out of date: ${firstFew(outdated.map(shown))}`);
}

/** Writes a class's reports, and resolves to the exit code. */
export async function reportMarks(
  marked: Marked,
  marks: Marks,
  destinations: Destination[],
  minScore: number | undefined,
  summary?: string,
): Promise<number> {
  const { gradebook } = marked;
  const notes: string[] = [];
  const onNote = (text: string): void => void notes.push(text);
  if (marks.folder) await renew(marks.folder, marks, marked, destinations, onNote);
  else for (const each of destinations) if (each.file !== undefined) await writeReport(gradebook, each, { onNote });
  await tellClass(gradebook, destinations, summary);
  noteChanges(marked);
  for (const text of notes) note(text);
  return exitCodeOf(gradebook, minScore);
}
