/** A word, a number, a string, a comment or a sign of a line that may mix Python and JavaScript. */
export interface Piece {
  /** The white space before it. */
  space: string;
  text: string;
  /** What an opening bracket encloses, with the white space before the closing one as a last, empty piece. */
  inner?: Piece[];
}

export const CLOSING = new Map(Object.entries({ '(': ')', '[': ']', '{': '}' }));

const STRING = /[a-zA-Z]{0,2}(?:'''[^]*?'''|"""[^]*?"""|'(?:\\.|[^\\'\n])*'|"(?:\\.|[^\\"\n])*")|`(?:\\.|[^\\`])*`/u;
const COMMENT = /#.*|\/\*.*?\*\//u;
const WORD = /\d+\.\d+|[\p{L}\p{N}_]+/u;
const SIGN = /[=!]==|=>|&&|\|\||\+\+|--|\/\/|\*\*|\.\.\.|[-+*/%=!<>:]=|\S|\n|$/u;
const PIECE = `([^\\S\\n]*)(${[STRING, COMMENT, WORD, SIGN].map(({ source }) => source).join('|')})`;
const MAX_NESTING = 50;

/** `isComment` is asked about each `//` outside parentheses, with the text on either side of it on its line. */
export function piecesOf(source: string, isComment: (before: string, after: string) => boolean): Piece[] | undefined {
  const open: Piece[] = [{ space: '', text: '', inner: [] }];
  const pattern = new RegExp(PIECE, 'uy');
  for (let match; (match = pattern.exec(source))?.[2];) {
    const piece: Piece = { space: match?.[1] ?? '', text: match?.[2] ?? '' };
    const group = open[open.length - 1];
    if (piece.text === '//' && group.text !== '(' && group.text !== '[') {
      const before = source.slice(0, pattern.lastIndex - 2).replace(/[^]*\n/, '');
      const [after] = source.slice(pattern.lastIndex).split('\n');
      if (isComment(before, after)) {
        piece.text += after || ' ';
        pattern.lastIndex += after.length;
      }
    }
    if (piece.text === CLOSING.get(group.text)) {
      piece.text = '';
      open.pop();
    } else if (CLOSING.has(piece.text)) {
      piece.inner = [];
      if (open.push(piece) > MAX_NESTING) return undefined;
    }
    group.inner?.push(piece);
  }
  return open.length === 1 ? open[0].inner : undefined;
}

export function splitPieces(pieces: Piece[], ...separators: string[]): Piece[][] {
  const parts: Piece[][] = [[]];
  for (const piece of pieces) {
    if (separators.includes(piece.text)) parts.push([]);
    else parts[parts.length - 1].push(piece);
  }
  return parts;
}
