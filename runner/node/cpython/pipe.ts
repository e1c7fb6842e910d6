import { type ChildProcessWithoutNullStreams, type SpawnOptionsWithoutStdio, spawn } from 'node:child_process';

const KEPT_ERRORS = 2000;
const GRACE_MS = 2000;

/** A child process that answers in lines. */
export class Pipe {
  /** The start of what it wrote to standard error. */
  errors = '';
  exitCode: number | null = null;
  isOpen = true;
  private readonly child: ChildProcessWithoutNullStreams;
  private readonly closed: Promise<void>;
  private readonly lines: string[] = [];
  private partial: Buffer[] = [];
  private partialBytes = 0;
  private wake?: () => void;

  constructor(
    command: string,
    args: string[],
    options: SpawnOptionsWithoutStdio,
    private readonly maxLineBytes: number,
  ) {
    const child = spawn(command, args, { windowsHide: true, ...options });
    this.child = child;
    child.stdin.on('error', () => undefined);
    child.stdout.on('data', (chunk: Buffer) => this.receive(chunk));
    child.stderr.on(
      'data',
      (chunk: Buffer) => void (this.errors.length < KEPT_ERRORS && (this.errors += chunk.toString())),
    );
    this.closed = new Promise((resolve) => {
      const close = (): void => {
        this.isOpen = false;
        this.wake?.();
        resolve();
      };
      child.on('error', (error) => ((this.errors += error.message), close()));
      child.on('close', close);
      child.on('exit', (code) => {
        this.exitCode = code;
        // Something that it started may still hold its pipes.
        setTimeout(() => [child.stdout, child.stderr].forEach((stream) => stream.destroy()), 200).unref();
      });
    });
  }

  get pid(): number | undefined {
    return this.child.pid;
  }

  write(data: string | Uint8Array): void {
    this.child.stdin.write(data);
  }

  /** The next line. Nothing if the process has ended, or if none comes in time. */
  async readLine(timeoutMs: number): Promise<string | undefined> {
    if (this.lines.length === 0 && this.isOpen) {
      await new Promise<void>((resolve) => {
        const timer = setTimeout(resolve, Math.min(timeoutMs, 2 ** 31 - 1));
        this.wake = () => (clearTimeout(timer), resolve());
      });
    }
    return this.lines.shift();
  }

  /** With `gently`, the process first gets the end of its input, and the time to clean up. */
  async end(gently: boolean): Promise<void> {
    this.child.stdin.end();
    const timer = setTimeout(() => this.child.kill('SIGKILL'), gently ? GRACE_MS : 0);
    await this.closed;
    clearTimeout(timer);
  }

  private receive(chunk: Buffer): void {
    let start = 0;
    for (let end; (end = chunk.indexOf(10, start)) >= 0; start = end + 1) {
      this.lines.push(Buffer.concat([...this.partial, chunk.subarray(start, end)]).toString());
      [this.partial, this.partialBytes] = [[], 0];
    }
    this.partialBytes += chunk.length - start;
    if (this.partialBytes > this.maxLineBytes) this.child.kill('SIGKILL');
    else if (start < chunk.length) this.partial.push(chunk.subarray(start));
    if (this.lines.length) this.wake?.();
  }
}
