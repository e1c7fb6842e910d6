import { execFile } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { BIN, OFFLINE_ENV, kata, put, read } from '../harness';
import { HALF, RIGHT, grade, handedIn, scoresIn, twice } from '../twice';

const started = (dir, command) =>
  promisify(execFile)(process.execPath, [BIN, ...command.split(' ')], { cwd: dir, env: OFFLINE_ENV });

const cutShort = (dir, command, by, moment) =>
  kata(command, dir, {
    env: {
      NODE_OPTIONS: `--require ${JSON.stringify(path.join(__dirname, 'cut-short.cjs'))}`,
      TMPDIR: path.join(dir, 'tmp'),
      CUT_BY: by,
      CUT_AT: String(moment),
    },
  });

/** Every file with its text, hidden ones too, and the folders at the top. */
const contentsOf = (place) =>
  Object.fromEntries(
    fs.readdirSync(place, { recursive: true, encoding: 'utf8' }).flatMap((name) => {
      if (fs.statSync(path.join(place, name)).isFile()) return [[name.replace(/\d{4}-.*Z/, 'TIME'), read(place, name)]];
      return path.dirname(name) === '.' ? [[name, 'a folder']] : [];
    }),
  );

function copy(dir, from, to) {
  fs.rmSync(path.join(dir, to), { recursive: true, force: true });
  fs.cpSync(path.join(dir, from), path.join(dir, to), { recursive: true });
}

/** Cuts a command short at each moment in turn, from the folder `out` as it is now. Student b is to go from it. */
function expectOldOrNew(dir, command, by) {
  fs.mkdirSync(path.join(dir, 'tmp'));
  copy(dir, 'out', 'old');
  const before = contentsOf(path.join(dir, 'out'));
  expect(kata(command, dir).status).toBe(0);
  const after = contentsOf(path.join(dir, 'out'));
  const found = [];
  for (let moment = 1, status; status !== 0; moment++) {
    copy(dir, 'old', 'out');
    const run = cutShort(dir, command, by, moment);
    status = run.status;
    if (status !== 0 && by !== 'kill')
      expect(run).toMatchObject({ status: 2, stderr: expect.stringContaining('cannot be written') });
    expect(kata('merge --totals out', dir).status).toBe(0);
    const contents = contentsOf(path.join(dir, 'out'));
    found.push('feedback/b.txt' in contents ? 'old' : 'new');
    expect({ moment, contents }).toEqual({ moment, contents: found.at(-1) === 'old' ? before : after });
  }
  expect(found.join(' ')).toMatch(/^(old ){10,}(new ){5,}new$/);
  expect(fs.readdirSync(path.join(dir, 'tmp'))).toEqual([]);
}

test.each(['kill', 'full disk'])('after a %s at any moment, the next run finds the old record or the new', (by) => {
  const dir = handedIn(
    { 'a.js': HALF, 'b.js': HALF },
    { 'next/a.js': RIGHT, 'mine.csv': 'student,adjust,why\na,-1,x\n' },
  );
  grade(dir, '--format', 'json', '--format', 'feedback');
  kata('grade twice next -o next.json', dir);
  // It replaces, removes and saves files, and changes a rule.
  expectOldOrNew(dir, 'merge next.json -o out --format json --overrides mine.csv', by);
});

test("after a kill at any moment, a week and its katas' folders are all old or all new", () => {
  const week = { ...twice('twice', { group: 'week' }), ...twice('again', { group: 'week' }) };
  const dir = handedIn({ 'a/twice.js': HALF, 'b/again.js': HALF }, { ...week, 'next/a/twice.js': RIGHT });
  kata('grade week class -o out --format json --format feedback', dir);
  kata('grade week next -o next.json', dir);
  expectOldOrNew(dir, 'merge next.json -o out --format json', 'kill');
});

test('regrades that are started at once are all in the gradebook', async () => {
  const dir = handedIn({ 'a.js': HALF, 'b.js': HALF, 'c.js': HALF });
  grade(dir);
  put(dir, { 'class/a.js': RIGHT, 'class/b.js': RIGHT, 'class/c.js': RIGHT });
  await Promise.all([...'abc'].map((name) => started(dir, `grade twice class -o out --student ${name}`)));
  expect(scoresIn(dir)).toEqual({ a: 2, b: 2, c: 2 });
});
