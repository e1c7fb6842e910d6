import fs from 'node:fs';
import type { Kit } from '../../core/replay/kata';
import { pathFrom } from '../../system/disk/read';

/** What lies outside the kit, a dot file, and all that may hold a solution or tell of a hidden step. */
const PRIVATE = /(^|\/)\.|^(solutions|transcripts|[a-z]:)\/|^kata\/[^/]+\/(hidden\/|kata\.json$)/i;

/** Whether a file may go into a site because a script or an assignment names it. A link counts as its target too. */
export function isPublishable(kit: Kit, file: string): boolean {
  return ![pathFrom(kit.root, file), pathFrom(fs.realpathSync(kit.root), fs.realpathSync(file))].some((each) =>
    PRIVATE.test(each),
  );
}
