import fs from 'node:fs';
import path from 'node:path';
import { ROOT, folder, read, shell } from './harness';

/** A git repository of the working tree's files, without anything built. */
function freshRepository() {
  const dir = folder();
  const files = shell('git ls-files -z --cached --others --exclude-standard', ROOT).stdout.split('\0');
  for (const file of files.filter((each) => each && fs.existsSync(path.join(ROOT, each))))
    fs.cpSync(path.join(ROOT, file), path.join(dir, file));
  expect(
    shell('git init -q && git add -A && git -c user.name=kata -c user.email=kata@example.invalid commit -qm kata', dir)
      .status,
  ).toBe(0);
  return dir;
}

function expectMainJob(install, command) {
  const dir = folder({ 'package.json': '{}', 'my.ts': read('solutions/hangman/reference.ts') });
  expect(shell(`${install} --prefer-offline --no-audit --no-fund`, dir)).toMatchObject({ status: 0 });
  expect(shell(`${command} run hangman --solution my.ts`, dir)).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('3 of 3 steps passed'),
  });
}

jest.setTimeout(600_000);

test('installed from the tarball, it runs the main job', () => {
  const dir = freshRepository();
  fs.symlinkSync(path.join(ROOT, 'node_modules'), path.join(dir, 'node_modules'));
  const tarball = shell('npm pack --silent', dir).stdout.trim();
  expectMainJob(`npm install ${path.join(dir, tarball)}`, 'npx --no kata');
});

test('installed globally from a git URL, it runs the main job', () => {
  expectMainJob(`npm install --global --prefix prefix git+file://${freshRepository()}`, 'prefix/bin/kata');
});
