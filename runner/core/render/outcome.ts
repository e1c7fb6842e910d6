import { endingHint } from '../explain/hints';
import { placedFrames } from '../replay/example';
import type { Kata } from '../replay/kata';
import type { Solution } from '../replay/solution';
import { type Outcome, exceptionLine, framesIn, placeOfFrame } from '../session/outcome';
import { TRACEBACK_HEADER } from '../transcript/example';

/** How a statement went wrong, for a person at a prompt. Empty if it did not. */
export function troubleOf(outcome: Outcome, { limits }: Kata, solution: Solution): string {
  const { ending } = outcome;
  if (ending.kind === 'gap') return `${ending.message}\n`;
  const frames = (placedFrames(framesIn(ending), solution) ?? [])
    .reverse()
    .map((frame) => `  ${placeOfFrame(frame)}: ${frame.code}\n`);
  const traceback =
    ending.kind === 'exception' ? TRACEBACK_HEADER + frames.join('') + exceptionLine(ending.thrown) : '';
  const hint = endingHint(ending, limits, solution.language, false);
  return traceback + (hint ? `${hint}\n` : '');
}
