import fs from 'node:fs';
import path from 'node:path';
import { ROOT, folder, judged, kata, read } from './harness';

// Each folder was written by the commit that it is named after, and is never brought up to date.
const RELEASED = path.join(ROOT, 'test', 'released');

/** What depends on the machine or the release has only to be there. */
const anywhere = (submission) => ({
  ...submission,
  version: expect.any(String),
  isolation: expect.any(String),
  engine: { name: submission.engine.name, version: expect.any(String) },
});

describe.each(fs.readdirSync(RELEASED))('what commit %s wrote', (commit) => {
  const dir = folder();
  fs.cpSync(path.join(RELEASED, commit), dir, { recursive: true });
  const stored = JSON.parse(read(dir, 'results.json'));

  test('the kit passes check', () => {
    expect(judged('check --kit kit', dir)).toMatchObject({ status: 0, stderr: '' });
  });

  test('the class gets the same scores and verdicts, with every stored field', () => {
    const { status, result } = judged('grade tally class --kit kit --no-sandbox', dir);
    expect(status).toBe(0);
    expect(result).toMatchObject({ ...stored, submissions: stored.submissions.map(anywhere) });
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
