import fs from 'node:fs';
import net from 'node:net';
import path from 'node:path';
import { isFolder, isInside, statOf } from '../disk/read';
import type { Interpreter } from './interpreter';

const SYSTEM_PATHS = [
  '/usr/lib',
  '/usr/lib64',
  '/usr/local/lib',
  '/usr/bin',
  '/usr/share/zoneinfo',
  '/etc/ld.so.cache',
  '/lib',
  '/lib64',
  '/bin',
];
const SCRATCH_BYTES = 128 * 2 ** 20;
/** A range that neither Debian nor systemd gives to anyone. */
const [FIRST_UID, LAST_UID] = [60_720, 61_183];

export const JAIL_ROOT = '/kata-scratch';

/** What a solution may read: the interpreter, with the libraries and programs of the system. */
export function visiblePaths({ executable, prefix, path: library }: Interpreter): string[] {
  const all = [...new Set([...SYSTEM_PATHS, path.join(prefix, 'lib'), ...library, executable])].filter(statOf);
  return all.filter((each) => !all.some((other) => other !== each && isInside(each, other)));
}

function mounts(visible: string[], secrets: string[]): string[] {
  const binds = visible.flatMap((each) =>
    fs.lstatSync(each).isSymbolicLink() && SYSTEM_PATHS.includes(each)
      ? ['--symlink', fs.readlinkSync(each), each]
      : ['--ro-bind', each, each],
  );
  const exposed = secrets.filter((secret) => statOf(secret) && visible.some((each) => isInside(secret, each)));
  const masks = exposed.filter((secret) => !exposed.some((other) => other !== secret && isInside(secret, other)));
  // Left to itself, bwrap makes the folders above a mount for their owner alone.
  const parents = new Set(
    visible.flatMap((each) => Array.from(each.matchAll(/(?<=.)\//g), ({ index }) => each.slice(0, index))),
  );
  return [
    ...[...parents].flatMap((folder) => ['--dir', folder]),
    ...binds,
    ...masks.flatMap((secret) =>
      isFolder(secret) ? ['--tmpfs', secret, '--remount-ro', secret] : ['--ro-bind', '/dev/null', secret],
    ),
  ];
}

/** The arguments of `bwrap`. Releases before 0.7 know neither `--size` nor `--perms`, hence `modern`. */
export function jailArguments(visible: string[], secrets: string[], isRoot: boolean, modern: boolean): string[] {
  const scratch = (folder: string): string[] => [
    ...(modern ? ['--perms', '1777', '--size', String(SCRATCH_BYTES)] : []),
    '--tmpfs',
    folder,
  ];
  // In a user namespace root would still be root to the kernel, so the driver changes its user for real instead.
  const user = isRoot
    ? ['--cap-drop', 'ALL', ...['SETUID', 'SETGID'].flatMap((name) => ['--cap-add', `CAP_${name}`])]
    : ['--unshare-user'];
  return [
    ...[
      '--unshare-pid',
      '--unshare-net',
      '--unshare-ipc',
      '--unshare-uts',
      '--as-pid-1',
      '--die-with-parent',
      '--new-session',
      ...user,
    ],
    ...['--proc', '/proc', '--dir', '/dev', ...scratch('/dev/shm'), ...scratch(JAIL_ROOT)],
    ...['/dev/null', '/dev/urandom'].flatMap((device) => ['--dev-bind', device, device]),
    ...['stdin', 'stdout', 'stderr'].flatMap((name, descriptor) => [
      '--symlink',
      `/proc/self/fd/${descriptor}`,
      `/dev/${name}`,
    ]),
    ...(visible.some((each) => isInside(each, '/tmp')) ? [] : ['--symlink', JAIL_ROOT, '/tmp']),
    ...mounts(visible, secrets),
    ...['--remount-ro', '/', '--chdir', '/'],
  ];
}

/**
 * A user id that no other solution on this machine has, so that limits and signals are its own.
 * The claim is a socket without a file, which the kernel gives up when this process ends.
 */
export async function claimUid(): Promise<{ uid: number; release(): void }> {
  for (let uid = FIRST_UID; uid <= LAST_UID; uid++) {
    const server = net.createServer((socket) => socket.destroy()).unref();
    const isOurs = await new Promise((resolve) =>
      server.once('error', () => resolve(false)).listen(`\0kata-uid-${uid}`, () => resolve(true)),
    );
    if (isOurs) return { uid, release: () => void server.close() };
  }
  throw new Error('no user id is free for a Python solution');
}
