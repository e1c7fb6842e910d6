import type { Dice } from './dice';
import type { Comparison, Duel, Script } from './duel';
import { type Line, argumentsOf, sessionsOf, sourceOfLine } from './generate';
import { isGuessed } from './kinds';
import type { Model } from './model';

const MAX_BATCH = 128;

export function scriptOf(session: Line[], { kinds }: Model): Script {
  const guess = session.findIndex((line) =>
    argumentsOf(line).some(([parameter, value]) => isGuessed(kinds.get(parameter) ?? [], value)),
  );
  return { sources: session.map(sourceOfLine), firstGuess: guess < 0 ? Infinity : guess };
}

/** Each session with its comparison. They are screened in batches, which grow as long as no limit is broken. */
export async function* comparisons(duel: Duel, model: Model, dice: Dice): AsyncGenerator<[Line[], Comparison]> {
  const sessions = sessionsOf(model, dice);
  const take = (count: number): { lines: Line[]; script: Script }[] =>
    Array.from({ length: count }, () => sessions.next().value).map((lines) => ({
      lines,
      script: scriptOf(lines, model),
    }));
  let size = 1;
  for (let batch = take(size); ;) {
    const screening = duel.screen(batch.map(({ script }) => script));
    // The next batch is made while the engines work on this one.
    const next = take(size);
    const screened = await screening;
    size = screened.length < batch.length ? Math.ceil(size / 4) : Math.min(2 * size, MAX_BATCH);
    for (const [index, { lines, script }] of batch.entries()) {
      yield [lines, screened[index]?.differs === false ? screened[index] : await duel.compare(script)];
    }
    batch = next;
  }
}
