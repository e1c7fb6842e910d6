import fs from 'node:fs';
import { judged, read } from '../harness';
import { RELEASED, commitsWith, copyOf } from '../releases';
import { launchChromium, withChromium } from './chromium';
import { servedSite } from './served-site';

withChromium.each(commitsWith('drafts.json'))(
  "the page opens a student's code, earlier code, language and hints of commit %s",
  async (commit) => {
    const dir = copyOf(commit);
    const [browser, { server, address }] = await Promise.all([launchChromium(), servedSite(`${dir}/kit`)]);
    try {
      const page = await (await browser.newContext({ serviceWorkers: 'block' })).newPage();
      await page.addInitScript(
        (drafts) => void Object.assign(localStorage, drafts),
        JSON.parse(read(dir, 'drafts.json')),
      );
      await page.goto(`${address}#tally`);
      await page.locator('.cm-content', { hasText: 'sofar' }).waitFor();
      await page.getByRole('button', { name: 'Restore earlier code' }).click();
      await page.locator('.cm-content', { hasText: '// my first try' }).waitFor();
      expect(await page.locator('.hints li').first().textContent()).toBe('Add to the count.');
    } finally {
      await Promise.all([browser.close(), server.close()]);
    }
  },
);

/** What depends on the machine or the release has only to be there. */
const anywhere = (submission) => ({
  ...submission,
  version: expect.any(String),
  isolation: expect.any(String),
  engine: { name: submission.engine.name, version: expect.any(String) },
});

test.each(fs.readdirSync(RELEASED))(
  'the class of commit %s gets the same scores and verdicts, with every stored field',
  (commit) => {
    const dir = copyOf(commit);
    const stored = JSON.parse(read(dir, 'results.json'));
    const { status, result } = judged('grade tally class --kit kit --engine python --no-sandbox', dir);
    expect(status).toBe(0);
    expect(result).toMatchObject({ ...stored, submissions: stored.submissions.map(anywhere) });
  },
);
