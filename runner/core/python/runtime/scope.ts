import { notFound, solutionValue } from '../bridge/names';
import { isLackingBuiltIn } from '../covered';
import { Interpreter } from './interpreter';

export class Scope {
  readonly variables: Map<string, unknown>;

  constructor(
    readonly interpreter: Interpreter,
    readonly outer?: Scope,
  ) {
    this.variables = outer ? new Map<string, unknown>() : interpreter.variables;
  }

  get(name: string): unknown {
    if (this.variables.has(name)) return this.variables.get(name);
    if (this.outer) return this.outer.get(name);
    const own = name === 'print' ? undefined : solutionValue(this.interpreter, name);
    const standard = this.interpreter.builtIns.get(name);
    // A student's `const max = 5`, or a helper called `range`, is not meant to replace Python's.
    if (own && (!standard || (typeof own.value === 'function' && !own.isPrivate))) return own.value ?? null;
    if (standard) return standard;
    if (isLackingBuiltIn(name)) this.interpreter.uncovered(`Python's built-in \`${name}\``);
    throw notFound(this.interpreter, 'NameError', `name '${name}' is not defined`, name);
  }

  get root(): Scope {
    return this.outer?.root ?? this;
  }
}
