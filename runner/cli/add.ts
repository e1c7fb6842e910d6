import path from 'node:path';
import { endingsOf } from '../core/replay/kata';
import { counted } from '../core/text/phrases';
import { loadKata } from '../kit/kata';
import { nearestKitRoot } from '../kit/kit';
import { kitFiles, pythonReference } from '../kit/locate';
import { shown } from '../system/disk/read';
import { nextCommand, note, say } from '../system/output';
import { command } from './command';
import { KIT, PINNED_ENGINE, flag, text } from './options';

const LARGE_STEP = 30;

export const add = command({
  usage: 'add <kata> <file>',
  describe: 'Make a kata, or more steps, from a page with examples',
  isForInstructors: true,
  provesKit: true,
  positionals: {
    kata: 'The name of the kata or, with --many, of the group',
    file: 'The page, or a folder of NAME.in and NAME.out',
  },
  options: {
    many: flag('Make a kata of each exercise on a page or in a folder'),
    only: text('Keep only the steps that mention this text'),
    split: flag('Make a step of each group of examples that can stand alone'),
    hidden: flag('Hide the new steps, and the --files, from students'),
    reference: text('Copy this file or folder in as the reference'),
    starter: text('Hand out this file as the starter'),
    files: text('A file or folder of data that the steps need'),
    languages: text('Take only these, as in python or typescript,javascript'),
    'accept-errata': flag('Take the reference to be right, without asking'),
    ...PINNED_ENGINE,
    ...KIT,
  },
  examples: [
    ['add stack page.txt', 'Steps, starters and a kata.json'],
    ['add hangman page.txt --only Hangman', 'One of the katas on a page'],
    ['add week1 week1.md --many', 'A kata of each exercise'],
  ],
  async run(args, host) {
    const root = path.resolve(args.kit ?? nearestKitRoot(process.cwd()) ?? '.');
    const kit = { root, workspace: root };
    if (args.many) {
      const [{ addMany }, { tableLines }] = await Promise.all([
        import('../author/add/many/add-many'),
        import('../author/add/many/table'),
      ]);
      const rows = await addMany(host, kit, args.kata, args.file, args);
      await say(...tableLines(args.kata, rows), '', `Next:  ${nextCommand(['check', args.kata], args)}`);
      return rows.some(({ isFault }) => isFault) ? 2 : 0;
    }
    const [{ addPage }, { offerErrata }, { withProvenNeeds }] = await Promise.all([
      import('../author/add/add'),
      import('../author/add/offer-errata'),
      import('../kit/needs'),
    ]);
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
    const whole = await withProvenNeeds(host, loadKata(kit, args.kata));
    const kata = { ...whole, steps: whole.steps.filter(({ id }) => steps.some((step) => step.id === id)) };
    const reference = pythonReference(kata) ?? kitFiles(kata, 'reference').at(0);
    const open = reference
      ? await offerErrata(host, kit, kata, reference, Boolean(args['accept-errata']), { page: args.file })
      : 0;
    if (open) await say('If the reference is right, run the same command with --accept-errata.');
    const advice = reference
      ? ''
      : `write ${shown(path.join(root, 'solutions', kata.name, 'reference'))}${endingsOf(kata)}, and then `;
    await say('', `Next:  ${advice}${nextCommand(['check', kata.name], args)}`);
    return 0;
  },
});
