import fs from 'node:fs';
import { BIN, folder, kata, read, shell } from '../harness';
import { RIGHT, twice } from '../twice';

const FILES = { ...twice(), 'mine.js': RIGHT, 'class/ann.js': RIGHT };
const RUN = 'run twice -s mine.js';
const GRADE = 'grade twice class --jobs 1';
const inShell = (line, dir) => shell(line.replace('KATA', `"${process.execPath}" "${BIN}"`), dir);

test.each([RUN, '--version'])('a full standard output is exit 2 for %s', (line) =>
  expect(inShell(`KATA ${line} > /dev/full`, folder(FILES))).toEqual({
    status: 2,
    stdout: '',
    stderr: 'kata: Standard output cannot be written: no space left on device.\n',
  }),
);

test.each(['/dev/stdout >> log', '/dev/fd/3 3>> log'])('--output %s keeps the log', (output) => {
  const dir = folder({ ...FILES, log: 'before\n' });
  inShell(`KATA ${RUN} --format json -o ${output}`, dir);
  expect(read(dir, 'log')).toMatch(/^before\n\{\n.*\n\}\n$/s);
});

test('a closed pipe is no failure', () =>
  expect(inShell(`set -o pipefail; KATA ${RUN} -o /dev/stdout | true`, folder(FILES))).toEqual({
    status: 0,
    stdout: '',
    stderr: '',
  }));

test('a missing TMPDIR is named', () =>
  expect(kata(GRADE, folder(FILES), { env: { TMPDIR: '/no/such' } }).stderr).toBe(
    'kata: /no/such: temporary files cannot be written here: no such file or directory. Set TMPDIR to a folder with room for them.\n',
  ));

test('a release that runs out of room names its folder and leaves no draft', () => {
  const dir = folder(FILES);
  const before = fs.readdirSync(dir);
  expect(inShell('ulimit -f 8; KATA release -o handout', dir).stderr).toBe(
    'kata: handout: cannot be written: file too large.\n',
  );
  expect(fs.readdirSync(dir)).toEqual(before);
});
