import { expectPass, mutated, read, replay } from './harness';

/* Usual first-course mistakes, in a kata that is not one of the shipped. The lines and patterns are model-labelled. */

const file = (name) => read('test/cases/playlist', name);
const MISTAKES = JSON.parse(file('mistakes.json'));

test.each(['right.py', 'right.ts'])('%s passes', (name) =>
  expectPass(replay(file('transcript.txt'), { [name]: file(name) })),
);

test.each(MISTAKES)('$name gets its own line, and a hint that names it', ({ base, edits, line, hint }) => {
  const source = edits.reduce((text, [from, to]) => mutated(text, from, () => to), file(base));
  const [failure] = replay(file('transcript.txt'), { [base]: source }).failures;
  expect(failure.hint).toMatch(new RegExp(hint, 'i'));
  expect(line).toContain(failure.frames[0].line);
});
