import { KataError } from '../core/fault';
import type { Kata, Kit } from '../core/replay/kata';
import { shown } from '../node/disk/read';
import { refuseUnwritable } from '../node/disk/write';
import { isVacant, writeFolder } from '../node/disk/write-folder';
import { modeOf } from './handout';
import type { Release } from './release';
import { RECORD_FILE, recordOf, recordText } from './release-record';
import { siteOf } from './site';

/** Writes a site. It appears only once a search of it has found nothing secret. */
export function releaseSite(kit: Kit, katas: Kata[], output: string): Release {
  if (!isVacant(output))
    throw new KataError(
      `${shown(output)} is not empty, and is left as it is. Choose a new folder, or add --update if it is a site.`,
    );
  refuseUnwritable(output, 'folder');
  const { contents, ...searched } = siteOf(kit, katas);
  writeFolder(output, new Map(contents).set(RECORD_FILE, recordText(recordOf(contents))), modeOf);
  return searched;
}
