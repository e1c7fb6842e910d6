import path from 'node:path';
import { ROOT, folder, kata, kitCopy, mutated, read } from './harness';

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
    '::error file=a|<b>.py,line=22,title=a|<b> › strawberry',
    '::error title=a|<b> › edge-cases',
    'Score of a|<b>: 1 of 3',
    '',
  ]);
  expect(stdout).toContain('100%25');
  expect(stdout + kata('grade hangman class --student a|<b>', dir).stdout).not.toMatch(/##\[|^\s*::add-mask/m);
  expect(read(dir, 'summary.md')).toContain('| a&#124;&#60;b&#62; | 1 of 3 | ✅ | ❌ | ❌ |');
});

test('JUnit has the reason in the text of a failure or an error', () => {
  const dir = folder({ 'class/a/<essay>.pdf': '%PDF', 'class/b.js': 'class Hangman { constructor() { for (;;); } }' });
  const { stdout } = kata(
    ['grade', 'hangman', 'class', '--kit', ROOT, '--format', 'junit', '--time-limit', '0.1'],
    dir,
  );
  const [error, failure] = ['error', 'failure'].map(
    (tag) => new RegExp(`<${tag} [^>]*>([^<]*)</${tag}>`).exec(stdout)[1],
  );
  expect(error).toMatch(/^There is no solution .*&lt;essay&gt;\.pdf\.$/);
  expect(failure).toContain('time limit');
});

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
