import type { Browser, BrowserContextOptions, Page } from 'playwright-core';
import { launchChromium, withChromium } from './chromium';
import { servedSite } from './served-site';
import { mutated, read } from '../harness';

const MISSPELT = mutated(read('solutions/hangman/reference.ts'), 'this.chances--', 'this.chnaces--');
const LAPTOP = { viewport: { width: 1280, height: 600 } };
const PHONE = { viewport: { width: 390, height: 664 }, isMobile: true, hasTouch: true };

let browser: Browser;
let host;
let address;

async function open(options: BrowserContextOptions = LAPTOP, hash = '#hangman') {
  if (!browser) {
    ({ server: host, address } = await servedSite());
    browser = await launchChromium();
  }
  const page = await (await browser.newContext({ serviceWorkers: 'block', ...options })).newPage();
  await page.goto(address + hash);
  await judged(page);
  return page;
}

afterEach(async () => void (await Promise.all(browser?.contexts().map((context) => context.close()) ?? [])));
afterAll(async () => void (await Promise.all([browser?.close(), host?.close()])));

const verdicts = async (page: Page) => Number(await page.getAttribute('#steps', 'data-verdict'));
const judged = (page: Page, after = 0) =>
  page.waitForFunction(
    (count) => Number(document.querySelector<HTMLElement>('#steps[aria-busy=false]')?.dataset.verdict) > count,
    after,
    { timeout: 90_000 },
  );
const button = (page: Page, name) => page.getByRole('button', { name, exact: true });
const box = (page: Page, selector) => page.locator(selector).first().boundingBox();

async function solve(page: Page, text) {
  const count = await verdicts(page);
  await page.focus('.cm-content');
  await page.keyboard.press('ControlOrMeta+a');
  await page.keyboard.insertText(text);
  await judged(page, count);
}

/** Waits until the top and the foot of something are on the screen, with nothing over them. */
const isSeen = async (page: Page, selector) =>
  (
    await page.waitForFunction((wanted) => {
      const element = document.querySelector(wanted);
      if (!element) return false;
      const { left, width, top, bottom } = element.getBoundingClientRect();
      return [top + 2, bottom - 2].every((y) => element.contains(document.elementFromPoint(left + width / 2, y)));
    }, selector)
  ).jsonValue();

const sidewaysRoom = (page: Page, selector = '.cm-scroller') =>
  page.$eval(selector, (each) => each.scrollWidth - each.clientWidth);

withChromium('after a flood of output, the message is in view, and more of the output can be asked for', async () => {
  const page = await open();
  const starting = (code) => `class Hangman { constructor() { ${code} } }`;
  await solve(page, starting("for (;;) console.log('more'.repeat(99));"));
  expect(await isSeen(page, '.cell.first .hint')).toBe(true);
  await solve(page, starting("for (let i = 0; i < 30; i++) console.log(i); throw new RangeError('far');"));
  expect(await isSeen(page, '.cell.first .excerpt.error')).toBe(true);
  expect(await page.textContent('.cell.first .output')).toBe('0\n1\n2\n3\n4');
  await page.click('.cell.first .excerpt button');
  await page.locator('.cell.first .output', { hasText: '28\n29' }).waitFor();
});

withChromium('Ctrl or Cmd with S or Enter runs, and neither the editor nor the browser gets the key', async () => {
  const page = await open();
  const taken = await page.evaluateHandle(() => {
    const events = [];
    addEventListener('keydown', (event) => /^(s|Enter)$/.test(event.key) && events.push(event), true);
    return events;
  });
  const text = await page.innerText('.cm-content');
  await page.focus('.cm-content');
  for (const keys of ['Control+s', 'Control+Enter', 'Meta+s', 'Meta+Enter']) {
    const count = await verdicts(page);
    await page.keyboard.press(keys);
    await judged(page, count);
  }
  expect(await taken.evaluate((events) => events.map((each) => each.defaultPrevented))).toEqual(Array(4).fill(true));
  expect(await page.innerText('.cm-content')).toBe(text);
});

withChromium('a browser may translate the prose, and none of the code or the output', async () => {
  const page = await open();
  await solve(page, MISSPELT);
  await button(page, 'Play').click();
  await page.locator('#answer').waitFor();
  const translated = (selector) =>
    page.$$eval(selector, (all: HTMLElement[]) => [...new Set(all.map((each) => each.translate))]);
  expect(await translated('pre, code, kbd, .cm-line, .entry label')).toEqual([false]);
  expect(await translated('.assignment p, .hint, .status p')).toEqual([true]);
});

withChromium.each([
  [1280, 600],
  [1366, 650],
])('at %d by %d the assignment has the whole height, and neither code nor steps are cut', async (width, height) => {
  const page = await open({ viewport: { width, height } });
  await solve(page, MISSPELT);
  await page.click('.cell.first .step-through > button');
  await page.locator('.stepper').waitFor();
  expect(await sidewaysRoom(page, '#steps')).toBe(0);
  expect((await box(page, '.brief')).height).toBeGreaterThan(height - 50);
  expect(await sidewaysRoom(page)).toBe(0);
  const size = await page.$eval('html', ({ scrollWidth, scrollHeight }) => [scrollWidth, scrollHeight]);
  expect(size).toEqual([width, height]);
});

withChromium.each([
  ['Width of the assignment', 1280, '.brief', 'width', 'ArrowLeft'],
  ['Width of the editor', 1280, '.code', 'width', 'ArrowLeft'],
  ['Height of the assignment', 1000, '.brief', 'height', 'ArrowUp'],
])('"%s" follows the mouse and the keys, and is remembered', async (name, width, pane, side, key) => {
  const page = await open({ viewport: { width, height: 600 } });
  const edge = page.getByRole('separator', { name });
  const size = async () => (await box(page, pane))[side];
  const [usual, { x, y }] = [await size(), await edge.boundingBox()];
  await page.mouse.move(x + 5, y + 5);
  await page.mouse.down();
  await page.mouse.move(x + 85, y + 85, { steps: 3 });
  await page.mouse.up();
  const dragged = await size();
  expect(dragged - usual).toBeCloseTo(80, -1);
  await edge.press(key);
  const left = await size();
  expect(left).toBeLessThan(dragged - 10);
  await page.goto(`${address}#galgje`);
  await page.reload();
  await judged(page);
  expect(await size()).toBe(left);
  await edge.dblclick();
  expect(await size()).toBe(usual);
});

withChromium('on a phone the line that is typed stays in view, none is cut, and Run shows the steps', async () => {
  const page = await open(PHONE);
  await page.focus('.cm-content');
  await page.keyboard.press('ControlOrMeta+End');
  for (let line = 0; line < 12; line++) {
    await page.keyboard.press('Enter');
    await page.keyboard.insertText(`// ${line} ${'long '.repeat(line)}`);
    expect(await isSeen(page, '.cm-activeLine')).toBe(true);
  }
  expect(await sidewaysRoom(page)).toBe(0);
  await button(page, 'Run').tap();
  expect(await isSeen(page, '.cell.first .statement')).toBe(true);
  expect(await isSeen(page, '.status')).toBe(true);
});

withChromium('a reset of an opened JavaScript file gives the starter without its types', async () => {
  const page = await open();
  expect(await button(page, 'JavaScript').count()).toBe(0);
  await page.setInputFiles('input[type=file]', { name: 'a.js', mimeType: 'text/plain', buffer: Buffer.from('// js') });
  await page.locator('.keys', { hasText: 'hangman.js' }).waitFor();
  await button(page, 'Reset…').click();
  await button(page, 'Reset').click();
  await page.locator('.cm-content', { hasText: 'constructor(word, chances = 6) {' }).waitFor();
  await page.locator('.aside', { hasText: 'This is the starter' }).waitFor();
});

withChromium("a program's commands are in the language of the editor", async () => {
  const page = await open(LAPTOP, '#cheating-console');
  for (const [language, command] of [
    ['TypeScript', '$ node hangman.ts words.txt'],
    ['Python', '$ python hangman.py words.txt'],
  ]) {
    await button(page, language).click();
    for (const place of ['.statement', '.assignment pre'])
      expect((await page.textContent(place)).slice(0, command.length)).toBe(command);
  }
});
