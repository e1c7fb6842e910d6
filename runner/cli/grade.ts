import { KataError } from '../core/fault';
import type { Kata } from '../core/replay/kata';
import type { Marks, MarksOptions } from '../grade/marks/marks';
import { reportMarks, reportsOf } from '../grade/marks/renew';
import { type Destination, formatOf, marksFolderOf } from '../grade/reports/destinations';
import { type Gradebook, headerOf } from '../grade/results';
import type { ClassOptions } from '../grade/run/class';
import { type WeekRow, rowsOf, weekHeader, weekOf } from '../grade/week';
import { inputsOfKata } from '../kit/inputs';
import { loadAssignment } from '../kit/kata';
import { findKit } from '../kit/kit';
import { katasNamed, katasOfGroup } from '../kit/listing';
import { isFile } from '../system/disk/read';
import { note } from '../system/output';
import { styleFor } from '../system/terminal';
import { command } from './command';
import { FILE_RULES, LATE_RULES, REPORTS, ruleFlagsOf } from './marking-options';
import { CLASS, KIT, OVERRIDES, PINNED_ENGINE, flag, overridesOf, text } from './options';
import { exitOnInterrupt, progressBar } from './progress';
import { loadTarget, noteWarnings } from './target';

function shardOf(given: string | undefined): { index: number; count: number } | undefined {
  if (given === undefined) return undefined;
  const [index, count] = /^(\d{1,6})\/(\d{1,6})$/.exec(given)?.slice(1).map(Number) ?? [0, 0];
  if (index < 1 || index > count) throw new KataError(`--shard takes I/N, from 1/N to N/N, not "${given}".`);
  return { index, count };
}

/** All that is known of one student's work, for the instructor. */
async function reportOn(gradebook: Gradebook, student: string): Promise<string | undefined> {
  const style = styleFor(process.stdout);
  for (const row of rowsOf(gradebook)) {
    if (row.student !== student) continue;
    return row.parts
      ? (await import('../grade/reports/week-feedback')).weekOfStudent(weekOf(gradebook), row as WeekRow, style)
      : (await import('../grade/reports/feedback')).studentReport(gradebook.header.kata, row, style);
  }
  return undefined;
}

function sourceOf(args: { single?: boolean; student?: string; update?: boolean }): MarksOptions['source'] {
  if (args.single) return 'single';
  if (args.student !== undefined) return 'student';
  return args.update ? 'update' : 'class';
}

/** The katas that the word stands for, and the week if it is a group's name. What is only to be read has no marks. */
function targetsOf(args: Parameters<typeof loadTarget>[0]): { katas: Kata[]; group?: string } {
  const kit = findKit(args.kit);
  if (isFile(args.kata) || katasOfGroup(kit, args.kata).length === 0) return { katas: [loadTarget(args)] };
  const marked = katasNamed(kit, args.kata).filter((name) => {
    const { steps, config } = loadAssignment(kit, name);
    return steps.length > 0 || config.withheld;
  });
  if (marked.length === 0)
    throw new KataError(`Every kata of "${args.kata}" is to be read, so there is nothing to grade.`);
  return { katas: marked.map((kata) => loadTarget({ ...args, kata })), group: args.kata };
}

export const grade = command({
  usage: 'grade <kata> <path>',
  describe: 'Grade a folder or a zip of submissions',
  isForInstructors: true,
  positionals: {
    kata: 'A kata, a group of katas, or a transcript file',
    path: 'A folder or a zip, with a file or a folder for each student',
  },
  options: {
    ...REPORTS,
    ...FILE_RULES,
    ...LATE_RULES,
    student: text("Show this student's whole report"),
    update: flag('Keep the rows in the --output folder that are not graded now'),
    single: flag("The path is one student's submission"),
    shard: text('Grade only part I of N, given as I/N'),
    ...PINNED_ENGINE,
    ...CLASS,
    ...OVERRIDES,
    ...KIT,
  },
  examples: [
    ['grade hangman class.zip -o report', 'Gradebook, page and feedback'],
    ['grade week1 class.zip -o week1', 'All katas of a group, with one total'],
    ['grade hangman class --student s07', 'Settle a dispute'],
  ],
  async run(args, host) {
    const [{ gradeClass }, { withMarksFolder }, { Marks }] = await Promise.all([
      import('../grade/run/class'),
      import('../grade/marks/folder'),
      import('../grade/marks/marks'),
    ]);
    const { katas, group } = targetsOf(args);
    const header = group === undefined ? headerOf(katas[0]) : weekHeader(group, katas.map(headerOf));
    const { student, single, jobs, output: outputs = [] } = args;
    const folder = marksFolderOf(args);
    if (args.update && folder === undefined)
      throw new KataError('--update needs the folder of an earlier run as --output.');
    const shard = shardOf(args.shard);
    const isOne = student !== undefined || Boolean(single);
    exitOnInterrupt();
    const marking = {
      flags: ruleFlagsOf(args),
      source: sourceOf(args),
      conditions: overridesOf(args),
      jobs,
      onNote: note,
    };
    const gradeInto = (marks: Marks): Promise<number> => {
      const { column, overrides } = marks.rules;
      const destinations = reportsOf(args, marks, [args.path, ...inputsOfKata(katas[0])]);
      katas.forEach(noteWarnings);
      // Only a roster with a column for it gets feedback in its upload.
      const isTerse = ({ format }: Destination): boolean =>
        format === 'upload' ? marks.roster?.layout.feedback === undefined : Boolean(formatOf(format).isTerse);
      const options: ClassOptions = {
        group,
        roster: marks.roster,
        student,
        single,
        jobs,
        column,
        uploads: destinations.some(({ format }) => format === 'upload'),
        shard,
        engine: args.engine,
        noSandbox: args['no-sandbox'],
        isTerse: !isOne && folder === undefined && destinations.every(isTerse),
        showsNoLines:
          !isOne &&
          folder === undefined &&
          destinations.every((each) => isTerse(each) || formatOf(each.format).showsNoLines),
        outputs: [...outputs, ...(overrides === undefined ? [] : [overrides])],
        enrol: (all, platform) => marks.enrol(all, platform),
        onNote: note,
        onProgress: progressBar('Grading'),
      };
      return gradeClass(host, katas, args.path, options, async (graded) => {
        const marked = marks.ofGraded(graded);
        const [first] = isOne ? graded[0].submissions : [];
        const summary = first && (await reportOn(marked.gradebook, marks.nameOf(first.student)));
        const code = await reportMarks(marked, marks, destinations, args['min-score'], summary);
        if (summary === undefined && destinations.length === 0)
          note('For the gradebook, the class page and feedback files, add --output report.');
        return code;
      });
    };
    return withMarksFolder(folder, note, (marksFolder) =>
      Marks.lend(header, { ...marking, folder: marksFolder }, gradeInto),
    );
  },
});
