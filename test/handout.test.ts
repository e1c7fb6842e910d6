import fs from 'node:fs';
import path from 'node:path';
import { unzipSync } from 'fflate';
import { folder, judged, kata, put, read } from './harness';
import { BLIND, JS, KIT, PY, SECRET, STEPS, config } from './peeking-kit';

const has = (dir, file) => fs.existsSync(path.join(dir, file));

describe('hidden data', () => {
  test('leaves the order in which --fail-fast stops as it is', () => {
    const dir = folder({ ...KIT, 'kata/k/hidden/key.txt': 'other', 'mine/a.js': JS });
    const { steps } = judged('run k -s mine/a.js --fail-fast', dir).result;
    expect(steps.map(({ status }) => status)).toEqual(['passed', 'failed', 'skipped']);
  });

  test("counts in the kata's hash", () => {
    const dir = folder({ ...KIT, 'mine/a.js': JS });
    const hash = () => judged('run k -s mine/a.js', dir).result.hashes.kata;
    const before = hash();
    put(dir, { 'kata/k/hidden/key.txt': 'other' });
    expect(hash()).not.toBe(before);
  });

  test('goes to Gradescope', () => {
    const dir = folder(KIT);
    kata('release --for gradescope', dir);
    const files = unzipSync(fs.readFileSync(path.join(dir, 'k-autograder.zip')));
    expect(Buffer.from(files['kata/k/hidden/key.txt']).toString()).toBe(SECRET);
  });

  test.each([SECRET, Buffer.from('\0\0\0\x01binary\0\x02\x03 secret\0\0')])(
    'stops a release that has a copy of it',
    (data) => {
      const dir = folder({ ...KIT, 'kata/k/hidden/key.txt': data, 'kata/k/files/oops': data });
      expect(kata('release -o out', dir)).toMatchObject({
        status: 2,
        stderr: expect.stringContaining('kata/k/files/oops holds the text of kata/k/hidden/key.txt'),
      });
      expect(has(dir, 'out')).toBe(false);
    },
  );
});

function released(files = {}) {
  const dir = folder({ ...KIT, ...files });
  expect(kata('release -o out', dir).status).toBe(0);
  return { dir, out: path.join(dir, 'out'), update: (name = '') => kata(`release ${name} -o out --update`, dir) };
}
const savedIn = (dir) => path.join(dir, 'out-earlier', fs.readdirSync(path.join(dir, 'out-earlier'))[0]);
const reportOf = ({ stdout }) =>
  stdout
    .replace(/out-earlier\/[^/]+/, 'SHELF')
    .split('\n')
    .slice(0, -2);

test("the students' copy counts the hidden steps and points, and has nothing else of them", () => {
  const { out } = released();
  put(out, { 'solutions/k/student.js': JS });
  const line = 'Your instructor also runs 1 hidden step, worth 8 more points.\n';
  expect(kata('run k', out).stdout).toContain(`2 of 2 steps passed, 2 of 2 points.\n${line}`);
  expect(kata('list', out).stdout).toContain(line);
  for (const format of ['github', 'feedback'])
    expect(kata(`grade k solutions/k --single --format ${format}`, out).stdout).toContain(line);
  expect(kata('watch k', out, { input: 'lq' }).stdout).toContain(line);
  expect(judged('run k', out).result.withheld).toEqual({ steps: 1, points: 8 });
  expect(has(out, 'kata/k/hidden')).toBe(false);
  expect(read(out, 'kata/k/kata.json') + read(out, '.kata-release.json')).not.toMatch(/\bexam\b|key\.txt/);
});

describe('release --update', () => {
  test("writes what is new, removes what is gone, and leaves history and students' files", () => {
    const { dir, out, update } = released();
    const theirs = { '.git/HEAD': 'ref', 'solutions/k/student.py': PY, 'transcripts/k/mine.txt': '>>> 1\n1\n' };
    put(out, { ...theirs, 'transcripts/k/last.txt': BLIND.replaceAll('\n', '\r\n') });
    put(dir, { 'kata/k/kata.json': config(STEPS.slice(0, 2)), 'transcripts/k/new.txt': '>>> 2\n2\n' });
    fs.rmSync(path.join(dir, 'transcripts/k/last.txt'));
    expect(reportOf(update())).toEqual([
      'Updated out/.',
      'Wrote:',
      '  kata/k/kata.json',
      '  transcripts/k/new.txt',
      'Removed:',
      '  transcripts/k/last.txt',
    ]);
    expect(fs.readdirSync(path.join(out, 'transcripts/k'))).toEqual(['first.txt', 'mine.txt', 'new.txt']);
    for (const [file, text] of Object.entries(theirs)) expect(read(out, file)).toBe(text);
    expect(reportOf(update())).toEqual(['out/ is up to date.']);
  });

  test('keeps an edit until the kit changes that file, and then saves it', () => {
    const { dir, out, update } = released();
    put(out, { 'README.md': 'ours', 'kata/k/files/both.txt': 'edited' });
    put(dir, { 'kata/k/files/both.txt': 'newer' });
    expect(reportOf(update()).slice(3)).toEqual([
      'Saved first in SHELF/, since they may have been edited:',
      '  kata/k/files/both.txt',
      'Left as they were edited, since the kit has nothing newer:',
      '  README.md',
    ]);
    const texts = [
      read(out, 'README.md'),
      read(out, 'kata/k/files/both.txt'),
      read(savedIn(dir), 'kata/k/files/both.txt'),
    ];
    expect(texts).toEqual(['ours', 'newer', 'edited']);
  });

  test('clears out a handout that has no record, and saves what it cannot vouch for outside it', () => {
    const { dir, out, update } = released();
    fs.rmSync(path.join(out, '.kata-release.json'));
    const stale = { 'kata-tool/dist/old.js': '', 'kata/k/hidden/key.txt': SECRET, 'transcripts/k/exam.txt': 'old' };
    put(out, { ...stale, 'solutions/k/student.py': PY });
    expect(update().status).toBe(0);
    expect(Object.keys(stale).filter((file) => has(out, file))).toEqual([]);
    expect([read(savedIn(dir), 'transcripts/k/exam.txt'), read(out, 'solutions/k/student.py')]).toEqual(['old', PY]);
  });

  test('of one kata leaves the others, which a whole update removes once they are gone', () => {
    const { dir, out, update } = released({ 'kata/j/kata.json': config([]), 'transcripts/j/a.txt': '>>> 1\n1\n' });
    fs.rmSync(path.join(dir, 'kata/j'), { recursive: true });
    update('k');
    expect(has(out, 'transcripts/j/a.txt')).toBe(true);
    update();
    expect([has(out, 'kata/j'), has(out, 'transcripts/j')]).toEqual([false, false]);
  });

  test('changes nothing where there is a leak, and removes nothing that no release writes', () => {
    const { dir, out, update } = released();
    const record = JSON.parse(read(out, '.kata-release.json'));
    Object.assign(record.files, { 'kata/../../notes.txt': null, 'solutions/k/student.py': null });
    put(out, { '.kata-release.json': JSON.stringify(record), 'solutions/k/student.py': PY });
    put(dir, { 'notes.txt': 'mine', 'kata/k/files/both.txt': SECRET });
    expect(update().stderr).toContain('Nothing is released');
    expect(read(out, 'kata/k/files/both.txt')).toBe('public');
    put(dir, { 'kata/k/files/both.txt': 'public' });
    expect(reportOf(update())).toEqual(['out/ is up to date.']);
    expect(read(dir, 'notes.txt')).toBe('mine');
  });

  test.each([
    ['-o other', 'other was not written by "kata release"'],
    ['-o .', 'holds the kit that is being released'],
    ['--for gradescope', 'does not go with --for gradescope'],
  ])('refuses %s', (flags, message) => {
    expect(kata(`release --update ${flags}`, folder({ ...KIT, 'other/README.md': 'mine' }))).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(message),
    });
  });
});
