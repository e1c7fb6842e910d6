import { KataError } from '../core/fault';
import { type Host, trusting } from '../core/replay/host';
import type { Kata } from '../core/replay/kata';
import type { StepResult } from '../core/replay/result';
import type { Solution } from '../core/replay/solution';
import { valuesOfAnswer } from './answers';
import { Dice } from './dice';
import { Duel, type Script } from './duel';
import { type Line, argumentsOf } from './generate';
import { learn, unvariedIn } from './model';
import { type Find, type Oracle, replaySession, writtenDown } from './oracle';
import { ProgramHunt, programsToVary } from './programs';
import { type Range, Ranges } from './ranges';
import { comparisons, scriptOf } from './screening';
import { shrink } from './shrink';

export interface Budget {
  seconds: number;
  sessions?: number;
}

export interface HuntResult {
  sessions: number;
  statements: number;
  seconds: number;
  /** Examples that are left to their checks. */
  checked: number;
  /** Sessions that ended early, where the reference drew a random number. */
  random: number;
  ranges: Range[];
  /** The parameters that only got the examples' own strings. */
  unvaried: string[];
  /** The shortest session found, with the reference's answers, and how the solution fails it. */
  difference?: Find & { step: StepResult };
}

/** Shrinking may take this share of the time again, so that a late find is still made short. */
const SHRINK_SHARE = 0.4;

/** The difference in a session, if it is still there under the full limits. */
async function confirmed(
  host: Host,
  kata: Kata,
  oracle: Oracle,
  solution: Solution,
  duel: Duel,
  script: Script,
): Promise<HuntResult['difference']> {
  const { sources } = script;
  const comparison = await duel.compare(script);
  if (!comparison.differs) return undefined;
  const find = await writtenDown(host, kata, oracle, sources.slice(0, comparison.length), comparison.expected);
  const step = await replaySession(host, kata, solution, find.transcript);
  // The kit's other reference prints there, and the same find would hide all others.
  if (step.status !== 'failed' && comparison.isPrinted) duel.mayPrint = true;
  return step.status === 'failed' ? { ...find, step } : undefined;
}

interface Attempt {
  statements: number;
  wasRandom: boolean;
  difference?: HuntResult['difference'];
}

async function* inTurns(sources: AsyncGenerator<Attempt>[]): AsyncGenerator<Attempt> {
  for (;;) for (const source of sources) yield (await source.next()).value as Attempt;
}

/** Looks for the shortest session in which a solution and the reference differ. */
export async function hunt(
  host: Host,
  kata: Kata,
  oracle: Oracle,
  solution: Solution,
  budget: Budget,
): Promise<HuntResult> {
  const { reference } = oracle;
  const start = performance.now();
  const deadline = start + budget.seconds * 1000;
  const shrinkMs = budget.seconds * 1000 * SHRINK_SHARE;
  const model = learn(kata);
  const programs = programsToVary(kata);
  const result: HuntResult = {
    sessions: 0,
    statements: 0,
    seconds: 0,
    checked: model.checked,
    random: 0,
    ranges: [],
    unvaried: unvariedIn(model),
  };
  const ranges = new Ranges();
  if (model.templates.length + programs.length === 0) return result;
  const duel = await Duel.open(host, kata, model.exceptions, reference, solution);
  const lengthOf = async (session: Line[]): Promise<number | undefined> => {
    const { differs, length } = await duel.compare(scriptOf(session, model));
    return differs ? length : undefined;
  };

  async function* ofStatements(): AsyncGenerator<Attempt> {
    for await (const [session, comparison] of comparisons(duel, model, new Dice(kata.seed))) {
      const statements = comparison.length;
      for (const [parameter, value] of session.slice(0, statements).flatMap(argumentsOf)) ranges.note(parameter, value);
      if (!comparison.differs) yield { statements, wasRandom: comparison.wasRandom };
      else {
        const shortest = await shrink(session.slice(0, statements), model, lengthOf, performance.now() + shrinkMs);
        yield {
          statements,
          wasRandom: false,
          difference: await confirmed(host, kata, oracle, solution, duel, scriptOf(shortest, model)),
        };
      }
    }
  }

  async function* ofPrograms(): AsyncGenerator<Attempt> {
    for await (const { answers, wasRandom, transcript } of new ProgramHunt(kata, duel, programs).trials(
      new Dice(kata.seed),
      shrinkMs,
    )) {
      const fails = async (each: Solution): Promise<StepResult | undefined> =>
        [await replaySession(each === reference ? trusting(host) : host, kata, each, transcript ?? '')].find(
          ({ status }) => status === 'failed',
        );
      // Output that reads as a prompt would make a transcript that the reference fails too.
      const step = transcript && !(await fails(reference)) ? await fails(solution) : undefined;
      for (const value of answers.flatMap(valuesOfAnswer)) ranges.note('input', value);
      yield {
        statements: answers.length,
        wasRandom,
        difference: step && transcript ? { transcript, step } : undefined,
      };
    }
  }

  try {
    for await (const attempt of inTurns([
      ...(model.templates.length ? [ofStatements()] : []),
      ...(programs.length ? [ofPrograms()] : []),
    ])) {
      result.sessions++;
      result.statements += attempt.statements;
      result.random += Number(attempt.wasRandom);
      result.difference = attempt.difference;
      if (result.difference || performance.now() > deadline || result.sessions === budget.sessions) break;
    }
  } finally {
    await duel.close();
  }
  if (result.sessions > 10 && result.statements + result.random === 0) {
    throw new KataError(
      `${reference.label} gave no answer in ${result.sessions} sessions: it is too slow to load, or throws what no transcript shows.`,
    );
  }
  return { ...result, ranges: ranges.list(), seconds: (performance.now() - start) / 1000 };
}
