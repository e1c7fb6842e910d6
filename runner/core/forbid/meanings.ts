import { addTo } from '../maps';
import { type Binding, type Member, type Name, type Reading, type Term, bindingsOf, folded } from './reading';
import type { Sources } from './sources';

/** What a term stands for. A library's path is dotted, and that of the built-ins themselves is empty. */
type Meaning = { kind: 'library'; path: string } | { kind: 'own' | 'exports' | 'plain' | 'unknown' };

const UNKNOWN: Meaning = { kind: 'unknown' };
const BUILT_INS = /^(builtins|__builtins__|globalThis|global|window)(\.|$)/;
const MAKES_PLAIN =
  /^(list|sorted|str|set|dict|tuple|input|collections\.\w+|Array(\.from|\.of)?|String|Set|Map|Object\.(keys|values|entries))$/;
const GIVES_PLAIN = /^(split|splitlines|strip|trim|join|slice|concat|map|filter|flat|flatMap)$/;

export const pathOf = (...names: string[]): string =>
  names
    .filter(Boolean)
    .join('.')
    .replace(/^node:/, '')
    .replaceAll('/', '.')
    .replace(BUILT_INS, '');

/** Follows names to what they were given, as far as the source alone tells. */
export class Meanings {
  private readonly known = new Map<object, Meaning>();
  private readonly offers = new Map<string, Binding[]>();
  private readonly fields = new Map<string, { value: Term }[]>();

  constructor(
    private readonly sources: Sources,
    private readonly examples: Reading[],
  ) {
    for (const { bindings, exports } of sources.readings)
      for (const [name, list] of [...bindings, ...exports]) for (const each of list) addTo(this.offers, name, each);
    for (const { parts } of [...sources.readings, ...examples])
      for (const member of parts.flatMap(({ members }) => members)) addTo(this.fields, member.name, member);
  }

  of(term: Term): Meaning {
    return this.once(term, () => this.find(term));
  }

  /** What the solution's files define at their top level under a name. */
  offered(name: string): Binding[] {
    return this.offers.get(name) ?? [];
  }

  /** As `bindingsOf`, and with the names that another of the solution's files gives to `import *`. */
  bindings(term: Name): Binding[] | undefined {
    const { reading } = term.scope;
    const own = bindingsOf(term);
    if (own) return own;
    const hasOwnStar = reading.stars.some(({ module }) => this.sources.filesOf(module));
    const given = this.offered(term.name).filter(({ part }) =>
      part.reading === reading ? reading.exports.has(term.name) : hasOwnStar,
    );
    return given.length || reading.doubted.has(term.name) ? given : undefined;
  }

  private once(key: object, find: () => Meaning): Meaning {
    if (!this.known.has(key)) {
      // A name may be defined in terms of itself.
      this.known.set(key, UNKNOWN);
      this.known.set(key, find());
    }
    return this.known.get(key) ?? UNKNOWN;
  }

  private find(term: Term): Meaning {
    switch (term.kind) {
      case 'name': {
        const bindings = this.bindings(term);
        return bindings ? this.agreed(bindings) : { kind: 'library', path: pathOf(term.name) };
      }
      case 'module':
        return this.sources.filesOf(term) ? { kind: 'exports' } : { kind: 'library', path: pathOf(term.name) };
      case 'member':
        return this.ofMember(term);
      case 'call':
        return this.ofResult(term.of);
      case 'parameter':
        return this.ofParameter(term.callee, term.index);
      default:
        return term;
    }
  }

  private ofMember(term: Member): Meaning {
    const owner = this.of(term.of);
    if (owner.kind === 'library') return { kind: 'library', path: pathOf(owner.path, term.name) };
    if (owner.kind === 'exports') {
      const defined = this.offered(term.name).filter(({ value }) => !('name' in value && value.name === term.name));
      // What no file defines is a package's module.
      return defined.length ? this.agreed(defined) : owner;
    }
    const given = this.fields.get(term.name);
    // Another object may have a field of the same name that the source does not show.
    return given && owner.kind === 'own' ? this.agreed(given) : UNKNOWN;
  }

  /** It is of a built-in type where every call gives it one. */
  private ofParameter(callee: string, index: number): Meaning {
    const calls = [...this.sources.readings, ...this.examples].flatMap((each) => each.calls.get(folded(callee)) ?? []);
    const given = calls.flatMap((terms) => terms.at(index) ?? []);
    return given.length && given.every((term) => this.of(term).kind === 'plain') ? { kind: 'plain' } : UNKNOWN;
  }

  private ofResult(callee: Term): Meaning {
    const called = this.of(callee);
    if (called.kind === 'own') return called;
    if (called.kind === 'library') return MAKES_PLAIN.test(called.path) ? { kind: 'plain' } : UNKNOWN;
    const isPlain = callee.kind === 'member' && GIVES_PLAIN.test(callee.name) && !this.fields.has(callee.name);
    return isPlain ? { kind: 'plain' } : UNKNOWN;
  }

  private agreed(given: { value: Term }[]): Meaning {
    return this.once(given, () => {
      const meanings = given.map(({ value }) => this.of(value));
      // An import may have a fallback.
      const imported = given.findIndex(({ value }) => value.kind === 'module');
      if (imported >= 0) return meanings[imported];
      return new Set(meanings.map((meaning) => JSON.stringify(meaning))).size === 1 ? meanings[0] : UNKNOWN;
    });
  }
}
