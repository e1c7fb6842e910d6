import { parseTranscript } from '../transcript/parse';
import { judge } from './judge';
import { asJudged } from './judged';

/** In `got`, an answer stands in angle brackets. */
function verdict(directive, want, got, rules = {}, ending = { kind: 'done' }) {
  const [example] = parseTranscript(`$ ./a # kata: ${directive}\n${want}\n`, 't.txt', [], { rules }).examples;
  const events = got.split(/<(.*?)>/).map((text, index) => ({ kind: index % 2 ? 'answer' : 'printed', text }));
  const result = judge(example, asJudged(example, { events, ending }));
  return result.reason ?? result.status;
}

const [TWO, ANY, FLOWING] = ["input=['1', '2']", { prompts: 'any' }, { flags: ['NORMALIZE_WHITESPACE'] }];

test.each([
  ['a: 1\nb:2\n3', 'a:<1>b:  <2>3\n\n\n', {}, 'passed'],
  ['a: 1\nb: 2', 'A: <1>b: <2>', {}, 'wrong-output'],
  ['a: 1\nb: 2', 'a:\n<1>b: <2>', {}, 'wrong-output'],
  ['a: 1\nb: 2', 'a: <1>b: 2\n', {}, 'unread-input'],
  ['a: 1\nb: 2\n3', 'First? <1><2>3\n', ANY, 'passed'],
  ['a: 1\nb: 2\n3', 'First? <1><2>4\n', ANY, 'wrong-output'],
  ['a: 1\nsum 2\nb: 2', '<1><2>', ANY, 'wrong-output'],
  ['a:\n\n 1\nb: 2', 'a:<1>b:\n<2>', FLOWING, 'passed'],
  ['...\na: 1\n...\nb: 2', 'x\ny\na:<1>z\nb:<2>', { flags: ['ELLIPSIS'] }, 'passed'],
])('against %j the dialogue %j under %j is %s', (want, got, rules, status) =>
  expect(verdict(TWO, want, got, rules)).toBe(status),
);

test('an empty answer at the end leaves no line to expect', () => {
  expect([verdict("input=['']", 'Done.', 'Done.\n<>'), verdict("input=['']", 'Enter:', 'Enter: <>')]).toEqual([
    'passed',
    'passed',
  ]);
});

test('a program must end with the status that its example gives', () => {
  const endings = [
    { kind: 'done' },
    { kind: 'exited', status: 2 },
    { kind: 'exited', status: 1 },
    { kind: 'exited', how: 'a signal' },
  ];
  expect(endings.map((ending) => verdict('', '', '', {}, ending))).toEqual(['passed', 'exited', 'exited', 'exited']);
  expect(endings.map((ending) => verdict('exit=2', '', '', {}, ending))).toEqual([
    'exited',
    'passed',
    'exited',
    'exited',
  ]);
});
