import type { Browser, BrowserContextOptions, Page } from 'playwright-core';
import { launchChromium, withChromium } from './chromium';
import { servedSite } from './served-site';
import { folder, mutated, read } from '../harness';

const PYTHON = `def grown(items):
    copy = items
    copy.append(len(items))
    return copy

def sizes(n):
    old = [7]
    print('start')
    for _ in range(n):
        new = grown(old)
    print('old has', len(old))
`;
const TYPESCRIPT = `function grown(items: number[]) {
  const copy = items;
  copy.push(items.length);
  return copy;
}
function sizes(n: number) {
  const old = [7];
  console.log('start');
  for (let round = 0; round < n; round++)
    grown(old);
  console.log('old has', old.length);
}
`;
const RIGHT = { py: mutated(PYTHON, '= items', '= items[:]'), ts: mutated(TYPESCRIPT, '= items', '= [...items]') };
const LANGUAGES = [
  ['Python', PYTHON, RIGHT.py],
  ['TypeScript', TYPESCRIPT, RIGHT.ts],
];
const example = (n) => `>>> sizes(${n})\nstart\nold has 1\n`;
const kataFiles = (name, timeSeconds) => ({
  [`kata/${name}/kata.json`]: JSON.stringify({ formatVersion: 1, title: name, limits: { timeSeconds } }),
  [`kata/${name}/README.md`]: 'Leave the list as it is.\n',
  [`kata/${name}/starter.py`]: 'def sizes(n):\n    pass\n',
  [`kata/${name}/starter.ts`]: 'function sizes(n: number) {}\n',
  [`transcripts/${name}/a.txt`]: example(1),
  [`transcripts/${name}/b.txt`]: example(2),
  [`transcripts/${name}/c.txt`]: example(400),
  [`solutions/${name}/reference.py`]: RIGHT.py,
  [`solutions/${name}/reference.ts`]: RIGHT.ts,
});

let browser: Browser;
let host;
let address;

async function open(language, options: BrowserContextOptions = {}, name = 'patient') {
  if (!browser) {
    ({ server: host, address } = await servedSite(folder({ ...kataFiles('patient', 600), ...kataFiles('brief', 5) })));
    browser = await launchChromium();
  }
  const page = await (await browser.newContext({ serviceWorkers: 'block', ...options })).newPage();
  page.setDefaultTimeout(90_000);
  await page.goto(`${address}#${name}`);
  await button(page, language).click();
  await page.locator('.cm-content', { hasText: language === 'Python' ? 'def sizes' : 'function sizes' }).waitFor();
  return page;
}

afterEach(async () => void (await Promise.all(browser?.contexts().map((context) => context.close()) ?? [])));
afterAll(async () => void (await Promise.all([browser?.close(), host?.close()])));

const button = (page: Page, name) => page.getByRole('button', { name, exact: typeof name === 'string' });
const sees = (page: Page, selector, hasText?) => page.locator(selector, { hasText }).first().waitFor();
const texts = (page: Page, selector) => page.locator(selector).allTextContents();

async function write(page: Page, text) {
  await page.click('.cm-content');
  await page.keyboard.press('ControlOrMeta+a');
  await page.keyboard.insertText(text);
}

async function solve(page: Page, text) {
  await write(page, text);
  await sees(page, '#steps[aria-busy=false]');
}

async function stepThrough(page: Page, text) {
  await solve(page, text);
  await button(page, 'Step through').click();
  await sees(page, '.stepper input:focus');
}

async function backTo(page: Page, event) {
  while (!(await page.textContent('.event')).startsWith(event)) {
    expect(await page.inputValue('.stepper input')).not.toBe('0');
    await page.keyboard.press('ArrowLeft');
  }
}

withChromium.each(LANGUAGES)('in %s, a failure is stepped through from the line behind it', async (language, wrong) => {
  const page = await open(language);
  await stepThrough(page, wrong);
  await sees(page, '.stepped-line', 'old has');
  expect(await page.textContent('.event')).toMatch(/^Line 11 runs\. This is where the difference shows\..*old has 2/);
  expect(await texts(page, '.so-far, .so-far mark')).toEqual(['start\nold has 2\n', 'old has 2\n']);

  await backTo(page, 'Line 3 runs');
  await sees(page, '.stepped-line', /copy\.(push|append)/);
  expect(await texts(page, '.call b')).toEqual(['sizes', 'grown']);
  expect(await texts(page, '.thing > code.changed')).toEqual(['[7, 1]']);
  expect(await texts(page, '.thing .names')).toEqual(['One object, 3 names: old, items, copy']);
  expect(await page.locator('.memory path').count()).toBe(3);
  expect(await page.textContent('.so-far')).toBe('start\n');

  await button(page, 'Back').click();
  expect(await texts(page, '.slot.changed dt')).toEqual(['copy']);
  expect(await texts(page, '.thing > code:not(.changed)')).toEqual(['[7]']);
  await page.keyboard.press('Home');
  expect(await page.textContent('.event')).toMatch(/^sizes is called\.\s+n is 1\./);
  await page.getByRole('slider', { name: 'Place in the run' }).fill('1');
  await sees(page, '.stepped-line', 'old = [7]');
  await button(page, 'Go to the difference').click();
  await sees(page, '.stepped-line', 'old has');
  await page.keyboard.press('Escape');
  await page.locator('.stepped-line').waitFor({ state: 'detached' });
  expect(await page.evaluate(() => document.activeElement.textContent)).toBe('Step through');
});

withChromium.each(LANGUAGES)(
  'in %s, an edit renews the stepper, and a cure closes it',
  async (language, wrong, right) => {
    const page = await open(language);
    await stepThrough(page, wrong);
    await write(page, mutated(wrong, '[7]', "['<b>8</b>']"));
    await sees(page, '.stepper:not(.stale) .thing', "['<b>8</b>', 1]");
    expect(await page.evaluate(() => document.activeElement.classList.contains('cm-content'))).toBe(true);
    await solve(page, right);
    await page.locator('.stepped-line').waitFor({ state: 'detached' });
    await solve(page, wrong);
    await sees(page, '.step-through[data-traced=true]');
    expect(await page.locator('.stepper').count()).toBe(0);
  },
);

withChromium.each(LANGUAGES)('in %s, a long run of a later step says where it was cut', async (language, wrong) => {
  const page = await open(language);
  await solve(page, wrong);
  await button(page, /^Failed c/).click();
  await page.locator('.step:last-of-type summary').click();
  await button(page, 'Step through').last().click();
  await sees(page, '.stepped-line', 'old has');
  expect(await page.textContent('.cut')).toMatch(/between \d+ and \d+, it leaves out [\d,]+ lines\.$/);
  expect(await page.textContent('.so-far')).toBe('start\nold has 401\n');
});

const loopingAt = (n, text) =>
  text.startsWith('def')
    ? mutated(text, 'old = [7]', `old = [7]\n    while n == ${n}: pass`)
    : mutated(text, 'old = [7];', `old = [7];\n  while (n === ${n}) {}`);

withChromium.each(LANGUAGES)(
  'in %s, the steps are shown while one runs on, with its line',
  async (language, _, right) => {
    const page = await open(language);
    await write(page, loopingAt(2, right));
    await sees(page, '.status', 'The step b is still running, at line 8 of your code.');
    expect(await texts(page, '.step h2')).toEqual(['✓ a1 of 1', '○ brunning…', '○ cwaiting…']);
  },
);

withChromium('the steps after an endless loop are run', async () => {
  const page = await open('TypeScript', {}, 'brief');
  await solve(page, loopingAt(1, RIGHT.ts));
  expect(await page.textContent('.status p')).toContain('2 of 3 steps passed.');
});

withChromium.each([
  ['light', 1280],
  ['dark', 360],
] as const)('axe finds nothing in the stepper in %s at a width of %d', async (colorScheme, width) => {
  const page = await open('TypeScript', { colorScheme, viewport: { width, height: 800 } });
  await page.evaluate(read('node_modules/axe-core/axe.min.js'));
  await stepThrough(page, TYPESCRIPT);
  await backTo(page, 'Line 3 runs');
  expect(
    await page.evaluate(
      `axe.run().then(({ violations }) => violations.map(({ id, nodes }) => [id, nodes[0].html, nodes[0].failureSummary]))`,
    ),
  ).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
});
