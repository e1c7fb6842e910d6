import fs from 'node:fs';
import { SiteServer } from '../../runner/release/site/server';
import { filesBelow } from '../../runner/system/disk/read';
import { folder, kata, kitCopy } from '../harness';

/** A kit's site, served on loopback. */
export async function servedSite(kit = kitCopy()) {
  const site = `${folder()}/site`;
  expect(kata(['release', '--for', 'web', '--output', site], kit).status).toBe(0);
  const files = new Map(filesBelow(site).map((file) => [file, fs.readFileSync(`${site}/${file}`)]));
  const server = new SiteServer(() => files);
  return { site, files, server, address: await server.listen(0) };
}
