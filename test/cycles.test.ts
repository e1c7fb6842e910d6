import fs from 'node:fs';
import path from 'node:path';
import ts from 'typescript';

const FOLDER = path.join(__dirname, '../runner/core/python');

/** The files that a file still imports once its types are gone. */
function valueImportsOf(file) {
  const { outputText } = ts.transpileModule(fs.readFileSync(file, 'utf8'), {
    compilerOptions: { module: ts.ModuleKind.ESNext, target: ts.ScriptTarget.ESNext },
  });
  return ts
    .preProcessFile(outputText)
    .importedFiles.filter(({ fileName }) => fileName.startsWith('.'))
    .map(({ fileName }) => path.join(path.dirname(file), `${fileName}.ts`));
}

function cyclesFrom(files, importsOf) {
  const cycles = [];
  const done = new Set();
  const visit = (file, trail) => {
    if (trail.includes(file)) cycles.push([...trail.slice(trail.indexOf(file)), file]);
    else if (!done.has(file)) {
      for (const target of importsOf(file)) visit(target, [...trail, file]);
      done.add(file);
    }
  };
  for (const file of files) visit(file, []);
  return cycles;
}

test('the search finds a cycle that passes through several files', () => {
  const imports = { a: ['b'], b: ['c', 'd'], c: ['d'], d: ['b'] };
  expect(cyclesFrom(['a'], (file) => imports[file])).toEqual([['b', 'c', 'd', 'b']]);
});

test('no file of the evaluator imports a value from one that leads back to it', () => {
  const files = fs
    .readdirSync(FOLDER, { recursive: true })
    .filter((file) => /(?<!\.test)\.ts$/.test(file))
    .map((file) => path.join(FOLDER, file));
  expect(valueImportsOf(path.join(FOLDER, 'runtime/values.ts'))).toEqual([path.join(FOLDER, 'runtime/errors.ts')]);
  expect(cyclesFrom(files, valueImportsOf)).toEqual([]);
});
