import fs from 'node:fs';
import path from 'node:path';
import { folder, kata, put, read } from '../harness';
import { HALF, RIGHT, grade, handedIn, rowsIn, twice } from '../twice';

test('no link reaches outside its submission', () => {
  const dir = handedIn({ 'honest.js': HALF, 'linked/readme.txt': '' });
  fs.symlinkSync('../honest.js', path.join(dir, 'class/linked/twice.js'));
  grade(dir);
  const { honest, linked } = rowsIn(dir);
  expect([honest.score, linked.score, linked.problem]).toEqual([
    1,
    undefined,
    expect.stringContaining('symbolic link'),
  ]);
});

test('a site attaches no link to a private file', () => {
  const dir = folder({ ...twice(), 'kata/twice/hidden/key.txt': 'secret', 'kata/twice/README.md': '[x](link.txt)' });
  fs.symlinkSync('hidden/key.txt', path.join(dir, 'kata/twice/link.txt'));
  expect(kata('release --for web -o site', dir).status).toBe(0);
  expect(JSON.parse(read(dir, 'site/katas/twice/kata.json')).attachments).toEqual({});
});

test('an update of a handout changes nothing where there is a link', () => {
  const dir = folder({ ...twice(), 'kata/twice/files/data.txt': 'public', 'notes.txt': 'mine' });
  kata('release -o out', dir);
  fs.rmSync(path.join(dir, 'out/kata/twice/files/data.txt'));
  fs.symlinkSync(path.join(dir, 'notes.txt'), path.join(dir, 'out/kata/twice/files/data.txt'));
  put(dir, { 'kata/twice/files/data.txt': 'newer' });
  expect(kata('release -o out --update', dir).stderr).toContain('out/kata/twice/files/data.txt is a link');
  expect(read(dir, 'notes.txt')).toBe('mine');
});

test.each(['alias/bob/data.csv', 'soft.csv'])(
  'the output %s, which is an input behind a link, is refused',
  (output) => {
    const dir = handedIn({ 'ann.js': RIGHT, 'bob/twice.js': RIGHT, 'bob/data.csv': '1\n' });
    fs.symlinkSync('class/ann.js', path.join(dir, 'soft.csv'));
    fs.symlinkSync('class', path.join(dir, 'alias'));
    expect(kata(`grade twice class -o ${output}`, dir)).toEqual({
      status: 2,
      stdout: '',
      stderr: expect.stringContaining('is an input of this'),
    });
    expect([read(dir, 'class/ann.js'), read(dir, 'class/bob/data.csv')]).toEqual([RIGHT, '1\n']);
  },
);
