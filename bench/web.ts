import assert from 'node:assert';
import fs from 'node:fs';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import { type Page, chromium } from 'playwright-core';
import { SiteServer } from '../runner/release/site/server';
import { filesBelow } from '../runner/system/disk/read';
import { CATALOGUE_FILE, type Catalogue } from '../runner/web/site';
import { KATA, ROOT, type Row, inTurns, run, secondsOf } from './measure';

const EDITS = 11;
const LANGUAGES = [
  { name: 'TypeScript', file: 'reference.ts', comment: '//', goal: 100 },
  { name: 'Python', file: 'reference.py', comment: '#', goal: 300 },
];

/** A site's files, which notes those that are asked for. */
class WatchedFiles extends Map<string, Buffer> {
  readonly asked = new Map<string, Buffer>();

  override get(file: string): Buffer | undefined {
    const content = super.get(file);
    if (content) this.asked.set(file, content);
    return content;
  }
}

function released(folder: string): WatchedFiles {
  const site = path.join(folder, 'site');
  const { status, stderr } = run([...KATA, 'release', '--for', 'web', '--output', site], ROOT);
  assert.equal(status, 0, stderr);
  return new WatchedFiles(filesBelow(site).map((file) => [file, fs.readFileSync(path.join(site, file))]));
}

/** From Shift-Enter until the page holds the next verdict. */
async function timeToVerdict(page: Page): Promise<number> {
  const watch = await page.evaluateHandle(() => ({
    time: new Promise<number>((resolve) => {
      let start = NaN;
      addEventListener('keydown', ({ timeStamp }) => (start = timeStamp), { capture: true });
      new MutationObserver(() => resolve(performance.now() - start)).observe(document.querySelector('#steps') as Node, {
        attributeFilter: ['data-verdict'],
      });
    }),
  }));
  await page.keyboard.press('Shift+Enter');
  return watch.evaluate(({ time }) => time);
}

async function editTimes(page: Page, solution: string, comment: string): Promise<number[]> {
  await page.setInputFiles('input[type=file]', solution);
  await page
    .getByText(/(\d+) of \1 steps? passed/)
    .first()
    .waitFor({ timeout: 60_000 });
  await page.click('.cm-content');
  await page.keyboard.press('Control+End');
  const times: number[] = [];
  for (let edit = 0; edit < EDITS; edit++) {
    // No two edits give the same text, and a person is no quicker than this.
    await page.waitForTimeout(400);
    await page.keyboard.insertText(`${comment} ${edit}\n`);
    times.push(await timeToVerdict(page));
  }
  return times;
}

/** From each verdict on a wrong Hangman until the page holds the trace of its first failure. */
async function traceTimes(page: Page, solution: string, comment: string): Promise<Pick<Row, 'ours' | 'theirs'>> {
  await page.click('.cm-content');
  await page.keyboard.press('Control+a');
  await page.keyboard.insertText(fs.readFileSync(solution, 'utf8').replace('Wrong:', 'Wrung:'));
  await page.locator('.cell.first [data-traced=true]').waitFor();
  const [ours, theirs]: number[][] = [[], []];
  for (let edit = 0; edit < EDITS; edit++) {
    await page.waitForTimeout(400);
    await page.keyboard.insertText(`${comment} ${edit}\n`);
    const watch = await page.evaluateHandle(() => ({
      time: new Promise<number>((resolve) => {
        let start = NaN;
        new MutationObserver((changes) => {
          if (changes.some(({ attributeName }) => attributeName === 'data-verdict')) start = performance.now();
          if (start && document.querySelector('.cell.first [data-traced=true]')) resolve(performance.now() - start);
        }).observe(document.querySelector('#steps') as Node, {
          subtree: true,
          attributeFilter: ['data-verdict', 'data-traced'],
        });
      }),
    }));
    theirs.push(await timeToVerdict(page));
    ours.push(await watch.evaluate(({ time }) => time));
  }
  return { ours, theirs };
}

function commandTimes(kata: string, solution: string): number[] {
  const [runs] = inTurns(3, [() => run([...KATA, 'run', kata, '--solution', solution], ROOT)]);
  for (const { status, stderr } of runs) assert.equal(status, 0, stderr);
  return secondsOf(runs).map((seconds) => seconds * 1000);
}

function weight(files: Buffer[]): Row {
  const kilobytes = (contents: Buffer[]): number[] => [contents.reduce((sum, { length }) => sum + length, 0) / 1000];
  return {
    work: 'what a TypeScript student loads, gzipped',
    beside: 'the same, uncompressed',
    unit: 'kB',
    ours: kilobytes(files.map((content) => gzipSync(content))),
    theirs: kilobytes(files),
    goal: { under: 1500 },
  };
}

export async function inBrowser(folder: string): Promise<Row[]> {
  const files = released(folder);
  const { katas } = JSON.parse(String(files.get(CATALOGUE_FILE))) as Catalogue;
  const executablePath = run(
    ['sh', '-c', 'command -v chromium-headless-shell || command -v chromium || command -v google-chrome'],
    ROOT,
  ).stdout.trim();
  assert(executablePath, 'This benchmark needs Chromium.');
  const browser = await chromium.launch({ executablePath, args: ['--disable-background-networking'] });
  const server = new SiteServer(() => files);
  const rows: Row[] = [];
  try {
    const address = await server.listen(0);
    for (const { name: language, file, comment, goal } of LANGUAGES) {
      for (const { name } of katas) {
        const solution = path.join(ROOT, 'solutions', name, file);
        if (!fs.existsSync(solution)) continue;
        const page = await browser.newPage();
        await page.goto(`${address}#${name}`);
        const ours = await editTimes(page, solution, comment);
        const traces = name === 'hangman' && (await traceTimes(page, solution, comment));
        await page.close();
        rows.push({
          work: `an edit's verdict on the page, ${name}, ${language}`,
          beside: '`kata run`, cold',
          unit: 'ms',
          ours,
          theirs: commandTimes(name, solution),
          goal: name === 'hangman' ? { under: goal } : undefined,
        });
        if (traces)
          rows.push({
            work: `a failure's trace after its verdict, ${name}, ${language}`,
            beside: 'that verdict',
            unit: 'ms',
            ...traces,
            goal: { under: 100 },
          });
      }
      if (language === 'TypeScript') rows.push(weight([...files.asked.values()]));
    }
  } finally {
    await browser.close();
    server.close();
  }
  return rows;
}
