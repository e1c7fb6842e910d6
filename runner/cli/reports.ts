import path from 'node:path';
import { KataError } from '../core/fault';
import { PLAIN } from '../core/render/style';
import { total } from '../core/replay/result';
import { counted } from '../core/text/phrases';
import { withoutMachinePaths } from '../grade/machine-paths';
import { FORMAT_NAMES } from '../grade/reports/formats';
import type { Gradebook } from '../grade/results';
import { copiesForStudents, copyForStudent } from '../grade/student-copy';
import { shown } from '../node/disk/read';
import { append, writeAtomically } from '../node/disk/write';
import { unusedName } from '../node/kit/names';
import { styleFor } from '../node/terminal';
import { type Destination, formatOf } from './destinations';
import { numeric, text } from './options';
import { emit, note } from './output';

export const REPORTS = {
  format: { ...text('A kind of report; may be repeated'), array: true, choices: FORMAT_NAMES },
  output: { ...text('A file for each format, or one folder for all'), array: true, alias: 'o' },
  'min-score': numeric(
    'min-score',
    'Exit with 1 if a student has fewer points',
    'a number of points',
    (value) => value >= 0,
  ),
} as const;

/** A student's name as a file name that is safe on every system, and unlike the others. */
function fileNamer(extension: string): (student: string) => string {
  const used = new Set<string>();
  return (student) => {
    const safe = [
      ...student.replace(/[^\p{L}\p{M}\p{N} _().,-]/gu, '_').replace(/^([.-]|(con|prn|aux|nul|com\d|lpt\d)$)/i, '_$1'),
    ]
      .slice(0, 60)
      .join('');
    const name = unusedName(safe, (candidate) => used.has(candidate.toLowerCase()));
    used.add(name.toLowerCase());
    return name + extension;
  };
}

/** The files of a report that has one for each student. */
export function filesPerStudent({ submissions }: Gradebook, { format, file = '' }: Destination): string[] {
  const fileName = fileNamer(path.extname(formatOf(format).file));
  return Array.from(submissions, ({ student }) => path.join(file, fileName(student)));
}

export async function writeReport(
  gradebook: Gradebook,
  { format: name, file, isFolder: perStudent }: Destination,
): Promise<void> {
  const format = formatOf(name);
  if ('ofClass' in format)
    return emit((await format.ofClass())(gradebook, file === undefined ? styleFor(process.stdout) : PLAIN), file);
  const { header } = gradebook;
  if ('forStudents' in format) {
    await emit((await format.forStudents())(header, copiesForStudents(gradebook)), file);
    const aside = format.aside && process.env[format.aside.variable];
    if (format.aside && aside) append(aside, (await format.aside.load())(header, copiesForStudents(gradebook)));
    return;
  }
  const report = await format.ofStudent();
  if (!perStudent && gradebook.count !== 1)
    throw new KataError(
      `The ${name} report is for one student. Add --student NAME or --single, or give a folder as --output.`,
    );
  const fileName = fileNamer(path.extname(format.file));
  for (const submission of gradebook.submissions) {
    const text = report(
      header,
      copyForStudent(header, submission),
      withoutMachinePaths(submission, false).steps.filter(({ hidden }) => hidden),
    );
    if (perStudent) writeAtomically(path.join(file ?? '', fileName(submission.student)), text);
    else await emit(text, file);
  }
}

/** Writes a class's reports, with the summary where standard output is free. Resolves to the exit code. */
export async function reportClass(
  gradebook: Gradebook,
  destinations: Destination[],
  minScore: number | undefined,
  summary?: string,
): Promise<number> {
  const files = destinations.filter(({ file }) => file !== undefined);
  for (const destination of files) await writeReport(gradebook, destination);
  const screen = destinations.find(({ file }) => file === undefined) ?? { format: 'terminal' };
  await (summary !== undefined && screen.format === 'terminal' ? emit(summary) : writeReport(gradebook, screen));
  if (files.length)
    note(`Wrote ${files.map(({ file = '', isFolder: isMany }) => shown(file) + (isMany ? '/' : '')).join(', ')}.`);
  if (minScore === undefined) return 0;
  const below = total(
    Array.from(gradebook.submissions, ({ score }) => Number(score !== undefined && score < minScore)),
  );
  if (below) note(`${counted(below, 'student')} scored less than ${minScore}.`);
  return below ? 1 : 0;
}
