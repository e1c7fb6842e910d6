import { PLAIN } from './style';
import { stepFailureLines, stepText } from './terminal';

const failure = (fields) => ({
  line: 3,
  source: 'f()',
  want: 'a\n',
  got: 'b\n',
  status: 'failed',
  reason: 'wrong-output',
  ...fields,
});
const step = (...examples) => ({ id: 's', file: 't.txt', status: 'failed', score: 0, maxScore: 1, examples });

test('an exception whose message looks like a traceback is shown whole, apart from what was printed', () => {
  const thrown = { exception: 'E: x\nTraceback (most recent call last):\ny\n', after: 'p\n' };
  expect(
    stepText(step(failure({ reason: 'unexpected-exception', thrown })))
      .split('\n')
      .slice(2),
  ).toEqual([
    'It had printed:',
    '│ p',
    'An exception that the example does not expect:',
    '│ E: x',
    '│ Traceback (most recent call last):',
    '│ y',
    'Expected:',
    '│ a',
  ]);
});

test('printed text that looks like a traceback is no exception', () => {
  const got = 'Traceback (most recent call last):\nE\n';
  expect(stepText(step(failure({ reason: 'exited', got })))).toBe(
    't.txt:3\n>>> f()\nIt had printed:\n│ Traceback (most recent call last):\n│ E',
  );
});

test("another framing leaves a student's text as it is", () => {
  const options = { style: PLAIN, whose: 'the reference', isBare: true, heading: (line) => `Line ${line}:` };
  expect(stepFailureLines(step(failure({ want: '', got: '>>> + yours\n' })), options)).toEqual([
    'Line 3:',
    'f()',
    '+ >>> + yours',
    '- expected   + the reference',
  ]);
});

test('only the terminal offers --all', () => {
  const twice = step(failure(), failure());
  expect(stepFailureLines(twice, { style: PLAIN }).at(-1)).toBe('1 more failure in this step (--all shows it)');
  expect(stepText(twice).split('\n').at(-1)).toBe('1 more failure in this step');
});
