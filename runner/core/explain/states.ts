import type { Frame } from '../session/frame';
import { type Moment, TRACE_LIMITS, type Trace, type Value } from '../session/trace';

export interface Variable {
  name: string;
  value: Value;
  /** The moment that is looked at gave it this value. */
  isChanged: boolean;
}

/** A call under way, at the line that it has reached. */
export interface Call extends Frame {
  variables: Variable[];
}

/** How things stand once a moment has happened. A call that ends in that moment is still there. */
interface State {
  /** Outermost first. */
  calls: Call[];
  output: string;
}

interface Scope {
  latest: Moment;
  values: Map<string, Value>;
}

const printedLength = (moments: Moment[]): number => moments.reduce((sum, { printed = '' }) => sum + printed.length, 0);

/** What a statement prints itself has no moment, so the place in the output is found by what the solution printed. */
function outputAt({ moments, cut, output }: Trace, index: number): string {
  const whole = output.map(({ text }) => text).join('');
  let left = printedLength(moments.slice(0, index + 1));
  if (cut && index >= cut.at) {
    if (whole.length >= TRACE_LIMITS.outputLength) return whole;
    const own = output.reduce((sum, { text, frame }) => sum + (frame ? text.length : 0), 0);
    left = own - printedLength(moments.slice(index + 1));
  }
  let end = 0;
  for (const { text, frame } of output) {
    if (left <= 0) break;
    end += frame ? Math.min(left, text.length) : text.length;
    if (frame) left -= text.length;
  }
  return whole.slice(0, end);
}

export function stateAt(trace: Trace, index: number): State {
  const { moments, cut } = trace;
  const history =
    cut && index >= cut.at ? [...cut.stack, ...moments.slice(cut.at, index + 1)] : moments.slice(0, index + 1);
  let scopes: Scope[] = [];
  // A caller learns only later what a call has done to an object that they share.
  const objects = new Map<number, Value>();
  for (const moment of history) {
    const { kind, depth, changes } = moment;
    const own = kind === 'call' ? undefined : scopes.find(({ latest }) => latest.depth === depth);
    const values = own?.values ?? new Map<string, Value>();
    scopes = [...scopes.filter(({ latest }) => latest.depth < depth), { latest: moment, values }];
    for (const { name, value } of changes) {
      if (value) values.set(name, value);
      else values.delete(name);
      if (value?.id !== undefined) objects.set(value.id, value);
    }
  }
  const changed = new Set(history.at(-1)?.changes.map(({ name }) => name));
  const calls = scopes.map(({ latest: { file, cell, line, name }, values }, level) => ({
    file,
    cell,
    line,
    name,
    variables: Array.from(values, ([variable, value]) => ({
      name: variable,
      value: value.id === undefined ? value : (objects.get(value.id) ?? value),
      isChanged: level === scopes.length - 1 && changed.has(variable),
    })),
  }));
  return { calls, output: outputAt(trace, index) };
}
