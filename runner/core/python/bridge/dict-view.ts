import type { MemberUses } from '../../javascript/member-uses';
import { Interpreter } from '../runtime/interpreter';
import { isNumeric, original } from '../runtime/values';
import { type Lend, deleteKey, keyIn, keyToAdd, tableMethods } from './views';

function usesNow({ running, memberUses, world }: Interpreter): MemberUses {
  if (running?.uses) return running.uses;
  const entry = running && {
    name: running.callee.name,
    others: running.args.flatMap((arg, index) => (arg instanceof Map ? [] : [index])),
  };
  const key = entry ? `${entry.name}(${entry.others.join()})` : '';
  const uses = memberUses.get(key) ?? world.memberUses(entry);
  memberUses.set(key, uses);
  if (running) running.uses = uses;
  return uses;
}

/** A dict that works both as a Map and as a plain object, since the transcript cannot know which a student expects. */
export function dictView(interpreter: Interpreter, dict: Map<unknown, unknown>, lend: Lend): object {
  const methods = tableMethods(dict, lend);
  methods[Symbol.iterator] = methods.entries;
  methods[Symbol.toPrimitive] = () => '[object Map]';
  methods.get = (key: unknown) => lend(dict.get(keyIn(dict, key)));
  methods.set = (key: unknown, value: unknown) => lend(dict.set(keyToAdd(dict, key), original(value)));

  const keyOf = (name: string): unknown => {
    if (dict.has(name) || String(Number(name)) !== name) return name;
    const number = keyIn(dict, Number(name));
    return dict.has(number) || isNumeric(dict.keys().next().value) ? number : name;
  };
  const holds = (name: string | symbol): boolean => typeof name === 'string' && dict.has(keyOf(name));
  const valueAt = (name: string): unknown => lend(dict.get(keyOf(name)));
  let indexedIn: Interpreter['running'];

  /** Whether a name that every Map has, such as `size`, means that member here, and not a key. */
  const meansMember = (name: string): boolean => {
    const { named, called, mixed, expectsMap } = usesNow(interpreter);
    if (!named.includes(name)) return false;
    const isIndexed = indexedIn !== undefined && indexedIn === interpreter.running;
    if (!dict.has(name))
      return !isIndexed || mixed.includes(name) || (name === 'size' ? expectsMap : called.includes(name));
    return name === 'size' ? expectsMap && !isIndexed : called.includes(name) && (!isIndexed || mixed.includes(name));
  };

  return new Proxy(dict, {
    get(_, name) {
      if (typeof name === 'string') {
        if (!(name in dict)) indexedIn = interpreter.running;
        if (!(name in dict) || !meansMember(name)) return valueAt(name);
      }
      return Object.hasOwn(methods, name) ? methods[name] : Reflect.get(dict, name);
    },
    set(_, name, value) {
      indexedIn = interpreter.running;
      return Boolean(dict.set(keyToAdd(dict, keyOf(String(name))), original(value)));
    },
    has: (_, name) => holds(name) || (typeof name === 'symbol' && name in dict),
    deleteProperty: (_, name) => deleteKey(dict, keyOf(String(name))) || true,
    ownKeys: () => [...new Set(Array.from(dict.keys(), String))],
    getOwnPropertyDescriptor: (_, name) =>
      holds(name) ? { value: valueAt(String(name)), writable: true, enumerable: true, configurable: true } : undefined,
  });
}
