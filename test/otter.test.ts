import { filesWith, folder, judged, kata, read } from './harness';
import { RIGHT_PY, twice } from './twice';

const otter = (cases, settings = '') =>
  `OK_FORMAT = True\ntest = {'name': 'q1', ${settings} 'suites': [{'type': 'doctest', 'cases': [\n${cases.join(',\n')}]}]}\n`;
const open = (code, rest = '') => `{'code': ${JSON.stringify(code)}, 'hidden': False, ${rest}}`;
const plain = (code, rest = '') => `{'code': ${JSON.stringify(code)}, ${rest}}`;
const [ONE, TWO, BIG] = ['>>> double(1)\n2', '>>> double(2)\n4', '>>> double(4242)\n8484'];

function added(text) {
  const dir = folder({ 'q1.py': text, 'right.py': RIGHT_PY });
  const run = kata('add twice q1.py --reference right.py', dir);
  const steps = () => JSON.parse(read(dir, 'kata/twice/kata.json')).steps;
  return { dir, ...run, steps };
}
const marksOf = ({ steps }) => steps().map(({ hidden = false, points = 1 }) => [hidden, points]);

test('a case is hidden unless it says otherwise, keeps its points, and stays out of the README', () => {
  const run = added(otter([open(ONE, "'points': 1"), plain(BIG, "'points': 3")]));
  expect(marksOf(run)).toEqual([
    [false, 1],
    [true, 3],
  ]);
  expect(filesWith('4242', `${run.dir}/kata`)).toEqual([]);
  expect(kata('release -o handout', run.dir).status).toBe(0);
});

test("without OK_FORMAT a case is public, as in ok's own files", () => {
  expect(marksOf(added(otter([plain(ONE)]).replace('OK_FORMAT = True\n', '')))).toEqual([[false, 1]]);
});

test.each([
  ['nothing', '', '', [0.3333, 0.3333, 0.3334]],
  ['the file', "'points': 6,", '', [2, 2, 2]],
  ['a list', "'points': [1, 0, 2.5],", '', [1, 0, 2.5]],
  ['the file and one case', "'points': 6,", "'points': 4", [4, 1, 1]],
])('points that are given by %s are shared out', (_, ofFile, ofFirst, points) => {
  const dir = folder({ 'q1.py': otter([open(ONE, ofFirst), open(TWO), plain(BIG)], ofFile), 'right.py': RIGHT_PY });
  expect(judged('run q1.py --solution right.py', dir).result.steps.map(({ score }) => score)).toEqual(points);
});

test('cases with more points than their file are refused', () => {
  expect(added(otter([open(ONE, "'points': 4")], "'points': 2,"))).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('q1.py:2: the cases have more points'),
  });
});

test('a case sees the names of earlier ones, and a public one never replays a hidden one', () => {
  const run = added(
    otter([
      open('>>> a = 5\n>>> double(a)\n10'),
      plain('>>> b = a + 4237\n>>> double(b)\n8484'),
      open('>>> double(a + 1)\n12'),
      plain('>>> double(b + 1)\n8486'),
    ]),
  );
  expect(judged('run twice --solution right.py', run.dir).result).toMatchObject({ status: 'passed', score: 1 });
  const hasSecret = ({ id }) => read(run.dir, `transcripts/twice/${id}.txt`).includes('4237');
  expect(run.steps().map(hasSecret)).toEqual([false, true, false, true]);
});

test('an earlier case that fails does not fail a later one', () => {
  const dir = folder({
    'q1.py': otter([open(ONE), open('>>> double(3)\n6'), open(TWO)]),
    'mine.js': 'function double(x) { if (x == 1) throw new Error(); return x * x; }',
  });
  expect(judged('run q1.py --solution mine.js', dir).failedSteps).toEqual(['q1-1', 'q1-2']);
});

test('add warns of a public case that needs a name from a hidden one', () => {
  const { stdout, stderr } = added(otter([plain('>>> b = 7\n>>> double(b)\n14'), open('>>> double(b)\n14')]));
  expect(stdout + stderr).toContain('this public case lacks b');
});

test('a file with a hidden case is refused as a public step', () => {
  const dir = folder({ ...twice(), 'transcripts/twice/q1.py': otter([open(ONE), plain(BIG)]) });
  expect(kata('release -o handout', dir)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('q1.py:4: this case is hidden, and its step is not.'),
  });
});
