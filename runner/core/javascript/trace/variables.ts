import { type Change, TRACE_LIMITS, type Value } from '../../session/trace';
import { clipped } from '../../text/phrases';
import type { Readable } from './messages';
import { Reprs, isObject } from './repr';

export type Reader = ((id: number) => unknown) | null;

/** A call's variables as they were last seen. */
export type Known = Map<string, { value: unknown; text: string }>;

const MAX_FIELDS = 40;
const { getOwnPropertyDescriptor, is } = Object;
const GLOBAL: unknown = globalThis;

/** Reads variables, and tells what has become of them. An object keeps its number for one trace. */
export class Variables {
  private readonly reprs: Reprs;
  private readonly ids = new WeakMap<object, number>();
  private lastId = 0;

  constructor(proxies: WeakSet<object>) {
    this.reprs = new Reprs(proxies);
  }

  shown(value: unknown, text: string = this.reprs.of(value)): Value {
    const repr = clipped(text, TRACE_LIMITS.reprLength);
    if (!isObject(value)) return { repr };
    if (!this.ids.has(value)) this.ids.set(value, ++this.lastId);
    return { repr, id: this.ids.get(value) };
  }

  /** Brings `known` up to date. */
  changesIn(readables: Readable[], read: Reader, known: Known): Change[] {
    const changes: Change[] = [];
    const present = new Set<string>();
    const note = (name: string, value: unknown): string | undefined => {
      present.add(name);
      const before = known.get(name);
      const isSame = before !== undefined && is(before.value, value);
      if (isSame && !isObject(value)) return undefined;
      const className = this.reprs.classOf(value);
      const text = className ? `${className} {…}` : this.reprs.of(value);
      if (!isSame || before.text !== text) {
        known.set(name, { value, text });
        changes.push({ name, value: this.shown(value, text) });
      }
      return className;
    };
    for (const { id, name, isLocal } of readables) {
      let value: unknown;
      try {
        value = read?.(id);
      } catch {
        // It is not initialised yet.
        continue;
      }
      if (name === 'this' ? !isObject(value) || value === GLOBAL : typeof value === 'function' && !isLocal) continue;
      if (!note(name, value)) continue;
      for (const key of this.reprs.keysOf(value as object).slice(0, MAX_FIELDS)) {
        const own = getOwnPropertyDescriptor(value, key);
        if (own && 'value' in own) note(`${name}.${key}`, own.value);
      }
    }
    if (known.size > present.size)
      for (const name of known.keys()) if (!present.has(name) && known.delete(name)) changes.push({ name });
    return changes;
  }
}
