/* Who wrote which part of what an example shows. */

import type { Spot } from '../judge/difference';
import { withoutScreenCodes } from '../judge/judged';
import type { Frame } from '../session/frame';
import type { RunEvent } from '../session/outcome';
import type { Trace } from '../session/trace';
import type { Example } from '../transcript/transcript';
import { type Sighting, sighting } from './sighting';

export interface Piece {
  /** A `value` is echoed, or printed by the statement itself. Of `unknown` text the trace has no record. */
  kind: 'printed' | 'value' | 'answer' | 'unknown';
  text: string;
  frame?: Frame;
  /** How much the solution had printed before it. */
  offset: number;
}

/** The events of a traced run, in pieces that have one writer each. */
export function piecesOf(example: Example, events: RunEvent[], { output }: Trace): Piece[] {
  const pieces: Piece[] = [];
  let [index, used, offset] = [0, 0, 0];
  const add = (kind: Piece['kind'], text: string, frame?: Frame): void => {
    const plain = withoutScreenCodes(example, { events: [{ kind: 'printed', text }], ending: { kind: 'done' } });
    pieces.push({ kind, text: plain.events[0].text, frame, offset });
    if (kind === 'printed') offset += text.length;
  };
  for (const event of events) {
    if (event.kind === 'echoed') add('value', `${event.text}\n`);
    if (event.kind === 'answer') add('answer', `${event.text}\n`, event.frame);
    if (event.kind !== 'printed') continue;
    let rest = event.text;
    while (rest && index < output.length) {
      const { text, frame } = output[index];
      const part = text.slice(used, used + rest.length);
      if (!rest.startsWith(part)) break;
      add(frame ? 'printed' : 'value', part, frame);
      rest = rest.slice(part.length);
      used += part.length;
      if (used === text.length) [index, used] = [index + 1, 0];
    }
    if (rest) add('unknown', rest);
  }
  return pieces.filter(({ text }) => text);
}

/** The piece that has a spot, cut to start there. Past the end of a line, it is the one that ends that line. */
export function pieceAt(pieces: Piece[], { line, column }: Spot): Piece | undefined {
  let [row, place] = [0, 0];
  for (const piece of pieces)
    for (let index = 0; index < piece.text.length; index++) {
      const isEnd = piece.text[index] === '\n';
      if (row === line && (place === column || isEnd))
        return { ...piece, text: piece.text.slice(index), offset: piece.offset + index };
      [row, place] = isEnd ? [row + 1, 0] : [row, place + 1];
    }
  return undefined;
}

/** The moments before a cut are counted from the start of the output, and the others from its end. */
function momentOf({ moments, cut, output }: Trace, { offset, frame }: Piece): number {
  const lengths = moments.map(({ printed = '' }) => printed.length);
  const all = output.reduce((sum, piece) => sum + (piece.frame ? piece.text.length : 0), 0);
  let start = 0;
  for (const [index, length] of lengths.entries()) {
    if (index === cut?.at) start = all - lengths.slice(index).reduce((sum, each) => sum + each, 0);
    if (offset >= start && offset < start + length && moments[index].line === frame?.line) return index;
    start += length;
  }
  return -1;
}

export function atPiece(
  trace: Trace,
  piece: Piece | undefined,
  role: 'printed' | 'printed-first' | 'printed-last',
): Sighting | undefined {
  return piece?.frame && sighting(piece.frame, role, momentOf(trace, piece));
}
