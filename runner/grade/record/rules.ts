import path from 'node:path';
import { isFile, shown } from '../../node/disk/read';
import type { RecordFolder, Rules } from './folder';

/** The rules that were given, and for the rest the record's: its overrides always, its lateness with `keepsLateness`. */
export function rulesInForce(
  given: Rules,
  folder: RecordFolder | undefined,
  keepsLateness: boolean,
  onNote: (text: string) => void,
): Rules {
  const last = folder?.rules ?? {};
  const inherited = keepsLateness ? last : {};
  const own = folder && path.join(folder.place, 'overrides.csv');
  const latePenalty = given.latePenalty ?? inherited.latePenalty;
  const overrides = given.overrides ?? [last.overrides, own].find((file) => file !== undefined && isFile(file));
  if (last.latePenalty && latePenalty === undefined)
    onNote(`The last run had --late-penalty ${last.latePenalty}, and this one has none.`);
  if (overrides && own && isFile(own) && path.resolve(own) !== path.resolve(overrides))
    onNote(`The overrides are those of ${shown(overrides)}, and ${shown(own)} is not read.`);
  return { due: given.due ?? inherited.due, latePenalty, overrides };
}
