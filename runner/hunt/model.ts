import { KataError } from '../core/fault';
import { syntaxOf } from '../core/python/syntax/walk';
import type { Kata } from '../core/replay/kata';
import { isStatement } from '../core/replay/outcomes';
import { didYouMean } from '../core/text/suggest';
import { stringsAndComments } from '../core/transcript/statement';
import type { Kind } from './kind';
import { kindsOf } from './kinds';
import { type Template, templateOf } from './template';
import { type Value, literalOf } from './values';

/** What a kata's transcripts tell of how its solutions are used. */
export interface Model {
  /** Each as often as the transcripts have it. */
  templates: Template[];
  /** The templates that make a variable of a type. */
  makers: Map<string, Template[]>;
  kinds: Map<string, Kind[]>;
  /** The exceptions that the transcripts show. Any other means that an argument was out of bounds. */
  exceptions: Set<string>;
  /** How many examples are judged by a check, and so are left out. */
  checked: number;
}

function valueOf(source: string): Value {
  const syntax = syntaxOf(source);
  return (Array.isArray(syntax) && syntax[0]?.is === 'echo' && literalOf(syntax[0].value)) || { type: 'fixed', source };
}

function withoutComments(source: string): string {
  return stringsAndComments(source).reduceRight(
    (text, { 0: match, index }) =>
      match[0] === '#' ? text.slice(0, index).trimEnd() + text.slice(index + match.length) : text,
    source,
  );
}

function kindsBy(seen: Map<string, Value[]>, { name, config }: Kata): Model['kinds'] {
  const { parameters = {} } = config.hunt ?? {};
  const unknown = Object.keys(parameters).find((parameter) => !seen.has(parameter) && parameter !== 'input');
  if (unknown !== undefined) {
    throw new KataError(
      `kata/${name}/kata.json: "hunt.parameters" names "${unknown}", which no example passes a value to.${didYouMean(unknown, seen.keys())} The parameters are ${[...seen.keys()].join(', ')}.`,
    );
  }
  return new Map(
    Array.from(seen, ([parameter, values]) => {
      const given = Object.hasOwn(parameters, parameter) ? parameters[parameter] : {};
      return [
        parameter,
        kindsOf([...(given.values?.map(valueOf) ?? values), ...(given.also?.map(valueOf) ?? [])], given),
      ];
    }),
  );
}

export function learn(kata: Kata): Model {
  const model: Model = { templates: [], makers: new Map(), kinds: new Map(), exceptions: new Set(), checked: 0 };
  const seen = new Map<string, Value[]>();
  const shapes = new Map<string, Template>();
  const { skip = [] } = kata.config.hunt ?? {};
  for (const { transcript } of kata.steps) {
    const types = new Map<string, string>();
    for (const { source, check, flags, input, isScript, wantException } of transcript.examples.filter(isStatement)) {
      if (input || isScript) continue;
      const { template: read, values = [] } = templateOf(withoutComments(source), types) ?? {};
      if (check !== undefined) model.checked++;
      // With a wildcard or a free message the transcript leaves something open, which the reference would pin down.
      const isOpen = check !== undefined || flags.length > 0;
      if (!read || isOpen || read.calls.some((name) => skip.includes(name))) continue;
      if (wantException) model.exceptions.add(wantException.split(/[:\n]/)[0].replace(/^.*\./, ''));
      for (const [index, hole] of read.holes.entries()) {
        if (hole.is !== 'value') continue;
        if (!seen.has(hole.parameter)) seen.set(hole.parameter, []);
        seen.get(hole.parameter)?.push(values[index] as Value);
      }
      const shape = JSON.stringify([
        read.parts,
        read.holes.map((hole) => (hole.is === 'value' ? hole.parameter : hole.type)),
      ]);
      const template = shapes.get(shape) ?? read;
      shapes.set(shape, template);
      const made = [...template.defines, ...template.holes.flatMap((hole) => (hole.is === 'write' ? hole.type : []))];
      for (const type of made) model.makers.set(type, [...new Set([...(model.makers.get(type) ?? []), template])]);
      if (template.defines.length === 0 && !/^from \S+ import \*$/.test(source)) model.templates.push(template);
    }
  }
  const canRun = ({ holes, needs }: Template): boolean =>
    [...needs, ...holes.flatMap((hole) => (hole.is === 'read' ? hole.type : []))].every((type) =>
      model.makers.has(type),
    );
  return { ...model, templates: model.templates.filter(canRun), kinds: kindsBy(seen, kata) };
}

/** The parameters for which no new value is made up. */
export const unvariedIn = ({ kinds }: Model): string[] =>
  [...kinds].flatMap(([parameter, own]) => (own.every(({ isRepeated }) => isRepeated) ? parameter : []));
