import { promptWith } from '../../../../test/prompt';

test.each([
  ['a change to a list shows', (items) => void items.push(2), 'x = [1]; f(x); x', '[1, 2]'],
  ['a dict works as a Map', (dict) => void dict.set('b', dict.get('a')), "x = {'a': 1}; f(x); x", "{'a': 1, 'b': 1}"],
  ['a dict works as an object', (dict) => void (dict[2] = dict[1]), "x = {1: 'a'}; f(x); x", "{1: 'a', 2: 'a'}"],
  ['a dict comes back as itself', (dict) => dict, 'x = {}; f(x) is x', 'True'],
  ['a whole float is a number', (items) => typeof items[0], 'f([2.0])', "'number'"],
  ['a range is an array', (items) => items.join(), 'f(range(3))', "'0,1,2'"],
  ['a list may hold itself', (items) => items[0] === items, 'x = []; x.append(x); f(x)', 'True'],
  ["the solution's array is a list and a tuple", () => [1], 'f() == [1], f() == (1,)', '(True, True)'],
])('%s', (_, f, source, shown) => expect(promptWith({ f }).show(source)).toBe(shown));
