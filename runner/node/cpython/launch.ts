import { spawn } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { KataError } from '../../core/fault';
import type { Isolation, Program, SessionOptions } from '../../core/session/session';
import { readableByPython } from '../../core/text/python-source';
import { builtFile } from '../disk/package';
import { temporaryFolder } from '../disk/temporary';
import {
  JAIL_ROOT,
  SCRATCH_BYTES,
  SCRATCH_FOLDERS,
  SCRATCH_OPTIONS,
  findBubblewrap,
  jailArguments,
  realPaths,
  visiblePaths,
} from '../jail/bubblewrap';
import { Pipe } from '../jail/pipe';
import { IS_ROOT, claimUid } from '../jail/user';
import type { Interpreter } from './interpreter';

export interface Launched {
  pipe: Pipe;
  isolation: Isolation;
  end(): Promise<void>;
}

export type LaunchOptions = SessionOptions & { forks: boolean };

interface Way {
  isolation: Isolation;
  scratchOptions?: string[];
}

const START_WAIT_MS = 10_000;

/** The ways to start Python, best first. */
const WAYS: Way[] = [
  ...(process.platform === 'linux'
    ? SCRATCH_OPTIONS.map((scratchOptions): Way => ({ isolation: 'jail', scratchOptions }))
    : []),
  ...(process.platform === 'linux' && IS_ROOT ? [{ isolation: 'user' } as const] : []),
  { isolation: 'none' },
];

/** What every start of one Python needs. */
interface SetUp {
  python: Interpreter;
  boot: string;
  driver: Buffer;
  visible: string[];
  bwrap?: string;
}

function environment(seed: number): NodeJS.ProcessEnv {
  return {
    PATH: process.platform === 'win32' ? process.env.PATH : '/usr/bin:/bin',
    SYSTEMROOT: process.env.SYSTEMROOT,
    PYTHONHASHSEED: String(seed >>> 0),
    TZ: 'UTC',
    PYTHONUTF8: '1',
    PYTHONCOERCECLOCALE: '0',
    // Each thread would otherwise reserve address space, which is limited too.
    MALLOC_ARENA_MAX: '1',
    OPENBLAS_NUM_THREADS: '1',
  };
}

async function launchBy(
  { isolation, scratchOptions = [] }: Way,
  isProven: boolean,
  { python, boot, driver, visible, bwrap = '' }: SetUp,
  program: Program,
  options: LaunchOptions,
): Promise<Launched | string> {
  if (isolation === 'jail' && !bwrap) return 'bwrap was not found';
  // A transcript that is a module of the library cannot be taken away from Python.
  const secrets = realPaths(program.secrets.filter((secret) => !secret.endsWith('.py')));
  const claim = IS_ROOT && isolation !== 'none' ? await claimUid() : undefined;
  // Another user may have no way into root's own temporary folder.
  const root = isolation === 'jail' ? JAIL_ROOT : temporaryFolder(claim ? '/tmp' : undefined);
  const command = [python.executable, '-S', '-s', '-B', '-c', boot, String(driver.length)];
  const [file, ...args] =
    isolation === 'jail'
      ? [bwrap, ...jailArguments(visible, secrets, scratchOptions, ['--as-pid-1']), ...command]
      : command;
  // Detached, so that Ctrl-C does not end the supervisor before it has cleaned up.
  const spawning = { env: environment(program.seed), cwd: path.dirname(python.executable), detached: options.forks };
  const pipe = new Pipe(
    spawn(file, args, { ...spawning, windowsHide: true }),
    40 * program.limits.outputBytes + 2 ** 24,
  );
  const end = async (): Promise<void> => {
    await pipe.end(options.forks);
    claim?.release();
    if (isolation !== 'jail')
      await fs.promises.rm(root, { recursive: true, force: true, maxRetries: 3 }).catch(() => undefined);
  };

  const { entry, moduleNames, limits, seed, inModule = false } = program;
  const files = Object.fromEntries(
    Array.from(program.files, ([name, content]) => [
      name,
      Buffer.from(readableByPython(name, content)).toString('latin1'),
    ]),
  );
  const { forks, limitsPerCall = false } = options;
  const job = {
    entry,
    files,
    moduleNames,
    inModule,
    limits,
    limitsPerCall,
    seed,
    path: python.path,
    visible,
    secrets,
    isolation,
    needsProof: !isProven && isolation !== 'none',
    scratch: isolation === 'jail' ? SCRATCH_FOLDERS : [root],
    scratchBytes: SCRATCH_BYTES,
    uid: claim?.uid ?? null,
    root,
    forks,
  };
  pipe.write(Buffer.concat([driver, Buffer.from(`${JSON.stringify(job)}\n`)]));
  // In several waits, since a busy neighbour in this thread may use up a whole one.
  let answer: string | undefined;
  for (let waits = 0; waits < 6; waits++) answer ??= await pipe.readLine(START_WAIT_MS);
  const achieved = /^\["(jail|user|none)"\]\s*$/.exec(answer ?? '')?.[1];
  if (achieved) return { pipe, isolation: achieved as Isolation, end };
  await end();
  return pipe.lastError;
}

/** Starts a Python for each solution, in the best isolation that works here. It is found out by working in it. */
export class Launcher {
  private readonly setUp: SetUp;
  private proven?: Way;

  constructor(readonly python: Interpreter) {
    this.setUp = {
      python,
      boot: fs.readFileSync(builtFile('python/boot.py'), 'utf8'),
      driver: Buffer.from(python.driver, 'hex'),
      visible: visiblePaths([
        ...['lib', 'share/zoneinfo'].map((folder) => path.join(python.prefix, folder)),
        ...python.path,
        python.executable,
      ]),
      bwrap: findBubblewrap(),
    };
  }

  async launch(program: Program, options: LaunchOptions): Promise<Launched> {
    let cause = '';
    // Once a way has worked, a later failure must not quietly lower the isolation.
    const ways = this.proven
      ? [this.proven, this.proven]
      : WAYS.filter(({ isolation }) => options.forks || isolation === 'none');
    for (const way of ways) {
      const launched = await launchBy(way, way === this.proven, this.setUp, program, options);
      if (typeof launched !== 'string') {
        this.proven = way;
        return launched;
      }
      cause = launched;
    }
    throw new KataError(`${this.python.executable} does not start: ${cause}`);
  }
}
