import type { ParameterConfig } from '../core/replay/kata';
import type { Dice } from './dice';
import { type Kind, most } from './kind';
import { type Value, sourceOf } from './values';

const LOWER = 'abcdefghijklmnopqrstuvwxyz';
const CLASSES: Record<string, string> = {
  a: LOWER,
  A: LOWER.toUpperCase(),
  0: '0123456789',
  '?': '!#$%&()*+,-./:;<=>?@[]^_',
};
const EXTRA_LENGTH = 6;

function classOf(char: string): string {
  if (/\p{Ll}/u.test(char)) return 'a';
  if (/\p{Lu}/u.test(char)) return 'A';
  if (/\d/.test(char)) return '0';
  return CLASSES['?'].includes(char) ? '?' : char;
}

const isWord = (text: string): boolean => /^\p{L}+$/u.test(text);
/** A text with each letter and digit replaced by its class, as in `0000-00-00`. */
const patternOf = (text: string): string => text.replace(/[\p{L}\d]/gu, classOf);

export function groupOfText(text: string): string {
  if (text.length < 2) return `char ${text && classOf(text)}`;
  if (isWord(text)) return 'word';
  return /^\p{L}+( \p{L}+)+$/u.test(text) ? 'sentence' : `pattern ${patternOf(text)}`;
}

function textKind(seen: Value[], generate: (dice: Dice) => string, accepts: (text: string) => boolean): Kind {
  return {
    seen,
    generate: (dice) => ({ type: 'str', text: generate(dice) }),
    accepts: (value) => value.type === 'str' && accepts(value.text),
  };
}

function alphabetOf(words: string[]): string[] {
  const letters = [...new Set(words.join(''))];
  const folded = [...new Set(words.join('').toLowerCase())];
  // Long texts in few letters, such as DNA or Roman numerals, keep to those.
  const isNarrow =
    [...new Set(words)].join('').length >= 3 * folded.length && folded.length <= 7 && words.join('').length >= 12;
  if (isNarrow) return letters;
  const cases = new Set(letters.map(classOf));
  return [...new Set([...[...cases].map((name) => CLASSES[name] ?? '').join(''), ...letters])];
}

const sortedText = (text: string): string => [...text].sort().join('');

function wordKind(seen: Value[], words: string[], config: ParameterConfig): Kind {
  const alphabet = config.alphabet ? [...config.alphabet] : alphabetOf(words);
  const { min = 1, max = most(words.map(({ length }) => length)) + EXTRA_LENGTH } = config;
  // One 'abc' is a placeholder, and no promise.
  const areSorted =
    new Set(words.filter(({ length }) => length > 2)).size > 1 && words.every((word) => word === sortedText(word));
  const arranged = (text: string): string => (areSorted ? sortedText(text) : text);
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
    (dice) => arranged(generate(dice)),
    (text) =>
      text.length >= min &&
      text.length <= max &&
      text === arranged(text) &&
      [...text].every((char) => alphabet.includes(char)),
  );
}

export function stringKind(seen: Value[], group: string, config: ParameterConfig): Kind {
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
  const { alphabet } = config;
  if (alphabet && texts.every((text) => [...text].every((char) => alphabet.includes(char))))
    return wordKind(seen, texts, config);
  // A date or a formula has rules that the transcripts do not tell, so its texts are only repeated.
  const repeating = textKind(
    seen,
    (dice) => dice.pick(texts),
    (text) => texts.includes(text),
  );
  return { ...repeating, isRepeated: true };
}
