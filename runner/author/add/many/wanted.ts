import path from 'node:path';
import type { Host } from '../../../core/replay/host';
import type { Kit } from '../../../core/replay/kata';
import { kataFolder } from '../../../kit/kata';
import { isFolder } from '../../../system/disk/read';
import { contentOf, examplesOf } from '../drafts';
import { type AddOptions, type Plan, planFor } from '../plan';
import { titleOf } from '../readme';
import { dataOf } from './belongings';
import type { Exercise } from './exercise';
import { holdsSecrets, starterIn, testFilesIn, testFoldersIn, titleIn } from './layout';
import { pointsIn } from './points';
import type { Wanted } from './update';

/** An exercise with its place in the kit. */
export interface Placed extends Exercise {
  kata: string;
  group: string;
  order: number;
}

/** What the single `add` makes of an exercise's page, and of each folder of tests that it has. */
export async function wantedOf(
  host: Host,
  kit: Kit,
  exercise: Placed,
  options: AddOptions,
  pages: Set<string>,
): Promise<Wanted & { warnings: string[]; whyNoSteps?: string }> {
  const { kata, group, order, page, excerpt, folder } = exercise;
  const shared = { ...options, data: dataOf(exercise, options.reference, pages), mayLackExamples: true };
  const plan = await planFor(host, kit, kata, page, { ...shared, excerpt, starter: folder && starterIn(folder) });
  const tests: Plan[] = [];
  const drafts = [...plan.drafts];
  const known = new Set(drafts.map(examplesOf).map(contentOf));
  for (const place of folder === undefined ? [] : [...testFilesIn(folder), ...testFoldersIn(folder)]) {
    const more = await planFor(host, kit, kata, place, shared);
    const isHidden = isFolder(place) && holdsSecrets(place, folder ?? place);
    drafts.push(
      ...more.drafts
        .filter((draft) => !known.has(contentOf(examplesOf(draft))))
        .map((draft) => ({ ...draft, isHidden })),
    );
    tests.push({ ...more, warnings: [...more.warnings, ...(more.whyNoSteps ? [more.whyNoSteps] : [])] });
  }
  const [home, readme] = [kataFolder(kit, kata), plan.readme ?? ''];
  const stem = exercise.name[0].toUpperCase() + exercise.name.slice(1).replace(/[-_]/g, ' ');
  const heading = titleOf(readme)?.replace(/^(instructions|description|assignment|introduction)$/i, '');
  const title = exercise.title || (folder && titleIn(folder, page)) || heading || stem;
  const starters = tests.flatMap(({ offered }) => [...offered]).filter(([file]) => /starter\.\w+$/.test(file));
  const files = new Map([...starters, ...plan.offered, ...plan.given]);
  files.set(path.join(home, 'README.md'), Buffer.from(withTitle(title, readme)));
  const { languages, module } = [plan, ...tests].find((each) => each.drafts.length)?.config ?? plan.config;
  return {
    page,
    settings: { title, group, order, languages, module },
    files,
    drafts,
    points: pointsIn(title),
    warnings: [plan, ...tests].flatMap(({ warnings }) => warnings),
    whyNoSteps: plan.whyNoSteps,
  };
}

/** A section starts with its own heading, at whatever level it had in its chapter. */
function withTitle(title: string, readme: string): string {
  const [first, heading = ''] = /^#{1,6} +(.*?)(?: *\{:? *#.*\}| *\[[¶#]\]\(.*)?\n+/.exec(readme) ?? [''];
  const letters = (text: string): string => text.replace(/\]\(.*?\)|[^\p{L}\p{N}]/gu, '');
  if (letters(heading) === letters(title)) return `# ${heading}\n\n${readme.slice(first.length)}`;
  return `# ${title.replace(/[\\*_<[$`]/g, '\\$&')}\n\n${readme}`;
}
