import { parseTranscript } from '../core/transcript/parse';
import { Dice } from './dice';
import { sessionsOf, sourceOfLine } from './generate';
import { learn } from './model';

const TEXT = '>>> from math import pi\n>>> s = Stack([1, 2])\n>>> s.push(3)\n>>> s.scale(pi)\n';
const MODEL = learn({ name: 'k', config: {}, steps: [{ transcript: parseTranscript(TEXT, 'a.txt') }] });

function sessions(seed) {
  const endless = sessionsOf(MODEL, new Dice(seed));
  return Array.from({ length: 200 }, () => endless.next().value.map(sourceOfLine));
}

test('the seed decides the sessions', () => {
  expect(sessions(1)).toEqual(sessions(1));
  expect(sessions(2)).not.toEqual(sessions(1));
});

test('every variable is made, and every name imported, before it is used', () => {
  const early = sessions(1).flatMap((lines) =>
    lines.filter((line, index) => {
      const needed = [/^(\w+)\./.exec(line)?.[1].concat(' ='), line.includes('(pi)') ? 'from math' : undefined];
      return needed.some((start) => start && !lines.slice(0, index).some((before) => before.startsWith(start)));
    }),
  );
  expect(early).toEqual([]);
});

test('sessions go beyond the transcript, to other values and a second object', () => {
  expect(sessions(1).flat()).toEqual(expect.arrayContaining(['s.push(12)', 's2.scale(pi)', 's = Stack([1])']));
});
