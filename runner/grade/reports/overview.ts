import { comparedTexts } from '../../core/explain/compared';
import { diffRows } from '../../core/explain/diff';
import { oncePer } from '../../core/maps';
import { type ExampleResult, causeOfFailure } from '../../core/replay/result';
import { clipped } from '../../core/text/phrases';
import type { Gradebook, Submission } from '../results';
import { mistakesIn } from './step-mistakes';

/** One wrong answer, and all who give it. It reads "N students <verb> <text>". */
export interface Mistake {
  verb: [one: string, several: string];
  text?: string;
  instead?: string;
  students: string[];
  step: string;
  example: ExampleResult;
}

export interface Overview {
  statuses: Record<Submission['status'], number>;
  /** How many students have each score. */
  scores: Map<number, number>;
  /** By step, out of `judged`. */
  passes: number[];
  judged: number;
  mean: number;
  mistakes: Mistake[];
  warnings: string[];
  isWeek?: true;
}

/** Of so many that one student alone makes, the example is kept. */
const MAX_LONE_MISTAKES = 2000;
const lastLine = (text: string): string => clipped(text.trimEnd().split('\n').at(-1) ?? '', 200);

type Description = Pick<Mistake, 'verb' | 'text' | 'instead'>;
/** Sets a program's text apart from the words around it. */
type Quote = (text: string) => string;

function describe(example: ExampleResult): Description {
  const { reason = '', want, hint = '' } = example;
  const cause = clipped(causeOfFailure(example), 200);
  if (reason.endsWith('-limit'))
    return { verb: [`hits the ${reason.replace('-', ' ')}`, `hit the ${reason.replace('-', ' ')}`] };
  if (reason === 'exited') return { verb: ['ends the program', 'end the program'] };
  if (reason === 'unread-input') return { verb: ['leaves answers unread', 'leave answers unread'] };
  if (reason === 'not-returned') return { verb: ['prints what should be returned', 'print what should be returned'] };
  if (reason === 'forbidden')
    return { verb: ['uses the forbidden', 'use the forbidden'], text: /`(.*?)`/.exec(hint)?.[1] };
  if (reason === 'check') return { verb: ['is told', 'are told'], text: clipped(hint.split(/[:.] /)[0], 200) };
  if (reason === 'load-error') return { verb: ['cannot be loaded:', 'cannot be loaded:'], text: cause };
  if (reason === 'missing-exception') return { verb: ['does not throw', 'do not throw'], text: lastLine(want) };
  if (reason !== 'wrong-output') return { verb: ['throws', 'throw'], text: cause };
  const rows = diffRows(...comparedTexts(example));
  const [instead, text] = ['want', 'got']
    .map((kind) => rows.find((row) => row.kind === kind))
    .map((row) => row && clipped(row.text, 200));
  return text === undefined
    ? { verb: ['does not print', 'do not print'], text: instead }
    : { verb: ['prints', 'print'], text, instead };
}

/** The mistakes of a class, as its students are gone through. */
class MistakeList {
  /** All who give each wrong answer. */
  private readonly students = new Map<string, string[]>();
  private readonly mistakes = new Map<string, Mistake>();

  add(student: string, step: string, example: ExampleResult): void {
    const description = describe(example);
    const key = JSON.stringify(description);
    const students = this.students.get(key) ?? [];
    this.students.set(key, students);
    if (students.at(-1) !== student) students.push(student);
    if (this.mistakes.has(key) || (students.length === 1 && this.mistakes.size >= MAX_LONE_MISTAKES)) return;
    const kept = { ...example, got: clipped(example.got, 20_000), frames: undefined, stderr: undefined };
    this.mistakes.set(key, { ...description, students, step, example: kept });
  }

  ranked(): Mistake[] {
    return [...this.mistakes.values()].sort((a, b) => b.students.length - a.students.length);
  }
}

/** Every mistake that students share and, while there are fewer than `room`, those of one student. */
export const listedMistakes = ({ mistakes }: Overview, room: number): Mistake[] =>
  mistakes.filter(({ students }, index) => students.length > 1 || index < room);

/** What a class did as a whole, as its students are gone through. */
export class Census {
  private readonly counts: Omit<Overview, 'mean' | 'mistakes'>;
  private readonly mistakes = new MistakeList();
  private sum = 0;

  constructor(stepCount: number) {
    this.counts = {
      statuses: { passed: 0, failed: 0, ungraded: 0 },
      scores: new Map(),
      passes: Array<number>(stepCount).fill(0),
      judged: 0,
      warnings: [],
    };
  }

  add({ student, status, score, steps, warning }: Submission): void {
    const { statuses, scores, passes, warnings } = this.counts;
    if (warning !== undefined && !warnings.includes(warning)) warnings.push(warning);
    statuses[status]++;
    if (score !== undefined) scores.set(score, (scores.get(score) ?? 0) + 1);
    this.sum += score ?? 0;
    if (steps.length) this.counts.judged++;
    steps.forEach((step, index) => {
      if (step.status === 'passed') passes[index]++;
      for (const example of mistakesIn(step)) this.mistakes.add(student, step.id, example);
    });
  }

  overview(): Overview {
    const { passed, failed } = this.counts.statuses;
    return { ...this.counts, mean: this.sum / Math.max(1, passed + failed), mistakes: this.mistakes.ranked() };
  }
}

export function takeCensus({ header, submissions }: Gradebook, onEach?: (submission: Submission) => void): Overview {
  const census = new Census(header.steps.length);
  for (const submission of submissions) {
    onEach?.(submission);
    census.add(submission);
  }
  return census.overview();
}

export const overviewOf = oncePer(takeCensus);

function phrase({ verb, text, instead }: Description, isPlural: boolean, quote: Quote): string {
  const what = text === undefined ? '' : ` ${text === '' ? 'an empty line' : quote(text)}`;
  return `${verb[Number(isPlural)]}${what}${instead ? ` instead of ${quote(instead)}` : ''}`;
}

export function headline(mistake: Mistake, quote: Quote): string {
  const { length } = mistake.students;
  return `${length} ${length === 1 ? 'student' : 'students'} ${phrase(mistake, length !== 1, quote)}`;
}

/** What the solution did wrong in one example, as a sentence without its subject. */
export const failureInWords = (example: ExampleResult, quote: Quote): string => phrase(describe(example), false, quote);

/** The same as it is said of one student and of several, so that either can be searched for. */
export function searchWords(example: ExampleResult): string {
  const description = describe(example);
  return `${description.verb[1]} ${phrase(description, false, (text) => text)}`;
}

/** One slip among many exercises is no failed week, so a week has other words. */
export function tally({ statuses, mean, isWeek }: Overview, maxScore: number): string {
  const { passed, failed, ungraded } = statuses;
  const verdicts = isWeek ? `${passed} passed every exercise, ${failed} did not` : `${passed} passed, ${failed} failed`;
  const counts = `${verdicts}${ungraded ? `, ${ungraded} ungraded` : ''}.`;
  return passed + failed ? `${counts} The mean is ${Number(mean.toFixed(2))} of ${maxScore}.` : counts;
}
