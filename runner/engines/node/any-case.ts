import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { Spellings } from '../../core/text/letter-case';
import { isInside, pathFrom } from '../../system/disk/read';
import type { NodeJob } from './job';
import type { Patch } from './patches';

const OF_ONE_PATH =
  'access appendFile createReadStream createWriteStream exists lstat mkdir open opendir readFile readdir realpath rm rmdir stat truncate unlink writeFile';
const OF_TWO_PATHS = 'copyFile cp rename';

/** Has `node:fs` and `node:path` take the working folder's paths as Windows does, on top of the `earlier` patches. */
export function anyCasePatches({ workingFolder: root, scripts }: NodeJob, earlier: Patch[]): Patch[] {
  const { existsSync, readdirSync } = fs;
  const spellings = new Spellings({
    has: (file) => existsSync(path.join(root, file)),
    namesIn(folder) {
      try {
        return readdirSync(path.join(root, folder));
      } catch {
        return [];
      }
    },
    code: () => Object.values(scripts).join('\n'),
  });
  const keyInside = (file: string): string | undefined =>
    isInside(file, root) ? pathFrom(root, file) || '.' : undefined;
  const slashed = (file: string): string => spellings.slashed(file, keyInside);
  const keyOf = (given: unknown): string | undefined => {
    const file = given instanceof URL && given.protocol === 'file:' ? fileURLToPath(given) : given;
    return typeof file === 'string' ? keyInside(slashed(file)) : undefined;
  };
  const respelt = (given: unknown, spell: (key: string) => string): unknown => {
    const key = keyOf(given);
    const spelt = key && spell(key);
    const isSame = spelt === key && (typeof given !== 'string' || keyInside(given) === key);
    return spelt && !isSame ? path.join(root, spelt) : given;
  };
  const withPaths = (args: unknown[], count: number): unknown[] => {
    const source = respelt(args[0], (key) => spellings.of(key));
    const target = (): unknown => respelt(args[1], (key) => spellings.ofTarget(key, keyOf(source) ?? ''));
    return count === 1 ? [source, ...args.slice(1)] : [source, target(), ...args.slice(2)];
  };
  const patchOf = (owner: object, name: string, count: number): Patch[] => {
    const inner = earlier.find((patch) => patch[0] === owner && patch[1] === name)?.[2] ?? Reflect.get(owner, name);
    if (typeof inner !== 'function') return [];
    return [[owner, name, new Proxy(inner, { apply: (_, self, args) => inner.apply(self, withPaths(args, count)) })]];
  };
  const ofPath = (['basename', 'dirname', 'parse'] as const).map((name): Patch => {
    const inner: (file: string, suffix?: string) => unknown = path[name];
    return [
      path,
      name,
      (file: string, suffix?: string) => inner(typeof file === 'string' ? slashed(file) : file, suffix),
    ];
  });
  const ofFs = [OF_ONE_PATH, OF_TWO_PATHS].flatMap((names, index) =>
    names
      .split(' ')
      .flatMap((name) => [
        ...patchOf(fs, name, index + 1),
        ...patchOf(fs, `${name}Sync`, index + 1),
        ...patchOf(fs.promises, name, index + 1),
      ]),
  );
  return [...ofPath, ...ofFs];
}
