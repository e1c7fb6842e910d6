import fs from 'node:fs';
import { folder, kata } from './harness';
import { RIGHT, RIGHT_PY, twice } from './twice';

const SECRET =
  ">>> word = 'OKAPI'\n>>> double(word)\n'OKAPIOKAPI'\n>>> double('ZEBRA')\n'ZEBRAZEBRA'\n>>> double(2)\n4\n";
const README = 'kata/twice/README.md';
const fenced = (text) => `\n\`\`\`\n${text}\n\`\`\`\n`;
const IN_PIECES = `# Twice\n${fenced(">>> word = 'OKAPI'")}\nand then\n${fenced(">>> double(word)\n'OKAPIOKAPI'")}`;
const notebook = (source, result) =>
  JSON.stringify({
    nbformat: 4,
    metadata: {},
    cells: [
      {
        cell_type: 'code',
        execution_count: 1,
        source: [source],
        outputs: [{ output_type: 'execute_result', data: { 'text/plain': [result] } }],
      },
    ],
  });

function released(files, target = 'students') {
  const dir = folder({ ...twice(), 'transcripts/twice/secret.txt': SECRET, ...files });
  const { status, stderr } = kata(`release twice --for ${target} --output copy`, dir);
  return { status, stderr, isWritten: fs.existsSync(`${dir}/copy`) };
}
const refusal = (text) => ({ status: 2, stderr: expect.stringContaining(text), isWritten: false });

test.each(['students', 'web'])('a hidden example in the README stops a release for %s', (target) => {
  expect(released({ [README]: IN_PIECES }, target)).toEqual(
    refusal('README.md shows the hidden example of transcripts/twice/secret.txt:2'),
  );
});

test.each([
  ['with CRLF and other quotes', 'README.md', '>>> double( "ZEBRA" )\r\n"ZEBRAZEBRA"\r\n'],
  ['in a quotation', 'README.md', "> >>> double('ZEBRA')\n> 'ZEBRAZEBRA'\n"],
  ['in a sentence', 'README.md', "So `double('ZEBRA')` gives `'ZEBRAZEBRA'`.\n"],
  ['in a table', 'README.md', "| `double('ZEBRA')` | `'ZEBRAZEBRA'` |\n"],
  ['in a comment', 'starter.js', "// >>> double('ZEBRA')\n// 'ZEBRAZEBRA'\n"],
  ['in a docstring', 'starter.py', `def double(x):\n    """\n    >>> double('ZEBRA')\n    'ZEBRAZEBRA'\n    """\n`],
  ['in HTML', 'page.html', '<pre>&gt;&gt;&gt; <b>double</b>(&#39;ZEBRA&#39;)\n&#39;ZEBRAZEBRA&#39;</pre>'],
  ['in a notebook', 'intro.ipynb', notebook("double('ZEBRA')", "'ZEBRAZEBRA'")],
])('a hidden example is found %s', (_, name, text) => {
  expect(released({ [`kata/twice/${name}`]: text })).toEqual(
    refusal(`${name} shows the hidden example of transcripts/twice/secret.txt:4`),
  );
});

test.each([
  ['an old solution', 'old.js', "// Last year's.\nfunction double(x) { return x + x; }\n"],
  ['one in Python', 'old.py', RIGHT_PY],
  ['one in a subfolder', 'extra/old.ts', 'export const double = (y: any) => y + y;\n'],
  ['a backup', 'old.py.bak', RIGHT_PY],
  ['a starter', 'starter.js', 'function double(x) { return x + x; }\n'],
  ['a block of a page', 'README.md', `# Twice\n${fenced(RIGHT_PY)}`],
  ['a session', 'README.md', `# Twice\n${fenced('>>> def double(x):\n...     return x + x\n...\n>>> double(5)\n10')}`],
  ['a notebook', 'old.ipynb', notebook(RIGHT_PY, '')],
])('%s that solves the kata is not handed out', (_, name, text) => {
  expect(released({ [`kata/twice/${name}`]: text })).toEqual(refusal(`kata/twice/${name} solves twice`));
});

test.each(['web', 'gradescope', 'dodona'])('a data file that solves the kata stops a release for %s', (target) => {
  expect(released({ 'kata/twice/files/old.js': 'function double(x) { return x + x; }' }, target)).toEqual(
    refusal('files/old.js solves twice'),
  );
});

test('a public example, a statement without its output and code that solves nothing are handed out', () => {
  const files = {
    [README]: `# Twice\n${fenced(">>> double(2)\n4\n>>> word = 'OKAPI'")}`,
    'kata/twice/old.js': 'const unrelated = 1;\n',
    'kata/twice/starter.js': RIGHT.replace('x + x', 'x * 2'),
  };
  expect(released(files)).toEqual({ status: 0, stderr: '', isWritten: true });
});
