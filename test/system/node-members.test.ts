import { nodeHas } from '../../runner/engines/quickjs/node-members';
import { folder, node, replay } from '../harness';

// Nearly every release of Node adds members, so this holds only for the release that CI names.
test('each global and each member that Node has is in the sandbox, or is a gap', () => {
  const modules = 'assert crypto events fs module os path perf_hooks readline timers timers/promises url util'.split(
    ' ',
  );
  const survey = `
    const owners = { globalThis, TypedArray: Object.getPrototypeOf(Int8Array) };
    for (const name of 'Object Array Number String Symbol Date Promise RegExp Error JSON Math Map Set BigInt Reflect'.split(' '))
      owners[name] = globalThis[name];
    for (const [name, { prototype }] of Object.entries(owners)) if (prototype) owners[name + '.prototype'] = prototype;
    const parts = { process, console };
    for (const name of ${JSON.stringify(modules)}) parts['node:' + name] = require(name);
    const namesIn = (all) => Object.entries(all).flatMap(([owner, value]) =>
      Object.getOwnPropertyNames(value).filter((name) => name[0] !== '_').map((name) => owner + ' ' + name));
    const show = () => console.log(JSON.stringify([...namesIn(owners), ...namesIn(parts)]));`;
  const ours = new Set(JSON.parse(replay('>>> show()\n', { 'a.js': survey }).examples[0].got));
  const missing = JSON.parse(node(['a.js'], folder({ 'a.js': `${survey}show();` })).stdout).filter(
    (entry) => !ours.has(entry) && !isGap(...entry.split(' ')),
  );
  expect(missing).toEqual(['Error prepareStackTrace', 'process domain', 'process mainModule']);
});

function isGap(owner?, name?) {
  return /^(node:|process|console)/.test(owner) && nodeHas(owner, name);
}
