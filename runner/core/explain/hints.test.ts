import { judge } from '../judge/judge';
import { parseTranscript } from '../transcript/parse';
import { hintFor } from './hints';

const limits = { timeSeconds: 2, memoryMb: 64, outputBytes: 1e6, sourceBytes: 1e6 };
const printed = (text) => ({ kind: 'printed', text });
const echoed = (raw) => ({ kind: 'echoed', text: `'${raw}'`, raw });
const throwing = (name, message) => ({ kind: 'exception', thrown: { name, message, frames: [] } });
const RAISES = 'Traceback (most recent call last):\nValueError: no';

function hint(want, events, ending = { kind: 'done' }, language = 'python') {
  const [example] = parseTranscript(`>>> f()\n${want}\n`, 't.txt').examples;
  const outcome = { events, ending };
  return hintFor({ example, outcome, reason: judge(example, outcome).reason, language, limits });
}

test.each([
  [
    'hi',
    [echoed('hi')],
    'Your code returns this text, but the example expects it to be printed. Use print instead of return.',
  ],
  [
    "'hi'",
    [printed('hi\n')],
    'Your code prints this text, but the example expects it to be returned. Use return instead of print.',
  ],
  [
    'hi',
    [{ kind: 'stderr', text: 'hi\n' }],
    'Your code writes this to standard error, which is not judged. Use print.',
  ],
  ['hi', [], 'Nothing was printed or returned.'],
  ['Hi', [printed('hi\n')], 'Only upper and lower case differ.'],
  ['a b', [printed('A  b\n')], 'Only case and spacing differ.'],
  [RAISES, [printed('no\n')], "The message is printed, but it must be raised. Use raise ValueError('no')."],
  [RAISES, [echoed('no')], "The message is returned, but it must be raised. Use raise ValueError('no')."],
  ['hi', [printed('bye\n')], undefined],
])('where %j is expected and %j happens, the hint is %j', (want, events, text) =>
  expect(hint(want, events)).toBe(text),
);

test('a wrong exception is told by what differs', () => {
  expect(hint(RAISES, [], throwing('KeyError', 'no'))).toBe(
    "The message is right, but the class must be ValueError. Use raise ValueError('no').",
  );
  expect(hint(RAISES, [], throwing('ValueError', 'No'))).toBe('Only upper and lower case differ.');
  expect(hint(RAISES, [printed('x\n')], throwing('ValueError', 'no'))).toBe(
    'The exception is right, but nothing may be printed before it.',
  );
});

test('a broken limit is named with its size', () => {
  expect(['time', 'memory', 'output'].map((limit) => hint('', [], { kind: 'limit', limit }).split('. ')[0])).toEqual([
    'Stopped at the time limit of 2 s',
    'Stopped at the memory limit of 64 MB',
    'Stopped at the output limit of 1 MB',
  ]);
});

test('a value that is returned as text is not told only to be printed', () =>
  expect(hint('False', [echoed('False')])).toContain('Return the value itself, not a string of it'));

test('an attribute of nothing is not called missing from the solution', () => {
  const { thrown } = throwing('AttributeError', "'NoneType' object has no attribute 'credit'");
  expect(hint('1', [], { kind: 'exception', thrown: { ...thrown, missing: { name: 'credit', known: [] } } })).toBe(
    'The example asks for `.credit` of what your code gave it, and that was nothing (None). Check what your code returns.',
  );
});
