import { CATALOGUE_FILE } from '../browser/site';
import { KataError } from '../core/fault';
import type { Kata, Kit } from '../core/replay/kata';
import { shown } from '../node/disk/read';
import { isVacant } from '../node/disk/write-folder';
import { loadKata } from '../node/kit/kata';
import { kataNames } from '../node/kit/kit';
import { type Release, recordForUpdate, refuseOccupied, writeRelease } from './release';
import { siteOf } from './site';
import { isPlainPath, updateHandout } from './update';

/** Writes a site. It appears only once a search of it has found nothing secret. */
export function releaseSite(kit: Kit, katas: Kata[], output: string): Release {
  refuseOccupied(output, 'site');
  const { contents, searched } = siteOf(kit, katas);
  writeRelease(output, contents);
  return searched;
}

/** Brings a site up to date. With `keepsOthers` its other katas stay, and are written anew, since they share one page. */
export function updateSite(kit: Kit, katas: Kata[], output: string, keepsOthers: boolean): Release {
  if (isVacant(output)) return releaseSite(kit, katas, output);
  const earlier = recordForUpdate(kit, output);
  if (!earlier.has(CATALOGUE_FILE))
    throw new KataError(`${shown(output)} is a handout and no site, and is left as it is. Choose a new folder.`);
  const others = kataNames(kit.root)
    .filter((name) => keepsOthers && earlier.has(`katas/${name}/kata.json`))
    .filter((name) => !katas.some((kata) => kata.name === name));
  const { contents, searched } = siteOf(kit, [...katas, ...others.map((name) => loadKata(kit, name))]);
  return { ...searched, changes: updateHandout(output, contents, earlier, new Map(), isPlainPath) };
}
