import path from 'node:path';
import { failureLines } from '../core/render/failure';
import { indented, stepLine } from '../core/render/terminal';
import { doubtAbout } from '../core/replay/doubt';
import type { Host } from '../core/replay/host';
import type { Kata, Kit } from '../core/replay/kata';
import { replayKata } from '../core/replay/replay';
import { counted } from '../core/text/phrases';
import { printable } from '../core/text/printable';
import type { Example } from '../core/transcript/transcript';
import { shown } from '../node/disk/read';
import { loadKata } from '../node/kit/kata';
import { nearestKitRoot } from '../node/kit/kit';
import { kitFiles, pythonReference, readSolution } from '../node/kit/locate';
import { styleFor } from '../node/terminal';
import { command } from './command';
import { KIT, flag, text } from './options';
import { emit, nextCommand, note } from './output';

const LARGE_STEP = 30;

const say = (...lines: string[]): Promise<void> => emit(`${lines.join('\n')}\n`);

/** Replays the new steps against the reference, and offers each mismatch as an erratum. Resolves to those left open. */
async function offerErrata(host: Host, kit: Kit, kata: Kata, reference: string, acceptsAll: boolean): Promise<number> {
  const [{ acceptErratum, errataFor }, { RANDOM_ADVICE, randomExamples }, { Keyboard }] = await Promise.all([
    import('../instructor/errata'),
    import('../instructor/seeds'),
    import('../student/keyboard'),
  ]);
  const style = styleFor(process.stdout);
  const doubts = new Map<Example, string | undefined>();
  const solution = readSolution(kata, reference);
  const result = await replayKata(host, kata, solution, {
    onFailure: (example, outcome) => doubts.set(example, doubtAbout(kata, [outcome])),
  });
  const random = await randomExamples(host, kata, solution, result);
  const keyboard = !acceptsAll && process.stdin.isTTY ? new Keyboard() : undefined;
  let open = 0;
  await say('', `Against ${shown(reference)}:`);
  for (const [index, step] of result.steps.entries()) {
    await say(stepLine(kata.name, step, style));
    for (const [position, failure] of step.examples.entries()) {
      const example = kata.steps[index].transcript.examples[position];
      if (random.has(example)) await say(printable(`  ${step.file}:${example.line}: ${RANDOM_ADVICE}`));
      if (random.has(example) || failure.status !== 'failed') continue;
      await say('', ...indented(failureLines(step, failure, style, { whose: 'the reference' })));
      const errata = errataFor(kata.steps[index], failure);
      if (errata.length === 0) {
        await say(
          '  No erratum can mend this. Edit the step or the reference. A step of another kata can be left out with --only.',
          '',
        );
        break;
      }
      await say(...errata.map((erratum) => `  Erratum: ${printable(JSON.stringify(erratum))}`));
      const doubt = doubts.get(example);
      if (doubt) await say(`  ${doubt}`);
      const isAccepted = acceptsAll || /^y/i.test((await keyboard?.ask('  Add it to kata.json? [y/N] ')) ?? '');
      if (isAccepted) for (const erratum of errata) acceptErratum(kit, kata.name, step.id, erratum);
      else open += errata.length;
      await say(isAccepted ? '  Added to kata.json.\n' : '');
    }
  }
  keyboard?.close();
  return open;
}

export const add = command({
  usage: 'add <kata> <file>',
  describe: 'Make a kata, or more steps, from a page with examples',
  isForInstructors: true,
  positionals: { kata: 'The name of the kata', file: 'The page, or a folder of NAME.in and NAME.out' },
  options: {
    only: text('Keep only the steps that mention this text'),
    split: flag('Make a step of each group of examples that can stand alone'),
    hidden: flag('Hide the new steps, and the --files, from students'),
    reference: text('Copy this file or folder in as the reference'),
    starter: text('Hand out this file as the starter'),
    files: text('A file or folder of data that the steps need'),
    languages: text('Take only these, as in python or typescript,javascript'),
    'accept-errata': flag('Take the reference to be right, without asking'),
    ...KIT,
  },
  examples: [
    ['add stack page.txt', 'Steps, starters and a kata.json'],
    ['add hangman page.txt --only Hangman', 'One of the katas on a page'],
  ],
  async run(args, host) {
    const { addPage } = await import('../instructor/add');
    const root = path.resolve(args.kit ?? nearestKitRoot(process.cwd()) ?? '.');
    const kit = { root, workspace: root };
    const { steps, written, warnings } = await addPage(host, kit, args.kata, args.file, args);
    for (const warning of warnings) note(`note: ${warning}`);
    await say(
      `Found ${counted(steps.length, 'step')} in ${shown(args.file)}:`,
      ...steps.map(
        ({ file, examples, isNew }) =>
          `  ${shown(file)}  (${counted(examples, 'example')}${isNew ? '' : ', already there'})`,
      ),
      ...(written.length ? ['Also wrote:', ...written.map((file) => `  ${shown(file)}`)] : []),
    );
    if (!args.split && steps.some(({ examples }) => examples > LARGE_STEP))
      note(
        'note: a step is all or nothing. For partial marks, see --split, or "scoring": "proportional" in kata.json.',
      );
    const whole = loadKata(kit, args.kata);
    const kata = { ...whole, steps: whole.steps.filter(({ id }) => steps.some((step) => step.id === id)) };
    const reference = pythonReference(kata) ?? kitFiles(kata, 'reference').at(0);
    const open = reference ? await offerErrata(host, kit, kata, reference, Boolean(args['accept-errata'])) : 0;
    if (open) await say('If the reference is right, run the same command with --accept-errata.');
    const advice = reference
      ? ''
      : `write ${shown(path.join(root, 'solutions', kata.name, 'reference'))}.ts or .py, and then `;
    await say('', `Next:  ${advice}${nextCommand(['check', kata.name], args)}`);
    return 0;
  },
});
