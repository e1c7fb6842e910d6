import type { ParameterConfig } from '../kit/config';
import type { Dice } from './dice';
import { type Value, sourceOf } from './values';

/** A kind of value that the transcripts give a parameter, such as one lower-case letter or a list of small ints. */
export interface Kind {
  /** The values of this kind in the transcripts, each as often as it occurs. */
  seen: Value[];
  generate(dice: Dice): Value;
  accepts(value: Value): boolean;
}

const LOWER = 'abcdefghijklmnopqrstuvwxyz';
const CLASSES: Record<string, string> = {
  a: LOWER,
  A: LOWER.toUpperCase(),
  0: '0123456789',
  '?': '!#$%&()*+,-./:;<=>?@[]^_',
};
const EXTRA_LENGTH = 6;

const classOf = (char: string): string =>
  /\p{Ll}/u.test(char)
    ? 'a'
    : /\p{Lu}/u.test(char)
      ? 'A'
      : /\d/.test(char)
        ? '0'
        : CLASSES['?'].includes(char)
          ? '?'
          : char;
const isWord = (text: string): boolean => /^\p{L}+$/u.test(text);
/** A text with each letter and digit replaced by its class, as in `0000-00-00`. */
const patternOf = (text: string): string => text.replace(/[\p{L}\d]/gu, classOf);
const most = (numbers: number[]): number => numbers.reduce((a, b) => Math.max(a, b), -Infinity);
const least = (numbers: number[]): number => -most(numbers.map((number) => -number));

function groupOf(value: Value): string {
  if (value.type === 'str') {
    const { text } = value;
    return text.length < 2
      ? `char ${text && classOf(text)}`
      : isWord(text)
        ? 'word'
        : /^\p{L}+( \p{L}+)+$/u.test(text)
          ? 'sentence'
          : `pattern ${patternOf(text)}`;
  }
  if (value.type === 'fixed') return `fixed ${value.source}`;
  return value.type === 'tuple' ? `tuple ${value.items.length}` : value.type;
}

function textKind(seen: Value[], generate: (dice: Dice) => string, accepts: (text: string) => boolean): Kind {
  return {
    seen,
    generate: (dice) => ({ type: 'str', text: generate(dice) }),
    accepts: (value) => value.type === 'str' && accepts(value.text),
  };
}

function wordKind(seen: Value[], words: string[], config: ParameterConfig): Kind {
  const letters = [...new Set(words.join(''))];
  const folded = [...new Set(words.join('').toLowerCase())];
  // Long texts in few letters, such as DNA or Roman numerals, keep to those.
  const isNarrow =
    [...new Set(words)].join('').length >= 3 * folded.length && folded.length <= 7 && words.join('').length >= 12;
  const cases = new Set(letters.map(classOf));
  const alphabet = config.alphabet
    ? [...config.alphabet]
    : isNarrow
      ? letters
      : [...new Set([...[...cases].map((name) => CLASSES[name] ?? '').join(''), ...letters])];
  const { min = 1, max = most(words.map(({ length }) => length)) + EXTRA_LENGTH } = config;
  const generate = (dice: Dice): string => {
    // Few letters make for repeats, and both cases of one letter meet often.
    const few = Array.from({ length: dice.near(1, 10) + 1 }, () => dice.pick(alphabet));
    const upper = dice.pick([0, 0.1, 0.5, 1]);
    return Array.from({ length: dice.near(min, max) }, () => {
      const char = dice.pick(few);
      const cased = dice.chance(upper) ? char.toUpperCase() : char.toLowerCase();
      return alphabet.includes(cased) ? cased : char;
    }).join('');
  };
  return textKind(
    seen,
    generate,
    (text) => text.length >= min && text.length <= max && [...text].every((char) => alphabet.includes(char)),
  );
}

function stringKind(seen: Value[], group: string, config: ParameterConfig): Kind {
  const texts = seen.map((value) => (value.type === 'str' ? value.text : ''));
  if (group === 'word') return wordKind(seen, texts, config);
  if (group === 'sentence') {
    const word = wordKind(
      [],
      texts.flatMap((text) => text.split(' ')),
      { alphabet: config.alphabet },
    );
    const generate = (dice: Dice): string =>
      Array.from({ length: dice.near(1, most(texts.map((text) => text.split(' ').length)) + 2) }, () =>
        sourceOf(word.generate(dice)).slice(1, -1),
      ).join(' ');
    return textKind(seen, generate, (text) =>
      text.split(' ').every((part) => word.accepts({ type: 'str', text: part })),
    );
  }
  if (group.startsWith('char')) {
    const chars = [...new Set([...(CLASSES[group.slice(5)] ?? ''), ...texts])].filter(
      (char) => !config.alphabet || config.alphabet.includes(char) || texts.includes(char),
    );
    return textKind(
      seen,
      (dice) => dice.pick(chars),
      (text) => chars.includes(text),
    );
  }
  // A date or a formula has rules that the transcripts do not tell, so its texts are only repeated.
  return textKind(
    seen,
    (dice) => dice.pick(texts),
    (text) => texts.includes(text),
  );
}

function numberKind(seen: Value[], type: 'int' | 'float', config: ParameterConfig): Kind {
  const numbers = seen.map((value) => ('number' in value ? value.number : 0));
  const [low, high] = [least(numbers), most(numbers)];
  const step = type === 'int' ? 1 : 0.25;
  // Zero and negative numbers are tried only where the transcripts have them.
  const {
    min = low < 0 ? Math.floor(low * 1.5) : low === 0 ? 0 : Math.min(low, step),
    max = high < 0 ? Math.max(high, -step) : Math.max(12, Math.ceil(high * 1.5)),
  } = config;
  const accepts = (value: Value): boolean =>
    value.type === type &&
    value.number >= min &&
    value.number <= max &&
    (value.number !== 0 || min === 0 || numbers.includes(0));
  const generate = (dice: Dice): Value => {
    const number = dice.chance(0.3)
      ? dice.pick(numbers) + step * dice.between(-2, 2)
      : min + step * dice.near(0, Math.floor((max - min) / step));
    return accepts({ type, number })
      ? { type, number }
      : { type, number: Math.min(Math.max(dice.pick(numbers), min), max) };
  };
  return { seen, generate, accepts };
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
  return { seen, generate, accepts };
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
    return type === 'str'
      ? stringKind(seen, group, config)
      : type === 'int' || type === 'float'
        ? numberKind(seen, type, config)
        : containerKind(seen, type, config);
  }).sort((a, b) => b.seen.length - a.seen.length);
}

export const isAllowed = (kinds: Kind[], value: Value): boolean => kinds.some((kind) => kind.accepts(value));

/** A value of one of the kinds, each about as often as the transcripts have it. */
export function draw(kinds: Kind[], dice: Dice): Value {
  let left = dice.random() * kinds.reduce((sum, { seen }) => sum + seen.length, 0);
  const kind = kinds.find(({ seen }) => (left -= seen.length) < 0) ?? kinds[0];
  const known = dice.chance(0.15) ? dice.pick(kind.seen) : undefined;
  return known && kind.accepts(known) ? known : kind.generate(dice);
}
