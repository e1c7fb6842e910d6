import fs from 'node:fs';
import path from 'node:path';
import { ROOT, folder, kata, kitCopy, mutated, put, read, shell } from '../harness';
import { needing } from './needing';

const PY = read('solutions/hangman/reference.py');
const HIDING = {
  'kata/hangman/kata.json': mutated(
    read('kata/hangman/kata.json'),
    '"id": "edge-cases",',
    '"id": "edge-cases", "hidden": true,',
  ),
};
const WRONG = mutated(PY, "'chance'", "'100%\\n::add-mask::x ##[error]y'");

needing('actionlint')('every workflow passes actionlint', () => {
  const workflowIn = (page) => /```yaml\n([^]*?)```/.exec(read(page))[1];
  const dir = folder({ 'shards.yml': workflowIn('docs/platforms.md'), 'pages.yml': workflowIn('docs/web.md') });
  expect(
    shell(`actionlint .github/workflows/ci.yml runner/release/templates/grade.yml ${dir}/*.yml`, ROOT),
  ).toMatchObject({ status: 0, stdout: '' });
});

needing('unzip').each(['with', ...(process.getuid() === 0 ? ['without'] : [])])(
  "Gradescope's run_autograder works %s bubblewrap",
  (way) => {
    const dir = kitCopy({ ...HIDING, 'bin/bwrap': '#!/bin/sh\nexit 1\n' });
    expect(kata('release hangman --for gradescope -o autograder.zip', dir).status).toBe(0);
    const root = folder();
    put(root, {
      'submission/hangman.py': `try: open('${root}/source/transcripts/hangman/edge-cases.txt')\nexcept OSError: pass\nelse: 1 / 0\n${WRONG}`,
    });
    fs.chmodSync(path.join(dir, 'bin/bwrap'), 0o755);
    const env = way === 'with' ? {} : { PATH: `${dir}/bin:${process.env.PATH}` };
    expect(
      shell(
        `chmod 755 .; unzip -q ${dir}/autograder.zip -d source; bash -n source/setup.sh; cp source/run_autograder .; ./run_autograder`,
        root,
        env,
      ).status,
    ).toBe(0);
    expect(JSON.parse(read(root, 'results/results.json'))).toMatchObject({
      score: 1,
      output_format: 'text',
      tests: [
        { name: 'banana', score: 1, max_score: 1, visibility: 'visible' },
        { status: 'failed', output_format: 'text', output: expect.stringContaining('- You have 1 more chance.') },
        { name: 'edge-cases', visibility: 'after_published' },
      ],
    });
    expect(shell('find source -name "reference.*"', root).stdout).toBe('');
  },
);

needing('unzip')("an ungraded submission is a failure of Gradescope's autograder, with the cause and no result", () => {
  const root = folder({ 'submission/essay.pdf': '%PDF', 'results/results.json': '{"score": 3}' });
  kata(['release', 'hangman', '--for', 'gradescope', '-o', `${root}/a.zip`]);
  expect(shell('unzip -q a.zip -d source; cp source/run_autograder .; ./run_autograder', root)).toMatchObject({
    status: 2,
    stdout: expect.stringContaining('There is no solution'),
    stderr: expect.stringContaining('This submission is not graded'),
  });
  expect(fs.readdirSync(path.join(root, 'results'))).toEqual([]);
});

test("the workflow of a release grades a student's push", () => {
  const dir = kitCopy();
  kata('release -o out', dir);
  put(dir, { 'out/solutions/hangman/student.py': WRONG });
  const script = read(dir, 'out/.github/workflows/grade.yml').split('run: |').at(-1);
  expect(shell(script, path.join(dir, 'out'))).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('::error file=solutions/hangman/student.py,line=22'),
  });
});

test('testKata works from a released kit, with types, and with only what vitest leaves in the global scope', () => {
  const out = path.join(folder(), 'out');
  kata(['release', 'hangman', '-o', out]);
  put(out, {
    'solutions/hangman/student.py': WRONG,
    'use.mts': `import { testKata } from 'kata';
      const bodies: [string, () => Promise<void>][] = [];
      const describe = (_: string, body: () => void) => body();
      const test = (name: string, body: () => Promise<void>) => bodies.push([name, body]);
      Object.assign(globalThis, { __vitest_index__: { describe, test } });
      testKata('hangman');
      for (const [name, body] of bodies) console.log(name, await body().then(() => 'passed', () => 'failed'));`,
  });
  const compile = `${ROOT}/node_modules/.bin/tsc --strict --skipDefaultLibCheck --module nodenext --target es2022 use.mts`;
  expect(
    shell(`mkdir node_modules; ln -s ../kata-tool node_modules/kata; ${compile}; node use.mjs`, out),
  ).toMatchObject({
    status: 0,
    stdout: 'banana passed\nstrawberry failed\nedge-cases failed\n',
  });
});

describe("Dodona's judge", () => {
  let dir;
  beforeAll(() => {
    dir = kitCopy({ ...HIDING, 'bin/bwrap': '#!/bin/sh\nexit 1\n' });
    fs.chmodSync(path.join(dir, 'bin/bwrap'), 0o755);
    expect(kata('release --for dodona', dir).status).toBe(0);
  });

  function submit(source, settings, judge = 'dodona-judge') {
    const home = folder({ 'submission/source': source });
    const job = {
      source: `${home}/submission/source`,
      resources: home,
      judge: `${dir}/${judge}`,
      workdir: home,
      natural_language: 'en',
      ...JSON.parse(read(dir, judge, 'config.json')),
      ...settings,
    };
    put(home, { 'job.json': JSON.stringify(job) });
    return shell(`${dir}/${judge}/run <job.json`, home, { PATH: `${dir}/bin:${process.env.PATH}` });
  }
  const endOf = ({ status, stdout }) => [status, JSON.parse(stdout.trim().split('\n').at(-1)).status.enum];

  test.each([
    ['python', 'correct', PY],
    ['python', 'wrong', WRONG],
    ['typescript', 'correct', read('solutions/hangman/reference.ts')],
    ['javascript', 'wrong', read('examples/class/s03.js')],
    ['javascript', 'compilation error', 'class {'],
  ])('says of a submission in %s: %s', (language, verdict, source) => {
    expect(endOf(submit(source, { kata: 'hangman', programming_language: language }))).toEqual([0, verdict]);
  });

  test('needs no name for its only kata', () => {
    kata('release hangman --for dodona -o one', dir);
    expect(endOf(submit(PY, { programming_language: 'python' }, 'one'))).toEqual([0, 'correct']);
  });

  test.each([
    [{ programming_language: 'python' }, 'set "kata" under "evaluation" to one of: boggle,'],
    [{ programming_language: 'python', kata: 'hangmen' }, 'set "kata" under "evaluation"'],
    [{ programming_language: null, kata: 'hangman' }, 'to one of: python, javascript, typescript.'],
    [{ source: undefined }, 'names no "source"'],
  ])('is an internal error with the cause for %j', (settings, cause) => {
    expect(submit(PY, settings)).toEqual({ status: 2, stdout: '', stderr: expect.stringContaining(cause) });
  });

  test('has the hidden steps and no reference, and is not written over', () => {
    expect(shell('find . -name "reference.*" -o -path "*/hangman/edge-cases.txt"', `${dir}/dodona-judge`).stdout).toBe(
      './transcripts/hangman/edge-cases.txt\n',
    );
    expect(kata('release --for dodona', dir)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('dodona-judge is not empty'),
    });
  });
});

test("Gradescope's setup.sh names the image to choose where there is no apt-get", () => {
  expect(shell('PATH= "$BASH" runner/release/templates/setup.sh', ROOT)).toMatchObject({
    status: 1,
    stderr: 'This image has no apt-get. Choose the base image Ubuntu 22.04 for this autograder.\n',
  });
});

test('github gets an annotation for each failing step and a summary, and no command from a student', () => {
  const dir = kitCopy({ ...HIDING, 'class/a|<b>.py': WRONG });
  const { stdout } = kata('grade hangman class --format github', dir, {
    env: { GITHUB_STEP_SUMMARY: path.join(dir, 'summary.md') },
  });
  expect(stdout.split('\n').map((line) => line.split('::').slice(0, 2).join('::'))).toEqual([
    '::error file=a|<b>.py,line=22,title=a|<b> › strawberry',
    '::error title=a|<b> › edge-cases',
    'Score of a|<b>: 1 of 3',
    '',
  ]);
  expect(stdout).toContain('100%25');
  expect(stdout + kata('grade hangman class --student a|<b>', dir).stdout).not.toMatch(/##\[|^\s*::add-mask/m);
  expect(read(dir, 'summary.md')).toContain('| a&#124;&#60;b&#62; | 1 of 3 | ✅ | ❌ | ❌ |');
});
