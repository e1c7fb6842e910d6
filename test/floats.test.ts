import { expectPass, folder, judged, kata, read } from './harness';

const TS =
  'export const mean = (xs) => xs.reduce((a, b) => a + b) / xs.length;\nexport const ends = (xs) => [xs[0], xs.at(-1)];';
const PY = 'def mean(xs): return sum(xs) / len(xs)\ndef ends(xs): return xs[0], xs[-1]\n';
const kit = (files, config = {}) =>
  folder({
    'kata/k/kata.json': JSON.stringify({ formatVersion: 1, title: 'K', ...config }),
    'solutions/k/reference.ts': TS,
    ...files,
  });
const UNRECORDED = { 'transcripts/k/s.txt': '>>> mean([1])\n>>> ends([1, 2])\n>>> mean([1, 2])\n' };
const TO_HUNT = {
  'transcripts/k/s.txt': '>>> mean([3, 1])\n2.0\n',
  'my.js': 'const mean = (xs) => xs.reduce((a, b) => a + b) / 2;',
};
const HUNT = 'hunt k -s my.js --sessions 100 --time 100 --save found';

test('record prefers the Python reference, which knows floats and tuples', () => {
  const dir = kit({ ...UNRECORDED, 'solutions/k/reference.py': PY });
  expect(kata('record k s --write', dir).stderr).toBe('');
  expect(read(dir, 'transcripts/k/s.txt')).toBe(
    '>>> mean([1])\n1.0\n>>> ends([1, 2])\n(1, 2)\n>>> mean([1, 2])\n1.5\n',
  );
});

test('without one, record names each line that Python may write otherwise, unless the kata takes no Python', () => {
  expect(kata('record k s', kit(UNRECORDED)).stderr.match(/s\.txt:\d: [^.]*(\.0)?[^.]*/g)).toEqual([
    's.txt:1: JavaScript cannot tell 1 from 1.0',
    's.txt:3: JavaScript cannot tell 1 from 1.0, nor a list from a tuple',
  ]);
  expect(kata('record k s', kit(UNRECORDED, { languages: ['typescript'] })).stderr).toBe('');
});

test('hunt --save writes the answers of the Python reference', () => {
  const dir = kit({ ...TO_HUNT, 'solutions/k/reference.py': PY });
  expect(kata(HUNT, dir).stdout).not.toContain('cannot tell');
  expect(read(dir, 'transcripts/k/found.txt')).toBe('>>> mean([1])\n1.0\n');
  expectPass(judged('run k -s reference.py', dir));
});

test('without one, hunt and a saved prompt say what they cannot tell', () => {
  expect(kata(HUNT, kit(TO_HUNT)).stdout).toContain('JavaScript cannot tell 1 from 1.0');
  expect(kata('repl k -s reference --save t.txt', kit(TO_HUNT), { input: 'mean([1])\n' }).stdout).toContain(
    'JavaScript cannot tell 1 from 1.0',
  );
});
