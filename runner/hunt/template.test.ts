import { templateOf } from './template';

test('arguments become holes named by their callee and their place or keyword', () => {
  expect(templateOf("s = Stack([1], name='a')", new Map())).toEqual({
    template: {
      parts: ['', ' = Stack(', ', name=', ')'],
      holes: [
        { is: 'write', type: 'Stack()', name: 's' },
        { is: 'value', parameter: 'Stack.1' },
        { is: 'value', parameter: 'Stack.name' },
      ],
      calls: ['Stack'],
      needs: [],
      defines: [],
    },
    values: [undefined, { type: 'list', items: [{ type: 'int', number: 1 }] }, { type: 'str', text: 'a' }],
  });
});

test('a variable is read as the type that made it, and the arguments of a built-in stay', () => {
  const types = new Map();
  templateOf('s = Stack()', types);
  expect(templateOf('round(s.mean(), 2)', types).template).toMatchObject({
    parts: ['round(', '.mean(), 2)'],
    holes: [{ is: 'read', type: 'Stack()', name: 's' }],
  });
});

test('a statement needs the import of a name that it uses', () => {
  const types = new Map();
  expect(templateOf('from math import pi', types).template.defines).toEqual(['defined pi']);
  expect(templateOf('area(pi)', types).template).toMatchObject({ holes: [], needs: ['defined pi'] });
});

test('a statement that does not parse has no template', () => {
  expect(templateOf('f(1', new Map())).toBeUndefined();
});
