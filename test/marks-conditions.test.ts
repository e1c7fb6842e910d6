import { kata, read } from './harness';
import { HALF, RIGHT, grade, handedIn, twice } from './twice';

const CONDITIONS = ['--time-limit', '30', '--seed', '7'];
const WEEK = { ...twice('twice', { group: 'week' }), ...twice('again', { group: 'week' }) };

describe.each([
  ['a kata', 'twice', {}],
  ['a week', 'week', WEEK],
])('the marks of %s', (_, target, files) => {
  function graded(...first) {
    const dir = handedIn({ 'ada/twice.js': RIGHT, 'bo/twice.js': HALF }, files);
    const run = (...flags) => kata(['grade', target, 'class', '--output', 'out', ...flags], dir);
    expect(run(...first).status).toBe(0);
    return { run, results: () => read(dir, 'out/results.json') };
  }

  test('are not mixed with those of another time limit or seed, unless a flag says so', () => {
    const { run, results } = graded(...CONDITIONS);
    const before = results();
    for (const flags of [['--student', 'ada'], ['--update']])
      expect(run(...flags)).toMatchObject({
        status: 2,
        stderr: expect.stringContaining('made with --time-limit 30 --seed 7. Give that again'),
      });
    expect(run('--update', '--seed', '7').stderr).toContain('made with --time-limit 30.');
    expect(results()).toBe(before);
    expect(run('--update', ...CONDITIONS).status).toBe(0);
    expect(run()).toMatchObject({ status: 0, stderr: expect.stringContaining('--seed 7, and this run is without.') });
  });

  test("keep the class's limit when one student gets more time", () => {
    const { run, results } = graded();
    expect(run('--student', 'ada', ...CONDITIONS).status).toBe(0);
    expect(JSON.parse(results())).toMatchObject({ seed: 1, limits: { timeSeconds: 10 } });
    expect(run('--student', 'bo').status).toBe(0);
  });
});

test("a file with a report's own name gets that report", () => {
  const dir = handedIn({ 'ada.js': RIGHT }, { 'list.csv': 'name\nada\n' });
  const into = (...flags) => kata(['grade', 'twice', 'class', ...flags], dir);
  grade(dir, '--roster', 'list.csv');
  expect(into('--roster', 'list.csv', '-o', 'upload.csv', '-o', 'similar.csv', '-o', 'marks.csv').status).toBe(0);
  for (const [file, inFolder] of [['upload.csv'], ['similar.csv'], ['marks.csv', 'gradebook.csv']])
    expect(read(dir, file)).toBe(read(dir, 'out', inFolder ?? file));
  expect(into('-o', 'upload.csv')).toMatchObject({ status: 2, stderr: expect.stringContaining('needs --roster') });
});
