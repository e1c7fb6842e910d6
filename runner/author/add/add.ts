import path from 'node:path';
import schema from '../../../kata/kata.schema.json';
import { KataError } from '../../core/fault';
import type { Host } from '../../core/replay/host';
import type { Kit } from '../../core/replay/kata';
import { parseTranscript } from '../../core/transcript/parse';
import { listedStep, setInConfig } from '../../kit/edit';
import { kataFolder, readConfig, stepFiles } from '../../kit/kata';
import { katasOfGroup } from '../../kit/listing';
import { json } from '../../release/files';
import { refuseBadName, unusedName } from '../../system/disk/names';
import { isFile, noSuchFile, readBytes, readText, shown, statOf } from '../../system/disk/read';
import { refuseExisting, writeAtomically, writeNew } from '../../system/disk/write';
import { contentOf, examplesOf } from './drafts';
import type { Files } from './given-files';
import { refuseChapter } from './many/find';
import { type AddOptions, planFor } from './plan';
import { isPlaceholder, placeholderReadme } from './readme';
import type { Draft } from './split';

interface Addition {
  steps: { id: string; file: string; examples: number; isNew: boolean }[];
  /** The other files that were written. */
  written: string[];
  warnings: string[];
}

function writeSteps(kit: Kit, name: string, drafts: Draft[], hidesAll: boolean): Addition['steps'] {
  const taken = stepFiles(kit, name);
  const existing = new Map(
    Array.from(taken, ([id, file]) => [
      contentOf(parseTranscript(readText(file).text, shown(file)).examples),
      { id, file },
    ]),
  );
  // Steps that are already there keep their place before the new ones.
  for (const id of taken.keys()) listedStep(kit, name, id);
  return drafts.map((draft) => {
    const examples = examplesOf(draft);
    const known = existing.get(contentOf(examples));
    if (known) return { ...known, examples: examples.length, isNew: false };
    const isHidden = hidesAll || draft.isHidden;
    // Students see a hidden step's name, so that must not come from its text.
    const id = unusedName(isHidden ? 'hidden' : draft.name, (candidate) => taken.has(candidate));
    const file = path.join(kit.root, 'transcripts', name, id + draft.extension);
    setInConfig(kit, name, ['steps', -1], { id, hidden: isHidden || undefined, points: draft.points });
    writeNew(file, draft.text);
    taken.set(id, file);
    return { id, file, examples: examples.length, isNew: true };
  });
}

/** Stores the examples of a page as steps of a kata, and makes whatever else the kata does not have yet. */
export async function addPage(
  host: Host,
  kit: Kit,
  name: string,
  page: string,
  options: AddOptions,
): Promise<Addition> {
  refuseBadName('kata', name);
  if (katasOfGroup(kit, name).length)
    throw new KataError(`"${name}" is a group. Give the kata a name of its own, or add --many for a chapter.`);
  if (!statOf(page)) throw noSuchFile(page);
  refuseChapter(name, page);
  const { config, drafts, given, offered, readme, warnings } = await planFor(host, kit, name, page, options);
  for (const [file, content] of given) if (!isFile(file) || !readBytes(file).equals(content)) refuseExisting(file);

  const folder = kataFolder(kit, name);
  const readmeFile = path.join(folder, 'README.md');
  const written: string[] = [];
  if (readme && isFile(readmeFile) && isPlaceholder(readText(readmeFile).text)) {
    writeAtomically(readmeFile, readme);
    written.push(readmeFile);
  }
  const basics: Files = new Map([
    [path.join(kit.root, 'kata', 'kata.schema.json'), json(schema)],
    [path.join(folder, 'kata.json'), json(config)],
    [readmeFile, Buffer.from(readme ?? placeholderReadme(config.title, name))],
  ]);
  for (const [file, content] of [...given, ...basics, ...offered]) {
    if (statOf(file)) continue;
    writeNew(file, content);
    written.push(file);
  }
  const stored = readConfig(kit, name);
  for (const key of ['languages', 'module'] as const)
    if (String(stored[key]) !== String(config[key])) setInConfig(kit, name, [key], config[key]);
  return { steps: writeSteps(kit, name, drafts, Boolean(options.hidden)), written, warnings };
}
