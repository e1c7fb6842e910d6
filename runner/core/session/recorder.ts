import { utf8Length } from '../text/utf8';
import type { Ending, Outcome, Piece } from './session';

/** Collects what statements write, and counts it against a step's limit. */
export class Recorder {
  isRandom = false;
  private output: Piece[] = [];
  private stderr = '';

  constructor(public bytesLeft: number) {}

  /** Returns false once the limit is broken. */
  write(piece: Piece, stream: 'stdout' | 'stderr' = 'stdout'): boolean {
    const room = this.bytesLeft;
    this.bytesLeft -= utf8Length(piece.text) + (piece.echo === undefined ? 0 : 1);
    const kept = this.bytesLeft < 0 ? { text: piece.text.slice(0, Math.max(room, 0)) } : piece;
    const last = this.output.at(-1);
    const isPlain = ({ echo, loose }: Piece): boolean => echo === undefined && !loose;
    if (stream === 'stderr') this.stderr += kept.text;
    else if (last && isPlain(last) && isPlain(kept)) last.text += kept.text;
    else this.output.push(kept);
    return this.bytesLeft >= 0;
  }

  finish(ending: Ending): Outcome {
    const outcome = { output: this.output, stderr: this.stderr, ending, isRandom: this.isRandom };
    this.output = [];
    this.stderr = '';
    this.isRandom = false;
    return outcome;
  }
}
