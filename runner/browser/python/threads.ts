import type { Parts } from './protocol';
import { Thread } from './thread';

const MAX_IDLE = 2;
/** A worker's memory never shrinks, so one that has grown past this is not kept. */
const MAX_IDLE_BYTES = 128 * 2 ** 20;

/** The workers that no session holds. One is kept spare, since stopping a loop ends the worker that it runs in. */
export class Threads {
  private idle: Thread[] = [];

  constructor(
    private readonly script: string,
    private readonly parts: Parts,
  ) {}

  async take(seed: number, allowedBytes: number = Infinity): Promise<Thread> {
    const fits = (thread: Thread): boolean =>
      thread.seed === seed && !thread.isEnded && thread.memoryBytes <= allowedBytes;
    for (const thread of this.idle) if (!fits(thread)) thread.end();
    this.idle = this.idle.filter(fits);
    const thread = this.idle.shift() ?? new Thread(this.script, this.parts, seed);
    await thread.booted;
    if (!this.idle.length) this.idle.push(new Thread(this.script, this.parts, seed));
    return thread;
  }

  giveBack(thread: Thread): void {
    if (thread.isBusy || thread.isEnded || thread.memoryBytes > MAX_IDLE_BYTES) return thread.end();
    this.idle.unshift(thread);
    for (const extra of this.idle.splice(MAX_IDLE)) extra.end();
  }
}
