import type { Host } from '../core/replay/host';
import type { Kata } from '../core/replay/kata';
import type { StepResult } from '../core/replay/result';
import { type ClassOptions, workOnClass } from '../grade/run/class';
import { smallestCover } from './cover';
import type { Budget } from './hunt';
import { learn, unvariedIn } from './model';
import { type Narrowing, narrowingFor } from './narrowing';
import type { Find, Oracle } from './oracle';
import { type Range, Ranges } from './ranges';
import type { HuntingService, Suspect } from './service';

export interface Counterexample extends Find {
  /** All with full marks whom it catches, and how the first of them fails it. */
  students: string[];
  step: StepResult;
  /** It is one of the fewest that together catch everyone whom no common session does. */
  isProposed: boolean;
  /** Most of those who were hunted differ on it, so the assignment may rule its input out. */
  isCommon: boolean;
}

export interface ClassHunt {
  students: number;
  fullMarks: number;
  differing: string[];
  problems: string[];
  /** Over all who were hunted. */
  ranges: Range[];
  unvaried: string[];
  counterexamples: Counterexample[];
  /** How to leave out the common sessions, if there are any. */
  narrowing?: Narrowing;
}

/** Hunts each student who has full marks, and then tries every session found on all of them. */
export async function huntClass(
  host: Host,
  kata: Kata,
  oracle: Oracle,
  place: string,
  budget: Budget,
  options: ClassOptions,
): Promise<ClassHunt> {
  const suspects: Suspect[] = [];
  await workOnClass<HuntingService, Suspect>(host, [kata], place, options, {
    role: 'hunter',
    ask: (thread, delivery) => thread.call('hunt', delivery, oracle, budget),
    onResult: (index, suspect) => void (suspects[index] = suspect),
    onCrash: ({ student }, problem) => ({ student, hasFullMarks: false, problem }),
  });
  const transcripts = [...new Set(suspects.flatMap(({ transcript }) => transcript ?? []))].sort(
    (a, b) => a.length - b.length,
  );
  const fullMarks = suspects.filter(({ hasFullMarks }) => hasFullMarks).map(({ student }) => student);
  const failures: (StepResult | undefined)[][] = [];
  if (transcripts.length) {
    await workOnClass<HuntingService, (StepResult | undefined)[]>(
      host,
      [kata],
      place,
      { ...options, onNote: undefined, among: fullMarks },
      {
        role: 'hunter',
        ask: (thread, delivery) => thread.call('trySessions', delivery, transcripts),
        onResult: (index, steps) => void (failures[index] = steps),
        onCrash: () => [],
      },
    );
  }
  const found = transcripts
    .flatMap((transcript, index) => {
      const step = failures.find((steps) => steps[index])?.[index];
      const { doubt } = suspects.find((suspect) => suspect.transcript === transcript) ?? {};
      return step
        ? { transcript, doubt, step, students: fullMarks.filter((_, student) => failures[student][index]) }
        : [];
    })
    .filter(
      ({ students }, index, all) =>
        all.findIndex((other) => other.students.join('\0') === students.join('\0')) === index,
    )
    .sort((a, b) => b.students.length - a.students.length);
  const hunted = suspects.filter(({ hasFullMarks, problem }) => hasFullMarks && !problem).length;
  const common = found.filter(({ students }) => students.length > Math.max(1, hunted / 2));
  // What else such a student differs on may have the same cause.
  const excused = new Set(common.flatMap(({ students }) => students));
  const cover = smallestCover(found.map(({ students }) => students.filter((student) => !excused.has(student))));
  const ranges = new Ranges();
  for (const range of suspects.flatMap((suspect) => suspect.ranges ?? [])) ranges.include(range);
  return {
    students: suspects.length,
    fullMarks: fullMarks.length,
    differing: fullMarks.filter((_, index) => failures[index]?.some(Boolean)),
    problems: suspects.flatMap(({ student, problem }) => (problem ? `${student}: ${problem}` : [])),
    ranges: ranges.list(),
    unvaried: unvariedIn(learn(kata)),
    counterexamples: found.map((each, index) => ({
      ...each,
      isProposed: cover.includes(index),
      isCommon: common.includes(each),
    })),
    narrowing: common.length
      ? narrowingFor(
          kata,
          common.map(({ transcript }) => transcript),
        )
      : undefined,
  };
}
