import { spawn } from 'node:child_process';
import path from 'node:path';
import type { Readable } from 'node:stream';
import type { Program } from '../../core/session/session';
import { PACKAGE_ROOT, ownFile } from '../../system/disk/package';
import { temporaryFolder } from '../../system/disk/temporary';
import { JAIL_ROOT, SCRATCH_OPTIONS, findBubblewrap, jailArguments, visiblePaths } from '../jail/bubblewrap';
import { setUpFault } from '../jail/fault';
import { Meter } from '../jail/meter';
import { Pipe } from '../jail/pipe';
import { startJail } from '../jail/start';
import { IS_ROOT, claimUid } from '../jail/user';
import { removeFolder } from './files';
import { packagesFolder, secretsOf } from './stranger';

/** The descriptors on which the child reads and answers. The standard ones are the solution's. */
export const CHANNEL: [number, number] = [3, 4];

/** What a child is told first. */
export interface SetUp {
  uid?: number;
  workingFolder: string;
  /** In base 64. */
  files: [name: string, content: string][];
  needsProof: boolean;
}

export interface Jail {
  bwrap: string;
  scratchOptions: string[];
}

interface Confinement {
  isolates?: boolean;
  jail?: Jail;
  needsProof?: boolean;
}

/** A child that has its files, and has run nothing of the solution. */
export interface Launched {
  pipe: Pipe;
  workingFolder: string;
  meter: Meter;
  end(): Promise<void>;
}

const INFO_DESCRIPTOR = 5;
const NODE_ITSELF_MB = 32;
/** Beside the heap, Node's code and the room in which it collects garbage are resident. */
const BESIDE_HEAP_MB = 160;
const TOOL = '/kata-tool';
const SAME_EVERYWHERE = { TZ: 'UTC', LC_ALL: 'C.UTF-8' };

function jailCommand({ bwrap, scratchOptions }: Jail, program: Program): string[] {
  const packages = packagesFolder();
  // Some builds of Node keep libraries beside them, and Debian's keeps built-in modules in /usr/share.
  const needed = [process.execPath, path.join(process.execPath, '../../lib'), '/usr/share/nodejs'];
  const own = [
    ...['--info-fd', String(INFO_DESCRIPTOR), '--dir', TOOL],
    ...['bin', 'dist'].flatMap((part) => ['--ro-bind', path.join(PACKAGE_ROOT, part), `${TOOL}/${part}`]),
    ...(packages && packages !== '/node_modules' ? ['--symlink', packages, '/node_modules'] : []),
  ];
  return [
    bwrap,
    ...jailArguments(visiblePaths(packages ? [...needed, packages] : needed), secretsOf(program), scratchOptions, own),
    ...['prlimit', '--nproc=32', '--nofile=256', '--core=0'],
  ];
}

function environment({ isolates, jail }: Confinement, home: string): NodeJS.ProcessEnv {
  if (!isolates) return { ...process.env, ...SAME_EVERYWHERE };
  const { PATH, SYSTEMROOT } = process.env;
  return { PATH: jail ? '/usr/bin:/bin' : PATH, SYSTEMROOT, HOME: home, TMPDIR: home, ...SAME_EVERYWHERE };
}

export async function launch(program: Program, confinement: Confinement): Promise<Launched> {
  const { jail, needsProof = false } = confinement;
  const heapMb = program.limits.memoryMb + NODE_ITSELF_MB;
  const command = [
    ...(jail ? jailCommand(jail, program) : []),
    ...[
      process.execPath,
      `--max-old-space-size=${heapMb}`,
      jail ? `${TOOL}/bin/worker.js` : ownFile('bin/worker.js'),
      'node',
    ],
  ];
  const claim = jail && IS_ROOT ? await claimUid() : undefined;
  const workingFolder = jail ? `${JAIL_ROOT}/solution` : temporaryFolder();
  const options = { env: environment(confinement, workingFolder), windowsHide: true };
  const stdio = ['ignore', 'ignore', 'pipe', 'pipe', 'pipe'] as const;
  const child = jail
    ? startJail(command, [...stdio, 'pipe'], options)
    : spawn(command[0], command.slice(1), { ...options, stdio: [...stdio] });
  const pipe = new Pipe(child, 40 * program.limits.outputBytes + 2 ** 24, CHANNEL);
  let info = '';
  (child.stdio.at(INFO_DESCRIPTOR) as Readable | undefined)?.on(
    'data',
    (chunk: Buffer) => void (info += chunk.toString()),
  );
  const kill = (): void => void child.kill('SIGKILL');
  process.on('exit', kill);
  const cleanUp = async (): Promise<void> => {
    kill();
    await pipe.end(false);
    process.off('exit', kill);
    claim?.release();
    if (!jail) removeFolder(workingFolder);
  };
  let ending: Promise<void> | undefined;
  const end = (): Promise<void> => (ending ??= cleanUp());

  const files: SetUp['files'] = Array.from(program.files, ([name, bytes]) => [
    name,
    Buffer.from(bytes).toString('base64'),
  ]);
  pipe.write(`${JSON.stringify({ uid: claim?.uid, workingFolder, files, needsProof } satisfies SetUp)}\n`);
  const answer = await pipe.readGreeting();
  if (answer !== '"ready"') {
    await end();
    throw setUpFault(answer ? String(JSON.parse(answer)) : `Node does not start. ${pipe.lastError}`);
  }
  const pid = Number(jail ? /"child-pid": *(\d+)/.exec(info)?.[1] : child.pid);
  return { pipe, workingFolder, meter: new Meter(pid, Boolean(jail), heapMb + BESIDE_HEAP_MB), end };
}

/** The best jail in which Node has been seen to work, if there is one. */
export async function provenJail(program: Program): Promise<Jail | undefined> {
  const bwrap = findBubblewrap();
  if (!bwrap) return undefined;
  for (const scratchOptions of SCRATCH_OPTIONS) {
    const jail = { bwrap, scratchOptions };
    const confinement = { isolates: true, jail, needsProof: true };
    const launched = await launch({ ...program, files: new Map() }, confinement).catch(() => undefined);
    await launched?.end();
    if (launched) return jail;
  }
  return undefined;
}
