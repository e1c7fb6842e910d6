import { WholeFloat, isGenerator, isObject, kindOf, original } from '../runtime/values';
import { camelCase } from './names';

const BUILT_IN_PROTOTYPES = new Set<unknown>([Object, Array, Map, Set, Function, Error].map((type) => type.prototype));

const BUILT_IN_NAMES = new Set(
  [...BUILT_IN_PROTOTYPES, new WholeFloat(0)].flatMap((layer) => Object.getOwnPropertyNames(layer)),
);

/** An object and its classes, without JavaScript's own. */
export function layersOf(value: unknown): object[] {
  const layers: object[] = [];
  const isLayer = (layer: unknown): layer is object =>
    (isObject(layer) || typeof layer === 'function') && !BUILT_IN_PROTOTYPES.has(layer);
  if (value instanceof WholeFloat || (isObject(value) && original(value) !== value)) return layers;
  for (let layer = value; isLayer(layer); layer = Object.getPrototypeOf(layer)) layers.push(layer);
  return layers;
}

/** The name under which the solution has this attribute. */
export function ownName(value: unknown, name: string): string | undefined {
  if (Array.isArray(value) && name === 'length') return undefined;
  // JavaScript's method of that name answers in another shape than Python's.
  if (name === 'throw' && isGenerator(value)) return undefined;
  // The usual case, without the walk: an instance has the name, and not from JavaScript's own classes.
  if (
    typeof value === 'object' &&
    value !== null &&
    name in value &&
    !BUILT_IN_NAMES.has(name) &&
    !kindOf(value) &&
    original(value) === value
  )
    return name;
  const layers = layersOf(value);
  if (layers.some((layer) => Object.hasOwn(layer, name))) return name;
  const camel = camelCase(name);
  return layers.some((layer) => Object.hasOwn(layer, camel)) ? camel : undefined;
}
