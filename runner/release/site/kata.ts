import path from 'node:path';
import { forbiddenNotice } from '../../core/forbid/entries';
import { shownPage } from '../../core/page/shown';
import type { Kata, Kit, Step } from '../../core/replay/kata';
import type { Listed } from '../../core/replay/order';
import { decode } from '../../core/text/decode';
import { kataFolder } from '../../kit/kata';
import { isFile, pathFrom, readBytes, readText } from '../../system/disk/read';
import { hashOf } from '../../system/hash';
import { type SiteKata, WORDS_FILE, kataFileOf } from '../../web/site';
import { type Handout, studentConfig, studentSteps } from '../files';
import { attachedFiles } from './attachments';
import { withKatasLinked } from './links';
import { siteScripts } from './scripts';
import { siteStarters } from './starters';

/** One kata's part of a site. */
interface KataPart {
  siteKata: SiteKata;
  files: Handout;
  /** What it was made from, by path in the kit. JSON and transpiling would hide a secret from a search of `files`. */
  sources: Handout;
}

/** A browser runs no script from a file with one of these endings, as it would from `.html` or `.svg`. */
const HARMLESS = /\.(png|jpe?g|gif|webp|avif|pdf)$/i;

/** Named after the content, so that no host or file system has to cope with the name that it had. */
function storedName(file: string, content: Uint8Array): string {
  const ending = HARMLESS.exec(file)?.[0].toLowerCase() ?? (decode(content) ? '.txt' : '.bin');
  return hashOf([content]).slice(-16) + ending;
}

/** A transcript's warnings are for the instructor, and name their folders. */
function portable(kit: Kit, { transcript: { file, examples, rules }, ...step }: Step): Step {
  return { ...step, transcript: { file: pathFrom(kit.root, file), examples, rules, warnings: [] } };
}

export function kataPart(kit: Kit, kata: Kata, released: Listed[]): KataPart {
  const { name, limits, seed, hash, returns } = kata;
  const folder = kataFolder(kit, name);
  const files: Handout = new Map();
  const store = (file: string, content: Uint8Array): string => {
    const stored = storedName(file, content);
    files.set(`katas/${name}/${stored}`, content);
    return `${path.posix.dirname(kataFileOf(name))}/${stored}`;
  };
  // A data address has no origin, so a drawing can do nothing even in a tab of its own.
  const attach = (file: string): string =>
    /\.svg$/i.test(file)
      ? `data:image/svg+xml;base64,${readBytes(file).toString('base64')}`
      : store(file, readBytes(file));

  const steps = studentSteps(kata);
  const usesChecks = steps.some(({ transcript }) => transcript.examples.some(({ check }) => check !== undefined));
  const checksFile = usesChecks ? kata.checksFile : undefined;
  const [gameFile, readme] = ['play.ts', 'README.md'].map((file) => [path.join(folder, file)].find(isFile));
  const gameScripts = siteScripts(kit, gameFile ? [gameFile] : []);
  const scripts = { ...siteScripts(kit, checksFile ? [checksFile] : []), ...gameScripts };
  const listed = { name, group: kata.config.group };
  const assignment = readme ? withKatasLinked(shownPage(readText(readme).text), listed, released) : [];
  const attached = attachedFiles(kit, folder, assignment);
  const { files: starterFiles, ...starters } = siteStarters(kata);
  const siteKata: SiteKata = {
    kata: {
      name,
      config: { ...studentConfig(kata), $schema: undefined, hunt: undefined },
      steps: steps.map((step) => portable(kit, step)),
      limits,
      seed,
      returns,
      checksFile: checksFile && pathFrom(kit.root, checksFile),
      secrets: [],
      hash,
    },
    files: Object.fromEntries(Array.from(kata.files, ([file, content]) => [file, store(file, content)])),
    assignment: [...assignment, ...shownPage(forbiddenNotice(kata.config.forbid))],
    attachments: Object.fromEntries(Array.from(attached, ([href, file]) => [href, attach(file)])),
    ...starters,
    scripts,
    gameFile: gameFile && pathFrom(kit.root, gameFile),
    words: Object.values(gameScripts).some(({ code }) => /\benglishWords\b/.test(code)) ? WORDS_FILE : undefined,
  };
  files.set(`katas/${name}/kata.json`, Buffer.from(JSON.stringify(siteKata)));
  const sources = [
    readme,
    ...steps.map(({ transcript }) => transcript.file),
    ...starterFiles,
    ...attached.values(),
    ...Object.keys(scripts).map((key) => path.join(kit.root, key)),
    ...Array.from(kata.files.keys(), (file) => path.join(folder, 'files', file)),
  ].filter((file) => file !== undefined);
  return { siteKata, files, sources: new Map(sources.map((file) => [pathFrom(kit.root, file), readBytes(file)])) };
}
