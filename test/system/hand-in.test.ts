import fs from 'node:fs';
import { strToU8, unzipSync, zipSync } from 'fflate';
import type { Browser, BrowserContextOptions, Page } from 'playwright-core';
import { filesBelow } from '../../runner/system/disk/read';
import { courseFiles } from '../course';
import { folder, judged, kata, read } from '../harness';
import { launchChromium, withChromium } from './chromium';
import { StaticHost } from './static-host';

const RIGHT = 'export const double = (n) => n + n; // é\n';
const WRONG = 'export const double = (n) => n;\n';
const STARTER = 'export function triple(n: number) {}\n';
const TRIPLE = {
  'kata/ex3/starter.ts': STARTER,
  'transcripts/ex3/one.txt': '>>> triple(2)\n6\n',
  'solutions/ex3/reference.ts': 'export const triple = (n: number) => 3 * n;\n',
};
/** Under the keys that the first release stored. */
const WORK = {
  'code/ex1/typescript': RIGHT,
  'passed/ex1/typescript': '1',
  'code/ex2/typescript': WRONG,
  'passed/ex2/typescript': '0',
  'code/ex2/javascript': RIGHT,
  'passed/ex2/javascript': '1',
  'language/ex2': 'typescript',
  'code/ex3/typescript': STARTER,
  'code/café/typescript': WRONG,
};

let browser: Browser, host: StaticHost, kit: string;

async function computer(stored = {}, hash = '', options: BrowserContextOptions = {}) {
  if (!browser) {
    const week1 = { group: 'week1' };
    kit = folder({ ...courseFiles({ ex1: week1, ex2: week1, ex3: week1, café: {} }), ...TRIPLE });
    expect(kata('release --for web -o site', kit).status).toBe(0);
    [browser, host] = await Promise.all([launchChromium(), new StaticHost().start()]);
    for (const file of filesBelow(`${kit}/site`)) host.files.set(`c/${file}`, fs.readFileSync(`${kit}/site/${file}`));
  }
  const localStorage = Object.entries<string>(stored).map(([key, value]) => ({ name: `kata:/c/:${key}`, value }));
  const storageState = { cookies: [], origins: [{ origin: host.origin, localStorage }] };
  const page = await (await browser.newContext({ serviceWorkers: 'block', storageState, ...options })).newPage();
  await page.goto(`${host.origin}/c/${hash}`);
  return page;
}

afterEach(async () => {
  await Promise.all(browser?.contexts().map((context) => context.close()) ?? []);
  if (host) host.isDown = false;
});
afterAll(async () => {
  await browser?.close();
  host?.stop();
});

const press = (page: Page, name) => page.getByRole('button', { name, exact: true }).click();
const says = (page: Page, text) => page.getByRole('dialog').getByText(text).waitFor();
const rows = (page: Page) => page.locator('dialog li').allTextContents();
const drafts = (page: Page) =>
  page.evaluate(() =>
    Object.fromEntries(
      Object.entries(localStorage).flatMap(([key, text]) =>
        key.includes(':code/') ? [[key.split(':code/')[1], text]] : [],
      ),
    ),
  );
const zipOf = (files, level: 0 | 6 = 6) =>
  Buffer.from(
    zipSync(Object.fromEntries(Object.entries<string>(files).map(([name, text]) => [name, strToU8(text)])), { level }),
  );
const filesIn = (zip) =>
  Object.fromEntries(Object.entries(unzipSync(zip)).map(([name, bytes]) => [name, String(Buffer.from(bytes))]));
const openZip = (page: Page, buffer) =>
  page.setInputFiles('input[type=file]', { name: 'week1.zip', mimeType: 'application/zip', buffer });

async function download(page: Page, name = 'week1.zip') {
  const [file] = await Promise.all([page.waitForEvent('download'), press(page, `Download ${name}`)]);
  expect(file.suggestedFilename()).toBe(name);
  return fs.readFileSync(await file.path());
}

withChromium('a week is handed in as one zip, with one solution for each kata, and grade reads it', async () => {
  const page = await computer(WORK);
  host.sent.length = 0;
  await press(page, 'Hand in week1…');
  await says(page, 'The zip has your work on 2 of 3 katas.');
  expect(await rows(page)).toEqual([
    'Kata ex1 ex1.ts 1/1 steps passed',
    'Kata ex2  ex2.ts 0/1 steps passed ex2.js 1/1 steps passed',
    'Kata ex3 not begun',
  ]);
  expect(host.sent).not.toContain('c/zip.js');
  const best = await download(page);
  expect(filesIn(best)).toEqual({ 'ex1/ex1.ts': RIGHT, 'ex2/ex2.js': RIGHT, 'other-drafts.json': expect.any(String) });
  await page.getByRole('radio', { name: 'ex2.ts' }).check();

  const marks = folder({ 'class/ada_101_1_week1.zip': best, 'class/bo_102_2_week1.zip': await download(page) });
  expect(kata(`grade week1 class --kit ${kit} --output out`, marks).status).toBe(0);
  expect(read(marks, 'out/gradebook.csv').trim().split('\r\n')).toEqual([
    'student,id,ex1,ex2,ex3,total',
    'ada,101,1,1,0,2',
    'bo,102,1,0,0,1',
  ]);
  const { submissions } = judged(`grade ex2 class --kit ${kit}`, marks).result;
  expect(submissions.map(({ status }) => status)).toEqual(['passed', 'failed']);
});

withChromium('another computer gets every draft back, and hands in the same', async () => {
  const first = await computer({ ...WORK, 'hand-in/ex2': 'typescript' }, '#ex3');
  await press(first, 'Hand in…');
  const zip = await download(first);
  const second = await computer({ language: 'javascript' });
  await openZip(second, zip);
  await says(second, 'This browser now has 3 of the zip’s 3 drafts.');
  expect(await drafts(second)).toEqual({ 'ex1/typescript': RIGHT, 'ex2/typescript': WRONG, 'ex2/javascript': RIGHT });
  await press(second, 'Close');
  await press(second, 'Hand in week1…');
  expect(filesIn(await download(second))).toEqual(filesIn(zip));
});

withChromium('after an edit, the draft that passes most is handed in again', async () => {
  const page = await computer({ ...WORK, 'hand-in/ex2': 'typescript' }, '#ex2');
  await page.locator('.cm-content').fill('// broken');
  await page.waitForFunction(() => localStorage.getItem('kata:/c/:code/ex2/typescript') === '// broken');
  await press(page, 'Hand in…');
  expect(filesIn(await download(page))).toMatchObject({ 'ex2/ex2.js': RIGHT });
});

withChromium('the front page says which drafts have not run here, and leads on to the first', async () => {
  const page = await computer();
  const listed = async () => (await page.locator('.front details li').allInnerTexts()).join(' ').replace(/\s+/g, ' ');
  await openZip(page, zipOf({ 'ex2.ts': WRONG, 'ex2.js': RIGHT, 'ex3.ts': WRONG }));
  await says(page, 'This browser now has 3 of the zip’s 3 drafts.');
  await page.keyboard.press('Escape');
  const onward = page.getByRole('link', { name: 'Continue with Kata ex2' });
  await onward.waitFor();
  expect(await page.textContent('.heading')).toMatch(/0 of 4 passed +3 drafts not judged here yet/);
  expect(await listed()).toContain(
    'ex1 0/1 steps passed 2. Kata ex2 2 drafts not judged here yet 3. Kata ex3 1 draft not judged here yet',
  );
  await page.getByRole('link', { name: /^3\. Kata ex3/ }).click();
  await page.waitForFunction(() => localStorage.getItem('kata:/c/:passed/ex3/typescript') === '0');
  await page.getByRole('link', { name: 'All katas' }).click();
  await page.locator('.heading', { hasText: '2 drafts not judged here yet' }).waitFor();
  expect(await listed()).toContain('3. Kata ex3 0/1 steps passed');
});

withChromium('the katas without a group go together, and a week without work gives no zip', async () => {
  const page = await computer({ 'code/café/typescript': WRONG, 'code/ex1/typescript': ' \n' });
  await press(page, 'Hand in week1…');
  await says(page, 'You have no work to hand in yet.');
  expect(await page.locator('dialog button').allTextContents()).toEqual(['Close']);
  await page.keyboard.press('Escape');
  await press(page, 'Hand in these katas…');
  expect(filesIn(await download(page, 'katas.zip'))).toEqual({ 'café/café.ts': WRONG });
});

withChromium('work that differs stays until the student asks, and can then be restored', async () => {
  const mine = { 'ex1/typescript': '// one', 'ex2/typescript': '// two', 'ex3/typescript': '// three' };
  const page = await computer(
    Object.fromEntries(Object.entries(mine).map(([id, text]) => [`code/${id}`, text])),
    '#ex1',
  );
  await openZip(page, zipOf({ 'ex1/ex1.ts': RIGHT, 'ex2/ex2.ts': RIGHT, 'ex3/ex3.ts': RIGHT }));
  await says(page, 'now has 0 of');
  expect(await drafts(page)).toEqual(mine);
  await press(page, 'Use the zip’s ex2.ts');
  expect(await drafts(page)).toEqual({ ...mine, 'ex2/typescript': RIGHT });
  await press(page, 'Use the zip’s for all 2');
  await press(page, 'Close');
  await page.locator('.cm-content', { hasText: 'n + n' }).waitFor();
  await press(page, 'Restore earlier code');
  expect(await drafts(page)).toEqual({ 'ex1/typescript': '// one', 'ex2/typescript': RIGHT, 'ex3/typescript': RIGHT });
});

withChromium('a zip that was packed again opens, and what is left out is named', async () => {
  const page = await computer({}, '#ex1');
  await openZip(
    page,
    zipOf({
      'my work\\': '',
      'my work\\week1\\ex1\\EX1.JS': `\ufeff${RIGHT.replace('\n', '\r\n')}`,
      ['w/café/café.ts'.normalize('NFD')]: RIGHT,
      'solutions/ex2/student.ts': WRONG,
      '__MACOSX/w/ex1/._ex1.js': '\0',
      'w/.DS_Store': '\0',
      'w/<b>notes</b>.txt': '',
      'w/ex9/ex9.ts': RIGHT,
      'w/ex2/ex2.py': 'pass',
      'w/ex2/ex2.js': 'x'.repeat(3e6),
      'w/ex3/ex3.ts': RIGHT,
      'old/ex3/ex3.ts': WRONG,
      'w/other-drafts.json': '{',
    }),
  );
  await says(page, 'now has 3 of');
  expect(await drafts(page)).toEqual({ 'ex1/javascript': RIGHT, 'ex2/typescript': WRONG, 'café/typescript': RIGHT });
  expect(await page.locator('.left-out li').allTextContents()).toEqual([
    'w/other-drafts.json: it is not as this page writes it.',
    'w/<b>notes</b>.txt: it is no .ts, .js or .py file.',
    'w/ex9/ex9.ts: it is not named after a kata of this site.',
    'w/ex2/ex2.py: this kata cannot be solved in Python here.',
    expect.stringContaining('w/ex2/ex2.js: a solution is plain text of at most'),
    expect.stringContaining('w/ex3/ex3.ts: the zip has several versions of it'),
    expect.stringContaining('old/ex3/ex3.ts: the zip has several versions of it'),
  ]);
  await press(page, 'Close');
  await page.locator('.keys', { hasText: 'ex1.js' }).waitFor();
});

withChromium('a damaged or oversized zip is refused whole, with the cause', async () => {
  const page = await computer();
  const files = { 'ex1/ex1.ts': WRONG, 'ex2/ex2.ts': RIGHT };
  const changed = (zip, change) => (change(zip, zip.lastIndexOf('PK\x01\x02'), zip.lastIndexOf('PK\x03\x04')), zip);
  const understated = (zip, central, local) => [central + 24, local + 22].forEach((at) => zip.writeUInt32LE(10, at));
  for (const [zip, cause] of [
    [Buffer.alloc(0), 'It is no zip'],
    [zipOf(files).subarray(0, -30), 'damaged or cut short'],
    [changed(zipOf(files, 0), (zip) => zip.write('*', zip.indexOf('+ n'))), 'ex2/ex2.ts in it is damaged'],
    [changed(zipOf({ 'ex1.ts': ' '.repeat(1e6) }), understated), 'ex1.ts in it is damaged'],
    [changed(zipOf(files), (zip, central) => (zip[central + 8] |= 1)), 'It has a password.'],
    [Buffer.alloc(20e6 + 1), 'It is larger than 20 MB'],
    [changed(zipOf(files), (zip, central) => zip.writeUInt32LE(1e9, central + 24)), 'it unpacks to more than 20 MB'],
    [zipOf(Object.fromEntries(Array.from({ length: 5001 }, (_, n) => [`f${n}`, ''])), 0), 'more than 5,000 files'],
  ]) {
    await openZip(page, zip);
    expect(await page.getByRole('alert').textContent()).toContain(cause);
    await press(page, 'Close');
    await page.locator('dialog').waitFor({ state: 'detached' });
  }
  expect(await drafts(page)).toEqual({});
});

withChromium('a week is handed in offline, though no zip was made before', async () => {
  const page = await computer(WORK, '', { serviceWorkers: 'allow' });
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  await (await page.context().newCDPSession(page)).send('Network.clearBrowserCache');
  host.isDown = true;
  await page.reload();
  await press(page, 'Hand in week1…');
  expect(filesIn(await download(page))['ex1/ex1.ts']).toBe(RIGHT);
});

withChromium('where a kata cannot be fetched, no zip is made without it', async () => {
  const page = await computer(WORK);
  await page.route('**/katas/ex2/*', (route) => route.abort());
  await press(page, 'Hand in week1…');
  await says(page, 'No zip is made. katas/ex2/kata.json could not be fetched');
  expect(await page.locator('dialog button').allTextContents()).toEqual(['Close']);
});

withChromium.each([
  ['desktop', { viewport: { width: 1280, height: 800 } }],
  ['phone', { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true, colorScheme: 'dark' }],
] as const)('on a %s axe finds nothing in either dialog, and nothing sticks out', async (_, options) => {
  const page = await computer(WORK, '', options);
  await page.evaluate(read('node_modules/axe-core/axe.min.js'));
  const inspect = async () => {
    expect(await page.evaluate(`axe.run().then(({ violations }) => violations.map(({ id }) => id))`)).toEqual([]);
    expect(await page.locator('dialog').evaluate((dialog) => dialog.scrollWidth - dialog.clientWidth)).toBe(0);
    await press(page, 'Close');
  };
  await press(page, 'Hand in week1…');
  await says(page, 'not begun');
  await inspect();
  await openZip(page, zipOf({ 'ex1.ts': WRONG, 'ex3.ts': WRONG, [`${'long'.repeat(30)}.pdf`]: '' }));
  await page.getByText('Compare').click();
  await inspect();
});
