import { smallestCover } from './cover';

const cover = (...sets) => smallestCover(sets.map((set) => [...set])).sort();

test('nobody is covered by no set', () => expect(cover()).toEqual([]));

test('a set that others hold is left out', () => expect(cover('a', 'ab', 'c', 'b')).toEqual([1, 2]));

test('the cover is the smallest even where the largest set is not in it', () =>
  expect(cover('abde', 'abc', 'def')).toEqual([1, 2]));
