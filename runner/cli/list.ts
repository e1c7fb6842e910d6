import { headingOf, sectionsOf } from '../core/replay/order';
import { jsonText } from '../core/text/json';
import { findKit } from '../kit/kit';
import { katasNamed, listedKatas } from '../kit/listing';
import { emit, nextCommand } from '../system/output';
import { styleFor } from '../system/terminal';
import { command } from './command';
import { KIT, TERMINAL_OR_JSON } from './options';

export const list = command({
  usage: 'list [kata]',
  describe: 'Show the katas, their steps and how far you are',
  positionals: { kata: 'Only this kata or group' },
  options: { ...TERMINAL_OR_JSON, ...KIT },
  examples: [
    ['list', 'Every kata of the kit'],
    ['list week1', 'The katas of one group'],
  ],
  async run(args, host) {
    const [{ progressOf }, { headingLine, progressLines }] = await Promise.all([
      import('../student/progress'),
      import('../student/progress-lines'),
    ]);
    const kit = findKit(args.kit);
    const style = styleFor(process.stdout);
    const listed = listedKatas(kit);
    const wanted = new Set(katasNamed(kit, args.kata, listed));
    const sections = sectionsOf(listed);
    const katas = [];
    const paragraphs: string[] = [];
    for (const section of sections) {
      const rows = [];
      for (const [index, { name, group }] of section.katas.entries())
        if (wanted.has(name)) rows.push({ ...(await progressOf(host, kit, name)), group, number: index + 1 });
      const heading = headingOf(section, sections);
      if (heading !== undefined && rows.length === section.katas.length)
        paragraphs.push(headingLine(heading, rows, style));
      paragraphs.push(...rows.map((row) => progressLines(row, row.number, style).join('\n')));
      katas.push(...rows);
    }
    const begun = katas.find(({ solution, steps }) => solution && steps.some(({ status }) => status !== 'passed'));
    const fresh = katas.find(({ solution, problem, steps }) => !solution && !problem && steps.length > 0);
    const next = begun ? ['watch', begun.kata] : fresh && ['start', fresh.kata];
    const solution = begun?.solutions?.[0];
    const footer = next ? `Next:  ${style.colors.cyan(nextCommand(next, { ...args, solution }))}\n` : '';
    const text = [...paragraphs.map((paragraph) => `${paragraph}\n`), footer].join('\n');
    await emit(args.format === 'json' ? jsonText({ formatVersion: 1, katas }) : text);
    return 0;
  },
});
