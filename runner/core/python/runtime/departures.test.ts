import { promptWith } from '../../../../test/prompt';

test.each([
  ["'%*d' % (5, 3)", 'gap: The format `%*d`'],
  ["int('0b11', 0)", 'gap: `int` with the base 0'],
  ['len([], [])', 'gap: `len` with these arguments'],
  ["'a'.upper(1)", 'gap: `upper` with these arguments'],
  ["1000 is int('1000')", 'gap: `is` between equal values of type int'],
  ["'{'.format()", 'gap: A format string with a stray brace or conversion'],
  ["'a' * 2 ** 40", 'gap: This line (Invalid string length)'],
  ['d = {}; k = d.keys(); d[1] = 2; k, len(k)', '(dict_keys([1]), 1)'],
  ['d = {1: 2}; [d.pop(k) for k in d]', 'RuntimeError: dictionary changed size during iteration'],
  ['s = {1}; [s.add(2) for k in s]', 'RuntimeError: Set changed size during iteration'],
  ['{1: 2}.keys()[0]', "TypeError: 'dict_keys' object is not subscriptable"],
  ["'ab'.find('', 3), issubclass(bool, int), (3).denominator", '(-1, True, 1)'],
])('%s gives %s', (source, shown) => expect(promptWith().show(source)).toBe(shown));

test("a solution's own error about its stack is no RecursionError", () => {
  const push = () => {
    throw new RangeError('stack overflow');
  };
  expect(promptWith({ push }).show('push()')).toBe('RangeError: stack overflow');
});
