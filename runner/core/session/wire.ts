import { clipped } from '../text/phrases';
import type { Collector } from './collector';
import type { Frame } from './frame';
import type { Ending, Looseness, Outcome, RunEvent, Thrown } from './outcome';
import { type Moment, type Trace, TRACE_LIMITS, type Value } from './trace';

/* What comes out of a solution's realm may have been tampered with, so it is rebuilt here field by field. */

type Fields = Record<string, unknown>;

const MAX_FRAMES = 50;
const MAX_BASES = 20;
const MAX_CELL_MESSAGE = 1000;
const CAUSES: Thrown['cause'][] = [
  'input',
  'recursion',
  'not-an-error',
  'statement-syntax',
  'python-2',
  'missing-arguments',
];
const MAX_CHANGES = 200;
const MAX_STACK = 1200;
const MAX_RAN = 20_000;
const MOMENT_KINDS: Moment['kind'][] = ['call', 'line', 'resume', 'return', 'throw'];
const LOOSENESS: Looseness[] = ['numbers', 'arrays', 'sets', 'keys', 'digits'];

const fieldsOf = (value: unknown): Fields => (typeof value === 'object' && value !== null ? (value as Fields) : {});
const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
const text = (value: unknown, length: number = 1000): string =>
  typeof value === 'string' ? clipped(value, length) : '';

/** Nothing for a line that is no JSON. */
export function reportIn(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}

function frameFrom(value: unknown): Frame {
  const { file, cell, line, name } = fieldsOf(value);
  return {
    file: text(file, 300),
    ...(Number.isInteger(cell) && { cell: Number(cell) }),
    line: Number.isInteger(line) ? Number(line) : 1,
    name: text(name, 100) || undefined,
  };
}

export function framesFrom(value: unknown): Frame[] {
  // The outermost frame tells which line of a file's top level was running.
  return listOf(value)
    .filter((_, index, { length }) => index < MAX_FRAMES - 1 || index === length - 1)
    .map(frameFrom);
}

function thrownFrom({ name, message, module, bases, frames, cause, missing }: Fields, maxLength: number): Thrown {
  const lost = fieldsOf(missing);
  return {
    name: text(name),
    // One character too many is enough to break the limit.
    message: text(message, maxLength + 1),
    bases: bases
      ? listOf(bases)
          .slice(0, MAX_BASES)
          .map(fieldsOf)
          .map((base) => ({ name: text(base.name, 200), module: text(base.module, 200) || undefined }))
      : undefined,
    module: text(module) || undefined,
    frames: framesFrom(frames),
    cause: CAUSES.find((known) => known === cause),
    missing: missing
      ? {
          name: text(lost.name),
          known: listOf(lost.known)
            .slice(0, 200)
            .map((each) => text(each, 100)),
        }
      : undefined,
  };
}

export const TAMPERED: Ending = { kind: 'exited', how: 'breaking the runner that it runs in' };

export function endingFrom(value: unknown, maxLength: number): Ending {
  const { kind, thrown, limit, frames, how, status, message, construct, isAsleep } = fieldsOf(value);
  if (kind === 'done') return { kind };
  if (kind === 'exception') {
    const { cellError } = fieldsOf(thrown);
    const behind = cellError ? { cellError: thrownFrom(fieldsOf(cellError), MAX_CELL_MESSAGE) } : {};
    return { kind, thrown: { ...thrownFrom(fieldsOf(thrown), maxLength), ...behind } };
  }
  if (kind === 'limit' && (limit === 'time' || limit === 'memory' || limit === 'output'))
    return { kind, limit, frames: framesFrom(frames), ...(Boolean(isAsleep) && { isAsleep: true }) };
  if (kind === 'gap' && construct !== undefined) return { kind, message: text(message), construct: text(construct) };
  if (kind === 'gap') return { kind, message: text(message), frames: framesFrom(frames) };
  return kind === 'exited'
    ? {
        kind,
        how: text(how),
        status: Number.isInteger(status) ? Number(status) : undefined,
        frames: frames ? framesFrom(frames) : undefined,
      }
    : TAMPERED;
}

export function eventFrom(value: unknown): RunEvent {
  const fields = fieldsOf(value);
  const content = text(fields.text, Infinity);
  if (fields.kind === 'stderr') return { kind: 'stderr', text: content };
  if (fields.kind === 'answer' || fields.kind === 'unanswered') {
    const frame = fields.frame ? frameFrom(fields.frame) : undefined;
    return fields.kind === 'answer'
      ? { kind: 'answer', text: content, frame }
      : { kind: 'unanswered', text: '', frame };
  }
  const loose = fields.loose ? LOOSENESS.filter((known) => listOf(fields.loose).includes(known)) : undefined;
  return fields.kind === 'echoed'
    ? {
        kind: 'echoed',
        text: content,
        raw: text(fields.raw, content.length + 10_000),
        loose,
        isOwnRepr: fields.isOwnRepr ? true : undefined,
      }
    : { kind: 'printed', text: content, loose };
}

const countFrom = (value: unknown): number => (Number.isInteger(value) ? Math.max(Number(value), 0) : 0);

function valueFrom(value: unknown): Value {
  const { repr, id } = fieldsOf(value);
  return { repr: text(repr, TRACE_LIMITS.reprLength), ...(Number.isInteger(id) && { id: Number(id) }) };
}

function momentFrom(moment: unknown): Moment {
  const { kind, depth, changes, printed, value } = fieldsOf(moment);
  return {
    ...frameFrom(moment),
    kind: MOMENT_KINDS.find((known) => known === kind) ?? 'line',
    depth: Math.min(countFrom(depth), TRACE_LIMITS.lines),
    changes: listOf(changes)
      .slice(0, MAX_CHANGES)
      .map(fieldsOf)
      .map((change) => ({ name: text(change.name, 100), ...(!!change.value && { value: valueFrom(change.value) }) })),
    ...(!!printed && { printed: text(printed, TRACE_LIMITS.outputLength) }),
    ...(!!value && { value: valueFrom(value) }),
  };
}

function outputFrom(pieces: unknown): Trace['output'] {
  const output: Trace['output'] = [];
  let room = TRACE_LIMITS.outputLength;
  for (const piece of listOf(pieces).map(fieldsOf)) {
    const kept = typeof piece.text === 'string' ? piece.text.slice(0, room) : '';
    room -= kept.length;
    if (kept) output.push({ text: kept, ...(!!piece.frame && { frame: frameFrom(piece.frame) }) });
  }
  return output;
}

/** Nothing where none was sent. */
function traceFrom(value: unknown): Trace | undefined {
  if (!value) return undefined;
  const { moments, cut, output, exits, ran, isUnfinished } = fieldsOf(value);
  const kept = listOf(moments).slice(0, TRACE_LIMITS.first + TRACE_LIMITS.last);
  const { at, lines, stack } = fieldsOf(cut);
  return {
    moments: kept.map(momentFrom),
    ...(!!cut && {
      cut: {
        at: Math.min(countFrom(at), kept.length),
        ...(Number.isInteger(lines) && { lines: countFrom(lines) }),
        stack: listOf(stack).slice(-MAX_STACK).map(momentFrom),
      },
    }),
    output: outputFrom(output),
    exits: listOf(exits).slice(-TRACE_LIMITS.exits).map(momentFrom),
    ran: listOf(ran).slice(0, MAX_RAN).map(frameFrom),
    ...(!!isUnfinished && { isUnfinished: true }),
  };
}

/**
 * An outcome that another process has recorded, counted again against the limit on output. The `noise` went straight
 * to a descriptor before it.
 */
export function outcomeFrom(report: unknown, collector: Collector, maxLength: number, noise?: unknown): Outcome {
  const { events, ending, isRandom, isPartial, trace } = fieldsOf(report);
  collector.isRandom = Boolean(isRandom);
  const fits = listOf(events).every((event) => collector.add(eventFrom(event)));
  const outcome = collector.finish(fits ? endingFrom(ending, maxLength) : { kind: 'limit', limit: 'output' });
  if (typeof noise === 'string' && noise) outcome.events.push({ kind: 'stderr', text: noise });
  const hasStopped = outcome.ending.kind === 'exception' || outcome.ending.kind === 'exited';
  return { ...outcome, isPartial: hasStopped && Boolean(isPartial), ...(!!trace && { trace: traceFrom(trace) }) };
}
