import type { Dice } from './dice';
import type { Kind } from './kind';
import { draw, isAllowed } from './kinds';
import type { Model } from './model';
import type { Template } from './template';
import { type Value, sourceOf } from './values';

/** A statement of a session: a template with a variable's name or a value in each hole. */
export interface Line {
  template: Template;
  fills: (string | Value)[];
}

export function sourceOfLine({ template: { parts }, fills }: Line): string {
  let source = parts[0];
  fills.forEach((fill, index) => (source += (typeof fill === 'string' ? fill : sourceOf(fill)) + parts[index + 1]));
  return source;
}

/** The values of a statement, each with its parameter. */
export const argumentsOf = ({ template: { holes }, fills }: Line): [string, Value][] =>
  holes.flatMap((hole, index): [string, Value][] =>
    hole.is === 'value' ? [[hole.parameter, fills[index] as Value]] : [],
  );

interface Variable {
  name: string;
  /** The values that went into it, and their parts: the characters of a text, the items of a list. */
  ingredients: Value[];
  /** The arguments that it has been given since. */
  given: Value[];
}

const MAX_DEPTH = 6;

function partsOf(value: Value): Value[] {
  if (value.type === 'str')
    return [...new Set([value.text, ...value.text, ...value.text.toLowerCase()])].map((text) => ({
      type: 'str',
      text,
    }));
  return 'items' in value ? value.items.flatMap(partsOf) : [value];
}

/** Builds one session. Its moods decide whether it passes parts of earlier values, repeats itself or makes a second object. */
class Builder {
  readonly lines: Line[] = [];
  private readonly variables = new Map<string, Variable[]>();
  private readonly names = new Set<string>();
  private readonly mood: { related: number; repeated: number; anew: number; evenly: number };

  constructor(
    private readonly model: Model,
    private readonly dice: Dice,
  ) {
    this.mood = {
      related: dice.pick([0.1, 0.5, 0.7, 0.95]),
      repeated: dice.pick([0, 0.1, 0.3]),
      anew: dice.pick([0, 0.3, 1]),
      evenly: dice.pick([0, 0, 0.5]),
    };
  }

  addAny(distinct: Template[]): void {
    const template = this.dice.pick(this.dice.chance(this.mood.evenly) ? distinct : this.model.templates);
    const remakes = template.holes.some((hole) => hole.is === 'write' && this.variables.has(hole.type));
    if (!remakes || this.dice.chance(this.mood.anew)) this.add(template, 0);
  }

  private variableOf(type: string, depth: number): Variable | undefined {
    const makers = this.model.makers.get(type);
    if (!this.variables.has(type) && makers && depth < MAX_DEPTH) this.add(this.dice.pick(makers), depth + 1);
    const known = this.variables.get(type);
    return known && this.dice.pick(known);
  }

  private valueFor(kinds: Kind[], context: Variable[]): Value {
    const { dice, mood } = this;
    const owner = context[0];
    if (owner?.given.length && dice.chance(mood.repeated)) {
      const again = dice.pick(owner.given);
      if (isAllowed(kinds, again)) return again;
    }
    // Each ingredient is used once, so that a session can get through all the parts of a value.
    for (const unused = owner && dice.chance(mood.related) ? owner.ingredients : []; unused.length;) {
      const [part] = unused.splice(dice.between(0, unused.length - 1), 1);
      if (kinds[0].accepts(part)) return part;
    }
    return draw(kinds, dice);
  }

  private add(template: Template, depth: number): void {
    const reads = new Map<string, Variable | undefined>();
    for (const hole of template.holes)
      if (hole.is === 'read' && !reads.has(hole.name)) reads.set(hole.name, this.variableOf(hole.type, depth));
    const context = [...reads.values()].filter((variable) => variable !== undefined);
    if (context.length < reads.size || !template.needs.every((type) => this.variableOf(type, depth))) return;

    const values: Value[] = [];
    const fills = template.holes.map((hole) => {
      if (hole.is !== 'value') return reads.get(hole.name)?.name ?? hole.name;
      return values[values.push(this.valueFor(this.model.kinds.get(hole.parameter) ?? [], context)) - 1];
    });
    context[0]?.given.push(...values);
    template.holes.forEach((hole, index) => {
      if (hole.is !== 'write' || reads.has(hole.name)) return;
      let name = hole.name;
      for (let count = 2; this.names.has(name); count++) name = `${hole.name}${count}`;
      this.names.add((fills[index] = name));
      const ingredients = [...values.flatMap(partsOf), ...context.flatMap((variable) => variable.ingredients)];
      this.variables.set(hole.type, [...(this.variables.get(hole.type) ?? []), { name, ingredients, given: [] }]);
    });
    for (const type of template.defines) this.variables.set(type, [{ name: '', ingredients: [], given: [] }]);
    this.lines.push({ template, fills });
  }
}

/** An endless run of sessions, short ones first. */
export function* sessionsOf(model: Model, dice: Dice): Generator<Line[], never> {
  const distinct = [...new Set(model.templates)];
  for (let count = 0; ; count++) {
    const builder = new Builder(model, dice);
    for (let left = dice.between(2, Math.min(4 + count / 4, 24)); left > 0; left--) builder.addAny(distinct);
    yield builder.lines;
  }
}
