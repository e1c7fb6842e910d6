import fc from 'fast-check';
import { PYTHON, folder, judged, shell } from '../harness';

const SETUP = `import json, sys
class Own(Exception): pass
def fail(error): raise error
`;

// None of these meets a departure from doctest that docs/transcripts.md lists.
const SOURCES = [
  ...[
    "print('a b')",
    "print('a  b')",
    "print('a\\n\\nb')",
    "print('a', end='')",
    'print()',
    "'a b'",
    '[1, 2]',
    '2',
    '2.5',
    'None',
    'x = 2',
    "print('é')",
    "print('a b', file=sys.stderr)",
  ],
  ...[
    'for i in "ab": i',
    'if 2:\n...     print("a")\n...     print("b")\n...',
    '1 / 0',
    'fail(KeyError("a b"))',
    'fail(ValueError())',
    'fail(ValueError("a\\nb"))',
    'json.loads("")',
    'sys.exit(2)',
    'nothing',
  ],
];
const THROWS = [
  'ZeroDivisionError: division by zero',
  'ZeroDivisionError: div...',
  'ZeroDivisionError',
  "KeyError: 'a b'",
  'ValueError',
  'ValueError: a\nb',
  'ValueError: a',
  'SystemExit: 2',
  'json.decoder.JSONDecodeError: ...',
  'JSONDecodeError: ...',
  'x.ValueError: c',
  'NameError: ...',
];
const WANTS = [
  ...[
    '',
    'a b',
    'a\nb',
    'a\n<BLANKLINE>\nb',
    '<BLANKLINE>',
    'a',
    'a...',
    'a...b',
    "'a b'",
    '"a b"',
    '[1, 2]',
    '[1,2]',
    '[1,\n 2]',
    '[...]',
    '2',
    '2.0',
    '2.5',
    'None',
    "'a'\n'b'",
    '\\xe9',
    ' a b',
  ],
  ...THROWS.map((line) => `Traceback (most recent call last):\n  ...\n${line}`),
];
const DIRECTIVES = [
  '',
  '+ELLIPSIS',
  '+NORMALIZE_WHITESPACE',
  '+ELLIPSIS, +NORMALIZE_WHITESPACE',
  '+IGNORE_EXCEPTION_DETAIL',
  '+SKIP',
  '+DONT_ACCEPT_BLANKLINE',
];

const doctestFailures = (file, dir) =>
  [...shell(`'${PYTHON}' -B -m doctest ${file}`, dir).stdout.matchAll(/^File ".*", line (\d+), in /gm)].map(
    ([, line]) => Number(line),
  );

test('every pairing of statement, expected text and directive gets the verdict of doctest', () => {
  const all = SOURCES.flatMap((source) =>
    WANTS.flatMap((want) =>
      DIRECTIVES.map(
        (directive) => `>>> ${source.replace(/$/m, directive && `  # doctest: ${directive}`)}\n${want && `${want}\n`}`,
      ),
    ),
  );
  const [examples] = fc.sample(fc.shuffledSubarray(all, { minLength: all.length }), { seed: 1, numRuns: 1 });
  const text = `>>> from setup import *\n${examples.join('')}`;
  const dir = folder({ 't.txt': text, 'setup.py': SETUP });
  const { failures } = judged('run t.txt -s setup.py', dir);
  const [ours, theirs] = [new Set(failures.map(({ line }) => line)), new Set(doctestFailures('t.txt', dir))];
  const lines = text.split('\n');
  expect(
    [...ours, ...theirs]
      .filter((line) => ours.has(line) !== theirs.has(line))
      .map((line) => `${ours.has(line)} ${lines.slice(line - 1, line + 3).join('\n')}`),
  ).toEqual([]);
  expect(examples.length - ours.size).toBeGreaterThan(examples.length / DIRECTIVES.length + 100);
});
