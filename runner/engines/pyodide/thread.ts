import { KataError } from '../../core/fault';
import type { Notice, Parts, Request } from './protocol';

type Report = Omit<Notice & { kind: 'report' }, 'kind'>;

/** The worker keeps the time, and can say where it went. This is for a solution that is stuck inside a built-in. */
const GRACE_MS = 500;
const LONGEST_TIMEOUT_MS = 2 ** 31 - 1;
const OUT_OF_TIME: Report = { report: { ending: { kind: 'limit', limit: 'time' } }, noise: '' };

export interface Port {
  send(request: Request): void;
  /** Has the notices heard that are on their way. */
  look?(): void;
  /** The milliseconds that the thread has waited for a core, which are not the solution's. */
  waited?(): number;
  end(): void;
}

/** What the engine needs from the place where it runs. */
export interface PyodideHost {
  /** Starts a thread that is `serving`. */
  startThread(hear: (notice: Notice) => void): Port;
  /** Whether a thread should stand ready, for a person who waits. */
  keepsSpare: boolean;
  /** One that the build has made. */
  snapshotFor?(seed: number): Uint8Array | undefined;
  /** What to do about a gap here. */
  advice?: string;
}

interface Pending {
  reports: Report[];
  resolve(reports: Report[]): void;
  reject(error: Error): void;
}

/** A worker with a Python in it, which takes one request at a time. */
export class Thread {
  /** Settles once Python has started. */
  readonly snapshot: Promise<Uint8Array>;
  version = '';
  memoryBytes = 0;
  neededBytes = 0;
  isEnded = false;
  private readonly port: Port;
  private pending?: Pending;
  private backstop?: ReturnType<typeof setTimeout>;

  constructor(
    host: PyodideHost,
    parts: Parts,
    readonly seed: number,
    private memory?: Uint8Array,
  ) {
    this.port = host.startThread((notice) => this.hear(notice));
    this.snapshot = this.ask({ kind: 'boot', parts, seed, snapshot: memory }).then(() => this.memory as Uint8Array);
    // Nobody waits for a spare.
    this.snapshot.catch(() => undefined);
  }

  get isBusy(): boolean {
    return this.pending !== undefined;
  }

  ask(request: Request): Promise<Report[]> {
    return new Promise((resolve, reject) => {
      if (this.isEnded) throw new KataError('Python has stopped.');
      this.pending = { reports: [], resolve, reject };
      this.port.send(request);
    });
  }

  end(error: Error = new Error('The session is closed.')): void {
    this.isEnded = true;
    this.port.end();
    this.settle()?.reject(error);
  }

  private settle(): Pending | undefined {
    const { pending } = this;
    clearTimeout(this.backstop);
    this.pending = undefined;
    return pending;
  }

  /** In two waits, so that an answer that came while this thread was busy is heard first. */
  private giveUpAfter(milliseconds: number): void {
    const before = this.port.waited?.() ?? 0;
    const last = (): void => {
      const timer = this.backstop;
      this.port.look?.();
      if (timer !== this.backstop) return;
      const waited = (this.port.waited?.() ?? 0) - before;
      if (waited > GRACE_MS) this.giveUpAfter(waited - GRACE_MS);
      else this.giveUp();
    };
    const grace = (): void => void (this.backstop = setTimeout(last, GRACE_MS));
    this.backstop = setTimeout(grace, Math.min(milliseconds, LONGEST_TIMEOUT_MS));
  }

  private giveUp(): void {
    const pending = this.settle();
    this.end();
    pending?.resolve([...pending.reports, OUT_OF_TIME]);
  }

  private hear(notice: Notice): void {
    switch (notice.kind) {
      case 'report':
        this.pending?.reports.push(notice);
        return;
      case 'clock':
        clearTimeout(this.backstop);
        this.backstop = undefined;
        if (this.pending && notice.milliseconds !== undefined) this.giveUpAfter(notice.milliseconds);
        return;
      case 'booted':
        this.version = notice.version;
        this.memory ??= notice.snapshot;
        return;
      case 'done': {
        const pending = this.settle();
        this.memoryBytes = notice.memoryBytes;
        this.neededBytes = notice.neededBytes;
        return pending?.resolve(pending.reports);
      }
      case 'fault':
        return this.end(new KataError(`Python broke down: ${notice.message}`));
    }
  }
}
