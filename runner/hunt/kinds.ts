import type { ParameterConfig } from '../core/replay/kata';
import type { Dice } from './dice';
import { type Kind, least, most } from './kind';
import { groupOfText, stringKind } from './text-kinds';
import { type Value, sourceOf } from './values';

function groupOf(value: Value): string {
  if (value.type === 'str') return groupOfText(value.text);
  if (value.type === 'fixed') return `fixed ${value.source}`;
  return value.type === 'tuple' ? `tuple ${value.items.length}` : value.type;
}

function numberKind(seen: Value[], type: 'int' | 'float', config: ParameterConfig): Kind {
  const numbers = seen.map((value) => ('number' in value ? value.number : 0));
  const [low, high] = [least(numbers), most(numbers)];
  const step = type === 'int' ? 1 : 0.25;
  const areCounts = type === 'int' && low >= 0;
  const reach = Math.max(12, Math.ceil(1.5 * Math.max(high, -low)));
  const { min = areCounts ? Math.min(low, 1) : -reach, max = reach } = config;
  const signs = new Set(numbers.map(Math.sign));
  const accepts = (value: Value): boolean => value.type === type && value.number >= min && value.number <= max;
  // A bound in kata.json vouches for the numbers on its side.
  const isGuess = (value: Value): boolean =>
    !areCounts &&
    value.type === type &&
    !signs.has(Math.sign(value.number)) &&
    (value.number > 0 ? config.max : config.min) === undefined;
  const fresh = (dice: Dice): number => {
    const from = Math.min(Math.max(0, min), max);
    const to = dice.pick([min, max].filter((bound) => bound !== from)) ?? from;
    return from + Math.sign(to - from) * step * dice.near(0, Math.floor(Math.abs(to - from) / step));
  };
  const generate = (dice: Dice): Value => {
    const number = dice.chance(0.3) ? dice.pick(numbers) + step * dice.between(-2, 2) : fresh(dice);
    return accepts({ type, number })
      ? { type, number }
      : { type, number: Math.min(Math.max(dice.pick(numbers), min), max) };
  };
  return { seen, generate, accepts, isGuess };
}

const keyOf = (item: Value): string => sourceOf(item.type === 'entry' ? item.items[0] : item);
const rankOf = (item: Value): number | string => ('number' in item ? item.number : keyOf(item));
const isDistinct = (items: Value[]): boolean => new Set(items.map(keyOf)).size === items.length;
const isSorted = (items: Value[]): boolean =>
  items.every((item, index) => index === 0 || rankOf(items[index - 1]) <= rankOf(item));
const isEven = (items: Value[]): boolean =>
  new Set(items.map((item) => ('items' in item ? item.items.length : 0))).size <= 1;

function containerKind(
  seen: Value[],
  type: 'list' | 'tuple' | 'set' | 'dict' | 'entry',
  config: ParameterConfig,
): Kind {
  const lists = seen.map((value) => ('items' in value ? value.items : []));
  if (type === 'tuple' || type === 'entry') {
    const places = lists[0].map((_, index) =>
      kindsOf(
        lists.map((items) => items[index]),
        {},
      ),
    );
    return {
      seen,
      generate: (dice) => ({ type, items: places.map((kinds) => draw(kinds, dice)) }),
      accepts: (value) =>
        value.type === type &&
        value.items.length === places.length &&
        value.items.every((item, index) => isAllowed(places[index], item)),
      isGuess: (value) => value.type === type && value.items.some((item, index) => isGuessed(places[index], item)),
    };
  }
  const kinds = kindsOf(lists.flat(), { alphabet: config.alphabet });
  const lengths = lists.map(({ length }) => length);
  const { min = Math.min(least(lengths), 1), max = kinds.length ? most(lengths) + 3 : 0 } = config;
  // What holds for every list in the transcripts may be a promise of the assignment's.
  const rules = [isDistinct, isSorted, isEven].filter(
    (rule) => lists.every(rule) && (rule !== isSorted || most(lengths) > 2),
  );
  const accepts = (value: Value): boolean =>
    value.type === type &&
    value.items.length >= min &&
    value.items.length <= max &&
    rules.every((rule) => rule(value.items)) &&
    value.items.every((item) => isAllowed(kinds, item));
  const generate = (dice: Dice): Value => {
    let items = Array.from({ length: kinds.length && dice.near(min, max) }, () => draw(kinds, dice));
    if (rules.includes(isDistinct)) items = [...new Map(items.map((item) => [keyOf(item), item])).values()];
    if (rules.includes(isSorted)) items.sort((a, b) => (rankOf(a) < rankOf(b) ? -1 : 1));
    return accepts({ type, items }) ? { type, items } : dice.pick(seen);
  };
  const isGuess = (value: Value): boolean => value.type === type && value.items.some((item) => isGuessed(kinds, item));
  return { seen, generate, accepts, isGuess };
}

/** Sorts the values that the transcripts give a parameter into kinds. */
export function kindsOf(values: Value[], config: ParameterConfig): Kind[] {
  const groups = new Map<string, Value[]>();
  for (const value of values) if (!groups.get(groupOf(value))?.push(value)) groups.set(groupOf(value), [value]);
  return Array.from(groups, ([group, seen]): Kind => {
    const [{ type }] = seen;
    if (config.vary === false || type === 'fixed')
      return {
        seen,
        generate: (dice) => dice.pick(seen),
        accepts: (value) => seen.some((each) => sourceOf(each) === sourceOf(value)),
      };
    if (type === 'bool')
      return {
        seen,
        generate: (dice) => ({ type, isTrue: dice.chance(0.5) }),
        accepts: (value) => value.type === type,
      };
    if (type === 'str') return stringKind(seen, group, config);
    return type === 'int' || type === 'float' ? numberKind(seen, type, config) : containerKind(seen, type, config);
  }).sort((a, b) => b.seen.length - a.seen.length);
}

export const isAllowed = (kinds: Kind[], value: Value): boolean => kinds.some((kind) => kind.accepts(value));

export const isGuessed = (kinds: Kind[], value: Value): boolean =>
  kinds.some((kind) => kind.accepts(value) && kind.isGuess?.(value));

/** A value of one of the kinds, each about as often as the transcripts have it. */
export function draw(kinds: Kind[], dice: Dice): Value {
  let left = dice.random() * kinds.reduce((sum, { seen }) => sum + seen.length, 0);
  const kind = kinds.find(({ seen }) => (left -= seen.length) < 0) ?? kinds[0];
  const known = dice.chance(0.15) ? dice.pick(kind.seen) : undefined;
  return known && kind.accepts(known) ? known : kind.generate(dice);
}
