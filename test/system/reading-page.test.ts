import fs from 'node:fs';
import { courseFiles } from '../course';
import { folder } from '../harness';
import { launchChromium, withChromium } from './chromium';
import { servedSite } from './served-site';

withChromium(
  'a kata to be read has no editor, and one whose steps are hidden has an editor and no verdict',
  async () => {
    const dir = folder(courseFiles({ essay: { steps: [] }, exam: { steps: [{ id: 'one', hidden: true }] } }));
    fs.rmSync(`${dir}/transcripts/essay`, { recursive: true });
    const [browser, { server, address }] = await Promise.all([launchChromium(), servedSite(dir)]);
    try {
      const page = await browser.newPage({ serviceWorkers: 'block' });
      const why = 'The kata "essay" is to be read, and has no steps to run.';
      await page.goto(`${address}#essay`);
      await page.getByText(why).waitFor();
      expect(await page.locator('main').textContent()).toBe(`Kata essayAssignmentDouble a number.${why}`);

      await page.goto(address);
      await page.getByRole('link', { name: /Kata exam.*to hand in/ }).click();
      await page.getByText('Every step of "exam" is hidden, so only your instructor can run it.').waitFor();
      expect(await page.getByRole('button', { name: 'Run' }).count()).toBe(0);
      await page.locator('.cm-content').fill('// mine');
      await page.getByText('// mine').waitFor();
      const [download] = await Promise.all([
        page.waitForEvent('download'),
        page.getByRole('button', { name: 'Download' }).click(),
      ]);
      expect([download.suggestedFilename(), fs.readFileSync(await download.path(), 'utf8')]).toEqual([
        'exam.ts',
        '// mine',
      ]);
    } finally {
      await browser.close();
      await server.close();
    }
  },
);
