import fs from 'node:fs';
import path from 'node:path';
import { ROOT, folder, kata, kitCopy, mutated, needing, put, read, shell } from './harness';

const PY = read('solutions/hangman/reference.py');
const HIDING = {
  'kata/hangman/kata.json': mutated(
    read('kata/hangman/kata.json'),
    '"id": "edge-cases",',
    '"id": "edge-cases", "hidden": true,',
  ),
};
const WRONG = mutated(PY, "'chance'", "'100%\\n::add-mask::x ##[error]y'");

test('github gets an annotation for each failing step and a summary, and no command from a student', () => {
  const dir = kitCopy({ ...HIDING, 'class/a|<b>.py': WRONG });
  const { stdout } = kata('grade hangman class --format github', dir, {
    env: { GITHUB_STEP_SUMMARY: path.join(dir, 'summary.md') },
  });
  expect(stdout.split('\n').map((line) => line.split('::').slice(0, 2).join('::'))).toEqual([
    '::error file=transcripts/hangman/strawberry.txt,line=25,title=a|<b> › strawberry',
    '::error title=a|<b> › edge-cases',
    'Score of a|<b>: 1 of 3',
    '',
  ]);
  expect(stdout).toContain('100%25');
  expect(stdout + kata('grade hangman class --student a|<b>', dir).stdout).not.toMatch(/##\[|^\s*::add-mask/m);
  expect(read(dir, 'summary.md')).toContain('| a&#124;&#60;b&#62; | 1 of 3 | ✅ | ❌ | ❌ |');
});

test("the workflow of a release grades a student's push", () => {
  const dir = kitCopy();
  kata('release -o out', dir);
  put(dir, { 'out/solutions/hangman/student.py': WRONG });
  const script = read(dir, 'out/.github/workflows/grade.yml').split('run: |').at(-1);
  expect(shell(script, path.join(dir, 'out'))).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('::error file=transcripts/hangman/strawberry.txt,line=25'),
  });
});

needing('actionlint')('every workflow passes actionlint', () => {
  const dir = folder({ 'documented.yml': /```yaml\n([^]*?)```/.exec(read('docs/platforms.md'))[1] });
  expect(
    shell(`actionlint .github/workflows/ci.yml runner/instructor/templates/grade.yml ${dir}/documented.yml`, ROOT),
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

test("Dodona's stream is balanced, and shows a hidden step to staff alone", () => {
  const commands = kata('grade hangman a.py --format dodona', kitCopy({ ...HIDING, 'a.py': WRONG }))
    .stdout.trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const open = [];
  for (const each of commands) {
    if (each.command.startsWith('start-')) open.push(each);
    if (JSON.stringify(each).includes('Kiwi')) expect(open[1].permission).toBe('staff');
    if (each.command.startsWith('close-')) expect(open.pop().command).toBe(each.command.replace('close', 'start'));
  }
  expect(commands.filter(({ command }) => command === 'start-tab').map(({ title }) => title)).toEqual([
    'banana',
    'strawberry',
    'edge-cases',
    'edge-cases',
  ]);
  expect([open, commands.at(-1)]).toEqual([
    [],
    { command: 'close-judgement', accepted: false, status: { enum: 'wrong' } },
  ]);
});
