import path from 'node:path';
import { KataError } from '../core/fault';
import { PLAIN } from '../core/render/style';
import { total } from '../core/replay/result';
import { counted } from '../core/text/phrases';
import { FORMATS, FORMAT_NAMES, type Format, type FormatName } from '../grade/reports/formats';
import type { Gradebook } from '../grade/results';
import { copiesForStudents, copyForStudent } from '../grade/student-copy';
import { isFolder, shown } from '../node/disk/read';
import { append, writeAtomically } from '../node/disk/write';
import { unusedName } from '../node/kit/names';
import { styleFor } from '../node/terminal';
import { numeric, text } from './options';
import { emit, note, refuseOverwriting } from './output';

export interface Destination {
  format: FormatName;
  /** Absent for standard output. */
  file?: string;
  isFolder?: boolean;
}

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

const formatOf = (name: FormatName): Format => FORMATS[name];

/** Pairs formats with outputs. This is done before grading, so that a slip costs no run. */
export function destinationsOf(
  { format: formats = [], output: outputs = [] }: { format?: FormatName[]; output?: string[] },
  inputs: (string | undefined)[],
): Destination[] {
  const isDirectory = (output: string): boolean =>
    isFolder(output) ||
    /[\\/]$/.test(output) ||
    (path.extname(output) === '' && (formats.length !== 1 || formats[0] === 'feedback'));
  if (outputs.length === 1 && isDirectory(outputs[0])) {
    return (formats.length ? formats : FORMAT_NAMES.filter((name) => formatOf(name).isUsual)).map((format) => {
      const { file } = formatOf(format);
      const perStudent = 'ofStudent' in formatOf(format);
      return { format, file: path.join(outputs[0], perStudent ? path.parse(file).name : file), isFolder: perStudent };
    });
  }
  for (const output of outputs) refuseOverwriting(output, inputs);
  const inferred = formats.length
    ? formats
    : outputs.map((output) =>
        FORMAT_NAMES.find((name) => path.extname(formatOf(name).file) === path.extname(output).toLowerCase()),
      );
  if (inferred.includes(undefined))
    throw new KataError(`Say with --format what to write to ${outputs[inferred.indexOf(undefined)]}.`);
  const unwritten = inferred.length - outputs.length;
  if (unwritten < 0 || unwritten > 1)
    throw new KataError(
      'Give each --format its own --output, or one folder for all. Only the last format can go to standard output.',
    );
  return (inferred as FormatName[]).map((format, index) => ({
    format,
    file: outputs[index],
    isFolder: index < outputs.length && 'ofStudent' in formatOf(format) && isDirectory(outputs[index]),
  }));
}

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
      submission.steps.filter(({ hidden }) => hidden),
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
