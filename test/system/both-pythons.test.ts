import { CASE_RUNS, commandOf, isPython, startsAProcess } from '../case-list';
import { PYTHON, folder, judged, read, shell } from '../harness';

function verdictsOn(engine, args, dir, env?) {
  const { status, examples = [] } = judged([...args, '--engine', engine], dir, { env });
  return { status, examples: examples.map(({ line, status, reason }) => [line, status, reason]) };
}

test.each(CASE_RUNS.filter(startsAProcess))(
  'the case $name is a gap for $solution',
  ({ dir, transcript, solution }) => {
    expect(verdictsOn('sandbox', commandOf(transcript, solution, 5), dir)).toEqual({ status: 2, examples: [] });
  },
);

test.each(CASE_RUNS.filter((run) => isPython(run) && !startsAProcess(run)))(
  'the case $name gives the same verdicts on both Pythons for $solution',
  ({ dir, transcript, run: { solution, reason, seconds, env } }) => {
    const args = commandOf(transcript, solution, seconds ?? (reason === 'time-limit' ? 0.5 : 5));
    expect(verdictsOn('sandbox', args, dir, env)).toEqual(verdictsOn('python', args, dir, env));
  },
);

test.each(['difflib', 'statistics', '_pydecimal'])('the docstrings of %s give the same verdicts on both', (name) => {
  const file = shell(`${PYTHON} -c "import importlib.util as u; print(u.find_spec('${name}').origin)"`, folder());
  const dir = folder({ [`${name}.py`]: read(file.stdout.trim()) });
  const args = commandOf(`${name}.py`, `${name}.py`, 30);
  const verdicts = verdictsOn('sandbox', args, dir);
  expect(verdicts.examples.length).toBeGreaterThan(30);
  expect(verdicts).toEqual(verdictsOn('python', args, dir));
});
