import fs from 'node:fs';
import path from 'node:path';
import { ROOT, folder, node } from './harness';

/** A copy of the tool with no packages, and without one more file. */
function toolWithout(missing) {
  const tool = folder();
  const filter = (file) => ![missing, 'dist/web'].includes(path.relative(ROOT, file).replaceAll(path.sep, '/'));
  for (const part of ['bin', 'dist', 'LICENSE', 'package.json'])
    fs.cpSync(path.join(ROOT, part), path.join(tool, part), { recursive: true, filter });
  return tool;
}

export function expectMissing(missing, command) {
  const tool = toolWithout(missing);
  expect(node([path.join(tool, 'bin/kata.js'), ...command.split(' '), '--kit', ROOT], folder())).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(`The installation of kata in ${tool} is incomplete: ${missing} is missing.`),
  });
}
