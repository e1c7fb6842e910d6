import { type AnyNode, type Function as FunctionNode, parse } from 'acorn';
import { addTo } from '../maps';

/*
 * A dict cannot tell `counts.size` from `counts[word]` while the solution runs, so this reads which of them the code has.
 * It follows values by name only, and takes whatever it cannot follow for a possible dict.
 */

/** The function that the transcript has called, and the positions of the arguments that are no dicts. */
export interface Entry {
  name: string;
  others: number[];
}

/** The names that follow a dot on what may be a dict. */
export interface MemberUses {
  named: string[];
  called: string[];
  /** Those that follow a value which is indexed too. */
  mixed: string[];
  /** Somewhere, a possible dict is asked for a method that only a Map has. */
  expectsMap: boolean;
  /** The code that is called does so, or asks whether the dict is a Map or equal to one. */
  treatsAsMap: boolean;
}

interface Place {
  node: AnyNode;
  parent?: Place;
}

const MAP_METHODS = new Set(['get', 'set', 'has', 'delete', 'keys', 'values', 'entries']);
const FRESH = /^(New|Array|Object|This|Class|Function|ArrowFunction)Expression$|Literal$|^Super$/;
const MAX_HOPS = 12;

const isFunction = (node: AnyNode): node is AnyNode & FunctionNode => 'params' in node;

function nameOf(node: AnyNode | null | undefined): string | undefined {
  if (node?.type === 'Identifier' || node?.type === 'PrivateIdentifier') return node.name;
  if (node?.type === 'MemberExpression' && !node.computed) return nameOf(node.property);
  // A compiler calls an import as `(0, module.name)(…)`.
  return node?.type === 'SequenceExpression' ? nameOf(node.expressions.at(-1)) : undefined;
}

/** The name that a node defines, and its value. */
function definitionOf(node: AnyNode): [target: AnyNode, value: AnyNode] | undefined {
  if (node.type === 'VariableDeclarator' && node.init) return [node.id, node.init];
  if (node.type === 'AssignmentExpression' || node.type === 'AssignmentPattern') return [node.left, node.right];
  if ('key' in node && node.value) return [node.key, node.value];
  return 'id' in node && node.id && 'body' in node ? [node.id, node] : undefined;
}

function isTestForMap(node: AnyNode, mayBeDict: (value: AnyNode) => boolean): boolean {
  if (node.type === 'BinaryExpression') return nameOf(node.right) === 'Map' && mayBeDict(node.left);
  if (node.type !== 'CallExpression' || !/deep.*equal/i.test(nameOf(node.callee) ?? '')) return false;
  return node.arguments.some((each) => each.type === 'NewExpression' && nameOf(each.callee) === 'Map');
}

/** The scripts of one solution. */
export class MemberReader {
  private readonly places = new Map<AnyNode, Place>();
  /** The values of each name, whether of a variable or of a property. */
  private readonly definitions = new Map<string, AnyNode[]>();
  private readonly declared = new Map<AnyNode | undefined, Map<string, AnyNode>>();
  /** The values of each variable, by its declaration, and of each property, by its name. */
  private readonly values = new Map<AnyNode | string, AnyNode[]>();

  constructor(scripts: string[]) {
    for (const script of scripts) {
      try {
        this.enter(parse(script, { ecmaVersion: 'latest' }));
      } catch {
        // A file that does not parse does not run either.
      }
    }
    for (const { node } of this.places.values()) this.declareIn(node);
    for (const { node } of this.places.values()) {
      const [target, value] = definitionOf(node) ?? [];
      const name = nameOf(target);
      if (!target || !value || name === undefined) continue;
      addTo(this.definitions, name, value);
      addTo(this.values, 'key' in node ? name : (this.holderOf(target) ?? name), value);
    }
  }

  usesFrom(entry?: Entry): MemberUses {
    const everywhere = this.usesIn(new Set(this.places.keys()));
    if (!entry) return everywhere;
    const reached = this.reachedFrom(entry.name);
    const near = this.usesIn(reached, entry);
    const isOpen = reached.size === 0 || [...reached].some((node) => this.callsUnknown(node));
    const treatsAsMap = near.treatsAsMap || (isOpen && everywhere.treatsAsMap);
    // Where nothing is indexed, no name can be mistaken, and code that was not found may use any.
    if (near.indexes) return { ...near, treatsAsMap };
    const expectsMap = near.expectsMap || (near.named.length < 2 && everywhere.expectsMap);
    return { ...everywhere, expectsMap, treatsAsMap };
  }

  private enter(root: AnyNode): void {
    const pending: Place[] = [{ node: root }];
    for (const place of pending) {
      this.places.set(place.node, place);
      for (const child of Object.values(place.node).flat() as (AnyNode | null)[])
        if (typeof child?.type === 'string') pending.push({ node: child, parent: place });
    }
  }

  private parentOf(node: AnyNode): AnyNode | undefined {
    return this.places.get(node)?.parent?.node;
  }

  private functionAround(node: AnyNode): (AnyNode & FunctionNode) | undefined {
    let outer = this.parentOf(node);
    while (outer && !isFunction(outer)) outer = this.parentOf(outer);
    return outer;
  }

  private declareIn(node: AnyNode): void {
    const declare = (pattern: AnyNode | null): void => {
      if (pattern?.type === 'Identifier') {
        const scope = this.functionAround(pattern);
        const names = this.declared.get(scope) ?? new Map<string, AnyNode>();
        if (!names.has(pattern.name)) this.declared.set(scope, names.set(pattern.name, pattern));
      } else if (pattern?.type === 'AssignmentPattern') declare(pattern.left);
      else if (pattern?.type === 'RestElement') declare(pattern.argument);
      else if (pattern?.type === 'Property') declare(pattern.value);
      else if (pattern?.type === 'ArrayPattern') pattern.elements.forEach(declare);
      else if (pattern?.type === 'ObjectPattern') pattern.properties.forEach(declare);
    };
    if (isFunction(node)) node.params.forEach(declare);
    if (node.type === 'VariableDeclarator') declare(node.id);
  }

  /** A variable's declaration, or a property's name. */
  private holderOf(node: AnyNode): AnyNode | string | undefined {
    if (node.type !== 'Identifier') return nameOf(node);
    for (let scope = this.functionAround(node); scope; scope = this.functionAround(scope)) {
      const declaration = this.declared.get(scope)?.get(node.name);
      if (declaration) return declaration;
    }
    return undefined;
  }

  /** A call of a parameter, as in a wrapper, may lead anywhere. */
  private callsUnknown(node: AnyNode): boolean {
    if (node.type !== 'CallExpression') return false;
    const { callee } = node;
    const isBorrowed = callee.type === 'MemberExpression' && /^(call|apply)$/.test(nameOf(callee) ?? '');
    const called = isBorrowed ? callee.object : callee;
    // These are the loader's parameters.
    if (called.type !== 'Identifier' || /^(require$|__)/.test(called.name)) return false;
    return this.holderOf(called) !== undefined && !this.definitions.has(called.name);
  }

  private reachedFrom(name: string): Set<AnyNode> {
    const names = new Set([name]);
    const reached = new Set<AnyNode>();
    for (const each of names) {
      const pending = [...(this.definitions.get(each) ?? [])];
      for (const node of pending) {
        if (reached.has(node)) continue;
        reached.add(node);
        const mentioned = nameOf(node);
        if (mentioned !== undefined) names.add(mentioned);
        for (const child of Object.values(node).flat() as AnyNode[]) if (this.places.has(child)) pending.push(child);
      }
    }
    return reached;
  }

  /** What a parameter or a variable can hold. Nothing stands for a value from outside. */
  private sourcesOf(
    holder: AnyNode | string,
    calls: Map<unknown, AnyNode[][]>,
    entry?: Entry,
  ): (AnyNode | undefined)[] {
    const values = this.values.get(holder) ?? [];
    if (typeof holder === 'string') return values.length ? values : [undefined];
    const parent = this.parentOf(holder);
    if (parent?.type === 'VariableDeclarator') return values.length ? values : [undefined];
    const owner = this.functionAround(holder);
    const index = owner?.params.findIndex((each) => each === holder || (each === parent && 'left' in each)) ?? -1;
    if (!owner || !entry || index < 0) return [undefined];
    if (this.definitions.get(entry.name)?.includes(owner)) return entry.others.includes(index) ? values : [undefined];
    const given = calls.get(owner)?.map((args) => args[index]) ?? [undefined];
    return [...values, ...given];
  }

  private usesIn(nodes: Set<AnyNode>, entry?: Entry): MemberUses & { indexes: boolean } {
    const calls = new Map<unknown, AnyNode[][]>();
    const returns = new Map<unknown, AnyNode[]>();
    const calleesOf = (callee: AnyNode): AnyNode[] => this.definitions.get(nameOf(callee) ?? '') ?? [];
    for (const node of nodes) {
      if (node.type === 'CallExpression') for (const each of calleesOf(node.callee)) addTo(calls, each, node.arguments);
      if (node.type === 'ReturnStatement' && node.argument) addTo(returns, this.functionAround(node), node.argument);
      if (node.type === 'ArrowFunctionExpression' && node.expression) addTo(returns, node, node.body);
    }
    const known = new Map<AnyNode | string, boolean>();
    const mayBeDict = (node: AnyNode | undefined, hops: number = 0): boolean => {
      if (!node || hops > MAX_HOPS) return true;
      if (FRESH.test(node.type)) return false;
      const anyMay = (sources: (AnyNode | undefined)[]): boolean => sources.some((each) => mayBeDict(each, hops + 1));
      if (node.type === 'CallExpression') {
        if (/^(split|map|filter|slice|from|keys|entries)$/.test(nameOf(node.callee) ?? '')) return false;
        const callees = node.callee.type === 'Identifier' ? calleesOf(node.callee) : [];
        return callees.length === 0 || anyMay(callees.flatMap((each) => returns.get(each) ?? [undefined]));
      }
      const holder = this.holderOf(node);
      // A name that nothing declares is a global, such as `Object`.
      if (holder === undefined) return node.type !== 'Identifier';
      if (holder === 'prototype') return false;
      if (!known.has(holder)) {
        known.set(holder, true);
        known.set(holder, anyMay(this.sourcesOf(holder, calls, entry)));
      }
      return known.get(holder) ?? true;
    };

    const indexed = new Set<unknown>();
    const dotted: { name: string; holder: unknown; isCalled: boolean }[] = [];
    for (const node of nodes) {
      const parent = this.parentOf(node);
      if (node.type === 'Property' && parent?.type === 'ObjectPattern' && !node.computed)
        dotted.push({ name: nameOf(node.key) ?? '', holder: node, isCalled: false });
      if (node.type !== 'MemberExpression' || !mayBeDict(node.object)) continue;
      const holder = this.holderOf(node.object) ?? node;
      const isCalled = parent?.type === 'CallExpression' && parent.callee === node;
      if (node.computed) indexed.add(holder);
      else dotted.push({ name: nameOf(node) ?? '', holder, isCalled });
    }
    const namesOf = (uses: typeof dotted): string[] => [...new Set(uses.map(({ name }) => name))];
    const called = namesOf(dotted.filter(({ isCalled }) => isCalled));
    const expectsMap = called.some((name) => MAP_METHODS.has(name));
    return {
      named: namesOf(dotted),
      called,
      mixed: namesOf(dotted.filter(({ holder }) => indexed.has(holder))),
      expectsMap,
      treatsAsMap: expectsMap || [...nodes].some((node) => isTestForMap(node, mayBeDict)),
      indexes: indexed.size > 0,
    };
  }
}
