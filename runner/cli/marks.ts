import path from 'node:path';
import { counted, firstFew } from '../core/text/phrases';
import { oneLine } from '../core/text/printable';
import type { RecordFolder, Rules } from '../grade/record/folder';
import type { Marked } from '../grade/record/marks';
import { FORMAT_NAMES } from '../grade/reports/formats';
import type { Move } from '../grade/results';
import { isFile, namesIn, shown } from '../node/disk/read';
import { type Destination, destinationIn, formatOf } from './destinations';
import { note } from './output';
import { filesPerStudent, reportClass } from './reports';

/** The folder that takes all reports, if one was given. */
export function recordFolderOf(outputs: string[] = [], destinations: Destination[]): string | undefined {
  return outputs.length === 1 && destinations.every(({ file }) => file !== outputs[0]) ? outputs[0] : undefined;
}

function filesAt({ format, file = '', isFolder }: Destination): string[] {
  const extension = path.extname(formatOf(format).file);
  const inside = (): string[] => namesIn(file).filter((name) => name.endsWith(extension));
  return (isFolder ? inside().map((name) => path.join(file, name)) : [file]).filter(isFile);
}

function moveLine({ student, from, to, steps }: Move): string {
  return oneLine(
    `${student}: ${from ?? 'ungraded'} → ${to ?? 'ungraded'}${steps.length ? ` (${steps.join(', ')})` : ''}`,
  );
}

function noteChanges({ gradebook: { moves }, added, vanished }: Marked): void {
  if (!moves) return;
  note(moves.length ? `${counted(moves.length, 'mark')} moved:` : 'No mark moved.');
  for (const move of moves) note(`  ${moveLine(move)}`);
  if (added.length) note(`New in the gradebook: ${firstFew(added)}`);
  if (vanished.length) note(`No longer in the gradebook: ${firstFew(vanished)}`);
}

/** Writes a class's reports. In a record, what would be lost is saved first, and nothing stale is left. */
export async function reportMarks(
  marked: Marked,
  { folder, rules }: { folder?: RecordFolder; rules: Rules },
  asked: Destination[],
  minScore: number | undefined,
  summary?: string,
): Promise<number> {
  const { gradebook, added, vanished, isUnaccounted } = marked;
  if (!folder) return reportClass(gradebook, asked, minScore, summary);
  const unasked = FORMAT_NAMES.filter((name) => !asked.some(({ format }) => format === name)).map((name) =>
    destinationIn(folder.place, name),
  );
  // The usual reports of a record never disagree. Any other may need flags that this run lacks.
  const renewed = unasked.filter((each) => gradebook.moves && formatOf(each.format).isUsual && filesAt(each).length);
  const destinations = [...asked, ...renewed];
  const hasChanged = Boolean(gradebook.moves?.length || added.length || vanished.length);
  const outdated = unasked
    .filter((each) => hasChanged && !renewed.includes(each))
    .flatMap(filesAt)
    .filter((file) => folder.wrote(file));
  const replaced = destinations.flatMap(filesAt);
  const saved = replaced.filter((file) => isUnaccounted || vanished.length > 0 || !folder.isAsWritten(file));
  for (const file of [...saved, ...outdated]) folder.save(file);
  if (folder.savedIn !== undefined) {
    const names = firstFew([...saved, ...outdated].map((file) => folder.nameOf(file)));
    note(`Saved ${names} under ${shown(folder.savedIn)}/.`);
  }
  const written = destinations.flatMap((each) =>
    each.isFolder ? filesPerStudent(gradebook, each) : [each.file ?? ''],
  );
  const current = new Set(written);
  // Before the writing, since two names that differ in case may be one file.
  for (const file of [...replaced, ...outdated]) if (!current.has(file)) folder.remove(file);
  if (outdated.length) note(`Removed as out of date: ${firstFew(outdated.map(shown))}`);
  const code = await reportClass(gradebook, destinations, minScore, summary);
  folder.remember(written, rules);
  noteChanges(marked);
  return code;
}
