/* The line behind a difference, read from a trace. */

import { type Spot, firstDifference } from '../judge/difference';
import { type Reason, endsAsExpected } from '../judge/judge';
import { asJudged } from '../judge/judged';
import { mayExpectValue } from '../judge/returned';
import { type Outcome, framesIn, textOf } from '../session/outcome';
import type { Moment, Trace } from '../session/trace';
import type { Example } from '../transcript/transcript';
import { type Past, looksAtState, originOf } from './origin';
import { type Sighting, atExit, atReturn, gist, isConstructor, isEmptyHanded, isShownAs, sighting } from './sighting';
import { type Piece, atPiece, pieceAt, piecesOf } from './writers';

interface Testimony {
  example: Example;
  reason: Reason;
  /** Of the traced run, as the engine gave it. */
  outcome: Outcome;
  trace: Trace;
  /** The earlier examples that may have made what this one looks at. Asked only where its own run does not tell. */
  past(): Past[];
  /** What a check found wrong. */
  problem?: string;
  tolerance?: number;
}

/** The line at which an example's code stopped, or else the nearest that is known. */
function atEnd({ example, trace, past, outcome }: Testimony): Sighting | undefined {
  const [exit, furthest] = [trace.exits.at(-1), trace.ran.at(-1)];
  if (exit) return atExit(trace, exit, 'ended');
  if (furthest) return sighting(furthest, 'ran', trace.moments.length - 1);
  return originOf(example, textOf(outcome.events), past());
}

/** Of several calls in one statement, the one whose value stands at the wrong spot. */
function exitAt(exits: Moment[], shown: string, { line, column }: Spot): Moment | undefined {
  const lines = shown.split('\n');
  const [row, at] = [gist(lines[line] ?? ''), gist(lines[line]?.slice(0, column) ?? '').length];
  // Where each call has a line, its place tells more than its value, which another may share.
  const own = exits.length === lines.length - 1 ? exits.slice(line, line + 1) : [];
  return [...own, ...[...exits].reverse()].find(({ value = { repr: 'None' } }) => {
    const text = gist(value.repr);
    const start = row.lastIndexOf(text, at);
    return isShownAs(value, shown) || (text !== '' && start >= 0 && at <= start + text.length);
  });
}

/** The line that gave a value which the statement shows, or lacks. */
function atValue(testimony: Testimony, spot?: Spot): Sighting | undefined {
  const { example, outcome, trace, past } = testimony;
  const shown = textOf(outcome.events);
  const exits = trace.exits.filter((exit) => !isConstructor(exit));
  const last = exits.at(-1);
  const exit = (spot && exitAt(exits, shown, spot)) ?? (exits.length === 1 || !spot ? last : undefined);
  // A function that gives nothing is behind no value but None.
  const isBehind = exit && (!isEmptyHanded(exit) || !spot || /\b(None|undefined)\b/.test(shown));
  if (isBehind) return atReturn(trace, exit);
  if (last && !looksAtState(example)) return isEmptyHanded(last) ? atEnd(testimony) : atReturn(trace, last);
  return originOf(example, shown, [...past(), { example, trace }]) ?? atEnd(testimony);
}

function atMissingOutput(testimony: Testimony, pieces: Piece[]): Sighting | undefined {
  const { example, trace } = testimony;
  const printed = pieces.findLast(({ kind }) => kind === 'printed');
  const lacksValue = pieces.every(({ kind }) => kind !== 'value') && example.wantException === undefined;
  if (lacksValue && mayExpectValue(example, looksAtState(example))) return atValue(testimony);
  const end = printed && { ...printed, offset: printed.offset + printed.text.length - 1 };
  const isOpenLine = printed && printed === pieces.at(-1) && !printed.text.endsWith('\n');
  return (example.command || isOpenLine ? atPiece(trace, end, 'printed-last') : undefined) ?? atEnd(testimony);
}

function atWrongOutput(testimony: Testimony, pieces: Piece[]): Sighting | undefined {
  const { example, outcome, trace, tolerance } = testimony;
  const spot = firstDifference(example, asJudged(example, outcome).events, tolerance);
  const piece = spot && pieceAt(pieces, spot);
  if (!piece) return atMissingOutput(testimony, pieces);
  if (piece.kind === 'value' && !example.command) return atValue(testimony, spot);
  if (piece.kind === 'answer' && piece.frame) return sighting(piece.frame, 'asked');
  return atPiece(trace, piece, 'printed') ?? atEnd(testimony);
}

/** A check names no place, so the line is the one whose text it quotes, or else the first that printed. */
function atCheck(testimony: Testimony, pieces: Piece[]): Sighting | undefined {
  const { trace, problem = '', outcome } = testimony;
  const printed = pieces.filter(({ kind }) => kind === 'printed');
  if (printed.length === 0)
    return pieces.length ? atValue(testimony, { line: 0, column: 0 }) : atMissingOutput(testimony, pieces);
  const line = textOf(outcome.events)
    .split('\n')
    .findIndex((text) => text.trim() && [`"${text}"`, `'${text}'`].some((quote) => problem.includes(quote)));
  const quoted = line < 0 ? undefined : atPiece(trace, pieceAt(pieces, { line, column: 0 }), 'printed');
  const isAlone = pieces.every(({ frame }) => frame?.line === printed[0].frame?.line);
  return quoted ?? atPiece(trace, printed[0], isAlone ? 'printed' : 'printed-first');
}

/** The engine has told the line of an exception or a limit, so only the moment is looked for. */
function atStop({ outcome: { ending }, trace: { moments } }: Testimony): Sighting {
  const [frame] = framesIn(ending);
  const isThere = ({ file, cell, line }: Moment): boolean =>
    file === frame.file && cell === frame.cell && line === frame.line;
  const thrown = moments.findLastIndex(
    (moment, index) => moment.kind === 'throw' && moments[index - 1]?.kind !== 'throw' && isThere(moment),
  );
  return sighting(frame, undefined, thrown < 0 ? moments.findLastIndex(isThere) : thrown);
}

export function behind(testimony: Testimony): Sighting | undefined {
  const { example, reason, outcome, trace } = testimony;
  const { ending, events } = outcome;
  if (!endsAsExpected(reason) && framesIn(ending).length) return atStop(testimony);
  const pieces = piecesOf(example, events, trace);
  const exit = trace.exits.at(-1);
  if (reason === 'wrong-output') return atWrongOutput(testimony, pieces);
  if (reason === 'check') return atCheck(testimony, pieces);
  if (reason === 'not-returned')
    return (
      atPiece(
        trace,
        pieces.findLast(({ kind }) => kind === 'printed'),
        'printed',
      ) ?? atValue(testimony)
    );
  if (reason === 'missing-exception' && exit && !isEmptyHanded(exit)) return atReturn(trace, exit);
  if (ending.kind !== 'exception' || endsAsExpected(reason)) return atEnd(testimony);
  // The statement itself has failed, perhaps on what the solution gave it.
  if (exit)
    return isEmptyHanded(exit) && !/None/.test(ending.thrown.message) ? atEnd(testimony) : atReturn(trace, exit);
  return trace.ran.length || (looksAtState(example) && !ending.thrown.missing) ? atEnd(testimony) : undefined;
}
