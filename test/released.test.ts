import fs from 'node:fs';
import path from 'node:path';
import { judged, kata, put, read } from './harness';
import { RELEASED, commitsWith, copyOf } from './releases';

describe.each(fs.readdirSync(RELEASED))('what commit %s wrote', (commit) => {
  const dir = copyOf(commit);
  const stored = JSON.parse(read(dir, 'results.json'));

  test('the kit passes check', () => {
    expect(judged('check --kit kit', dir)).toMatchObject({ status: 0, stderr: '' });
  });

  test('the sandbox gives the class the same scores', () => {
    const scoresOf = ({ submissions }) => submissions.map(({ student, score }) => [student, score]);
    expect(scoresOf(judged('grade tally class --kit kit', dir).result)).toEqual(scoresOf(stored));
  });

  test.each(['results.json', 'shard-1.json shard-2.json'])('merge opens %s whole', (files) => {
    const { status, result } = judged(`merge ${files}`, dir);
    expect(status).toBe(0);
    expect(result).toMatchObject(stored);
  });

  test('a gradebook, a page and feedback can be made from the stored results', () => {
    expect(kata('merge results.json -o report --format csv --format html --format feedback', dir).status).toBe(0);
    expect(read(dir, 'report', 'feedback', 'di.txt')).toContain('3 sofar');
  });
});

describe.each(commitsWith('marks'))('the marks folder of commit %s', (commit) => {
  const regrade = (dir, flags) => kata(`grade tally download --kit kit -o marks ${flags}`, dir);
  const stored = (file) => read(RELEASED, commit, 'marks', file);

  test.each(['', '--update', '--student ada'])('keeps its deadline, penalty and overrides in a regrade %s', (flags) => {
    const dir = copyOf(commit);
    expect(regrade(dir, `--roster roster.csv ${flags}`).stderr).toContain('No mark moved.');
    for (const file of ['upload.csv', 'gradebook.csv']) expect(read(dir, 'marks', file)).toBe(stored(file));
    expect(fs.existsSync(path.join(dir, 'marks/earlier'))).toBe(false);
  });

  test('asks for its roster once', () => {
    const dir = copyOf(commit);
    expect(regrade(dir, '')).toMatchObject({ status: 2, stderr: expect.stringContaining('Give --roster FILE') });
    regrade(dir, '--roster roster.csv');
    expect(regrade(dir, '').stderr).toContain('No mark moved.');
  });

  test('is merged and totalled with every stored field', () => {
    const dir = copyOf(commit);
    expect(judged('merge marks', dir).result).toMatchObject(JSON.parse(stored('results.json')));
    expect(judged('merge --totals marks', dir).result.students.map(({ total }) => total)).toEqual([9.5, 6, 4.75, 0]);
  });
});

// Of a handout and a site, only the list of files and the katas are kept.
describe.each(commitsWith('handout'))('what commit %s gave to students', (commit) => {
  test("a handout's kata is solved, and tells what was withheld", () => {
    const { status, stdout } = kata('run tally --kit handout --solution class/cy.ts', copyOf(commit));
    expect({ status, stdout }).toEqual({ status: 0, stdout: expect.stringContaining('1 hidden step') });
  });

  test.each([
    ['handout', '', 'kata/greet/kata.json'],
    ['site', '--for web', 'katas/greet/kata.json'],
  ])("an update of a %s knows the release's files from others", (place, flags, dropped) => {
    const dir = put(copyOf(commit), { [`${place}/kata/tally/notes.txt`]: 'mine' });
    for (const part of ['kata', 'transcripts', 'solutions'])
      fs.rmSync(path.join(dir, 'kit', part, 'greet'), { recursive: true });
    expect(kata(`release --kit kit -o ${place} --update ${flags}`, dir).status).toBe(0);
    expect([`${place}/${dropped}`, `${place}-earlier`].filter((name) => fs.existsSync(path.join(dir, name)))).toEqual(
      [],
    );
    expect(read(dir, place, 'kata/tally/notes.txt')).toBe('mine');
  });
});
