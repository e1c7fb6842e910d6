import { parseTranscript } from './parse';

const rows = (text, errata = []) =>
  parseTranscript(text, 'p.md', errata).examples.map(({ line, source, want }) => [line, source, want]);

test.each(['......', '---', '===', '# x', '- x', '1. x', '> x', '<div>', '| a |\n| - |', '[a]: b'])(
  'under a bare prompt %j is output',
  (want) => expect(rows(`Try:\n>>> f()\n${want}\n\nProse.`)).toEqual([[2, 'f()', `${want}\n`]]),
);

test.each([
  ['straight after an HTML tag', '<details>\n```\n>>> f()\na\n\nb\n```\n</details>'],
  ['in a comment', '<!--\n```\n>>> f()\na\n\nb\n```\n-->'],
  ['indented under a paragraph', '!!! note\n    ```\n    >>> f()\n    a\n\n    b\n    ```'],
  ['in an item that its lines leave', 'Steps:\n2. ```\n>>> f()\na\n\nb\n```\nProse.'],
  ['with an indented closing line', '\n~~~\n>>> f()\na\n\nb\n      ~~~\nProse.'],
  ['behind no-break spaces', '\n-\u00a0```\n\u00a0\u00a0>>> f()\n\u00a0\u00a0a\n\n\u00a0\u00a0b\n\u00a0\u00a0```'],
  ['that is never closed', '\n```\n>>> f()\na\n\nb\n'],
])('a fence %s keeps its examples', (_, text) => expect(rows(text)).toEqual([[3, 'f()', 'a\n\nb\n']]));

test('a fence ends the output of a bare prompt, but tildes in a statement or a traceback open none', () => {
  const traceback = 'Traceback (most recent call last):\n    ~~~~^^\nTypeError: no\n';
  expect(rows(`>>> ~~~x\n${traceback}\n>>> f()\n1\n~~~\ncode\n~~~`)).toEqual([
    [1, '~~~x', traceback],
    [6, 'f()', '1\n'],
  ]);
});

test.each([
  ['- ```', '  '],
  ['> ```', '> '],
  ['> > ```', '> > '],
  ['> 1. ```', '>    '],
  ['- > ```', '  > '],
])('output in the fence %j is rewritten behind %j', (opening, indent) => {
  const text = `${opening}\n${indent}>>> f()\n${indent}1\n${indent}\`\`\``;
  expect(parseTranscript(text, 'p.md').examples).toMatchObject([
    { want: '1\n', place: { wantLine: 3, endLine: 4, indent } },
  ]);
});

test('an erratum of several lines moves no later example', () => {
  expect(rows('```\n>>> f()\n1\n```\n```\n>>> g()\n```', [{ line: 3, was: '1', now: 'a\n\nb', why: '' }])).toEqual([
    [2, 'f()', 'a\n\nb\n'],
    [6, 'g()', ''],
  ]);
});

test.each(['> ', '- ', '1. ', '*a **b ', '[a\n'])('%j fifty thousand times hides no later example', (mark) =>
  expect(rows(`${mark.repeat(50_000)}x\n\n>>> f()`).map(([, source]) => source)).toEqual(['f()']),
);

test('a prompt straight after a quote is no part of it', () => {
  expect(rows('> > a\n> >>> ~~~x\n>>> f()')).toEqual([
    [2, '~~~x', ''],
    [3, 'f()', ''],
  ]);
});
