import type { Value } from './values';

/** How far a hunt went with a parameter: in its numbers, those inside it too, or in its length. */
export interface Range {
  parameter: string;
  of: 'numbers' | 'lengths';
  min: number;
  max: number;
}

function numbersIn(value: Value): number[] {
  if ('number' in value) return [value.number];
  return 'items' in value ? value.items.flatMap(numbersIn) : [];
}

/** Collects the ranges of the values for which the reference had an answer. */
export class Ranges {
  private readonly known = new Map<string, Range>();

  include(range: Range): void {
    const key = `${range.parameter} ${range.of}`;
    const { min, max } = this.known.get(key) ?? range;
    this.known.set(key, { ...range, min: Math.min(min, range.min), max: Math.max(max, range.max) });
  }

  note(parameter: string, value: Value): void {
    const include = (of: Range['of'], size: number): void => this.include({ parameter, of, min: size, max: size });
    if (value.type === 'str') include('lengths', value.text.length);
    if ('items' in value) include('lengths', value.items.length);
    for (const number of numbersIn(value)) include('numbers', number);
  }

  list(): Range[] {
    return [...this.known].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, range]) => range);
  }
}
