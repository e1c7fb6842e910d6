import fs from 'node:fs';
import path from 'node:path';
import { judged, kata, read } from './harness';

const CASES = path.join(__dirname, 'cases');
const runs = fs.readdirSync(CASES).flatMap((name) => {
  const { transcript, runs } = JSON.parse(read(CASES, name, 'case.json'));
  return runs.map((run) => ({ name, transcript, ...run }));
});

test.each(runs)('the case $name gives its stated result for $solution', (run) => {
  const args = [
    'run',
    run.transcript,
    '--solution',
    run.solution,
    '--time-limit',
    run.reason === 'time-limit' ? '0.5' : '10',
  ];
  const { status, examples, failures } = judged(args, path.join(CASES, run.name));
  expect(status).toBe(run.exit);
  if (run.examples) expect(examples).toHaveLength(run.examples);
  if (run.failed) expect(failures.map(({ line }) => line)).toEqual(run.failed);
  if (run.reason) expect(failures[0].reason).toBe(run.reason);
  if (run.says) {
    const { stdout, stderr } = kata(args, path.join(CASES, run.name));
    expect(stdout + stderr).toMatch(new RegExp(run.says, 'i'));
  }
});
