import fs from 'node:fs';
import type { Browser, BrowserContextOptions, Page } from 'playwright-core';
import { launchChromium, withChromium } from './chromium';
import { ROOT, folder, kata, mutated, read } from '../harness';
import { servedSite } from './served-site';

const reference = (name, extension) => read(`solutions/${name}/reference.${extension}`);
const RIGHT = reference('hangman', 'ts');
const MISSPELT = mutated(RIGHT, 'this.chances--', 'this.chnaces--');

let browser: Browser;
let server;
let address;
let site;

async function open(hash = '#hangman', options: BrowserContextOptions = {}, script?: () => void) {
  if (!browser) [browser, { site, server, address }] = await Promise.all([launchChromium(), servedSite()]);
  const context = await browser.newContext({ serviceWorkers: 'block', ...options });
  if (script) await context.addInitScript(script);
  return visit(await context.newPage(), hash);
}

async function visit(page: Page, hash) {
  await page.goto(address + hash);
  await judged(page);
  return page;
}

afterEach(async () => void (await Promise.all(browser?.contexts().map((context) => context.close()) ?? [])));
afterAll(async () => void (await Promise.all([browser?.close(), server?.close()])));

const verdicts = async (page: Page) => Number(await page.getAttribute('#steps', 'data-verdict'));
// The verdict on an earlier text may still come in, and then the steps stay busy.
const judged = (page: Page, after = 0) =>
  page.waitForFunction(
    (count) => Number(document.querySelector<HTMLElement>('#steps[aria-busy=false]')?.dataset.verdict) > count,
    after,
    { timeout: 90_000 },
  );
const button = (page: Page, name) => page.getByRole('button', { name, exact: typeof name === 'string' });
const status = async (page: Page) => (await page.textContent('.status p')).trim();
const shows = (page: Page, text) => page.locator('.cm-content', { hasText: text }).waitFor();

async function write(page: Page, text) {
  await page.click('.cm-content');
  await page.keyboard.press('ControlOrMeta+a');
  await page.keyboard.insertText(text);
}

async function solve(page: Page, text) {
  const count = await verdicts(page);
  await write(page, text);
  await judged(page, count);
}

async function downloaded(page: Page) {
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Download').click()]);
  return { name: download.suggestedFilename(), text: fs.readFileSync(await download.path(), 'utf8') };
}

const pick = (page: Page, name, buffer: Buffer) =>
  page.setInputFiles('input[type=file]', { name, mimeType: 'text/plain', buffer });

withChromium.each([
  ['TypeScript', 'ts'],
  ['Python', 'py'],
])('each kata is solved in %s, and the file that is handed in gets the same mark', async (language, extension) => {
  const page = await open();
  await button(page, language).click();
  for (const name of ['hangman', 'galgje', 'boggle', 'cheating-hangman', 'cheating-console']) {
    await page.locator('.keys', { hasText: `${name}.${extension}` }).waitFor();
    await judged(page);
    expect(await status(page)).toBe('✗ 0 of 3 steps passed.');
    await solve(page, reference(name, extension));
    expect(await status(page)).toMatch(/^✓ 3 of 3 steps passed\./);
    const { name: file, text } = await downloaded(page);
    const graded = kata(['grade', name, folder({ [`ada/${file}`]: text }), '--format', 'json'], ROOT);
    expect(JSON.parse(graded.stdout).submissions).toMatchObject([{ student: 'ada', status: 'passed', score: 3 }]);
    if (name !== 'cheating-console') await page.getByRole('link', { name: /^Next: / }).click();
  }
  await page.getByRole('link', { name: 'All katas' }).click();
  expect(await page.textContent('.front .heading')).toContain('5 of 5 passed');
});

withChromium('the first failure is in view with its hint, and a click goes to the line', async () => {
  const page = await open('#hangman', { viewport: { width: 1280, height: 600 } });
  await solve(page, MISSPELT);
  expect(await page.textContent('.cell.first .hint')).toContain('has chnaces, where line 8 has chances');
  await button(page, /^The hint is about line 25/)
    .first()
    .click();
  await page.keyboard.type('X');
  await shows(page, 'Xthis.chnaces--');

  await solve(page, mutated(RIGHT, "? 'chance'", "? 'chances'"));
  expect(await page.locator('.cell.first .diff mark').allTextContents()).toEqual(['s']);
  const look = await page.locator('.cell.first .diff mark').evaluate((mark) => {
    const { fontWeight, textDecorationLine } = getComputedStyle(mark);
    return [fontWeight, textDecorationLine];
  });
  expect(look).toEqual(['700', 'underline']);
  const { y, height } = await page.locator('.cell.first').boundingBox();
  expect([y > 80, y + height <= 600]).toEqual([true, true]);
  await button(page, 'Show hint 1 of 3').click();
  await button(page, 'Show hint 2 of 3').waitFor();
  expect(await page.locator('.hints li').count()).toBe(1);
});

withChromium('a line is tried in the state before an example, and a loop in it can be stopped', async () => {
  const page = await open();
  await solve(page, `${RIGHT}\nexport function spin() { for (;;); }`);
  await button(page, /banana/)
    .first()
    .click();
  await button(page, "try a line here, before h.guessLetter('b')").first().click();
  for (const [index, line] of ['spin()', "h.guessLetter('n')", 'print(h)', 'new Hangman("a")'].entries()) {
    await page.keyboard.type(`${line}\n`);
    if (index === 0) await page.keyboard.press('Escape');
    await page.locator('.prompt .output').nth(index).waitFor();
  }
  const replies = await page.locator('.prompt .output').allTextContents();
  expect([replies[0], replies[2]]).toEqual(['Stopped.', 'You have 5 more chances.\n..N.n.']);
  expect(replies[3]).toContain('Python has no `new`. Remove it');
});

withChromium.each([
  ['hangman', 'z', /letter z (does not occur|occurs)/],
  ['cheating-console', 'e', /Possible Selections/],
])('%s can be played', async (name, answer, reply) => {
  const page = await open(`#${name}`);
  await solve(page, reference(name, 'ts'));
  await button(page, 'Play').click();
  await page.fill('#answer', answer);
  await page.keyboard.press('Enter');
  await page.locator('.game pre', { hasText: reply }).waitFor();
  expect(await page.inputValue('#answer')).toBe('');
});

withChromium("a kata's data file can be read under the assignment", async () => {
  const page = await open('#cheating-console');
  const [name] = fs.readdirSync(`${ROOT}/kata/cheating-console/files`);
  await page.locator('.data-files summary', { hasText: name }).click();
  expect(`${await page.textContent('.data-files pre')}\n`).toBe(read('kata/cheating-console/files', name));
});

withChromium('work survives a reload, another kata, another language and a second tab', async () => {
  const page = await open();
  await write(page, '// mine');
  await page.reload();
  await shows(page, '// mine');
  await page.getByRole('link', { name: 'Next', exact: true }).click();
  await shows(page, 'class Galgje');
  await page.goBack();
  await button(page, 'Python').click();
  await shows(page, 'class Hangman:');
  await button(page, 'TypeScript').click();
  const second = await visit(await page.context().newPage(), '#hangman');
  await shows(second, '// mine');
  await write(second, '// from the second tab');
  await shows(page, '// from the second tab');
  expect((await downloaded(page)).text).toBe('// from the second tab');
});

withChromium('a reset asks first, and it and an opened file can be undone after a reload', async () => {
  const page = await open();
  await write(page, '// mine');
  await button(page, 'Reset…').click();
  await button(page, 'Keep my code').click();
  expect((await downloaded(page)).text).toBe('// mine');
  await button(page, 'Reset…').click();
  await button(page, 'Reset').click();
  await shows(page, 'export class Hangman');
  await page.reload();
  await button(page, 'Restore earlier code').click();
  await shows(page, '// mine');

  await pick(page, 'Mine.TS', Buffer.from('\ufeff// é\r\n// two\r\n', 'utf16le'));
  await shows(page, '// two');
  expect((await downloaded(page)).text).toBe('// é\n// two\n');
  await pick(page, 'photo.ts', Buffer.from([1, 0, 0, 2, 255]));
  await page.locator('.notice', { hasText: 'photo.ts is not opened' }).waitFor();
  await button(page, 'Restore earlier code').click();
  expect((await downloaded(page)).text).toBe('// mine');
});

withChromium('where the browser stores nothing, the page says so and still works', async () => {
  const page = await open('#hangman', {}, () =>
    Object.defineProperty(window, 'localStorage', {
      get() {
        throw new DOMException('denied', 'SecurityError');
      },
    }),
  );
  await solve(page, RIGHT);
  expect(await page.textContent('header [role=alert]')).toContain('not storing your work');
  expect(await status(page)).toMatch(/^✓/);
});

withChromium("a student's output stays text, a flood has its message, and an edit ends a loop", async () => {
  const page = await open();
  await solve(page, mutated(RIGHT, 'return `You have', 'return `<img src=x onerror=alert(1)>You have'));
  expect(await page.textContent('.cell.first pre.got')).toContain('<img src=x onerror=alert(1)>');
  expect(await page.locator('#steps img').count()).toBe(0);
  await solve(page, "class Hangman { constructor() { for (;;) console.log('more'.repeat(99)); } }");
  expect(await page.textContent('.cell.first .hint')).toContain('Stopped at the output limit');
  const count = await verdicts(page);
  await write(page, 'for (;;);');
  await page.locator('.status', { hasText: 'Running…' }).waitFor();
  await solve(page, RIGHT);
  expect(await status(page)).toMatch(/^✓/);
  expect(await verdicts(page)).toBe(count + 1);
});

withChromium('the steps are busy from an edit until its verdict', async () => {
  const page = await open();
  const states = await page.locator('#steps').evaluateHandle((steps) => {
    const seen = [];
    const note = () => seen.push([steps.ariaBusy, steps.dataset.verdict]);
    new MutationObserver(note).observe(steps, { attributeFilter: ['aria-busy', 'data-verdict'] });
    return seen;
  });
  await solve(page, RIGHT);
  expect(await states.jsonValue()).toEqual([
    ['true', '1'],
    ['false', '2'],
  ]);
});

withChromium('the keyboard alone gets into the editor, runs, and gets out again', async () => {
  const page = await open();
  const isInEditor = () => page.evaluate(() => document.activeElement.classList.contains('cm-content'));
  for (let presses = 0; presses < 30 && !(await isInEditor()); presses++) await page.keyboard.press('Tab');
  expect(await isInEditor()).toBe(true);
  await page.keyboard.press('Shift+Enter');
  await judged(page, 1);
  await page.locator('.aside', { hasText: 'This is the starter' }).waitFor();
  await page.keyboard.press('Escape');
  await page.keyboard.press('Tab');
  expect(await page.evaluate(() => document.activeElement.textContent)).toBe('Steps');
});

withChromium.each([
  ['light', 1440],
  ['dark', 1100],
  ['dark', 360],
] as const)('axe finds nothing in %s at a width of %d, and nothing sticks out', async (colorScheme, width) => {
  const page = await open('#hangman', { colorScheme, viewport: { width, height: 800 } });
  await page.evaluate(read('node_modules/axe-core/axe.min.js'));
  const findings = () =>
    page.evaluate(
      `axe.run().then(({ violations }) => violations.map(({ id, nodes }) => [id, nodes[0].html, nodes[0].failureSummary]))`,
    );
  await solve(page, MISSPELT);
  await button(page, /^Show hint/).click();
  await page.locator('li:has(.cell.first) .try > button').click();
  await page.keyboard.type('print(h)\n');
  await page.locator('.prompt .output').waitFor();
  expect(await findings()).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
  await button(page, 'Play').click();
  await page.locator('#answer').waitFor();
  expect(await findings()).toEqual([]);
  await button(page, 'Reset…').click();
  expect(await findings()).toEqual([]);
});

withChromium('opened as a file, the page says how to serve it', async () => {
  const page = await open();
  await page.goto(`file://${site}/index.html`);
  expect(await page.textContent('main')).toContain('python3 -m http.server');
});
