import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { besideDoctest, besidePrograms, largeClass } from './grade';
import { type Row, rowText } from './measure';
import { largeMerge } from './merge';
import { largeInputs } from './size';
import { coldStart } from './start';
import { inBrowser } from './web';
import { wholeWeek } from './week';

const BENCHMARKS: Record<string, (folder: string) => Row[] | Promise<Row[]>> = {
  start: coldStart,
  grade: besideDoctest,
  week: wholeWeek,
  programs: besidePrograms,
  class: largeClass,
  merge: largeMerge,
  size: largeInputs,
  web: inBrowser,
};

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(BENCHMARKS);
if (!names.every((name) => name in BENCHMARKS)) {
  console.error(`The benchmarks are: ${Object.keys(BENCHMARKS).join(', ')}.`);
  process.exit(2);
}

console.log(
  `${os.cpus()[0].model}, ${os.availableParallelism()} cores, Node ${process.versions.node}. Medians, with the range.\n`,
);
console.log('| work | kata | beside | it | ratio | goal |\n| --- | --- | --- | --- | --- | --- |');

async function measure(name: string): Promise<void> {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'kata-bench-'));
  try {
    for (const row of await BENCHMARKS[name](folder)) console.log(rowText(row));
  } finally {
    fs.rmSync(folder, { recursive: true, force: true });
  }
}

void (async () => {
  for (const name of names) await measure(name);
})();
