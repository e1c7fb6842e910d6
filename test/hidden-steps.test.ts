import { PYTHON_ENGINE, folder, judged, kata, read } from './harness';
import { FORMATS, RIGHT, dodonaForStudents, grade, handedIn, reportsWith, rowsIn, scoresIn, twice } from './twice';

const HIDDEN_FIRST = twice('twice', { steps: [{ id: 'secret', hidden: true }, { id: 'open' }] });

const TALKATIVE_JS = 'function double(x) { console.log(x); console.error(x); throw new Error(String(x)); }';
const TALKATIVE_PY =
  'import sys\ndef double(x):\n    print(x)\n    print(x, file=sys.stderr)\n    raise Exception(x)\n';

test.each([
  ['the sandbox', 'a.js', TALKATIVE_JS, []],
  ['Node', 'a.js', TALKATIVE_JS, ['--engine', 'node', '--no-sandbox']],
  ['Python', 'a.py', TALKATIVE_PY, ['--engine', PYTHON_ENGINE, '--no-sandbox']],
])('in %s, what a hidden step prints and raises reaches only the instructor', (_, name, solution, flags) => {
  const dir = handedIn({ [name]: solution, 'b.js': RIGHT }, HIDDEN_FIRST);
  grade(dir, ...FORMATS, ...flags);
  expect(scoresIn(dir)).toEqual({ a: 0, b: 2 });
  expect(reportsWith('OKAPI', dir)).toEqual(['dodona', 'junit.xml', 'report.html', 'results.json']);
  expect(dodonaForStudents(dir)).toContain('This step is hidden. It failed.');
  expect(dodonaForStudents(dir)).not.toContain('OKAPI');
  expect(rowsIn(dir).a.steps).toMatchObject([{ id: 'secret', examples: [{ stderr: 'OKAPI\n' }] }, { id: 'open' }]);
});

test("--fail-fast stops in the kata's order, although a hidden step runs last", () => {
  const dir = folder({ ...HIDDEN_FIRST, 'mine.js': 'const double = (x) => x * 2;' });
  const { result } = judged('run twice --solution mine.js --fail-fast', dir);
  expect(result.steps.map(({ status }) => status)).toEqual(['failed', 'skipped']);
});

test("Gradescope gets a hidden step's verdict and points", () => {
  const dir = handedIn({ 'a.js': 'const double = (x) => x * 2;' });
  kata('grade twice class/a.js --format gradescope -o result.json', dir);
  expect(JSON.parse(read(dir, 'result.json')).tests[1]).toMatchObject({ status: 'failed', score: 0, max_score: 1 });
});
