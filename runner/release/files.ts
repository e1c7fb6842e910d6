import path from 'node:path';
import schema from '../../kata/kata.schema.json';
import manifest from '../../package.json';
import { type Kata, type KataConfig, type Kit, type Step, type Withheld, accepts } from '../core/replay/kata';
import { total } from '../core/replay/result';
import { jsonText } from '../core/text/json';
import { kataFolder } from '../kit/kata';
import { RETURNS_FILE, returnsToStore } from '../kit/stored-returns';
import { TYPE_CHECKER, builtFile, ownFile } from '../system/disk/package';
import { filesBelow, readBytes } from '../system/disk/read';

/** Files to hand out, by relative path. */
export type Handout = Map<string, Uint8Array>;

export const TOOL_FOLDER = 'kata-tool';

export const modeOf = (file: string): number => (file === `${TOOL_FOLDER}/bin/kata.js` ? 0o755 : 0o644);

export const json = (value: unknown): Buffer => Buffer.from(jsonText(value));
export const template = (name: string): Buffer => readBytes(builtFile(`templates/${name}`));

function filesOf(folder: string, prefix: string, without: string[] = []): [string, Uint8Array][] {
  return filesBelow(folder)
    .filter((file) => !file.includes('__pycache__/') && !without.includes(file.split('/')[0]))
    .map((file) => [`${prefix}/${file}`, readBytes(path.join(folder, file))]);
}

/** npm installs an optional dependency where it can, and an optional peer only when it is named. */
function handoutDependencies(): object {
  const all = Object.entries(manifest.dependencies);
  return {
    optionalDependencies: Object.fromEntries(all.filter(([name]) => !TYPE_CHECKER.includes(name))),
    peerDependencies: Object.fromEntries(all.filter(([name]) => TYPE_CHECKER.includes(name))),
    peerDependenciesMeta: Object.fromEntries(TYPE_CHECKER.map((name) => [name, { optional: true }])),
  };
}

/** This very tool, without its katas, their references and the web page. It runs these katas with nothing installed. */
export function toolFiles(katas: Kata[], keepsPython: boolean = false): Handout {
  const unneeded = keepsPython || katas.some((kata) => accepts(kata, 'python')) ? ['web'] : ['web', 'pyodide'];
  const { name, version, license, engines, bin, main, types, exports } = manifest;
  return new Map([
    ...filesOf(ownFile('bin'), `${TOOL_FOLDER}/bin`),
    ...filesOf(ownFile('dist'), `${TOOL_FOLDER}/dist`, unneeded),
    [`${TOOL_FOLDER}/LICENSE`, readBytes(ownFile('LICENSE'))],
    [
      `${TOOL_FOLDER}/package.json`,
      json({ name, version, license, engines, bin, main, types, exports, ...handoutDependencies() }),
    ],
  ]);
}

/** A copy of a copy is still without what the first was. */
function withheldOf({ config: { withheld }, steps }: Kata): Withheld | undefined {
  const points = steps.filter(({ hidden }) => hidden).map((step) => step.points);
  if (points.length === 0) return withheld;
  return { steps: points.length + (withheld?.steps ?? 0), points: total([...points, withheld?.points ?? 0]) };
}

export const studentSteps = ({ steps }: Kata): Step[] => steps.filter(({ hidden }) => !hidden);

export function studentConfig(kata: Kata): KataConfig {
  return { ...kata.config, withheld: withheldOf(kata), steps: kata.config.steps?.filter(({ hidden }) => !hidden) };
}

/** The katas and their transcripts, and no solutions. */
export function kitFilesFor(kit: Kit, katas: Kata[], withHidden: boolean): Handout {
  const files: Handout = new Map([['kata/kata.schema.json', json(schema)]]);
  for (const kata of katas) {
    const { name, config, steps, hiddenFiles = [] } = kata;
    const kept = withHidden ? steps : studentSteps(kata);
    const hiddenFolder = `kata/${name}/hidden/`;
    // To some file systems Hidden/ is the same folder.
    for (const [file, content] of filesOf(kataFolder(kit, name), `kata/${name}`, [RETURNS_FILE]))
      if (!file.toLowerCase().startsWith(hiddenFolder.toLowerCase())) files.set(file, content);
    if (withHidden) for (const [file, content] of hiddenFiles) files.set(hiddenFolder + file, content);
    // Written anew, so that no comment on a hidden step goes along.
    files.set(`kata/${name}/kata.json`, json(withHidden ? config : studentConfig(kata)));
    const returns = returnsToStore(kata, kept);
    if (returns.length) files.set(`kata/${name}/${RETURNS_FILE}`, json(returns));
    for (const { transcript } of kept)
      files.set(`transcripts/${name}/${path.basename(transcript.file)}`, readBytes(transcript.file));
  }
  return files;
}
