import type { MemberUses } from '../../javascript/member-uses';
import { Interpreter } from '../runtime/interpreter';
import { isNumeric, original } from '../runtime/values';
import { INSPECT, type Lend, deleteKey, keyIn, keyToAdd, tableMethods } from './views';
import { watch } from './watch';

function usesNow({ running, memberUses, world }: Interpreter): MemberUses {
  if (running?.uses) return running.uses;
  const entry = running && {
    name: running.callee.name,
    others: running.args.flatMap((arg, index) => (original(arg) instanceof Map ? [] : [index])),
  };
  const key = entry ? `${entry.name}(${entry.others.join()})` : '';
  const uses = memberUses.get(key) ?? world.memberUses(entry);
  memberUses.set(key, uses);
  if (running) running.uses = uses;
  return uses;
}

interface Lender {
  lend: Lend;
  /** Whether its declared type is that of a plain object. */
  isObject(): boolean;
  /** Has the dict get a new view when it is next passed in. */
  forget(): void;
}

/**
 * A dict as a plain object. Without a declared type it works as a Map too, since the transcript cannot know which a
 * student expects, and it looks like one to code that treats it as one.
 */
export function dictView(
  interpreter: Interpreter,
  dict: Map<unknown, unknown>,
  { lend, isObject, forget }: Lender,
): object {
  const methods = tableMethods(dict, lend);
  methods[Symbol.iterator] = methods.entries;
  methods.get = (key: unknown) => lend(dict.get(keyIn(dict, key)));
  methods.set = (key: unknown, value: unknown) => lend(dict.set(keyToAdd(dict, key), original(value)));

  const keyOf = (name: string): unknown => {
    if (dict.has(name) || String(Number(name)) !== name) return name;
    const number = keyIn(dict, Number(name));
    return dict.has(number) || isNumeric(dict.keys().next().value) ? number : name;
  };
  const holds = (name: string | symbol): name is string => typeof name === 'string' && dict.has(keyOf(name));
  const valueAt = (name: string): unknown => lend(dict.get(keyOf(name)), name);
  const names = (): string[] => [...new Set(Array.from(dict.keys(), String))];
  const store = (name: string, value: unknown): unknown => dict.set(keyToAdd(dict, keyOf(name)), original(value));
  const describe = (name: string): PropertyDescriptor => ({
    value: valueAt(name),
    writable: true,
    enumerable: true,
    configurable: true,
  });
  let indexedIn: Interpreter['running'];

  /** Whether a name that every Map has, such as `size`, means that member here, and not a key. */
  const meansMember = (name: string): boolean => {
    const { named, called, mixed, expectsMap } = usesNow(interpreter);
    if (!named.includes(name)) return false;
    if (name === 'constructor') return !dict.has(name);
    const isIndexed = indexedIn !== undefined && indexedIn === interpreter.running;
    if (!dict.has(name))
      return !isIndexed || mixed.includes(name) || (name === 'size' ? expectsMap : called.includes(name));
    return name === 'size' ? expectsMap && !isIndexed : called.includes(name) && (!isIndexed || mixed.includes(name));
  };
  const looksLikeMap = (): boolean => !isObject() && usesNow(interpreter).treatsAsMap;
  const prototype = (): object => (looksLikeMap() ? Map.prototype : Object.prototype);
  const shown = (): object =>
    looksLikeMap() ? new Map(view as typeof dict) : Object.fromEntries(names().map((name) => [name, valueAt(name)]));

  /** Node shows a proxy by its target. */
  const target: object = Object.create({ [INSPECT]: shown });
  let isFixed = false;
  let isWriting = false;
  /** JavaScript lets a view be frozen only as its target is. So from here on the target has the properties. */
  const fix = (): object => {
    if (isFixed) return target;
    Object.setPrototypeOf(target, prototype());
    for (const name of names()) Object.defineProperty(target, name, describe(name));
    isFixed = true;
    watch(dict, (key, isGone) => {
      if (isWriting) return;
      const name = String(key);
      const follows = isGone
        ? Reflect.deleteProperty(target, name)
        : Reflect.defineProperty(target, name, Object.hasOwn(target, name) ? { value: valueAt(name) } : describe(name));
      if (!follows) forget();
    });
    return target;
  };
  /** Passes on to the dict what has been done to the target. */
  const passOn = (name: string | symbol, isDone: boolean): boolean => {
    if (!isDone || typeof name === 'symbol') return isDone;
    const own = Object.getOwnPropertyDescriptor(target, name);
    isWriting = true;
    if (!own?.enumerable) deleteKey(dict, keyOf(name));
    else if ('value' in own && !(holds(name) && Object.is(own.value, valueAt(name)))) store(name, own.value);
    isWriting = false;
    return true;
  };

  const view: object = new Proxy(target, {
    get(_, name) {
      if (isFixed && Object.hasOwn(target, name)) return Reflect.get(target, name, view);
      if (name === INSPECT) return isFixed && !looksLikeMap() ? undefined : shown;
      if (isObject()) return !isFixed && holds(name) ? valueAt(name) : Reflect.get(isFixed ? target : {}, name, view);
      if (typeof name === 'string') {
        if (!(name in dict)) indexedIn = interpreter.running;
        if (!(name in dict) || !meansMember(name)) return isFixed ? undefined : valueAt(name);
      }
      if (name === 'constructor' || name === Symbol.toStringTag) return Reflect.get(prototype(), name);
      if (name === Symbol.toPrimitive) return () => Object.prototype.toString.call(view);
      return Object.hasOwn(methods, name) ? methods[name] : Reflect.get(dict, name);
    },
    set(_, name, value, receiver) {
      // The view is the prototype of another object.
      if (receiver !== view) return Reflect.set({}, name, value, receiver);
      indexedIn = interpreter.running;
      if (isFixed || typeof name === 'symbol') return passOn(name, Reflect.set(fix(), name, value));
      return Boolean(store(name, value));
    },
    has: (_, name) =>
      (isFixed ? Object.hasOwn(target, name) : holds(name)) ||
      (typeof name === 'symbol' && !isObject() && name in dict),
    deleteProperty: (_, name) =>
      isFixed ? passOn(name, Reflect.deleteProperty(target, name)) : deleteKey(dict, keyOf(String(name))) || true,
    ownKeys: () =>
      isFixed
        ? [...new Set([...names().filter((name) => Object.hasOwn(target, name)), ...Reflect.ownKeys(target)])]
        : names(),
    getOwnPropertyDescriptor(_, name) {
      if (isFixed) return Reflect.getOwnPropertyDescriptor(target, name);
      return holds(name) ? describe(name) : undefined;
    },
    defineProperty: (_, name, descriptor) => passOn(name, Reflect.defineProperty(fix(), name, descriptor)),
    getPrototypeOf: () => (isFixed ? Reflect.getPrototypeOf(target) : prototype()),
    setPrototypeOf: (_, given) => Reflect.setPrototypeOf(fix(), given),
    preventExtensions: () => Reflect.preventExtensions(fix()),
  });
  return view;
}
