import { floatRepr } from '../core/python/runtime/decimal';
import type { ParameterConfig } from '../core/replay/kata';
import type { Dice } from './dice';
import type { Kind } from './kind';
import { draw, kindsOf } from './kinds';
import { type Value, sourceOf } from './values';

/** The answers of one example, each with what it is an answer to: its prompt or, where it is piped, its line's number. */
export interface Sample {
  isPiped: boolean;
  answers: { text: string; question: string }[];
}

function valueOfText(text: string): Value {
  if (/^(0|-?[1-9]\d{0,14})$/.test(text)) return { type: 'int', number: Number(text) };
  return /^-?\d{1,9}\.\d{1,6}$/.test(text) ? { type: 'float', number: Number(text) } : { type: 'str', text };
}

function textOfValue(value: Value): string {
  if (value.type === 'float') return floatRepr(Number(value.number.toFixed(6)));
  return value.type === 'str' ? value.text : sourceOf(value);
}

/** A line of numbers is varied number by number, and any other as a whole. */
function partsOfLine(text: string): string[] {
  const parts = text.split(' ');
  return parts.every((part) => valueOfText(part).type !== 'str') ? parts : [text];
}

export const valuesOfAnswer = (text: string): Value[] => partsOfLine(text).map(valueOfText);

/** Makes up answers like those of some samples. */
export class AnswerMaker {
  private readonly kinds = new Map<string, Kind[]>();

  constructor(
    samples: Sample[],
    config: ParameterConfig,
    private readonly dice: Dice,
  ) {
    const seen = new Map<string, Value[]>();
    for (const { text, question } of samples.flatMap(({ answers }) => answers)) {
      if (!seen.has(question)) seen.set(question, []);
      seen.get(question)?.push(...valuesOfAnswer(text));
    }
    for (const [question, values] of seen) this.kinds.set(question, kindsOf(values, config));
  }

  vary({ isPiped, answers }: Sample): string[] {
    const { dice } = this;
    const share = dice.pick([0.2, 0.5, 1]);
    const varied = (index: number): string => {
      const { text, question } = answers[index];
      // Piped input often says how much follows, and nothing else would be valid.
      const counts = [answers.length - index - 1, partsOfLine(answers[index + 1]?.text ?? '').length].map(String);
      const isKept = (part: string): boolean =>
        (isPiped && index + 1 < answers.length && counts.includes(part)) || !dice.chance(share);
      return partsOfLine(text)
        .map((part) => (isKept(part) ? part : textOfValue(draw(this.kinds.get(question) ?? [], dice))))
        .join(' ');
    };
    if (isPiped) return answers.map((_, index) => varied(index));
    const changed = answers.flatMap((_, index) =>
      Array.from({ length: dice.pick([0, 1, 1, 1, 1, 1, 1, 2]) }, () => varied(index)),
    );
    // The sample's own answers come last, so that a loop gets the one that ends it.
    return [...changed, ...answers.map(({ text }) => text)];
  }
}

/** Lists of answers that may show the same with less, the boldest first. */
export function* fewerAnswers(answers: string[]): Generator<string[]> {
  for (let size = answers.length >> 1; size >= 1; size >>= 1)
    for (let index = 0; index < answers.length; index += size) yield answers.toSpliced(index, size);
}
