import { parseTranscript } from '../core/transcript/parse';
import { learn } from './model';

const modelOf = (text, hunt = {}) =>
  learn({ name: 'k', config: { hunt }, steps: [{ transcript: parseTranscript(text, 'a.txt') }] });
const shapes = (templates) => templates.map(({ parts }) => parts.join('_'));
const STACK = '>>> s = Stack()\n>>> s.push(1)  # first\n>>> s.push(2)\n>>> s.pop()\n2\n';

test('a template counts as often as the transcripts have it, whatever its values and comments', () => {
  const { templates, makers, kinds } = modelOf(STACK);
  expect(shapes(templates)).toEqual(['_ = Stack()', '_.push(_)', '_.push(_)', '_.pop()']);
  expect(templates[1]).toBe(templates[2]);
  expect([...makers]).toEqual([['Stack()', [templates[0]]]]);
  expect(kinds.get('push.1')[0].seen.map(({ number }) => number)).toEqual([1, 2]);
});

test('examples with a check or a directive are left out', () => {
  const model = modelOf('>>> f()  # kata: check=any\n>>> g()  # doctest: +ELLIPSIS\n1...\n>>> h()\n');
  expect([shapes(model.templates), model.checked]).toEqual([['h()'], 1]);
});

test('skipping the call that makes a variable drops the statements that read it', () => {
  expect(shapes(modelOf(`${STACK}>>> f()\n`, { skip: ['Stack'] }).templates)).toEqual(['f()']);
});

test('exceptions are known by their name without a module', () => {
  const { exceptions } = modelOf('>>> f()\nTraceback (most recent call last):\nstack.Empty: no items\n');
  expect([...exceptions]).toEqual(['Empty']);
});

test('a parameter that no example has is refused', () => {
  expect(() => modelOf(STACK, { parameters: { 'psh.1': {} } })).toThrow('Did you mean "push.1"?');
});
