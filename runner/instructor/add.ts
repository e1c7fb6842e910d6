import path from 'node:path';
import schema from '../../kata/kata.schema.json';
import { KataError } from '../core/fault';
import type { Kit } from '../core/replay/kata';
import { splitLines } from '../core/text/decode';
import { parseTranscript } from '../core/transcript/parse';
import type { Example } from '../core/transcript/transcript';
import { readBytes, readText, shown, statOf } from '../node/disk/read';
import { refuseExisting, writeNew } from '../node/disk/write';
import { listedStep } from '../node/kit/edit';
import { kataFolder, readConfig, stepFiles } from '../node/kit/kata';
import { refuseBadName, unusedName } from '../node/kit/names';
import { languageOf } from '../node/kit/solution';
import { splitIntoSteps } from './split';
import { draftStarters } from './starters';

export interface Addition {
  steps: { id: string; file: string; examples: number; isNew: boolean }[];
  /** The other files that were written. */
  written: string[];
  warnings: string[];
}

const contentOf = (examples: Example[]): string => JSON.stringify(examples.map(({ source, want }) => [source, want]));

/** Stores the examples of a page as steps of a kata, and makes whatever else the kata does not have yet. */
export function addPage(
  kit: Kit,
  name: string,
  page: string,
  { only, reference }: { only?: string; reference?: string },
): Addition {
  refuseBadName('kata', name);
  const { text } = readText(page);
  const { examples, warnings } = parseTranscript(text, shown(page));
  const all = splitIntoSteps(examples, splitLines(text));
  const drafts = all.filter((draft) => draft.text.toLowerCase().includes(only?.toLowerCase() ?? ''));
  if (drafts.length === 0)
    throw new KataError(
      `${shown(page)}: none of its steps mentions "${only}". They are: ${all.map((draft) => draft.name).join(', ')}.`,
    );
  if (reference !== undefined && !languageOf(reference))
    throw new KataError(`${shown(reference)}: a reference must be a .ts, .js or .py file.`);

  const folder = kataFolder(kit, name);
  if (statOf(path.join(folder, 'kata.json'))) readConfig(kit, name);
  const existing = new Map(
    Array.from(stepFiles(kit, name), ([id, file]) => [
      contentOf(parseTranscript(readText(file).text, shown(file)).examples),
      { id, file },
    ]),
  );
  const parsed = drafts.map((draft) => parseTranscript(draft.text, draft.name + draft.extension).examples);
  const written: string[] = [];
  const offer = (file: string, content: string | Uint8Array): void => {
    if (statOf(file) || content.length === 0) return;
    writeNew(file, content);
    written.push(file);
  };

  if (reference !== undefined) {
    const target = path.join(kit.root, 'solutions', name, `reference${path.extname(reference)}`);
    const content = readBytes(reference);
    if (!statOf(target) || !readBytes(target).equals(content)) refuseExisting(target);
    offer(target, content);
  }
  const title = name[0].toUpperCase() + name.slice(1).replace(/[-_]/g, ' ');
  offer(path.join(kit.root, 'kata', 'kata.schema.json'), `${JSON.stringify(schema, null, 2)}\n`);
  offer(
    path.join(folder, 'kata.json'),
    `${JSON.stringify({ $schema: '../kata.schema.json', formatVersion: 1, title }, null, 2)}\n`,
  );
  offer(
    path.join(folder, 'README.md'),
    `# ${title}\n\nWrite a solution that gives what the examples in \`transcripts/${name}/\` show.\n`,
  );
  const { languages } = readConfig(kit, name);
  for (const [extension, starter] of Object.entries(draftStarters(parsed.flat()))) {
    if (languages?.some((language) => (language === 'python') === (extension === 'py')) ?? true)
      offer(path.join(folder, `starter.${extension}`), starter);
  }

  // Steps that are already there keep their place before the new ones.
  for (const id of stepFiles(kit, name).keys()) listedStep(kit, name, id);
  const steps = drafts.map((draft, index) => {
    const known = existing.get(contentOf(parsed[index]));
    if (known) return { ...known, examples: parsed[index].length, isNew: false };
    const taken = stepFiles(kit, name);
    const id = unusedName(draft.name, (candidate) => taken.has(candidate));
    const file = path.join(kit.root, 'transcripts', name, id + draft.extension);
    writeNew(file, draft.text);
    listedStep(kit, name, id);
    return { id, file, examples: parsed[index].length, isNew: true };
  });
  return { steps, written, warnings };
}
