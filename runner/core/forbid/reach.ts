import { addTo } from '../maps';
import { isCoveredBuiltIn, isLackingBuiltIn } from '../python/covered';
import { seenBy, withoutDrafts } from './drafts';
import type { Meanings } from './meanings';
import { type Name, type Part, type Reading, type Term, bindingsOf, folded } from './reading';

/** All the places that define one name. It is followed once, however often the name is mentioned. */
type Definitions = { part: Part }[];

const partsOf = (definitions: Definitions): Part[] => definitions.map(({ part }) => part);

/** Which parts of a solution its examples can come to run or to read. */
export class Reach {
  /** Without the demos. */
  readonly parts: Part[];
  private readonly methods = new Map<string, Definitions>();
  private readonly methodsOf = new Map<Part, Part[]>();
  private readonly needs = new Map<Part, Set<Definitions>>();
  private readonly users = new Map<Definitions, Part[]>();

  constructor(
    private readonly readings: Reading[],
    private readonly meanings: Meanings,
  ) {
    const all = readings.flatMap(({ parts }) => parts);
    this.parts = all.filter(({ kind }) => kind !== 'demo');
    for (const part of this.parts) {
      if (!part.method) continue;
      addTo(this.methods, folded(part.method.name), { part });
      addTo(this.methodsOf, part.method.owner, part);
    }
    for (const part of all) {
      const needs = new Set(part.mentions.flatMap(({ term }) => this.behind(term)));
      this.needs.set(part, needs);
      for (const definitions of needs) addTo(this.users, definitions, part);
    }
  }

  /** What the examples name, what that names, and what prepares any of it while the solution loads. */
  from(examples: Reading[], program: Reading | undefined): Set<Part> {
    let roots = [...this.namedBy(examples), ...(program?.parts.filter(({ kind }) => kind === 'statement') ?? [])];
    // The examples get at it in a way that the source does not show.
    if (roots.every(({ method }) => method)) return new Set(this.parts);
    for (;;) {
      const reached = this.closure(roots);
      if ([...reached].some(({ isDynamic }) => isDynamic)) return new Set(this.parts);
      const preparing = this.preparing(reached);
      if (preparing.length === 0) return reached;
      roots = [...roots, ...preparing];
    }
  }

  /** The parts that nothing else in the solution has a use for. */
  unwanted(): Part[] {
    const wanted = new Set(
      [...this.users].flatMap(([definitions, users]) =>
        partsOf(definitions).filter((part) => users.some((user) => user !== part)),
      ),
    );
    return this.parts.filter((part) => !wanted.has(part));
  }

  private namedBy(examples: Reading[]): Part[] {
    const [variables, members] = [new Set<string>(), new Set<string>()];
    for (const { term } of examples.flatMap(({ parts }) => parts).flatMap(({ mentions }) => mentions)) {
      if (term.kind === 'name' && !bindingsOf(term)) variables.add(folded(term.name));
      if (term.kind !== 'member') continue;
      members.add(folded(term.name));
      if (/^(library|exports)$/.test(this.meanings.of(term.of).kind)) variables.add(folded(term.name));
    }
    const defined = this.readings.flatMap(({ bindings, exports }) => [...bindings, ...exports]);
    return partsOf([
      ...defined.flatMap(([name, bindings]) => (variables.has(folded(name)) ? withoutDrafts(bindings) : [])),
      ...[...members].flatMap((name) => this.methods.get(name) ?? []),
    ]);
  }

  /** A method is reached once both its name and its class are. */
  private closure(roots: Part[]): Set<Part> {
    const [named, reached, followed] = [new Set<Part>(), new Set<Part>(), new Set<Definitions>()];
    const add = (part: Part): void => {
      named.add(part);
      if (part.kind !== 'demo' && (!part.method || reached.has(part.method.owner))) reached.add(part);
    };
    roots.forEach(add);
    for (const part of reached) {
      for (const definitions of this.needs.get(part) ?? []) {
        if (!followed.has(definitions)) partsOf(definitions).forEach(add);
        followed.add(definitions);
      }
      for (const method of this.methodsOf.get(part) ?? []) if (named.has(method)) add(method);
    }
    return reached;
  }

  /** The statements that change something reached, by themselves or through what they call. */
  private preparing(reached: Set<Part>): Part[] {
    const changing = new Set(this.parts.filter((part) => !reached.has(part) && this.changesAny(part, reached)));
    const defined = new Map<Part, Definitions[]>();
    for (const definitions of this.users.keys())
      for (const { part } of definitions) if (part.kind === 'routine') addTo(defined, part, definitions);
    for (const part of changing)
      for (const definitions of defined.get(part) ?? [])
        for (const user of this.users.get(definitions) ?? []) if (!reached.has(user)) changing.add(user);
    return [...changing].filter(({ kind }) => kind === 'statement');
  }

  private changesAny({ changes }: Part, reached: Set<Part>): boolean {
    return changes.some(({ term, isHanded }) => {
      let root = term;
      while (root.kind === 'member') root = root.of;
      if (root.kind !== 'name') return false;
      // A variable's bindings are reached together, so the first tells.
      const part = this.definitionsOf(root)?.at(0)?.part;
      // To hand a function to another does not change it, and neither does `operator.add(…)` change a module.
      if (!part || part.kind === 'import' || (part.kind === 'routine' && isHanded && root === term)) return false;
      return reached.has(part);
    });
  }

  private definitionsOf(term: Name): Definitions | undefined {
    const own = bindingsOf(term);
    return own ? seenBy(term, own) : this.meanings.bindings(term);
  }

  private behind(term: Term): Definitions[] {
    const { meanings } = this;
    if (term.kind === 'module') return meanings.of(term).kind === 'exports' ? [meanings.offered('default')] : [];
    if (term.kind === 'name') {
      const bindings = this.definitionsOf(term);
      if (bindings) return [bindings];
      return isCoveredBuiltIn(term.name) || isLackingBuiltIn(term.name) ? [] : [term.scope.reading.stars];
    }
    if (term.kind !== 'member') return [];
    const owner = meanings.of(term.of);
    if (owner.kind === 'plain' || (owner.kind === 'library' && owner.path)) return [];
    const isOffered = owner.kind === 'exports' || owner.kind === 'library';
    return [isOffered ? meanings.offered(term.name) : [], this.methods.get(folded(term.name)) ?? []];
  }
}
