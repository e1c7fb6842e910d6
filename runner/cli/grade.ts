import { KataError } from '../core/fault';
import { inputsOfKata } from '../node/kit/inputs';
import { styleFor } from '../node/terminal';
import { command } from './command';
import { destinationsOf } from './destinations';
import { CLASS, KIT, OVERRIDES, flag, text } from './options';
import { note } from './output';
import { exitOnInterrupt, progressBar } from './progress';
import { REPORTS, reportClass } from './reports';
import { loadTarget, noteWarnings } from './target';

function shardOf(given: string | undefined): { index: number; count: number } | undefined {
  if (given === undefined) return undefined;
  const [index, count] = /^(\d{1,6})\/(\d{1,6})$/.exec(given)?.slice(1).map(Number) ?? [0, 0];
  if (index < 1 || index > count) throw new KataError(`--shard takes I/N, from 1/N to N/N, not "${given}".`);
  return { index, count };
}

export const grade = command({
  usage: 'grade <kata> <path>',
  describe: 'Grade a folder or a zip of submissions',
  isForInstructors: true,
  positionals: {
    kata: 'A kata, or a transcript file',
    path: 'A folder or a zip, with a file or a folder for each student',
  },
  options: {
    ...REPORTS,
    roster: text('A CSV file of the class, to list those who handed in nothing'),
    column: text("The roster's column for the marks in upload.csv"),
    student: text("Show this student's whole report"),
    single: flag("The path is one student's submission"),
    shard: text('Grade only part I of N, given as I/N'),
    engine: {
      ...text('What runs TypeScript and JavaScript (default: sandbox)'),
      choices: ['sandbox', 'node'] as const,
    },
    ...CLASS,
    ...OVERRIDES,
    ...KIT,
  },
  examples: [
    ['grade hangman class.zip -o report', 'Gradebook, page and feedback'],
    ['grade hangman class --student s07', 'Settle a dispute'],
  ],
  async run(args, host) {
    const [{ gradeClass }, { studentReport }] = await Promise.all([
      import('../grade/class'),
      import('../grade/reports/summary'),
    ]);
    const kata = loadTarget(args);
    const destinations = destinationsOf(args, [args.path, args.roster, ...inputsOfKata(kata)]);
    const uploads = destinations.some(({ format }) => format === 'upload');
    if (args.column !== undefined && !uploads)
      throw new KataError('--column is for the upload report. Give --roster, and --output DIR or --format upload.');
    noteWarnings(kata);
    exitOnInterrupt();
    const { roster, student, single, jobs, output: outputs } = args;
    const options = {
      roster,
      student,
      single,
      jobs,
      outputs,
      upload: uploads ? { column: args.column } : undefined,
      shard: shardOf(args.shard),
      engine: args.engine,
      noSandbox: args['no-sandbox'],
      onNote: note,
      onProgress: progressBar('Grading'),
    };
    return gradeClass(host, kata, args.path, options, async (gradebook) => {
      const [only] = student !== undefined || single ? gradebook.submissions : [];
      const code = await reportClass(
        gradebook,
        destinations,
        args['min-score'],
        only && studentReport(kata.name, only, styleFor(process.stdout), true),
      );
      if (!only && destinations.length === 0)
        note('For the gradebook, the class page and feedback files, add --output report.');
      return code;
    });
  },
});
