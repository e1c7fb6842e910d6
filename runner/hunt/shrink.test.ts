import { parseTranscript } from '../core/transcript/parse';
import { sourceOfLine } from './generate';
import { learn } from './model';
import { shrink } from './shrink';
import { canonicalRenaming } from './shrink-text';
import { templateOf } from './template';

/** Shrinks some statements, which are also all that the model knows, for as long as `differs` holds of their text. */
async function shrunk(sources, differs, deadline = Infinity) {
  const transcript = parseTranscript(sources.map((source) => `>>> ${source}\n`).join(''), 'a.txt');
  const model = learn({ name: 'k', config: {}, steps: [{ transcript }] });
  const types = new Map();
  const start = sources.map((source) => {
    const { template, values } = templateOf(source, types);
    return { template, fills: template.holes.map((hole, index) => values[index] ?? hole.name) };
  });
  const lengthOf = async (session) => (differs(session.map(sourceOfLine).join('\n')) ? session.length : undefined);
  return (await shrink(start, model, lengthOf, deadline)).map(sourceOfLine);
}

test('statements that do not matter go, but not the one that makes a variable', async () => {
  const sources = ['s = Stack()', 's.push(1)', 's.clear()', 's.push(2)', 's.pop()'];
  expect(await shrunk(sources, (text) => text.includes('pop'))).toEqual(['s = Stack()', 's.pop()']);
});

test('a number shrinks to the least that differs, within its kind', async () => {
  expect(await shrunk(['f(90)'], (text) => Number(/\d+/.exec(text)) >= 7)).toEqual(['f(7)']);
  expect(await shrunk(['f(90)'], () => true)).toEqual(['f(1)']);
});

test.each([
  ['a character', ["b = Bag('xyz')", "b.take('x')", "b.take('y')", "b.take('z')"], ["b = Bag('a')", "b.take('a')"]],
  ['an item', ['b = Bag([7, 9, 8])', 'b.take(7)', 'b.take(9)', 'b.take(8)'], ['b = Bag([8])', 'b.take(8)']],
])('%s leaves a value together with the statement that passes it', async (_, sources, smallest) => {
  const isEmptied = (text) => {
    const [held, ...taken] = text.match(/\(.*\)/g).map((args) => args.match(/\w/g).join(''));
    return held === taken.join('');
  };
  expect(await shrunk(sources, isEmptied)).toEqual(smallest);
});

test('a bound shrinks together with the statements that reach it', async () => {
  const isFull = (text) => Number(/\d+/.exec(text)) === text.split('add').length - 1;
  expect(await shrunk(['b = Box(3)', 'b.add()', 'b.add()', 'b.add()'], isFull)).toEqual(['b = Box(1)', 'b.add()']);
});

test('characters are renamed in order of appearance, and keep their case and their class', () => {
  expect(canonicalRenaming(['Zoz', '97é', 'k'])('Zoz 97é kK')).toBe('Aba 01é cC');
});

test('past the deadline the session stays as it is', async () => {
  expect(await shrunk(['f(9)', 'f(8)'], () => true, -1)).toEqual(['f(9)', 'f(8)']);
});
