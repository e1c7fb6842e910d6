export const SECRET = 'the-secret-answer-is-here';
export const config = (steps: object[]) => JSON.stringify({ formatVersion: 1, title: 'K', steps });
export const STEPS = [{ id: 'first' }, { id: 'exam', hidden: true, points: 8 }, { id: 'last' }];
export const BLIND = ">>> peek('key.txt')\n'none'\n>>> peek('copy.txt')\n'none'\n>>> peek('both.txt')\n'public'\n";
export const KIT = {
  'kata/k/kata.json': config(STEPS),
  'kata/k/files/both.txt': 'public',
  'kata/k/hidden/both.txt': 'private',
  'kata/k/hidden/key.txt': SECRET,
  'transcripts/k/first.txt': BLIND,
  'transcripts/k/exam.txt': `>>> peek('key.txt')\n'${SECRET}'\n>>> peek('both.txt')\n'private'\n`,
  'transcripts/k/last.txt': BLIND,
};
export const PY = `import os
if os.path.exists('key.txt'):
    open('copy.txt', 'w').write('copied')
def peek(name):
    return open(name).read() if os.path.exists(name) else 'none'
`;
export const JS = `const fs = require('fs');
if (fs.existsSync('key.txt')) fs.writeFileSync('copy.txt', 'copied');
exports.peek = (name) => (fs.existsSync(name) ? fs.readFileSync(name, 'utf8') : 'none');
`;
