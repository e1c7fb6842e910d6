import fs from 'node:fs';
import { IN_SYSTEM_TIER, expectPass, folder, judged, kata, replay } from './harness';

/** The node engine works on the real disk, and only on Linux has it all these habits to imitate. */
const engine = IN_SYSTEM_TIER ? 'node' : 'sandbox';
/** What Twin.txt holds, which is twin.txt itself on the disks of Windows and macOS. */
const TWIN = fs.existsSync(`${folder({ a: '' })}/A`) ? 'small' : 'capital';
const WORD = ">>> word()\n'kiwi'\n";

const MIXED_IMPORTS = {
  'main.ts': `import { Box } from './Lib/Box.js';
import { open } from './OPENER';
import { exact } from './Twin';
import { end } from './End.JSON';
export const word = (): string => open(new Box('k')) + exact + end;`,
  'lib/box.ts': 'export class Box { constructor(private inside: string) {} take(): string { return this.inside; } }',
  'opener.ts':
    "import { Box } from './lib/box';\nexport const open = (box: Box): string => (box instanceof Box ? box.take() : 'loaded twice');",
  'Twin.js': "exports.exact = 'iw';",
  'twin.ts': "export const exact = 'the other case';",
  'end.json': '{ "end": "i" }',
};

const FILES = `>>> read('Data/WORDS.txt')
'kiwi'
>>> read('twin.txt'), read('Twin.txt')
('small', '${TWIN}')
>>> add('data/Words.TXT', '!')
>>> read('data/words.txt'), names('DATA')
('kiwi!', 'words.txt')
>>> add('DATA/New.txt', 'new')
>>> open('data/NEW.txt').read()
'new'
>>> move('data/new.txt', 'data/NEW.txt')
>>> names('data'), read('data/new.txt')
('NEW.txt words.txt', 'new')
>>> remove('Data/new.txt')
>>> has('data/NEW.txt'), has('CAFÉ.txt')
(False, True)
>>> read(r'Data\\words.txt'), read(r'.\\twin.txt'), read(here() + r'\\data\\..\\twin.txt'), names('data\\\\')
('kiwi!', 'small', 'small', 'words.txt')
>>> add(r'data\\log.txt', 'log')
>>> read('data/log.txt'), has(r'..\\twin.txt')
('log', False)
>>> add(r'nowhere\\log.txt', 'as on Linux')
>>> read(r'nowhere\\log.txt')
'as on Linux'
`;
const DATA = { 'data/words.txt': 'kiwi', 'twin.txt': 'small', 'Twin.txt': TWIN, 'cafe\u0301.txt': '' };

const SAVED = String.raw`>>> save()
>>> open('out/reports/last.txt').read()
'kiwi'
>>> name(r'data\words.txt'), name(r'text\only.txt'), name(r'C:\data\words.txt')
('words.txt', 'text\\only.txt', 'C:\\data\\words.txt')
`;

describe(`in the ${engine} engine`, () => {
  test('an import finds a file in another letter case and loads it once, and an exact name wins', () => {
    expectPass(replay(WORD, MIXED_IMPORTS, ['--engine', engine]));
  });

  test('a submission with such an import and such a data file gets its marks', () => {
    const dir = folder({
      'session.txt': WORD,
      'class/ada/src/main.js': "exports.word = require('../Reader').read;",
      'class/ada/reader.js': "exports.read = () => require('fs').readFileSync(`${__dirname}/Word.txt`, 'utf8');",
      'class/ada/word.txt': 'kiwi',
    });
    expect(judged(`grade session.txt class --no-sandbox --engine ${engine}`, dir).result.submissions).toMatchObject([
      { score: 1 },
    ]);
  });

  test('files are read, written, moved and removed in any letter case', () => {
    const solution = `const fs = require('fs');
exports.read = (name) => fs.readFileSync(name, 'utf8');
exports.add = (name, text) => fs.appendFileSync(name, text);
exports.names = (name) => fs.readdirSync(name).sort().join(' ');
exports.move = (from, to) => fs.renameSync(from, to);
exports.remove = (name) => fs.unlinkSync(name);
exports.here = () => __dirname;
exports.has = (name) => fs.existsSync(name);`;
    expectPass(replay(FILES, { 'main.js': solution, ...DATA }, ['--engine', engine]));
  });

  test.each([
    ['main.js', String.raw`exports.word = require('.\\Lib\\word').word;`],
    ['main.ts', String.raw`export { word } from '.\\lib\\word';`],
  ])('an import in %s may have backslashes', (file, source) => {
    const files = { [file]: source, 'lib/word.ts': "export const word = () => 'kiwi';" };
    expectPass(replay(WORD, files, ['--engine', engine]));
  });

  test('a path with backslashes is taken apart, and its folders are made', () => {
    const solution = String.raw`const [fs, path] = [require('fs'), require('path')];
const FILE = 'out\\reports\\last.txt';
function save() {
  fs.mkdirSync(path.dirname(FILE), { recursive: true });
  fs.copyFileSync('data\\words.txt', FILE);
}
const name = path.basename;`;
    expectPass(replay(SAVED, { 'main.js': solution, ...DATA }, ['--engine', engine]));
  });
});

test('another letter case is no way to import the reference', () => {
  const files = { 'main.ts': "export * from './Reference';", 'reference.ts': "export const word = () => 'kiwi';" };
  expect(replay(WORD, files).stdout).toContain("Cannot find module './Reference'");
});

describe('in Python', () => {
  test('files are read, written, moved and removed in any letter case', () => {
    const solution = `import os
from os import remove, rename as move
from pathlib import Path
def read(name): return Path(name).read_text()
def add(name, text):
    with open(name, 'a') as file: file.write(text)
def names(name): return ' '.join(sorted(os.listdir(name)))
def here(): return os.path.dirname(__file__)
def has(name): return os.path.exists(name)
`;
    expectPass(replay(FILES, { 'main.py': solution, ...DATA }));
  });

  test.each([
    String.raw`os.makedirs(r'out\reports'); shutil.copy(r'data\words.txt', FILE)`,
    String.raw`os.makedirs(os.path.dirname(FILE)); shutil.copy2('Data/Words.txt', FILE)`,
    String.raw`shutil.copytree('.\\Data', r'out\reports'); os.rename(r'out\reports\words.txt', FILE)`,
    String.raw`Path(FILE).parent.mkdir(parents=True); shutil.copy(*glob.glob(r'data\*.txt'), FILE)`,
    String.raw`(Path() / r'out\reports').mkdir(parents=True); shutil.copy(*Path().glob(r'data\*.txt'), FILE)`,
  ])('folders are made and files are copied by %s', (line) => {
    const solution = String.raw`import glob, os, shutil
from pathlib import Path
FILE = r'out\reports\last.txt'
def save(): ${line}
def name(path):
    assert Path(path).name == os.path.basename(path)
    return Path(path).name
`;
    expectPass(replay(SAVED, { 'main.py': solution, ...DATA }));
  });

  test('a file in a folder that was never made is an error, as it is on Windows', () => {
    const solution = String.raw`def word(): return open(r'logs\word.txt', 'w') and 'kiwi'`;
    expect(replay(WORD, { 'main.py': solution }).failures[0].got).toContain('FileNotFoundError');
  });

  test.each(['lib', 'Lib', String.raw`.\\lib`])('a module is found in the folder %s of sys.path', (name) => {
    const solution = `import sys\nsys.path.append('${name}')\nfrom helper import word\n`;
    expectPass(replay(WORD, { 'main.py': solution, 'lib/helper.py': "def word(): return 'kiwi'\n" }));
  });

  test.each([
    ['ansi', "def word(): open(__file__, encoding='ansi')"],
    ['startfile', "def word(): __import__('os').startfile('a')"],
  ])('a solution that lacks %s gets no verdict', (name, solution) => {
    expect(replay(WORD, { 'main.py': solution })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(`main.py:1: Only Python on Windows has \`${name}\``),
    });
  });

  test('a program that is given answers finds a file in another letter case too', () => {
    const files = { 'main.py': "print(open(input('File: ')).read())\n", 'word.txt': 'kiwi' };
    expectPass(replay("$ python main.py  # kata: input=['Word.txt']\nFile: Word.txt\nkiwi\n", files));
  });

  test('a file that is missing in every letter case keeps its name in the error', () => {
    const transcript =
      ">>> open('Gone.txt')\nTraceback (most recent call last):\nFileNotFoundError: [Errno 2] No such file or directory: 'Gone.txt'\n";
    expectPass(replay(transcript, { 'main.py': '' }));
  });

  test('a module may end in .PY, as it may on Windows', () => {
    expectPass(replay(WORD, { 'main.py': 'from helper import word\n', 'helper.PY': "def word(): return 'kiwi'\n" }));
  });

  test('an import must have its exact letter case, as it must on Windows and macOS', () => {
    const dir = folder({ 'session.txt': WORD, 'main.py': 'from helper import word\n', 'Helper.py': 'word = 1\n' });
    expect(kata('run session.txt --solution main.py', dir)).toMatchObject({
      status: 1,
      stdout: expect.stringContaining("No module named 'helper'"),
    });
  });
});
