import { shown } from '../disk/read';
import { loadKata } from '../kit/kata';
import { findKit, kataNames } from '../kit/kit';
import { counted } from '../text/phrases';
import { command } from './command';
import { KIT, text } from './options';
import { emit } from './output';

export const release = command({
  usage: 'release [kata]',
  describe: "Write the students' copy of the kit",
  positionals: { kata: 'Only this kata' },
  options: { output: { ...text('The folder to write'), alias: 'o', demandOption: true }, ...KIT },
  examples: [['release --output handout', 'No references, no hidden steps']],
  async run(args) {
    const kit = findKit(args.kit);
    const katas = (args.kata === undefined ? kataNames(kit.root) : [args.kata]).map((name) => loadKata(kit, name));
    const { files, searchedFor } = (await import('../instructor/release')).releaseForStudents(kit, katas, args.output);
    await emit(
      `Wrote ${counted(katas.length, 'kata')} and the tool to ${shown(args.output)}/.\n` +
        `Searched its ${counted(files, 'file')} for the kit's solutions and hidden steps (${searchedFor} in all), and found none.\n`,
    );
    return 0;
  },
});
