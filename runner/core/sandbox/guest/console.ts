import { format, inspect } from 'node-inspect-extracted';
import type { Piece } from '../../session/session';
import { ask, lacks, printLine } from './host';

export const output = { limit: 0 };

export function write(piece: Piece, stream: 'stdout' | 'stderr' = 'stdout'): void {
  // One character too many is enough to break the limit.
  ask('write', piece.text.length > output.limit ? { text: piece.text.slice(0, output.limit + 1) } : piece, stream);
}

let indent = '';
const counts = new Map<string, number>();

function printer(stream: 'stdout' | 'stderr'): (...args: unknown[]) => void {
  return (...args) => {
    const text = args.length === 1 && typeof args[0] === 'string' ? args[0] : format(...args);
    if (stream === 'stdout' && !indent && text.length < output.limit) printLine(text);
    else write({ text: `${indent ? text.replace(/^/gm, indent) : text}\n` }, stream);
  };
}

const log = printer('stdout');
const error = printer('stderr');
const ignore = (): void => undefined;

function group(...label: unknown[]): void {
  if (label.length) log(...label);
  indent += '  ';
}

export const console = {
  log,
  info: log,
  debug: log,
  error,
  warn: error,
  trace: (...args: unknown[]): void => error(`Trace: ${format(...args)}`),
  dir: (value: unknown, options?: object): void => log(inspect(value, { customInspect: false, ...options })),
  assert(holds: unknown, ...message: unknown[]): void {
    if (!holds) error(message.length ? `Assertion failed: ${format(...message)}` : 'Assertion failed');
  },
  count: (label: string = 'default'): void =>
    log(`${label}: ${counts.set(label, (counts.get(label) ?? 0) + 1).get(label)}`),
  countReset: (label: string = 'default'): void => void counts.delete(label),
  group,
  groupCollapsed: group,
  groupEnd: (): void => void (indent = indent.slice(2)),
  clear: ignore,
  time: ignore,
  timeEnd: (label: string = 'default'): void => log(`${label}: 0ms`),
  timeLog: (label: string = 'default'): void => log(`${label}: 0ms`),
  table: (): never => lacks('`console.table`', 'Print the rows with console.log'),
};
