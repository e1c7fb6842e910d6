import { fork } from 'node:child_process';
import path from 'node:path';
import { type Ending, type Outcome, silent } from '../../core/session/outcome';
import { waitedForCore } from '../clock';
import { PACKAGE_ROOT } from '../disk/package';
import { type NodeJob, Realm } from './realm';

/** Where one step runs. The first message is its job, and each later one a compiled statement. */
export interface Runner {
  ask(message: NodeJob | string): Promise<Outcome>;
  end(): void;
}

const NODE_ITSELF_MB = 32;

/** A process of its own, which can be timed and killed. */
export async function childRunner({ limits, limitsPerCall }: NodeJob): Promise<Runner> {
  const child = fork(path.join(PACKAGE_ROOT, 'bin', 'worker.js'), ['node'], {
    execArgv: [`--max-old-space-size=${limits.memoryMb + NODE_ITSELF_MB}`],
    stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
    serialization: 'advanced',
  });
  const end = (): void => void child.kill('SIGKILL');
  let errors = '';
  let settle: (outcome: Outcome) => void = () => undefined;
  let death: Ending | undefined;
  process.on('exit', end);
  child.stderr?.on('data', (chunk: Buffer) => void (errors = (errors + chunk.toString()).slice(-10_000)));
  child.on('message', (outcome) => settle(outcome as Outcome)).on('error', () => undefined);
  child.on('close', (code, signal) => {
    process.off('exit', end);
    death ??= /out of memory|invalid (array|size)/i.test(errors)
      ? { kind: 'limit', limit: 'memory' }
      : { kind: 'exited', how: signal ?? `exit code ${code}` };
    settle(silent(death));
  });
  await new Promise((ready) => (settle = ready));

  const now = (): number => performance.now() - waitedForCore(child.pid);
  let millisecondsLeft = limits.timeSeconds * 1000;
  const ask: Runner['ask'] = async (message) => {
    if (death) return silent(death);
    const deadline = now() + (limitsPerCall ? limits.timeSeconds * 1000 : millisecondsLeft);
    const timer = setInterval(() => {
      if (now() < deadline) return;
      death ??= { kind: 'limit', limit: 'time' };
      end();
    }, 25);
    child.send(message);
    const outcome = await new Promise<Outcome>((resolve) => (settle = resolve));
    clearInterval(timer);
    millisecondsLeft = deadline - now();
    return outcome;
  };
  return { ask, end };
}

/** This process, to which the debugger is attached. No clock runs, since it would run on at a breakpoint. */
export function debuggedRunner(job: NodeJob): Runner {
  let stopped: Outcome | undefined;
  const realm = new Realm(job, (outcome) => {
    stopped ??= outcome;
    throw new Error('The step is over.');
  });
  const ask: Runner['ask'] = async (message) => {
    const outcome = await (typeof message === 'string' ? realm.execute(message) : realm.load());
    return stopped ?? outcome;
  };
  return { ask, end: () => undefined };
}
