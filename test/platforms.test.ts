import { ROOT, allowed, folder, kata, kitCopy, mutated, read } from './harness';

const PY = read('solutions/hangman/reference.py');
const HIDING = {
  'kata/hangman/kata.json': mutated(
    read('kata/hangman/kata.json'),
    '"id": "edge-cases",',
    '"id": "edge-cases", "hidden": true,',
  ),
};
const WRONG = mutated(PY, "'chance'", "'100%\\n::add-mask::x ##[error]y'");

test('JUnit has the reason in the text of a failure or an error', () => {
  const dir = folder({
    [allowed('class/a/<essay>&.pdf')]: '%PDF',
    'class/b.js': 'class Hangman { constructor() { for (;;); } }',
  });
  const { stdout } = kata(
    ['grade', 'hangman', 'class', '--kit', ROOT, '--format', 'junit', '--time-limit', '0.1'],
    dir,
  );
  const [error, failure] = ['error', 'failure'].map(
    (tag) => new RegExp(`<${tag} [^>]*>([^<]*)</${tag}>`).exec(stdout)[1],
  );
  const escaped = allowed('<essay>').replace('<', '&lt;').replace('>', '&gt;');
  expect(error).toMatch(new RegExp(`^There is no solution .*${escaped}&amp;\\.pdf\\.$`));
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
