import fs from 'node:fs';
import path from 'node:path';
import { ROOT, read } from './harness';

const FILES = fs
  .readdirSync(path.join(ROOT, 'runner'), { recursive: true })
  .filter((file) => /\/.*(?<!\.test)\.ts$/.test(file) && file !== 'core/fault.ts');

const importsOf = (file) =>
  [...read('runner', file).matchAll(/(?:from |import\()'(\.[^']*)'/g)].map(([, target]) =>
    path.join(path.dirname(file), target),
  );

test('imports follow the way of the data, as the page on the architecture lists it', () => {
  const rows = read('docs/architecture.md')
    .match(/^\| `.*?\|/gm)
    .map((cell) => cell.match(/(?<=`)[\w/.-]+(?=`)/g));
  const rankOf = (file) => rows.findIndex((folders) => folders.some((folder) => file.startsWith(folder)));
  const backwards = FILES.flatMap((file) =>
    importsOf(file)
      .filter((target) => rankOf(file) < 0 || rankOf(target) > rankOf(file))
      .map((target) => [file, target]),
  );
  expect(backwards).toEqual([]);
});
