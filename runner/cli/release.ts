import path from 'node:path';
import { KataError } from '../core/fault';
import type { Kata, Kit } from '../core/replay/kata';
import { counted } from '../core/text/phrases';
import { shown } from '../node/disk/read';
import { writeNew } from '../node/disk/write';
import { loadKata } from '../node/kit/kata';
import { findKit, kataNames } from '../node/kit/kit';
import { command } from './command';
import { KIT, text } from './options';
import { emit } from './output';

/** One zip for each kata, since an assignment on Gradescope has one score. */
async function releaseAutograders(kit: Kit, katas: Kata[], output: string = '.'): Promise<void> {
  const { autograderZip } = await import('../instructor/gradescope');
  const isZip = /\.zip$/i.test(output);
  if (isZip && katas.length > 1)
    throw new KataError(
      `An autograder holds one kata. Name it, as in "kata release ${katas[0].name} --for gradescope", or give a folder as --output.`,
    );
  for (const kata of katas) {
    const file = isZip ? output : path.join(output, `${kata.name}-autograder.zip`);
    writeNew(file, autograderZip(kit, kata));
    await emit(`Wrote ${shown(file)}. It has the hidden steps, so upload it and do not hand it out.\n`);
  }
}

export const release = command({
  usage: 'release [kata]',
  describe: "Write the students' copy of the kit",
  isForInstructors: true,
  positionals: { kata: 'Only this kata' },
  options: {
    output: { ...text('The folder to write, or for Gradescope a zip'), alias: 'o' },
    for: { ...text('Whom it is for'), choices: ['students', 'gradescope'], default: 'students' },
    ...KIT,
  },
  examples: [
    ['release --output handout', 'No references, no hidden steps'],
    ['release hangman --for gradescope', 'Writes hangman-autograder.zip'],
  ],
  async run(args) {
    const kit = findKit(args.kit);
    const katas = (args.kata === undefined ? kataNames(kit.root) : [args.kata]).map((name) => loadKata(kit, name));
    if (args.for === 'gradescope') return (await releaseAutograders(kit, katas, args.output), 0);
    if (args.output === undefined) throw new KataError('Say where the copy goes, with --output DIR.');
    const { files, searchedFor } = (await import('../instructor/release')).releaseForStudents(kit, katas, args.output);
    await emit(
      `Wrote ${counted(katas.length, 'kata')} and the tool to ${shown(args.output)}/.\n` +
        `Searched its ${counted(files, 'file')} for the kit's solutions and hidden steps (${searchedFor} in all), and found none.\n`,
    );
    return 0;
  },
});
