import { expectMissing } from './incomplete-tool';

const RUN = 'run hangman --solution reference';

test.each([
  ['LICENSE', 'release hangman --output out'],
  ['dist/templates/grade.yml', 'release hangman --output out'],
  ['dist/quickjs.wasm', RUN],
  ['dist/lib/sucrase.js', RUN],
  ['dist/lib/acorn.js', RUN],
  ['dist/lib/fflate.js', 'release hangman --for gradescope --output out.zip'],
  ['the package ts-node', `${RUN} --engine node`],
  ['the package word-list', 'play cheating-hangman --solution reference'],
])('without %s, the error says that the installation is incomplete', expectMissing);
