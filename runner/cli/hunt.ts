import path from 'node:path';
import { KataError } from '../core/fault';
import type { Kata } from '../core/replay/kata';
import { jsonText } from '../core/text/json';
import { stepFiles } from '../kit/kata';
import { kitFiles, locateSolution, pythonReference, readSolution } from '../kit/locate';
import { languageOfEntry } from '../kit/solution';
import { refuseBadName, unusedName } from '../system/disk/names';
import { shown } from '../system/disk/read';
import { writeNew } from '../system/disk/write';
import { emit, note } from '../system/output';
import { styleFor } from '../system/terminal';
import { command } from './command';
import { CLASS, KIT, OVERRIDES, PINNED_ENGINE, SOLUTION, TERMINAL_OR_JSON, numeric, text } from './options';
import { exitOnInterrupt, progressBar } from './progress';
import { loadTarget } from './target';

/** Checks the name before the hunt. The result adds transcripts to the kit, as steps under that name. */
function saver({ kit, name, steps }: Kata, step: string | undefined): (transcripts: string[]) => void {
  if (step === undefined)
    return (transcripts) =>
      void (transcripts.length && kit && note('To add what was found to the kit, run again with --save STEP.'));
  if (!kit || kit.root !== kit.workspace)
    throw new KataError('--save needs a kit of your own, and this kata is not in one.');
  refuseBadName('step', step);
  if (steps.some(({ id }) => id === step))
    throw new KataError(`${name} already has a step "${step}", which is left as it is. Choose another name.`);
  return (transcripts) => {
    for (const transcript of transcripts) {
      const file = path.join(
        kit.root,
        'transcripts',
        name,
        `${unusedName(step, (id) => stepFiles(kit, name).has(id))}.txt`,
      );
      writeNew(file, transcript);
      note(`Saved ${shown(file)}. Make sure that the assignment states the rule that it tests.`);
    }
  };
}

export const hunt = command({
  usage: 'hunt <kata> [path]',
  describe: 'Find a session in which a solution and the reference differ',
  isForInstructors: true,
  positionals: { kata: 'The kata', path: 'A class, as for grade, to hunt all with full marks' },
  options: {
    solution: SOLUTION.solution,
    reference: text("Compare with this solution (default: the kit's reference)"),
    save: text('Add what is found to the kit, as this step'),
    time: numeric(
      'time',
      'Seconds for each solution (default: 5, in a class 1)',
      'a number of seconds above 0',
      (value) => value > 0,
    ),
    sessions: numeric(
      'sessions',
      'Stop after this many sessions',
      'a whole number above 0',
      (value) => Number.isInteger(value) && value > 0,
    ),
    ...TERMINAL_OR_JSON,
    ...PINNED_ENGINE,
    ...CLASS,
    ...OVERRIDES,
    ...KIT,
  },
  examples: [
    ['hunt hangman -s my.ts', 'One solution, for 5 s'],
    ['hunt hangman class.zip --save more', 'A class, and keep the new steps'],
  ],
  async run(args, given) {
    const [{ hunt: huntSolution }, { requireSoundReference }, { huntClass }, { classHuntReport, huntReport }] =
      await Promise.all([
        import('../hunt/hunt'),
        import('../hunt/oracle'),
        import('../hunt/class'),
        import('../hunt/report'),
      ]);
    const [{ gradingHost }, { withProvenNeeds }] = await Promise.all([
      import('../grade/run/grader'),
      import('../kit/needs'),
    ]);
    const trust = { engine: args.engine, noSandbox: args['no-sandbox'] };
    const host = gradingHost(given, trust);
    const proven = await withProvenNeeds(host, loadTarget(args));
    const referenceFile = args.reference === undefined ? undefined : locateSolution(proven, args.reference);
    const kata = { ...proven, referenceFile };
    const save = saver(kata, args.save);
    const isClass = args.path !== undefined && !languageOfEntry(args.path);
    const solution = isClass ? undefined : readSolution(kata, locateSolution(kata, args.solution ?? args.path));
    if (args.reference === undefined && kitFiles(kata, 'reference').length === 0)
      throw new KataError(`${kata.name} has no reference to compare with. Name one with --reference FILE.`);
    const reference = readSolution(kata, locateSolution(kata, args.reference ?? 'reference'));
    await requireSoundReference(host, kata, reference);
    const twin = args.reference === undefined ? pythonReference(kata) : undefined;
    const oracle = { reference, inPython: twin === undefined ? undefined : readSolution(kata, twin) };
    const budget = { seconds: args.time ?? (isClass ? 1 : 5), sessions: args.sessions };
    const report = (result: object, screen: string): Promise<void> =>
      emit(
        args.format === 'json'
          ? jsonText({ formatVersion: 1, kata: kata.name, reference: reference.label, seed: kata.seed, ...result })
          : screen,
      );

    if (solution) {
      const result = await huntSolution(host, kata, oracle, solution, budget);
      await report(
        { solution: solution.label, ...result },
        huntReport(result, solution.label, styleFor(process.stdout)),
      );
      save(result.difference ? [result.difference.transcript] : []);
      return result.difference ? 1 : 0;
    }
    exitOnInterrupt();
    const result = await huntClass(host, kata, oracle, args.path ?? '', budget, {
      jobs: args.jobs,
      ...trust,
      onNote: note,
      onProgress: progressBar('Hunting'),
    });
    await report(result, classHuntReport(result, kata.name, styleFor(process.stdout)));
    save(result.counterexamples.filter(({ isProposed }) => isProposed).map(({ transcript }) => transcript));
    return result.differing.length ? 1 : 0;
  },
});
