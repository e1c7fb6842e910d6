import './prelude';
import { MAX_SEQUELS } from '../../../core/javascript/runtime/event-loop';
import { NEVER_LOADS, namesSoFar, sequelsOfLoad } from '../../../core/javascript/runtime/loading';
import { MainProgram, type Process } from '../../../core/javascript/runtime/main-program';
import type { Compiled } from '../../../core/javascript/runtime/statement';
import { solutionNames } from '../../../core/python/bridge/exports';
import { describeThrown } from '../../../core/python/bridge/thrown';
import type { World } from '../../../core/python/bridge/world';
import { type Wait, openPrompt } from '../../../core/python/runtime/execute';
import type { Ending } from '../../../core/session/outcome';
import { seededRandom } from '../../../core/session/random';
import { type MainSetup, type Setup, WORKING_FOLDER } from '../protocol';
import { output, write } from './console';
import { caught, uncaught } from './errors';
import { applyChanges, changes, readFile, writeFile } from './fs';
import { installGlobals } from './globals';
import { ask, askAbout, framesOf, parse, serialized } from './host';
import { input, keyboard } from './input';
import { dropTasks, loop, runTicks, turn, wake } from './loop';
import { loadModule, loaded, syntax, throwLog } from './modules';
import { process } from './process';
import { planTrace } from './tracing';

/* The sandbox's entry point. All that runs here at the top level is part of the memory snapshot. */

installGlobals();
const standard = new Map(Object.getOwnPropertyNames(globalThis).map((name) => [name, Reflect.get(globalThis, name)]));

const world: World = {
  moduleNames: [],
  lookup: () => undefined,
  names: () => [],
  signatureOf: (source) => askAbout('signatureOf', source),
  parameterTypes: () => ask('parameterTypes'),
  mayDeclareBigInt: () => ask('mayDeclareBigInt'),
  memberUses: (entry) => ask('memberUses', entry ?? null),
  write,
  ask: (prompt) => keyboard.ask(prompt),
  framesOf,
  stackOf: (value) => throwLog.stackOf(value),
  clarify: (message, stack) => ask('clarify', message, stack.split('\n', 1)[0]),
  uncaught,
  readFile,
  writeFile,
};
const execute = openPrompt(world);

let hasDrawn = false;
/** Set until the host has been told how loading ended. */
let loading: { entry: string; isAwaiting: boolean; failure?: { error: unknown } } | undefined;

let known: Compiled[] = [];
let wait: Wait | undefined;
let program: MainProgram | undefined;

const DONE: Ending = { kind: 'done' };
const thrown = (error: unknown): Ending => ({ kind: 'exception', thrown: describeThrown(error, world) });

function prepare(seed: number, outputBytes: number): void {
  const random = seededRandom(seed);

  Math.random = () => {
    if (!hasDrawn) ask('drewRandom');
    hasDrawn = true;
    return random();
  };
  output.limit = outputBytes;
}

function leaving(ending: Ending): Ending {
  ask('leave', changes());
  return ending;
}

function startProgram(setup: MainSetup): void {
  prepare(setup.seed, setup.outputBytes);
  loop.clock.startAt(setup.startTime);
  if (setup.changes) applyChanges(setup.changes);
  keyboard.supply(setup.input);
  input().endsUnread = true;
  const main = new MainProgram(loop, process as Process, thrown, (ending) => ask('stop', leaving(ending)));
  program = main;
  const argv = ['node', `${WORKING_FOLDER}/${setup.entry}`, ...setup.args];
  Object.assign(process, { argv, exit: main.exit.bind(main) });
  wake();
  const { shownFile } = setup;
  if (shownFile === undefined) return main.start(() => loadModule(setup.entry, true));
  main.show(
    () => readFile(shownFile),
    (text) => write({ kind: 'printed', text }),
  );
}

function turnProgram(main: MainProgram): Ending {
  if (turn(Infinity)) return DONE;
  const ending = main.rest();
  if (!ending) wake();
  // What an `exit` handler has left behind never runs.
  else if ((process as Process).listenerCount('exit')) ask('stop', leaving(ending));
  return ending ? leaving(ending) : DONE;
}

function runStatement({ 0: body, 1: given, 2: mayAwait }: Compiled): Ending {
  if (given || keyboard.mode) keyboard.supply(given ?? undefined);
  wait = mayAwait && { ending: DONE };
  if (given || wait) wake();
  return execute(body, wait);
}

function load({ entry, moduleNames, seed, startTime, outputBytes }: Setup): void {
  prepare(seed, outputBytes);
  loop.clock.startAt(startTime);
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
  return failure && !loading ? thrown(failure.error) : (wait?.ending ?? DONE);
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

/**
 * The first character picks the command: L loads, ? or X (after an exit) ends loading, [ is a statement, K lists
 * statements to keep, # runs one of those, M starts the main program, R says that `this` is the reason of an unhandled
 * rejection, T turns the loop, and P plans the trace of the next command.
 */
function dispatch(this: unknown, command: string): string {
  hasDrawn = false;
  let ending = DONE;
  const kind = command[0];
  if (kind === '#') ending = runStatement(known[+command.slice(1)]);
  else if (kind === '[') ending = runStatement(parse(command));
  else if (kind === 'K') known = parse(command.slice(1));
  else if (kind === 'L') load(parse(command.slice(1)));
  else if (kind === 'T') ending = program ? turnProgram(program) : takeTurn();
  else if (kind === 'M') startProgram(parse(command.slice(1)));
  else if (kind === 'P') planTrace(parse(command.slice(1)));
  else if (kind === 'R') program?.rejected(caught(this));
  else ending = finishLoading(command === 'X');
  runTicks();
  return ending.kind === 'done' ? '' : serialized(ending);
}

Object.defineProperty(globalThis, '__dispatch', { value: dispatch, configurable: true });
