import fc from 'fast-check';
import { replay } from './harness';

const PYTHON = `
def identity(value): return value
def count(items): return len(items)
def copy(items): return list(items)
def nest(value): return {'inner': [value]}
def push(items, value): items.append(value)
def flip(items): items.reverse()
def pick(first, second=None, take_second=False): return second if take_second else first
def apply(change, items): return [change(item) for item in items]
def holds(members, item): return item in members
def tally(counts, words):
    for word in words: counts[word] = counts.get(word, 0) + 1
def tally_map(counts, words):
    tally(counts, words)
    return len(counts)
def tally_new(counts, words):
    tally(counts, dict.fromkeys(words))
    return len(set(words))
`;

const JAVASCRIPT = `
const identity = (value) => value;
const count = (items) => items.length;
const copy = (items) => [...items];
const nest = (value) => ({ inner: [value] });
function push(items, value) { items.push(value); }
function flip(items) { items.reverse(); }
const pick = (first, second = null, takeSecond = false) => (takeSecond ? second : first);
const apply = (change, items) => items.map(change);
const holds = (members, item) => members.has(item);
function tally(counts, words) {
  // Neither counts.size nor 'counts.set()' is used here.
  words.forEach((word) => { counts[word] = (counts[word] ?? 0) + 1; });
}
function tallyMap(counts, words) {
  for (let i = 0; i < words.length; i++) counts.set(words[i], (counts.get(words[i]) ?? 0) + 1);
  return counts.size;
}
function tallyNew(counts, words) {
  const seen = new Map();
  for (const word of words) {
    if (seen.has(word)) continue;
    seen.set(word, true);
    if (!counts[word]) counts[word] = 0;
    counts[word]++;
  }
  return seen.size;
}
`;

const listOf = (item) => fc.array(item, { maxLength: 4 }).map((items) => `[${items.join(', ')}]`);
const dictOf = (item) => listOf(fc.tuple(word, item).map((pair) => `(${pair})`)).map((pairs) => `dict(${pairs})`);
const word = fc
  .constantFrom(...'cat size set get has keys forEach constructor toString __proto__ length toJSON 7'.split(' '))
  .map((text) => `'${text}'`);
const number = fc.constantFrom('0', '3', '1.0', '-2.0', '0.5');
const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 2 },
    fc.oneof(number, word, fc.constantFrom('None', 'True', '2 ** 70', '{1.0, 2}', '(1.0, 2)')),
    listOf(tie('value')),
    dictOf(tie('value')),
  ),
}));
const items = listOf(fc.oneof(value, fc.constant('range(2)')));
const counts = dictOf(fc.constantFrom('1', '2'));

/** An f-string shows exactly what the transcript's own value is afterwards. */
const line = fc.oneof(
  value.map((v) => `x = ${v}; identity(x) == x, nest(x) == {'inner': [x]}, f'{x!r}'`),
  listOf(value).map((v) => `x = ${v}; copy(x) == x, apply(lambda v: [v], x) == [[v] for v in x], f'{x}'`),
  items.map((v) => `x = ${v}; count(x), identity(x) is x, f'{x}'`),
  fc.tuple(items, word).map(([v, w]) => `x = ${v}; push(x, ${w}); flip(x); f'{x}'`),
  fc.tuple(value, value).map(([a, b]) => `x = ${b}; pick(${a}, take_second=True, second=x) == x`),
  fc.tuple(listOf(number), number).map(([v, n]) => `x = set(${v}); holds(x, ${n}), f'{sorted(x)}'`),
  fc
    .tuple(fc.constantFrom('tally', 'tally_map', 'tally_new'), counts, listOf(word))
    .map(([name, d, words]) => `x = ${d}; ${name}(x, ${words}), x`),
);

test.each(['sandbox', 'node'])('values pass through twin solutions alike, in the %s engine', (engine) => {
  const sources = fc.sample(line, { seed: 1 + Number(process.env.SEED_OFFSET ?? 0), numRuns: 600 });
  const transcript = sources.map((source) => `>>> ${source}\n`).join('');
  const answers = (files, flags = []) =>
    replay(transcript, files, ['--time-limit', '60', ...flags]).examples.map(({ got }, at) => [sources[at], got]);
  const theirs = answers({ 'a.py': PYTHON });
  expect(theirs.filter(([, got]) => !got.includes('Traceback'))).toHaveLength(sources.length);
  expect(answers({ 'a.js': JAVASCRIPT }, engine === 'node' ? ['--engine', 'node'] : [])).toEqual(theirs);
});
