import fs from 'node:fs';
import type { Browser, BrowserContextOptions, Page } from 'playwright-core';
import { filesBelow } from '../../runner/system/disk/read';
import { folder, kata, put } from '../harness';
import { launchChromium, withChromium } from './chromium';
import { StaticHost } from './static-host';

const config = (settings) => JSON.stringify({ formatVersion: 1, languages: ['typescript'], ...settings });
const doubling = (hints) => config({ title: 'Double', steps: [{ id: 'one', hints }, { id: 'two' }] });
const KIT = {
  'kata/ex/kata.json': doubling(['Add.', 'Multiply.']),
  'kata/ex/README.md': 'Double a number.\n',
  'kata/ex/starter.ts': 'export function double(n: number) {}\n',
  'transcripts/ex/one.txt': '>>> double(2)\n4\n',
  'transcripts/ex/two.txt': '>>> h = 7\n>>> double(3)\n6\n',
  'kata/dice/kata.json': config({ title: 'Dice' }),
  'transcripts/dice/one.txt': '>>> print(roll())  # kata: repeat=20\nfair\n',
  'kata/guess/kata.json': config({ title: 'Guess', languages: ['typescript', 'python'] }),
  'transcripts/guess/one.txt': '$ python guess.py\nHello\n',
};
const OTHER_KIT = {
  'kata/ex/kata.json': config({ title: 'Double' }),
  'kata/ex/README.md': 'Say a word twice.\n',
  'kata/ex/starter.ts': 'export function twice(word: string) {}\n',
  'transcripts/ex/one.txt': ">>> twice('a')\n'aa'\n",
};
const RIGHT = 'export const double = (n) => n + n;';
const revision = (number) => `pluginfile.php/9/mod_resource/content/${number}`;

let browser: Browser, host: StaticHost;

function publish(kit, ...places) {
  const site = `${folder()}/site`;
  expect(kata(['release', '--for', 'web', '--output', site], kit)).toMatchObject({ status: 0 });
  const files = Object.fromEntries(filesBelow(site).map((file) => [file, fs.readFileSync(`${site}/${file}`)]));
  for (const place of places) host.put(place, files);
}

async function open(name = 'ex', stored = {}, options: BrowserContextOptions = {}) {
  if (!browser) {
    [browser, host] = await Promise.all([launchChromium(), new StaticHost().start()]);
    const kit = folder(KIT);
    publish(kit, 'first');
    put(kit, { 'kata/ex/kata.json': doubling(['New.', 'Add.', 'Multiply.']), 'kata/ex/README.md': 'Double it.\n' });
    publish(kit, 'second', revision(11));
    publish(folder(OTHER_KIT), 'other');
  }
  const localStorage = Object.entries<string>(stored).map(([key, value]) => ({ name: key, value }));
  const storageState = { cookies: [], origins: [{ origin: host.origin, localStorage }] };
  const page = await (await browser.newContext({ serviceWorkers: 'block', storageState, ...options })).newPage();
  await visit(page, 'first', name);
  return page;
}

async function visit(page: Page, place, name = 'ex') {
  await page.goto(`${host.origin}/${place}/#${name}`);
  await page.locator('.cm-content').waitFor();
}

afterEach(async () => {
  await Promise.all(browser?.contexts().map((context) => context.close()) ?? []);
  if (host) host.errorStatus = undefined;
});
afterAll(async () => {
  await browser?.close();
  host?.stop();
});

const press = (page: Page, name) => page.getByRole('button', { name, exact: typeof name === 'string' }).click();
const code = (page: Page) => page.textContent('.cm-content');
const says = (page: Page, text) => page.locator('.status', { hasText: text }).waitFor({ timeout: 90_000 });
const replies = (page: Page) => page.locator('.prompt .output').allTextContents();

async function write(page: Page, text) {
  await page.click('.cm-content');
  await page.keyboard.press('ControlOrMeta+a');
  await page.keyboard.insertText(text);
}

async function say(page: Page, ...lines) {
  for (const line of lines) {
    const count = await page.locator('.prompt .statement').count();
    await page.fill('.prompt textarea', line);
    await page.keyboard.press('Enter');
    await page.locator('.prompt .statement').nth(count).waitFor();
  }
}

async function promptInSecondStep() {
  const page = await open('ex', { 'kata:/first/:code/ex/typescript': 'export const double = (n) => n * n;' });
  await says(page, '1 of 2');
  await press(page, 'try a line here, after two');
  return page;
}

const fillStorage = (page: Page) =>
  page.evaluate(() => {
    let filling = '';
    for (let size = 2 ** 23; size >= 1; size /= 2)
      try {
        localStorage.filling = filling + 'x'.repeat(size);
        filling = localStorage.filling;
      } catch {
        // A smaller piece may fit.
      }
  });

withChromium('a prompt keeps its lines while the code does not parse, and while its step is folded', async () => {
  const page = await promptInSecondStep();
  await say(page, 'a = 20', 'a + 1');
  await write(page, '(');
  await says(page, '0 of 2');
  expect(await replies(page)).toEqual(['21']);
  await write(page, RIGHT);
  await says(page, '2 of 2');
  for (let presses = 0; presses < 2; presses++) await page.locator('.step h2 button').last().click();
  await say(page, 'double(a)');
  expect(await replies(page)).toEqual(['21', '40']);
});

withChromium('the arrows go through every line of a prompt, and back to the one that was being typed', async () => {
  const page = await promptInSecondStep();
  await say(page, 'a = 1', 'print(h)', 'b = 2', 'print(h)');
  await page.keyboard.type('half');
  const shown = [];
  for (const key of [...Array(5).fill('ArrowUp'), ...Array(5).fill('ArrowDown')]) {
    await page.keyboard.press(key);
    shown.push(await page.inputValue('.prompt textarea'));
  }
  expect(shown.join()).toBe('print(h),b = 2,print(h),a = 1,a = 1,print(h),b = 2,print(h),half,half');
});

withChromium('a prompt advises a student on vars and curly quotes, and exit() closes it', async () => {
  const page = await promptInSecondStep();
  await say(page, 'vars(h)', 'print(“a”)');
  expect(await replies(page)).toEqual([
    expect.stringContaining('dir(x) lists'),
    expect.stringContaining('curly quote'),
  ]);
  await page.keyboard.type('exit()\n');
  await page.locator('.prompt').waitFor({ state: 'detached' });
});

withChromium('a prompt before a repeated example is just before the run that failed', async () => {
  const roll = "let rolls = 0; export const roll = () => (++rolls === 5 ? 'loaded' : 'fair');";
  const page = await open('dice', { 'kata:/first/:code/dice/typescript': roll });
  await says(page, '0 of 1');
  await press(page, /^try a line here, before/);
  await say(page, 'print(roll())');
  expect(await replies(page)).toEqual(['loaded']);
});

withChromium('with full storage, nothing replaces the code, and a reload loses none of it', async () => {
  const stored = { 'kata:/first/:code/ex/typescript': '// mine', 'kata:/first/:earlier/ex/typescript': '["// old"]' };
  const page = await open('ex', stored);
  await says(page, '0 of 2');
  await fillStorage(page);
  await press(page, 'Reset…');
  await press(page, 'Reset');
  await page.locator('.notice', { hasText: 'Your code is not replaced' }).waitFor();
  await page.reload();
  await page.setInputFiles('input[type=file]', { name: 'a.ts', mimeType: 'text/plain', buffer: Buffer.from(RIGHT) });
  await page.locator('.notice', { hasText: 'Your code is not replaced' }).waitFor();
  await page.reload();
  expect(await code(page)).toBe('// mine');
  await press(page, 'Restore earlier code');
  await page.reload();
  expect(await code(page)).toBe('// old');
  await press(page, 'Restore earlier code');
  await page.locator('.cm-content', { hasText: '// mine' }).waitFor();
});

withChromium(
  "a revision under a new path has the drafts and the hints that were asked for, and another kit's site has not",
  async () => {
    const page = await open();
    await write(page, '// mine');
    await press(page, 'Show hint 1 of 2');
    await visit(page, 'other');
    expect(await code(page)).toContain('function twice');
    await write(page, '// for the other course');
    await visit(page, 'second');
    expect(await code(page)).toBe('// mine');
    await page.getByRole('button', { name: 'Show hint 2 of 3' }).waitFor();
    expect(await page.locator('.hints li').allTextContents()).toEqual(['Add.']);
    await write(page, '// later');
    await visit(page, 'first');
    expect(await code(page)).toBe('// later');
  },
);

withChromium("an earlier version's drafts are found in the next revision in Moodle, and at no other path", async () => {
  const stored = Object.fromEntries([9, 10].map((n) => [`kata:/${revision(n)}/:code/ex/typescript`, `// ${n}`]));
  const page = await open('ex', stored);
  expect(await code(page)).toContain('function double');
  await visit(page, revision(11));
  expect(await code(page)).toBe('// 10');
});

withChromium('a tick goes with the code that earned it', async () => {
  const page = await open();
  const row = async () => {
    await page.getByRole('link', { name: 'All katas' }).click();
    return page.locator('li', { hasText: 'Double' }).textContent();
  };
  await write(page, RIGHT);
  await page.waitForFunction(() => localStorage['kata:/first/:passed/ex/typescript'] === '2');
  expect(await row()).toContain('2/2');
  await page.goBack();
  await write(page, 'for (;;);');
  // The loop may or may not have met its time limit by now.
  expect(await row()).toMatch(/Double\s+(1 draft not judged here yet|0\/2)/);
});

withChromium.each([
  ['typescript', "const secret = Date.now();\nfor (;;) console.log(prompt('?'), secret);"],
  ['python', "import random, time\nrandom.seed(time.time())\nn = random.random()\nwhile True: print(input('?'), n)"],
])('a game in %s that seeds with the time stays one game, also after a look at the steps', async (language, text) => {
  const page = await open('guess', {
    [`kata:/first/:code/guess/${language}`]: text,
    'kata:/first/:language': language,
  });
  const turn = async (answer) => {
    await page.fill('#answer', answer, { timeout: 90_000 });
    await page.keyboard.press('Enter');
    return page.locator('.game pre', { hasText: `${answer} ` }).textContent();
  };
  await says(page, '0 of 1');
  await press(page, 'Play');
  const first = await turn('one');
  await press(page, 'Steps');
  await press(page, 'Play');
  expect(await turn('two')).toBe(first + first.replaceAll('one', 'two'));
});

withChromium('a stored site opens while its host answers with an error', async () => {
  const page = await open('ex', {}, { serviceWorkers: 'allow' });
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  await write(page, '// mine');
  for (host.errorStatus of [500, 522, 429]) {
    expect((await page.reload()).status()).toBe(200);
    expect(await code(page)).toBe('// mine');
  }
});
