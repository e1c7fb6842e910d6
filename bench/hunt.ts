import assert from 'node:assert';
import path from 'node:path';
import { KATA, ROOT, type Row, type Run, inTurns, run } from './measure';

/** Builds the tool as it was when it first had `hunt`. */
function buildFirstHunt(folder: string): string[] {
  const commit = run(['git', 'log', '--diff-filter=A', '--format=%H', '--', 'runner/hunt/hunt.ts'], ROOT).stdout.trim();
  const script = 'git -C "$0" archive "$1" | tar -x && ln -s "$0/node_modules" . && node scripts/build.mjs';
  const { status, stderr } = run(['sh', '-c', script, ROOT, commit], folder);
  assert.equal(status, 0, stderr);
  return [process.execPath, path.join(folder, 'bin', 'kata.js')];
}

export function huntRate(folder: string): Row[] {
  const hunt = ['hunt', 'hangman', '--solution', 'reference.ts', '--format', 'json'];
  const first = buildFirstHunt(folder);
  // Each has its own copy of Hangman, since the first cannot read the keys that kata.json has gained.
  const sides = [(): Run => run([...KATA, ...hunt], ROOT), (): Run => run([...first, ...hunt], folder)];
  const [ours, theirs] = inTurns(3, sides).map((runs) =>
    runs.map(({ status, stdout, stderr }) => {
      assert.equal(status, 0, stderr);
      const { sessions, seconds } = JSON.parse(stdout) as { sessions: number; seconds: number };
      return sessions / seconds;
    }),
  );
  return [
    {
      work: '`hunt`, TypeScript against TypeScript',
      beside: 'the commit that added `hunt`',
      unit: 'sessions/s',
      ours,
      theirs,
      goal: { atLeast: 5 },
    },
  ];
}
