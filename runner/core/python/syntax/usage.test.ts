import { nameUsageOf } from './usage';

test.each([
  ['a, (b, *c) = d = e', 'a b c d', '', 'e', ''],
  ['a[i] = b.c = 1.', '', '', 'a i b', ''],
  ['a: int = f(key=b)', 'a', '', 'int f b', 'f'],
  ['a += 1', '', '', 'a', ''],
  ['from m.n import (a as b, c)', 'b c', '', '', ''],
  ['import a.b, c as d', 'a d', '', '', ''],
  ['for a, b in c:\n  d = a in b', 'a b d', '', 'c a b', ''],
  ['def f(a, b=c):\n  d = g(a)', 'f', 'a b d', 'c g a', 'g'],
  ['class A(B):\n  c = 1', 'A', 'c', 'B', ''],
  ['with f() as a: pass', 'a', '', 'f', 'f'],
  ['[a for a in b if (c := a)]', 'c', 'a', 'a b', ''],
  ["print('g()', f'{h(a)}', b.k())  # m()", '', '', 'print h a b', 'print h'],
  ['größe(1', '', '', 'größe', 'größe'],
])('%j binds [%s], keeps [%s] to itself, reads [%s] and calls [%s]', (source, ...expected) => {
  const { bound, local, read, called } = nameUsageOf(source);
  expect([bound, local, read, called].map((names) => [...names].join(' '))).toEqual(expected);
});
