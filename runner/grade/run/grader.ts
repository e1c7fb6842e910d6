import { KataError, revealed } from '../../core/fault';
import { familyOf } from '../../core/languages';
import { type Host, pinnedEngine, withPolicy } from '../../core/replay/host';
import { type Kata, withNeed } from '../../core/replay/kata';
import { openSolution } from '../../core/replay/open';
import { isStatement } from '../../core/replay/outcomes';
import { replayKata } from '../../core/replay/replay';
import { type StepResult, isUnloaded, total } from '../../core/replay/result';
import type { Solution } from '../../core/replay/solution';
import type { EngineName } from '../../core/session/session';
import { HOW_TO_ISOLATE } from '../../engines/isolating';
import { type Choice, chooseSolution } from '../intake/choose';
import { type Exercise, type Holdings, exerciseOf } from '../intake/own-work';
import { type NoSolution, forPerson, solutionAt, verdictWithout } from '../intake/place';
import { MAX_RIVALS } from '../intake/rivals';
import type { Share } from '../intake/share-out';
import { type Delivery, whoAndWhen } from '../intake/unpack';
import { mistakesIn } from '../reports/step-mistakes';
import type { Submission } from '../results';
import { type Marks, objectionTo, objectionToZero } from './agreement';
import { excerptsOf, keptSource } from './excerpts';
import type { Doubts } from './proof';

export interface Brief {
  kata: Kata;
  starters: string[];
  /** Solutions may run without isolation. */
  noSandbox: boolean;
  /** This engine alone, for the languages that it knows. */
  engine?: EngineName;
  /** A row needs only its marks, and the mistakes of each step. */
  isTerse?: boolean;
  showsNoLines?: boolean;
}

/** The host for strangers' solutions. */
export function gradingHost(host: Host, { engine, noSandbox }: Partial<Pick<Brief, 'engine' | 'noSandbox'>>): Host {
  return withPolicy(host, {
    pinned: engine,
    prefersOwnPython: false,
    isolates: true,
    mayRunBare: noSandbox,
    cure: `${HOW_TO_ISOLATE} If you trust the solution, add --no-sandbox.`,
  });
}

const [MAX_COMMON_SOURCES, MAX_COMMON_LENGTH] = [500, 500];

/** One list for all katas, since an engine keeps one ready, and a week's katas take turns. */
export function commonSourcesOf(katas: Kata[]): string[] {
  const steps = katas.flatMap((kata) => kata.steps);
  const examples = steps.flatMap(({ hidden, transcript }) => (hidden ? [] : transcript.examples.filter(isStatement)));
  const sources = new Set(examples.map(({ source }) => source).filter(({ length }) => length <= MAX_COMMON_LENGTH));
  return [...sources].slice(0, MAX_COMMON_SOURCES);
}

const withMistakes = (step: StepResult): StepResult => ({ ...step, examples: mistakesIn(step) });

/** Grades one submission at a time. A `KataError` from it ends the grading of the whole class. */
export class Grader {
  private readonly isolationChecks = new Map<string, Promise<void>>();
  readonly host: Host;
  readonly exercise: Exercise;

  constructor(
    host: Host,
    readonly brief: Brief,
    private readonly commonSources: string[],
  ) {
    this.host = gradingHost(host, brief);
    this.exercise = exerciseOf(brief.kata, brief.starters);
  }

  /** What to run of a student's files, or their whole row if there is nothing. */
  async choiceOf(delivery: Delivery, share?: Holdings, doubts: Doubts = {}): Promise<Choice | Submission> {
    const choice = chooseSolution(delivery, this.exercise, share);
    if ('isEmpty' in choice) {
      const objection =
        choice.isEmpty && (await objectionToZero(choice.longShots, (each) => this.marksOf(each, doubts)));
      return this.rowWithout(delivery, objection || choice);
    }
    await this.isolated(choice.solution);
    return choice;
  }

  /** The row for a kata of a week. Where it is unclear which file answers it, one that passes every step does. */
  async gradeShare({ delivery, holdings }: Share, doubts: Doubts): Promise<Submission> {
    const row = await this.grade(delivery, await this.choiceOf(delivery, holdings, doubts), doubts);
    if (row.status !== 'ungraded' || delivery.doubt !== undefined) return row;
    for (const file of holdings?.contenders?.slice(0, MAX_RIVALS) ?? []) {
      const solution = solutionAt(delivery.files, file, this.brief.kata);
      if ('isEmpty' in solution || (await this.marksOf(solution, doubts))?.status !== 'passed') continue;
      return this.rowOf(delivery, solution, doubts);
    }
    return row;
  }

  async grade(delivery: Delivery, choice: Choice | Submission, doubts: Doubts = {}): Promise<Submission> {
    if ('student' in choice) return choice;
    const row = await this.rowOf(delivery, choice.solution, doubts);
    if (row.status === 'ungraded') return row;
    const objection = await objectionTo(row, choice, (rival) => this.marksOf(rival, doubts));
    return objection ? { ...this.rowWithout(delivery, objection), warning: row.warning } : row;
  }

  /** Nothing, if it cannot be judged here. */
  private async marksOf(solution: Solution, doubts: Doubts): Promise<Marks | undefined> {
    try {
      await this.isolated(solution);
      return await replayKata(this.host, this.kataFor(solution, doubts), solution, { isTerse: true });
    } catch (error) {
      if (error instanceof KataError) return undefined;
      throw error;
    }
  }

  private async rowOf(delivery: Delivery, solution: Solution, doubts: Doubts): Promise<Submission> {
    const { isTerse, showsNoLines } = this.brief;
    const kata = this.kataFor(solution, doubts);
    const { warning, isUnloadable } = doubts[familyOf(solution.language)] ?? {};
    try {
      const result = await replayKata(this.host, kata, solution, {
        isTerse,
        showsNoLines,
        commonSources: this.commonSources,
      });
      if (isUnloadable && result.steps.some(isUnloaded))
        throw new KataError('It does not load, and neither does the reference.');
      if (isTerse) return { ...whoAndWhen(delivery), ...result, steps: result.steps.map(withMistakes), warning };
      const code = result.status === 'passed' ? undefined : excerptsOf(solution, result.steps);
      return { ...whoAndWhen(delivery), ...result, warning, code, source: keptSource(solution) };
    } catch (error) {
      const { message, place } = revealed(error);
      const code = excerptsOf(solution, []);
      return {
        ...this.rowWithout(delivery, forPerson(message)),
        solution: solution.label,
        fault: place,
        warning,
        code,
        source: keptSource(solution),
      };
    }
  }

  private kataFor({ language }: Solution, doubts: Doubts): Kata {
    const family = familyOf(language);
    const need = doubts[family]?.need;
    return need ? withNeed(this.brief.kata, family, need) : this.brief.kata;
  }

  private rowWithout(delivery: Delivery, why: NoSolution): Submission {
    const { name, steps } = this.brief.kata;
    const maxScore = total(steps.map(({ points }) => points));
    return { ...whoAndWhen(delivery), ...verdictWithout({ kata: name, maxScore }, why) };
  }

  /** An engine that was named for everyone must be isolated for everyone. */
  private async isolated(solution: Solution): Promise<void> {
    if ((pinnedEngine(this.host, solution.language) ?? 'sandbox') === 'sandbox') return;
    const family = familyOf(solution.language);
    if (!this.isolationChecks.has(family)) this.isolationChecks.set(family, this.requireIsolation(solution));
    await this.isolationChecks.get(family);
  }

  /** Opening a session runs nothing of the solution yet. */
  private async requireIsolation(solution: Solution): Promise<void> {
    const session = await openSolution(this.host, this.brief.kata, solution, {});
    await session.close();
    if (session.engine.isolation !== 'none' || this.brief.noSandbox) return;
    throw new KataError(
      `This class has ${solution.language === 'python' ? 'Python solutions' : 'solutions for the node engine'}, and they cannot be isolated here. ${HOW_TO_ISOLATE} If you trust them all, add --no-sandbox.`,
    );
  }
}
