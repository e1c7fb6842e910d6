import { PLAIN } from '../core/render/style';
import { jsonText } from '../core/text/json';
import { refuseOutputs } from '../grade/reports/overwriting';
import { inputsOfKit } from '../kit/inputs';
import { findKit } from '../kit/kit';
import { katasNamed } from '../kit/listing';
import { emit } from '../system/output';
import { styleFor } from '../system/terminal';
import { command } from './command';
import { KIT, OUTPUT, OVERRIDES, PINNED_ENGINE, TERMINAL_OR_JSON, overridesOf } from './options';

export const check = command({
  usage: 'check [kata]',
  describe: 'Prove the kit: references pass, starters fail',
  isForInstructors: true,
  provesKit: true,
  positionals: { kata: 'Only this kata or group' },
  options: {
    ...TERMINAL_OR_JSON,
    ...OUTPUT,
    ...OVERRIDES,
    ...PINNED_ENGINE,
    ...KIT,
  },
  examples: [
    ['check', 'Every kata of the kit'],
    ['check hangman --verbatim', 'See what the errata correct'],
  ],
  async run(args, host) {
    const [{ checkKata }, { checkReport }] = await Promise.all([
      import('../author/check/check'),
      import('../author/check/report'),
    ]);
    const kit = findKit(args.kit);
    if (args.output !== undefined) refuseOutputs({ files: [args.output] }, inputsOfKit(kit));
    const katas = [];
    for (const name of katasNamed(kit, args.kata)) katas.push(await checkKata(host, kit, name, overridesOf(args)));
    const status = katas.every((each) => each.status === 'passed') ? 'passed' : 'failed';
    const style = args.output === undefined ? styleFor(process.stdout) : PLAIN;
    const json = { formatVersion: 1, status, katas };
    await emit(args.format === 'json' ? jsonText(json) : katas.map((each) => checkReport(each, style)), args.output);
    return status === 'passed' ? 0 : 2;
  },
});
