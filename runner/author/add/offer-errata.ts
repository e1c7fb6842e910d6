import { failureLines } from '../../core/render/failure';
import { indented, stepLine } from '../../core/render/terminal';
import { doubtAbout } from '../../core/replay/doubt';
import type { Host } from '../../core/replay/host';
import type { Kata, Kit } from '../../core/replay/kata';
import { replayKata } from '../../core/replay/replay';
import { printable } from '../../core/text/printable';
import type { Example } from '../../core/transcript/transcript';
import { readSolution } from '../../kit/locate';
import { Keyboard } from '../../student/keyboard';
import { shown } from '../../system/disk/read';
import { say } from '../../system/output';
import { styleFor } from '../../system/terminal';
import { RANDOM_ADVICE, randomExamples } from '../check/seeds';
import { acceptErratum, errataFor } from './errata';
import { type Origin, placeOnPage } from './origin';

/** Replays the new steps against the reference, and offers each mismatch as an erratum. Resolves to those left open. */
export async function offerErrata(
  host: Host,
  kit: Kit,
  kata: Kata,
  reference: string,
  acceptsAll: boolean,
  origin: Origin,
): Promise<number> {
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
      const errata = errataFor(kata.steps[index], failure);
      const located = { ...failure, line: errata.at(0)?.line ?? failure.line };
      await say('', ...indented(failureLines(step, located, style, { whose: 'the reference' })));
      const place = placeOnPage(origin, example, errata.at(0));
      const then = origin.isFollowed ? 'and run this command again' : 'and in the step';
      if (place) await say(printable(`  This comes from ${place}. If it is a typo, correct it there ${then}.`));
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
