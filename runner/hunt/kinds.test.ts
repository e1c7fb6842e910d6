import { Dice } from './dice';
import { draw, isAllowed, kindsOf } from './kinds';
import { templateOf } from './template';
import { sourceOf } from './values';

const values = (sources) => templateOf(`f(${sources})`, new Map()).values;

describe.each([
  ['numbers stay positive and near those seen', '3, 20', {}, '1, 30', '0, -1, 31, 2.0'],
  ['zero is tried where it was seen', '0, 3', {}, '0, 12', '-1, 13'],
  ['a negative number opens both signs', '-1, -5', {}, '-12, 0, 12', '-13, 13'],
  ['a float is no count', '2.5, 20.0', {}, '-30.0, 0.0, 30.0', '-30.25, 30.25'],
  ['kata.json sets the bounds', '3', { min: -2, max: 4 }, '-2, 0, 4', '-3, 5'],
  ['kata.json keeps a sign out', '-3', { max: -1 }, '-12, -1', '0, 1'],
  ['a character keeps its class', "'a', '7'", {}, "'z', '0'", "'A', '?', 'ab', ''"],
  ['a word keeps its case', "'stack'", {}, "'q', 'queue'", "'Queue', 'a b', 'abcdefghijkl'"],
  ['long texts in few letters keep to those', "'GATTACAGATTACA'", {}, "'CAT'", "'DOG'"],
  ['a text with a pattern is only repeated', "'2020-01-31'", {}, "'2020-01-31'", "'2020-02-31'"],
  ['sorted, distinct lists stay so', '[1, 2, 5]', {}, '[3], [2, 9]', '[2, 1], [2, 2], []'],
  ['each place of a tuple has its own kind', "(1, 'a')", {}, "(5, 'q')", "('a', 1), (1,)"],
  ['a parameter that may not vary keeps its values', '3, 5', { vary: false }, '3, 5', '4'],
])('%s', (_, seen, config, allowed, refused) => {
  const kinds = kindsOf(values(seen), config);

  test('in what is allowed', () => {
    const accepted = values(`${allowed}, ${refused}`).filter((value) => isAllowed(kinds, value));
    expect(accepted.map(sourceOf).join(', ')).toBe(allowed);
  });

  test('in what is drawn', () => {
    const dice = new Dice(1);
    const drawn = Array.from({ length: 200 }, () => draw(kinds, dice));
    expect(drawn.filter((value) => !isAllowed(kinds, value))).toEqual([]);
  });
});
