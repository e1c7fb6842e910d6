import fs from 'node:fs';
import path from 'node:path';
import { ROOT, folder, shell } from './harness';

/** A copy of the tool with no packages, and without one more file. */
function toolWithout(missing) {
  const tool = folder();
  const filter = (file) => ![missing, 'dist/web'].includes(path.relative(ROOT, file));
  for (const part of ['bin', 'dist', 'LICENSE', 'package.json'])
    fs.cpSync(path.join(ROOT, part), path.join(tool, part), { recursive: true, filter });
  return tool;
}

const RUN = 'run hangman --solution reference';

test.each([
  ['LICENSE', 'release hangman --output out'],
  ['dist/templates/grade.yml', 'release hangman --output out'],
  ['dist/quickjs.wasm', RUN],
  ['dist/lib/sucrase.js', RUN],
  ['dist/lib/acorn.js', RUN],
  ['dist/python/probe.py', `run hangman --solution ${ROOT}/solutions/hangman/reference.py`],
  ['dist/lib/fflate.js', 'release hangman --for gradescope --output out.zip'],
  ['the package ts-node', `${RUN} --engine node`],
  ['the package word-list', 'play cheating-hangman --solution reference'],
])('without %s, the error says that the installation is incomplete', (missing, command) => {
  const tool = toolWithout(missing);
  expect(shell(`node ${tool}/bin/kata.js ${command} --kit ${ROOT}`, folder())).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(`The installation of kata in ${tool} is incomplete: ${missing} is missing.`),
  });
});
