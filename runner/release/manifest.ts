import path from 'node:path';
import { KataError } from '../core/fault';
import { kataNames } from '../kit/kit';
import { filesBelow, isFile, readText, shown } from '../system/disk/read';
import { hashOf } from '../system/hash';
import { type Handout, TOOL_FOLDER, json } from './files';

export const MANIFEST_FILE = '.kata-release.json';

/** The files that a release wrote, each with its fingerprint where that is known. */
export type Manifest = Map<string, string | undefined>;

/** Git may change line ends, and that is no edit. */
export const fingerprintOf = (content: Uint8Array | string): string =>
  hashOf([Buffer.from(content).toString('latin1').replaceAll('\r\n', '\n')]);

export const manifestOf = (files: Handout): Manifest =>
  new Map(Array.from(files, ([file, content]) => [file, fingerprintOf(content)]));

export function manifestText(manifest: Manifest): Buffer {
  const files = [...manifest.keys()].sort().map((file) => [file, manifest.get(file) ?? null]);
  return json({ formatVersion: 1, files: Object.fromEntries(files) });
}

/** The first release kept no manifest. All that lies in the folders that it filled is taken to be from it. */
function inferredRecord(handout: string): Manifest {
  const folders = [
    `${TOOL_FOLDER}/bin`,
    `${TOOL_FOLDER}/dist`,
    ...kataNames(handout).flatMap((name) => [`kata/${name}`, `transcripts/${name}`]),
  ];
  const files = folders.flatMap((folder) => filesBelow(path.join(handout, folder)).map((file) => `${folder}/${file}`));
  return new Map(files.filter((file) => !file.includes('__pycache__/')).map((file) => [file, undefined]));
}

function filesListedIn(text: string): unknown {
  try {
    const { formatVersion, files } = JSON.parse(text);
    return formatVersion === 1 ? files : undefined;
  } catch {
    return undefined;
  }
}

/** What earlier releases wrote to a handout. */
export function readManifest(handout: string): Manifest {
  const file = path.join(handout, MANIFEST_FILE);
  if (!isFile(file)) {
    if (isFile(path.join(handout, TOOL_FOLDER, 'bin', 'kata.js'))) return inferredRecord(handout);
    throw new KataError(
      `${shown(handout)} was not written by "kata release", and is left as it is. Choose a new folder.`,
    );
  }
  const files = filesListedIn(readText(file).text);
  if (typeof files !== 'object' || !files)
    throw new KataError(`${shown(file)}: this is not a list of released files. Delete it, and update again.`);
  return new Map(Object.entries(files).map(([name, hash]) => [name, typeof hash === 'string' ? hash : undefined]));
}
