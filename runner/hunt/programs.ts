import { typedLines } from '../core/judge/dialogue';
import { judge } from '../core/judge/judge';
import { asJudged, withoutScreenCodes } from '../core/judge/judged';
import type { Kata } from '../core/replay/kata';
import { type Outcome, answerOf, eventsOf } from '../core/session/outcome';
import type { CommandLine, Example, Input } from '../core/transcript/transcript';
import { programText } from '../core/transcript/write';
import { AnswerMaker, type Sample, fewerAnswers } from './answers';
import type { Dice } from './dice';
import type { Duel } from './duel';

type ProgramExample = Example & { command: CommandLine; input: Input };

/** A run of the reference that a solution can be held to, or why there is none. */
type Binding = { example: ProgramExample; shown: string } | 'random' | 'no answer';

interface Trial {
  answers: string[];
  wasRandom: boolean;
  /** The transcript of a run in which the solution differs. */
  transcript?: string;
}

/** With a wildcard or a check the transcript leaves something open, which the reference would pin down. */
export function programsToVary({ steps }: Kata): ProgramExample[] {
  return steps
    .flatMap(({ transcript }) => transcript.examples)
    .filter((example): example is ProgramExample => {
      const { command, input, check, flags } = example;
      return (
        Boolean(command && input?.answers.length) &&
        check === undefined &&
        !example.isPartial &&
        flags.every((flag) => flag === 'NORMALIZE_WHITESPACE')
      );
    });
}

/** Hunts a program by varying the answers of its examples. Their arguments stay. */
export class ProgramHunt {
  constructor(
    private readonly kata: Kata,
    private readonly duel: Duel,
    private readonly examples: ProgramExample[],
  ) {}

  /** An endless run of trials. One that differs is made short first, until `shrinkMs` have passed. */
  async *trials(dice: Dice, shrinkMs: number): AsyncGenerator<Trial> {
    const samples: Sample[] = [];
    for (const example of this.examples) samples.push(await this.sampleOf(example));
    const maker = new AnswerMaker(samples, this.kata.config.hunt?.parameters?.input ?? {}, dice);
    for (;;) {
      const index = dice.between(0, samples.length - 1);
      const binding = await this.bindingFor(this.examples[index], maker.vary(samples[index]));
      if (typeof binding === 'string') yield { answers: [], wasRandom: binding === 'random' };
      else {
        const found =
          (await this.differs(binding.example)) && (await this.shrunk(binding, performance.now() + shrinkMs));
        yield {
          answers: binding.example.input.answers,
          wasRandom: false,
          transcript: found ? programText(found.example, found.shown) : undefined,
        };
      }
    }
  }

  private run(side: 'reference' | 'solution', { command, input }: ProgramExample): Promise<Outcome> {
    return this.duel.run(side, { ...command, input, seed: this.kata.seed });
  }

  private async sampleOf(example: ProgramExample): Promise<Sample> {
    const isPiped = example.input.mode === 'piped';
    const typed = isPiped ? [] : typedLines(example, (await this.run('reference', example)).events);
    const questionAt = (index: number): string => {
      const { text = '', answer = '' } = typed[index] ?? {};
      // "Guess 2:" is the same question as "Guess 1:". Without a prompt, only its place tells an answer from the first.
      return (
        text
          .slice(0, text.length - answer.length)
          .replace(/\d+/g, '')
          .trim() || `line ${Math.min(index, 1)}`
      );
    };
    return { isPiped, answers: example.input.answers.map((text, index) => ({ text, question: questionAt(index) })) };
  }

  private async bindingFor(sample: ProgramExample, answers: string[]): Promise<Binding> {
    const { mode } = sample.input;
    const outcome = withoutScreenCodes(
      { want: '' },
      await this.run('reference', { ...sample, input: { answers, mode } }),
    );
    const { events, ending, isRandom } = outcome;
    if (isRandom) return 'random';
    const exit = ending.kind === 'exited' ? ending.status : 0;
    const isKnownEnd =
      ending.kind === 'done' ||
      (ending.kind === 'exited' && this.examples.some((each) => each.exit && each.exit === exit));
    // What happens at the end of the input is the assignment's to say only if an example shows it.
    const hasRunOut = events.some(({ kind }) => kind === 'unanswered');
    if (!isKnownEnd || (hasRunOut && mode === 'typed')) return 'no answer';
    const shown = answerOf(outcome).printed;
    const input = { mode, answers: mode === 'typed' ? answers.slice(0, eventsOf('answer', events).length) : answers };
    return { shown, example: { ...sample, input, exit, want: shown, wantOutput: shown, wantException: undefined } };
  }

  private async differs(example: ProgramExample): Promise<boolean> {
    return judge(example, asJudged(example, await this.run('solution', example))).status === 'failed';
  }

  private async shrunk(start: Binding & object, deadline: number): Promise<Binding & object> {
    const { input } = start.example;
    // Piped lines have a format, which leaving one out would break.
    for (const answers of input.mode === 'typed' ? fewerAnswers(input.answers) : []) {
      if (performance.now() > deadline) break;
      const binding = await this.bindingFor(start.example, answers);
      if (typeof binding !== 'string' && (await this.differs(binding.example))) return this.shrunk(binding, deadline);
    }
    return start;
  }
}
