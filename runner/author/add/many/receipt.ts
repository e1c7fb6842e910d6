import path from 'node:path';
import { getNodeValue } from 'jsonc-parser';
import { faultAt } from '../../../core/fault';
import type { KataConfig, Kit } from '../../../core/replay/kata';
import { jsonTree } from '../../../core/text/json';
import { kataFolder } from '../../../kit/kata';
import { json } from '../../../release/files';
import { isFile, readText, shown } from '../../../system/disk/read';
import { writeAtomically } from '../../../system/disk/write';

export type Settings = Pick<KataConfig, 'title' | 'group' | 'order' | 'languages' | 'module'>;

/** What `add --many` wrote of a kata. Whatever differs from it is the instructor's. */
export interface Receipt {
  /** Paths are from the kit's root. */
  page: string;
  settings: Settings;
  /** The fingerprint of each file's content. */
  files: Record<string, string>;
  /** Each step's share of the points that the heading states. */
  shares?: Record<string, number>;
}

/** Its dot keeps it out of a release. */
const fileOf = (kit: Kit, name: string): string => path.join(kataFolder(kit, name), '.added.json');

export function readReceipt(kit: Kit, name: string): Receipt | undefined {
  const file = fileOf(kit, name);
  if (!isFile(file)) return undefined;
  const receipt = getNodeValue(jsonTree(readText(file).text, shown(file))) as Receipt | null;
  if (typeof receipt?.page === 'string' && receipt.settings && receipt.files) return receipt;
  throw faultAt(shown(file), 1, 'this is not as "kata add" wrote it. Restore it, or delete it.');
}

export function writeReceipt(kit: Kit, name: string, receipt: Receipt): void {
  writeAtomically(fileOf(kit, name), json(receipt));
}
