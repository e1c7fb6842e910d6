import path from 'node:path';
import { type Kata, whyStepless } from '../core/replay/kata';
import { loadAssignment } from '../kit/kata';
import { findKit } from '../kit/kit';
import { katasNamed } from '../kit/listing';
import { studentFiles } from '../kit/locate';
import { shown } from '../system/disk/read';
import { emit, nextCommand } from '../system/output';
import { styleFor } from '../system/terminal';
import { kataMeant } from './choice';
import { command } from './command';
import { KIT, text } from './options';

export const start = command({
  usage: 'start [kata]',
  describe: 'Write the starter file and show the assignment',
  positionals: { kata: 'The kata or group to begin (default: the one that you are working on)' },
  options: {
    lang: { ...text('The language (default: the one that you began in, or ts)'), choices: ['ts', 'py'] },
    as: { ...text("The file's name"), default: 'student' },
    ...KIT,
  },
  examples: [
    ['start hangman', 'Begin in TypeScript'],
    ['start hangman --lang py', 'Begin in Python'],
  ],
  async run(args) {
    const [{ alreadyThere, assignmentOf, startGroup, startSolution, startersOf }, { markdownLines }] =
      await Promise.all([import('../student/start'), import('../core/render/markdown')]);
    const kit = findKit(args.kit);
    const katas = katasNamed(kit, args.kata ?? kataMeant('start', args)).map((name) => loadAssignment(kit, name));
    const style = styleFor(process.stdout);
    const nextLine = (kata: Kata, file: string): string => {
      if (kata.steps.length === 0) return whyStepless(kata);
      const solution = studentFiles(kata).length > 1 ? path.basename(file) : undefined;
      return `Next:  ${style.colors.cyan(nextCommand(['watch', kata.name], { ...args, solution }))}`;
    };
    if (katas.length > 1) {
      const { lines, first } = startGroup(katas, args.lang, args.as);
      await emit([...lines, nextLine(first.kata, first.file), ''].join('\n'));
      return 0;
    }
    const [kata] = katas;
    const text = markdownLines(assignmentOf(kata).trimEnd(), style);
    if (kata.steps.length === 0 && startersOf(kata).length === 0) {
      await emit([...text, '', whyStepless(kata), ''].join('\n'));
      return 0;
    }
    const started = startSolution(kata, args.lang, args.as);
    const { file, isNew, assignment } = started;
    const news = isNew ? `Wrote ${shown(file)}. Open it in your editor.` : alreadyThere(started);
    const beside = assignment ? [`The assignment is also in ${shown(assignment)}.`] : [];
    const next = nextLine(kata, file);
    await emit([...text, '', ...beside, news, next, ''].join('\n'));
    return 0;
  },
});
