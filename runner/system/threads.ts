import { Worker, parentPort } from 'node:worker_threads';
import { KataError, messageOf } from '../core/fault';
import { ownFile } from './disk/package';
import { takePulse } from './pulse';

/** Enough for QuickJS to reach its own limit on recursion first. */
export const DEEP_STACK_MB = 256;

export type Role = 'sandbox' | 'grader' | 'hunter' | 'drafter' | 'type-checker';
type Reply = { id: number; value?: unknown; error?: string; isFault?: boolean };

type Method = (...args: never[]) => unknown;
/** What a thread offers: methods that take and give plain data. */
export type Offering<Service> = Record<keyof Service, Method>;

/** A worker thread whose methods can be called. It keeps the process alive only while a call is under way. */
export class Thread<Service extends Offering<Service>> {
  /** Whether this thread has ever started another. */
  static isUsed = false;
  private readonly worker: Worker;
  private readonly waiting = new Map<number, { resolve(value: unknown): void; reject(error: Error): void }>();
  private calls = 0;
  private failure?: Error;

  /** With `isHasty` solutions run without timeouts, and the thread is ended if one takes long. */
  constructor(role: Role, isHasty: boolean = false) {
    Thread.isUsed = true;
    const { pulse, stop } = isHasty ? takePulse(() => void this.end()) : {};
    const resourceLimits = { stackSizeMb: DEEP_STACK_MB, maxYoungGenerationSizeMb: 16 };
    this.worker = new Worker(ownFile('bin/worker.js'), {
      workerData: { role, pulse },
      resourceLimits,
      execArgv: [],
    });
    this.worker.on('message', (reply: Reply) => this.settle(reply));
    this.worker.on('error', (error) => this.fail(error));
    this.worker.on('exit', () => this.fail(new Error('The thread has ended.')));
    if (stop) this.worker.on('exit', stop);
    this.worker.unref();
  }

  get hasFailed(): boolean {
    return this.failure !== undefined;
  }

  get isIdle(): boolean {
    return this.waiting.size === 0 && !this.failure;
  }

  call<Name extends keyof Service>(
    method: Name,
    ...args: Parameters<Service[Name]>
  ): Promise<Awaited<ReturnType<Service[Name]>>> {
    return new Promise((resolve, reject) => {
      if (this.failure) return reject(this.failure);
      this.waiting.set(++this.calls, { resolve, reject });
      this.worker.ref();
      this.worker.postMessage({ id: this.calls, method, args });
    });
  }

  async end(): Promise<void> {
    await this.worker.terminate();
  }

  private settle({ id, value, error, isFault }: Reply): void {
    const call = this.waiting.get(id);
    this.waiting.delete(id);
    if (this.waiting.size === 0) this.worker.unref();
    if (error === undefined) call?.resolve(value);
    else call?.reject(isFault ? new KataError(error) : new Error(error));
  }

  private fail(error: Error): void {
    this.failure ??= error;
    for (const call of this.waiting.values()) call.reject(error);
    this.waiting.clear();
  }
}

/** The other end of a `Thread`. */
export function serve<Service extends Offering<Service>>(service: Service): void {
  parentPort?.on('message', async ({ id, method, args }: { id: number; method: keyof Service; args: never[] }) => {
    try {
      parentPort?.postMessage({
        id,
        value: await service[method](...args),
      });
    } catch (error) {
      parentPort?.postMessage({ id, error: messageOf(error), isFault: error instanceof KataError });
    }
  });
}
