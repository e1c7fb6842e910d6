import './prelude';
import { solutionNames } from '../../python/bridge/exports';
import type { World } from '../../python/bridge/world';
import { describeThrown } from '../../python/bridge/thrown';
import { openPrompt } from '../../python/runtime/execute';
import type { Ending } from '../../session/outcome';
import { seededRandom } from '../../session/random';
import type { Setup } from '../protocol';
import { output, write } from './console';
import { readFile, writeFile } from './fs';
import { installGlobals } from './globals';
import { ask, framesOf, parse, serialized } from './host';
import { loadModule } from './modules';

/* The sandbox's entry point. All that runs here at the top level is part of the memory snapshot. */

installGlobals();
const standard = new Map(Object.getOwnPropertyNames(globalThis).map((name) => [name, Reflect.get(globalThis, name)]));

const world: World = {
  moduleNames: [],
  lookup: () => undefined,
  names: () => [],
  signatureOf: (source) => ask('signatureOf', source),
  write,
  framesOf,
  readFile,
  writeFile,
};
const execute = openPrompt(world);

let hasDrawn = false;
let loading: Ending = { kind: 'exited', how: 'an `await` at the top level that never ends' };

function load({ entry, moduleNames, seed, outputBytes }: Setup): void {
  const random = seededRandom(seed);

  Math.random = () => {
    if (!hasDrawn) ask('drewRandom');
    hasDrawn = true;
    return random();
  };
  output.limit = outputBytes;
  world.moduleNames = moduleNames;
  const fail = (error: unknown): void => void (loading = { kind: 'exception', thrown: describeThrown(error, world) });
  try {
    const module = loadModule(entry);
    const finish = (): void => {
      Object.assign(
        world,
        solutionNames(
          module,
          () => ask('declaredNames'),
          (name, value) => standard.get(name) === value,
        ),
      );
      loading = { kind: 'done' };
    };
    if (module.loading) module.loading.then(finish, fail);
    else finish();
  } catch (error) {
    fail(error);
  }
}

/** The first character picks the command: L loads, ? asks how loading ended, and [ starts a statement. */
function dispatch(command: string): string {
  hasDrawn = false;
  if (command[0] === 'L') return (load(parse(command.slice(1))), '');
  const ending = command[0] === '?' ? loading : execute(parse(command));
  return ending.kind === 'done' ? '' : serialized(ending);
}

Object.defineProperty(globalThis, '__dispatch', { value: dispatch, configurable: true });
