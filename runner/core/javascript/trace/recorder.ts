import type { Frame } from '../../session/frame';
import { type Change, type Cut, type Moment, TRACE_LIMITS, type Trace } from '../../session/trace';
import type { Site } from './instrument';
import type { Happening, Message } from './messages';

const isIdle = ({ kind, changes, printed }: Moment): boolean => kind === 'resume' && changes.length === 0 && !printed;

const linesIn = (moments: Moment[]): number => moments.filter(({ kind }) => kind === 'line').length;

function merged(earlier: Change[], later: Change[]): Change[] {
  return [...new Map([...earlier, ...later].map((change) => [change.name, change])).values()];
}

/** The calls that are under way after some moments, each with all its variables. */
function stackAfter(moments: Moment[]): Moment[] {
  let stack: Moment[] = [];
  for (const { kind, file, line, name, depth, changes } of moments) {
    const own = kind === 'call' ? undefined : stack.find((call) => call.depth === depth);
    stack = stack.filter((call) => call.depth < depth);
    const all = merged(own?.changes ?? [], changes).filter(({ value }) => value);
    if (kind !== 'return' && kind !== 'throw') stack.push({ kind: 'call', file, line, name, depth, changes: all });
  }
  return stack;
}

/** Makes one trace of what a `Probe` tells. */
export class Recorder {
  /** The run has taken at least so many. */
  steps = 0;
  /** The probe reads no values at present. */
  isPaused = false;
  private readonly moments: Moment[] = [];
  private readonly output: Trace['output'] = [];
  private readonly exits: Moment[] = [];
  private readonly ran = new Map<string, Frame>();
  private gap?: Required<Cut>;
  private printer?: Frame;
  private outputLeft = TRACE_LIMITS.outputLength;

  constructor(private readonly sites: Site[]) {}

  take(message: Message): void {
    const { moments } = this;
    const latest = moments.at(-1);
    switch (message.is) {
      case 'ran': {
        const { frame } = this.sites[message.site];
        return void this.ran.set(`${frame.line} ${frame.file}`, frame);
      }
      case 'printing':
        return void (this.printer = message.site === undefined ? undefined : this.sites[message.site].frame);
      case 'moment':
        this.dropIdle();
        return void moments.push(this.momentOf(message.happening));
      case 'exit':
        return void (this.exits.push(this.momentOf(message.happening)) > TRACE_LIMITS.exits && this.exits.shift());
      case 'changed':
        return void (latest && (latest.changes = merged(latest.changes, message.changes)));
      case 'steps':
        return void (this.steps = message.steps);
      case 'paused':
        this.dropIdle();
        return void (this.isPaused = true);
      case 'resumed':
        this.isPaused = false;
        this.gap = {
          at: moments.length,
          lines: message.lines,
          stack: message.stack.map((each) => this.momentOf(each)),
        };
    }
  }

  print(text: string): void {
    const { printer: frame, output } = this;
    const latest = this.moments.at(-1);
    if (frame && latest && !this.isPaused)
      latest.printed = ((latest.printed ?? '') + text).slice(0, TRACE_LIMITS.outputLength);
    const kept = text.slice(0, this.outputLeft);
    this.outputLeft -= kept.length;
    const last = output.at(-1);
    if (last && last.frame === frame) last.text += kept;
    else if (kept) output.push({ text: kept, frame });
  }

  finish(): Trace {
    this.dropIdle();
    const { output, exits } = this;
    return { ...this.withinLimits(), output, exits, ran: [...this.ran.values()] };
  }

  private withinLimits(): Pick<Trace, 'moments' | 'cut' | 'isUnfinished'> {
    const { moments, gap } = this;
    const { first, last } = TRACE_LIMITS;
    if (this.isPaused) {
      const head = moments.slice(0, Math.min(first, gap?.at ?? first));
      return { moments: head, cut: { at: head.length, stack: [] }, isUnfinished: true };
    }
    if (!gap && moments.length <= first + last) return { moments };
    const at = Math.min(first, gap?.at ?? first);
    const tail = Math.max(moments.length - last, gap?.at ?? 0);
    const stack = stackAfter([...(gap?.stack ?? []), ...moments.slice(gap?.at ?? 0, tail)]);
    const lines = linesIn(moments.slice(at, tail)) + (gap?.lines ?? 0);
    return { moments: [...moments.slice(0, at), ...moments.slice(tail)], cut: { at, lines, stack } };
  }

  private dropIdle(): void {
    const latest = this.moments.at(-1);
    if (latest && isIdle(latest)) this.moments.pop();
  }

  private momentOf({ site, kind, depth, value, changes = [] }: Happening): Moment {
    const { file, line, name } = this.sites[site].frame;
    return { file, line, name, kind, depth, value, changes };
  }
}
