import { KataError, revealed } from '../core/fault';
import type { Host } from '../core/replay/host';
import type { Kata } from '../core/replay/kata';
import { openSolution } from '../core/replay/open';
import { isStatement } from '../core/replay/outcomes';
import { replayKata } from '../core/replay/replay';
import { type StepResult, isUnloaded, total } from '../core/replay/result';
import type { Solution } from '../core/replay/solution';
import type { EngineName, Language, SessionOptions } from '../core/session/session';
import { chooseSolution } from './choose';
import { excerptsOf } from './excerpts';
import { type Doubts, familyOf } from './proof';
import type { Submission } from './results';
import { type Delivery, labelOf } from './unpack';

export interface Brief {
  kata: Kata;
  starters: string[];
  /** Solutions may run without isolation. */
  noSandbox: boolean;
  /** What runs TypeScript and JavaScript. */
  engine?: EngineName;
  /** A row needs only its marks, and the first failure of each step. */
  isTerse?: boolean;
}

export function optionsFor(language: Language, engine: EngineName | undefined): SessionOptions {
  return { engine: language === 'python' ? undefined : engine, isolates: true };
}

const HOW_TO_ISOLATE =
  process.platform === 'linux'
    ? 'Install bubblewrap (apt install bubblewrap). On Ubuntu 24.04 it also needs: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0. As root without it, Python is isolated once you close the kit and the submissions to other users (chmod 700).'
    : 'Only Linux can isolate them, so grade this class in CI: see docs/platforms.md.';

const [MAX_COMMON_SOURCES, MAX_COMMON_LENGTH] = [500, 500];

function commonSourcesOf({ steps }: Kata): string[] {
  const examples = steps.flatMap(({ hidden, transcript }) => (hidden ? [] : transcript.examples.filter(isStatement)));
  const sources = new Set(examples.map(({ source }) => source).filter(({ length }) => length <= MAX_COMMON_LENGTH));
  return [...sources].slice(0, MAX_COMMON_SOURCES);
}

function withFirstFailure(step: StepResult): StepResult {
  return { ...step, examples: step.examples.filter(({ status }) => status === 'failed').slice(0, 1) };
}

/** Grades one submission at a time. A `KataError` from it ends the grading of the whole class. */
export class Grader {
  private readonly isolationChecks = new Map<string, Promise<void>>();
  private readonly commonSources: string[];

  constructor(
    private readonly host: Host,
    readonly brief: Brief,
  ) {
    this.commonSources = commonSourcesOf(brief.kata);
  }

  /** A student's solution, or their whole row if there is none to run. */
  async solutionOf(delivery: Delivery): Promise<Solution | Submission> {
    const { kata, starters } = this.brief;
    const choice = chooseSolution(delivery, kata, starters);
    if ('isEmpty' in choice) return this.rowWithout(delivery, choice.problem, choice.isEmpty);
    const family = familyOf(choice.language);
    if (!this.isolationChecks.has(family)) this.isolationChecks.set(family, this.requireIsolation(choice));
    await this.isolationChecks.get(family);
    return choice;
  }

  async grade(
    delivery: Delivery,
    solution: Solution | Submission,
    doubts: Doubts = {},
    turn?: Promise<unknown>,
  ): Promise<Submission> {
    if ('student' in solution) return solution;
    const { kata, isTerse } = this.brief;
    const { warning, isUnloadable } = doubts[familyOf(solution.language)] ?? {};
    try {
      const result = await replayKata(this.host, kata, solution, { ...this.optionsFor(solution), turn, isTerse });
      if (isUnloadable && result.steps.some(isUnloaded))
        throw new KataError('It does not load, and neither does the reference.');
      if (isTerse) return { ...labelOf(delivery), ...result, steps: result.steps.map(withFirstFailure), warning };
      const code = result.status === 'passed' ? undefined : excerptsOf(solution, result.steps);
      return { ...labelOf(delivery), ...result, warning, code };
    } catch (error) {
      const { message, place } = revealed(error);
      const code = excerptsOf(solution, []);
      return { ...this.rowWithout(delivery, message, false), solution: solution.label, fault: place, warning, code };
    }
  }

  private optionsFor({ language }: Solution): SessionOptions {
    return { ...optionsFor(language, this.brief.engine), commonSources: this.commonSources };
  }

  private rowWithout(delivery: Delivery, problem: string, isEmpty: boolean): Submission {
    const { name, steps } = this.brief.kata;
    const maxScore = total(steps.map(({ points }) => points));
    return {
      ...labelOf(delivery),
      formatVersion: 1,
      kata: name,
      status: isEmpty ? 'failed' : 'ungraded',
      score: isEmpty ? 0 : undefined,
      maxScore,
      steps: [],
      problem,
    };
  }

  /** Opening a session runs nothing of the solution yet. */
  private async requireIsolation(solution: Solution): Promise<void> {
    const session = await openSolution(this.host, this.brief.kata, solution, this.optionsFor(solution));
    await session.close();
    if (session.engine.isolation !== 'none' || this.brief.noSandbox) return;
    throw new KataError(
      `This class has ${solution.language === 'python' ? 'Python solutions' : 'solutions for the node engine'}, and they cannot be isolated here. ${HOW_TO_ISOLATE} If you trust them all, add --no-sandbox.`,
    );
  }
}
