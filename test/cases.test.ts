import { CASE_RUNS, commandOf, isPython, startsAProcess } from './case-list';
import { IN_SYSTEM_TIER, judged, kata } from './harness';

const pattern = (source) => new RegExp(source, 'i');

const runs = CASE_RUNS.filter((run) => (IN_SYSTEM_TIER ? isPython(run) : !startsAProcess(run)));

test.each(runs)('the case $name gives its stated result for $solution', ({ dir, transcript, run }) => {
  const { solution, exit, examples, failed, reason, hint, says, never, jsonBytes, seconds, env, engine, ...unknown } =
    run;
  expect(unknown).toEqual({});
  const args = commandOf(transcript, solution, seconds ?? (reason === 'time-limit' ? 0.5 : 2));
  if (engine) args.push('--engine', engine);
  const got = judged(args, dir, { env });
  expect([exit].flat()).toContain(got.status);
  if (jsonBytes !== undefined) expect(Buffer.byteLength(got.stdout)).toBeLessThanOrEqual(jsonBytes);
  if (got.status === 0) expect(got.examples.map(({ status }) => status)).toContain('passed');
  // A fault of the kit has no report.
  if (got.status !== 2) {
    expect(got.result).toBeDefined();
    if (examples !== undefined) expect(got.examples).toHaveLength(examples);
    if (failed) expect(got.failures.map(({ line }) => line)).toEqual(failed);
    if (reason) expect(got.failures[0]?.reason).toBe(reason);
    if (hint) expect(got.failures[0]?.hint ?? '').toMatch(pattern(hint));
  }
  if (says || never) {
    const { stdout, stderr } = kata(args, dir, { env });
    const report = (stdout + stderr).replace(/\s+/g, ' ');
    if (says) expect(report).toMatch(pattern(says));
    if (never) expect(report).not.toMatch(pattern(never));
  }
});
