import { parseTranscript } from './parse';

const rows = (text, file) => parseTranscript(text, file).examples.map(({ line, source, want }) => [line, source, want]);

test('Markdown gives the examples of fences, lists, quotes and indented blocks, at their lines', () => {
  const page = [
    '````py',
    '>>> a',
    '```',
    '',
    'x',
    '',
    '````',
    '1. ~~~',
    '   >>> b',
    '   2',
    '   ~~~',
    '',
    '    >>> c',
    '    3',
    'prose',
    '> ```',
    '> >>> d',
    '> 4',
    '> ```',
  ];
  expect(rows(page.join('\n'), 'p.md')).toEqual([
    [2, 'a', '```\n\nx\n'],
    [9, 'b', '2\n'],
    [13, 'c', '3\n'],
    [17, 'd', '4\n'],
  ]);
});

test('an IPython session gives results, printed text and exceptions, and leaves out prose and timings', () => {
  const session = `In [1]: %time f()\nWall time: 1 ms\n\nIn [2]: for n in y:\n   ...:     f(n)\n   ...: g()\na\nOut[2]: \n[1,\n 2]\n\nSome prose.\n\nIn [3]: h()\n${'-'.repeat(40)}\nValueError      Traceback (most recent call last)\nCell In[3], line 1\n----> 1 h()\n\nValueError: no\n\nMore prose.\n`;
  expect(rows(session, 's.txt')).toEqual([
    [1, 'f()', ''],
    [4, 'for n in y:\n    f(n)\ng()', 'a\n[1,\n 2]\n'],
    [14, 'h()', 'Traceback (most recent call last):\nValueError: no\n'],
  ]);
});

const notebook = (...cells) =>
  JSON.stringify(
    {
      nbformat: 4,
      cells: cells.map(([source, outputs, count = 1]) => ({
        cell_type: 'code',
        execution_count: count,
        source,
        outputs,
      })),
    },
    null,
    1,
  );

test('a notebook gives its stored output, and notes what it skips', () => {
  const { examples, warnings } = parseTranscript(
    notebook(
      [['%matplotlib inline\n', 'f()'], []],
      [
        'plot()',
        [
          { output_type: 'stream', name: 'stderr', text: 'noise' },
          { output_type: 'stream', name: 'stdout', text: ['a\n', '\n', 'b\n'] },
          { output_type: 'display_data', data: { 'image/png': 'AA' } },
        ],
      ],
      ['g()', [{ output_type: 'error', ename: 'E', evalue: '\x1b[31mred\x1b[0m', traceback: [] }]],
      ['h()', [], null],
    ),
    'n.ipynb',
  );
  expect(examples).toMatchObject([
    { cell: 1, line: 8, source: 'f()', want: '' },
    { cell: 2, want: 'a\n\nb\n' },
    { wantException: 'E: red\n' },
    { want: '...\n', flags: ['ELLIPSIS', 'NORMALIZE_WHITESPACE'] },
  ]);
  expect(warnings.join('\n')).toMatch(/cell 1 has a magic.*\n.*cell 2 shows an image.*\n.*cell 4 was never run/);
});

test.each([
  ['{"nbformat": 3, "worksheets": []}', 'no notebook of nbformat 4'],
  ['{"nbformat": 4,\n"cells": [', 'n.ipynb:2: this is not valid JSON'],
  ['['.repeat(100_000), 'nested more than 200 deep'],
  [notebook(['f()', [], null]), 'no cell has been run'],
])('a bad notebook is refused (%#)', (text, message) =>
  expect(() => parseTranscript(text, 'n.ipynb')).toThrow(message),
);
