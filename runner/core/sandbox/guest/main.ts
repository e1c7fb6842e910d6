import './prelude';
import { solutionNames } from '../../python/bridge/exports';
import type { World } from '../../python/bridge/world';
import { describeThrown } from '../../python/bridge/thrown';
import { openPrompt } from '../../python/runtime/execute';
import type { Ending } from '../../session/outcome';
import { seededRandom } from '../../session/random';
import type { Setup } from '../protocol';
import { MAX_SEQUELS } from '../runtime/event-loop';
import { NEVER_LOADS, namesSoFar, sequelsOfLoad } from '../runtime/loading';
import { output, write } from './console';
import { readFile, writeFile } from './fs';
import { installGlobals } from './globals';
import { ask, framesOf, parse, serialized } from './host';
import { dropTasks, loop, runTicks, turn } from './loop';
import { loadModule, loaded, syntax } from './modules';

/* The sandbox's entry point. All that runs here at the top level is part of the memory snapshot. */

installGlobals();
const standard = new Map(Object.getOwnPropertyNames(globalThis).map((name) => [name, Reflect.get(globalThis, name)]));

const world: World = {
  moduleNames: [],
  lookup: () => undefined,
  names: () => [],
  signatureOf: (source) => ask('signatureOf', source),
  memberUses: (entry) => ask('memberUses', entry ?? null),
  write,
  framesOf,
  readFile,
  writeFile,
};
const execute = openPrompt(world);

let hasDrawn = false;
/** Set until the host has been told how loading ended. */
let loading: { entry: string; isAwaiting: boolean; failure?: { error: unknown } } | undefined;

const DONE: Ending = { kind: 'done' };
const thrown = (error: unknown): Ending => ({ kind: 'exception', thrown: describeThrown(error, world) });

function load({ entry, moduleNames, seed, outputBytes }: Setup): void {
  const random = seededRandom(seed);

  Math.random = () => {
    if (!hasDrawn) ask('drewRandom');
    hasDrawn = true;
    return random();
  };
  output.limit = outputBytes;
  world.moduleNames = moduleNames;
  const state: typeof loading = { entry, isAwaiting: false };
  loading = state;
  const fail = (error: unknown): void => {
    state.failure = { error };
    loop.fail(error);
  };
  try {
    const awaited = loadModule(entry).loading;
    state.isAwaiting = Boolean(awaited);
    awaited?.then(() => (state.isAwaiting = false), fail);
  } catch (error) {
    fail(error);
  }
}

function takeTurn(): Ending {
  if (turn(loading ? sequelsOfLoad(loading.isAwaiting, output.written / output.limit) : MAX_SEQUELS)) return DONE;
  const { failure } = loop;
  dropTasks();
  if (loading) loading.failure ??= failure;
  return failure && !loading ? thrown(failure.error) : DONE;
}

/** Makes the solution's names known, as far as it has defined them. */
function finishLoading(hasExited: boolean): Ending {
  const { entry, isAwaiting, failure } = loading as NonNullable<typeof loading>;
  loading = undefined;
  dropTasks();
  let ending = isAwaiting ? NEVER_LOADS : DONE;
  if (failure) ending = thrown(failure.error);
  const module = loaded.get(entry);
  const isWhole = ending === DONE && !hasExited;
  if (!module || (!isWhole && syntax.isBroken)) return ending;
  if (!isWhole) ask('loadedInPart');
  const isStandard = (name: string, value: unknown): boolean => standard.get(name) === value;
  Object.assign(
    world,
    (isWhole ? solutionNames : namesSoFar)(module, () => ask('declaredNames'), isStandard),
  );
  return ending;
}

/** The first character picks the command: L loads, T turns the loop, ? or X (after an exit) ends loading, [ is a statement. */
function dispatch(command: string): string {
  hasDrawn = false;
  let ending = DONE;
  if (command[0] === 'L') load(parse(command.slice(1)));
  else if (command[0] === 'T') ending = takeTurn();
  else if (command[0] === '[') ending = execute(parse(command));
  else ending = finishLoading(command === 'X');
  runTicks();
  return ending.kind === 'done' ? '' : serialized(ending);
}

Object.defineProperty(globalThis, '__dispatch', { value: dispatch, configurable: true });
