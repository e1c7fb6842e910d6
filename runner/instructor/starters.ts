import type { Example } from '../core/transcript/transcript';
import { outlineOf } from './starters/outline';
import { pythonProgram, typescriptProgram } from './starters/program';
import { pythonDefinitions } from './starters/python';
import { observe } from './starters/statements';
import { typescriptDefinitions } from './starters/typescript';

/** Starters with all that some examples ask of a solution, which they may import under any of `moduleNames`. */
export function draftStarters(examples: Example[], moduleNames: string[] = []): Record<'ts' | 'py', string> {
  const judged = examples.filter(({ flags }) => !flags.includes('SKIP'));
  const runs = judged.filter(({ command }) => command);
  const statements = judged.filter(({ command }) => !command);
  const outline = outlineOf(observe(statements, moduleNames));
  const ts = typescriptDefinitions(outline);
  const py = pythonDefinitions(outline);
  return {
    ts: (runs.length ? typescriptProgram(runs, ts) : ts).join('\n'),
    py: (runs.length ? pythonProgram(runs, py) : py).join('\n\n'),
  };
}
