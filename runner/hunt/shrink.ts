import { type Line, sourceOfLine } from './generate';
import { isAllowed } from './kinds';
import type { Model } from './model';
import { canonicalRenaming, capitalsIn, charactersOf, smallerTexts, withoutCharacter } from './shrink-text';
import { type Value, mapText, sourceOf } from './values';

const valuesIn = ({ fills }: Line): Value[] => fills.filter((fill) => typeof fill !== 'string');

function smallerValues(value: Value): Value[] {
  if (value.type === 'str') return smallerTexts(value.text).map((text) => ({ ...value, text }));
  if ('number' in value)
    return [0, 1, 2, Math.trunc(value.number / 2), value.number - Math.sign(value.number)].map((number) => ({
      ...value,
      number,
    }));
  if (!('items' in value)) return [];
  const lists = [
    // One item may show what one fewer does not.
    ...(value.items.length > 2 ? value.items.map((item) => [item]) : []),
    ...value.items.map((_, index) => value.items.toSpliced(index, 1)),
    ...value.items.flatMap((item, index) => smallerValues(item).map((smaller) => value.items.with(index, smaller))),
  ];
  return lists.map((items) => ({ ...value, items }));
}

function* withSmallerValue(session: Line[]): Generator<Line[]> {
  for (const [index, line] of session.entries()) {
    for (const [hole, fill] of line.fills.entries()) {
      for (const smaller of typeof fill === 'string' ? [] : smallerValues(fill))
        yield session.with(index, { ...line, fills: line.fills.with(hole, smaller) });
    }
  }
}

function mapValues(session: Line[], change: (value: Value) => Value): Line[] {
  return session.map((line) => ({
    ...line,
    fills: line.fills.map((fill) => (typeof fill === 'string' ? fill : change(fill))),
  }));
}

const leavesOf = (value: Value): Value[] => ('items' in value ? value.items.flatMap(leavesOf) : [value]);

/** What can be taken out of a value: the characters of a text, the items of a container, and their parts in turn. */
function partsOf(value: Value): Value[] {
  if (value.type === 'str') return charactersOf(value.text).map((text) => ({ type: 'str', text }));
  return 'items' in value ? value.items.flatMap((item) => [item, ...partsOf(item)]) : [];
}

function withoutPart(value: Value, part: Value): Value {
  if (value.type === 'str' && part.type === 'str') return { ...value, text: withoutCharacter(value.text, part.text) };
  if (!('items' in value)) return value;
  const source = sourceOf(part);
  const kept = value.type === 'entry' ? value.items : value.items.filter((item) => sourceOf(item) !== source);
  return { ...value, items: kept.map((item) => withoutPart(item, part)) };
}

/** A part leaves every value, together with the statements that pass it. Those that make a variable stay. */
function* withPartRemoved(session: Line[]): Generator<Line[]> {
  const parts = session.flatMap(valuesIn).flatMap(partsOf);
  for (const [source, part] of new Map(parts.map((each) => [sourceOf(each), each]))) {
    const others = session.filter(
      (line) => line.template.holes[0]?.is === 'write' || !valuesIn(line).some((value) => sourceOf(value) === source),
    );
    if (others.length) yield mapValues(others, (value) => withoutPart(value, part));
  }
}

/** Characters get their names in order of appearance, so that one bug gives one session, whoever has it. */
function withCanonicalCharacters(session: Line[]): Line[] {
  const leaves = session.flatMap(valuesIn).flatMap(leavesOf);
  const rename = canonicalRenaming(leaves.flatMap((value) => (value.type === 'str' ? value.text : [])));
  return mapValues(session, (value) => mapText(value, rename));
}

/** The variables under their plainest names. */
function renamed(session: Line[]): Line[] {
  const names = new Map<string, string>();
  const counts = new Map<string, number>();
  return session.map(({ template, fills }) => ({
    template,
    fills: fills.map((fill, index) => {
      const hole = template.holes[index];
      if (hole.is === 'write' && !names.has(fill as string)) {
        const count = counts.set(hole.name, (counts.get(hole.name) ?? 0) + 1).get(hole.name);
        names.set(fill as string, count === 1 ? hole.name : `${hole.name}${count}`);
      }
      return names.get(fill as string) ?? fill;
    }),
  }));
}

/** The same statement made by another template, such as a constructor with one more argument. */
function* withOtherMaker(session: Line[], model: Model): Generator<Line[]> {
  for (const [index, { template, fills }] of session.entries()) {
    const [made, ...rest] = template.holes;
    for (const other of made?.is === 'write' && rest.every(({ is }) => is === 'value')
      ? (model.makers.get(made.type) ?? [])
      : []) {
      const filled = other.holes.map((hole, at) =>
        hole.is !== 'value' ? fills[0] : (fills[at] ?? { type: 'int' as const, number: 1 }),
      );
      if (other !== template && other.holes.slice(1).every(({ is }) => is === 'value'))
        yield session.with(index, { template: other, fills: filled });
    }
  }
}

/** Sessions that may show the same with less, the boldest first. */
function* candidates(session: Line[], model: Model): Generator<Line[]> {
  for (let size = session.length >> 1; size >= 1; size >>= 1) {
    for (let index = 0; index + size < session.length; index += size) yield session.toSpliced(index, size);
  }
  yield* withPartRemoved(session);
  // Showing the object may tell as much as one more call.
  const last = session[session.length - 1];
  for (const template of new Set(model.templates)) {
    const [hole, ...others] = template.holes;
    const [own] = last.template.holes;
    if (hole?.is === 'read' && own?.is === 'read' && hole.type === own.type && others.length === 0)
      yield [...session.slice(0, -1), { template, fills: last.fills.slice(0, 1) }];
  }
  yield* withSmallerValue(session);
  yield* withOtherMaker(session, model);
  // A smaller value may show the same only with fewer statements, as a bound that is reached sooner.
  for (const changed of [...withOtherMaker(session, model), ...withSmallerValue(session)]) {
    for (let index = 1; index < session.length - 1; index++) yield changed.toSpliced(index, 1);
    for (let index = 2; index < session.length - 1; index++) yield [changed[0], ...changed.slice(index + 1)];
  }
  yield withCanonicalCharacters(session);
}

function isValid(session: Line[], { kinds }: Model): boolean {
  const made = new Set<string | Value>();
  return session.every(({ template: { holes, needs, defines }, fills }) => {
    const fits = holes.every((hole, index) =>
      hole.is === 'value'
        ? isAllowed(kinds.get(hole.parameter) ?? [], fills[index] as Value)
        : hole.is === 'write' || made.has(fills[index]),
    );
    for (const name of [...defines, ...fills.filter((_, index) => holes[index].is === 'write')]) made.add(name);
    return fits && needs.every((type) => made.has(type));
  });
}

/** Fewer statements come first, then less text, then fewer capitals and earlier characters. */
function rankOf(session: Line[]): string {
  const text = session.map(sourceOfLine).join('\n');
  return (
    [session.length, text.length, capitalsIn(text)].map((size) => String(size).padStart(8, '0')).join() +
    text.toLowerCase()
  );
}

/** The smallest session that can be reached in time. `lengthOf` tells after how many statements one differs, if it does. */
export async function shrink(
  start: Line[],
  model: Model,
  lengthOf: (session: Line[]) => Promise<number | undefined>,
  deadline: number,
): Promise<Line[]> {
  let best = start;
  const tried = new Set<string>();
  for (let hasShrunk = true; hasShrunk;) {
    hasShrunk = false;
    const rank = rankOf(best);
    for (const candidate of candidates(best, model)) {
      if (performance.now() > deadline) break;
      const key = rankOf(candidate);
      if (key >= rank || tried.has(key) || !isValid(candidate, model)) continue;
      tried.add(key);
      const length = await lengthOf(candidate);
      if (length === undefined) continue;
      [best, hasShrunk] = [candidate.slice(0, length), true];
      break;
    }
  }
  return renamed(best);
}
