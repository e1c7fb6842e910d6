import { numbered } from './lines';
import { markdownBlocks } from './markdown';

const blocks = (...texts) => markdownBlocks(numbered(texts));

test('each block has its kind, its text without marks, and its lines', () => {
  expect(blocks('## One ##', 'Two', '===', '<hr>', '', '> - a', '>   b', '', '>>> f()', '---')).toMatchObject([
    { is: 'heading', from: 0, to: 1, level: 2, text: 'One' },
    { is: 'heading', from: 1, to: 3, level: 1, text: 'Two' },
    { is: 'html', from: 3, to: 4, text: '<hr>' },
    {
      is: 'quote',
      from: 5,
      to: 7,
      blocks: [
        {
          is: 'list',
          from: 5,
          to: 7,
          blocks: [
            { is: 'item', from: 5, to: 7, mark: '-', blocks: [{ is: 'paragraph', from: 5, to: 7, text: 'a\nb' }] },
          ],
        },
      ],
    },
    {
      is: 'session',
      from: 8,
      to: 10,
      margin: '',
      lines: [
        { number: 9, text: '>>> f()' },
        { number: 10, text: '---' },
      ],
    },
  ]);
});

test('a table keeps its empty cells and its escaped bars', () => {
  expect(blocks('| a | b |', '| - | - |', '| | x \\| y |')).toMatchObject([
    {
      is: 'table',
      from: 0,
      to: 3,
      rows: [
        [[{ text: 'a' }], [{ text: 'b' }]],
        [[], [{ text: 'x | y' }]],
      ],
    },
  ]);
});
