import { NodeHost } from '../runner/engines/host';

const host = new NodeHost();
const SOURCE = `export function grow(items) { items.push(0); return items; }
export const ask = () => prompt('Name? ');
export const later = async () => 3;
export function fail() { throw new RangeError('no'); }`;

/** The outcomes of two steps with the same statements. */
async function outcomesOf(statements, commonSources?) {
  const limits = { timeSeconds: 20, memoryMb: 64, outputBytes: 200_000, sourceBytes: 1e6 };
  const files = new Map([['a.js', Buffer.from(SOURCE)]]);
  const program = { entry: 'a.js', files, moduleNames: [], secrets: [], limits, seed: 1 };
  const session = await host.open(program, 'javascript', { commonSources });
  try {
    return [(await session.load(statements)).slice(1), (await session.load(statements)).slice(1)];
  } finally {
    await session.close();
  }
}

test('statements that are read ahead do what they do when they are sent, in one class after another', async () => {
  const statements = [
    { source: 'grow([1])' },
    { source: 'grow([1])' },
    { source: '1 +' },
    { source: 'fail()' },
    { source: 'ask()', input: { mode: 'typed', answers: ['Ada'] } },
    { source: 'await later()', cell: true },
    { source: '1; 2', cell: true },
    { source: '1; 2' },
  ];
  const sources = statements.map(({ source }) => source);
  const sent = await outcomesOf(statements);
  expect(sent[1].map(({ events }) => events.at(-1)?.text)).toEqual([
    ...['[1, 0]', '[1, 0]', undefined, undefined],
    ...["'Ada'", '3', '2', '2'],
  ]);
  for (const common of [sources, sources.toReversed(), sources.slice(3), [], undefined])
    expect(await outcomesOf(statements, common)).toEqual(sent);
});

test('more statements than a sandbox has room to keep are all run', async () => {
  const sources = Array.from({ length: 500 }, (_, index) => `len([${'[],'.repeat(160)}]) + ${index}`);
  const [outcomes] = await outcomesOf([{ source: sources[0] }, { source: sources[499] }], sources);
  expect(outcomes.map(({ events }) => events[0].text)).toEqual(['160', '659']);
});
