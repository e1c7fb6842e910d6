import { CLOSING, type Piece, piecesOf, splitPieces } from './pieces';
import { MEMBERS, NAMES, SIGNS } from './spellings';

const KEYWORD = /^(and|assert|del|else|for|if|in|is|lambda|new|not|or|return|typeof|while)$/;
const isName = (piece?: Piece): boolean => /^[\p{L}_][\p{L}\p{N}_]*$/u.test(piece?.text ?? '');
const isOperand = ({ text }: Piece): boolean => /^[\p{L}\p{N}_'"`([{]/u.test(text) && !KEYWORD.test(text);
const isComment = ({ text }: Piece): boolean => /^(#|\/\/.|\/\*)/.test(text);
const isFilled = (pieces: Piece[]): boolean => pieces.some(({ text }) => text.trim() !== '');
const joined = (pieces: Piece[]): string => pieces.map(({ space, text }) => space + text).join('');
const indexOf = (pieces: Piece[], text: string): number => pieces.findIndex((piece) => piece.text === text);

/** Rewrites the JavaScript in a statement as Python, and leaves the rest as it was typed. */
export class Translation {
  /** What was rewritten, in JavaScript's spelling. */
  readonly habits = new Set<string>();

  /** `isDefined` tells the names and attributes that have a meaning of their own here. */
  constructor(private readonly isDefined: (name: string) => boolean) {}

  /** A line for each line of Python. */
  lines(pieces: Piece[]): string[] {
    const rows = splitPieces(pieces, '\n').filter(isFilled);
    return rows.flatMap((row) => {
      const comments = row.filter(isComment).map(({ text }) => this.comment(text));
      const code = this.row(row.filter((piece) => !isComment(piece)));
      const last = [code.pop() ?? '', ...comments].filter(Boolean).join('  ');
      return [...code, last].map((line) => row[0].space + line);
    });
  }

  private comment(text: string): string {
    if (text.startsWith('#')) return text;
    this.habits.add('//');
    return `# ${text.replace(/^\/[/*]|\*\/$/g, '').trim()}`;
  }

  private row(pieces: Piece[]): string[] {
    const [keyword, head, ...rest] = pieces;
    const isBraced = rest[0]?.text === '{';
    const isHeaded = /^(for|if|while)$/.test(keyword?.text) && head?.text === '(' && rest.length > 0;
    if (isHeaded && (isBraced || (isOperand(rest[0]) && indexOf(rest, ':') < 0))) {
      this.habits.add(keyword.text);
      const inner = head.inner ?? [];
      const header = keyword.text === 'for' ? this.loop(inner) : this.expression(inner);
      return [`${keyword.text} ${header}:`, ...this.body(rest)];
    }
    const statements = splitPieces(pieces, ';').filter(isFilled);
    return [statements.map((statement) => this.statement(statement)).join('; ')];
  }

  /** A block, and what follows it on its line. */
  private body(pieces: Piece[]): string[] {
    const [first, next, ...rest] = pieces;
    const indented = (lines: string[]): string[] => lines.map((line) => `    ${line}`);
    if (first?.text !== '{') return indented(this.row(pieces));
    const rows = splitPieces(first.inner ?? [], '\n').filter(isFilled);
    const block = indented(rows.flatMap(([start, ...others]) => this.lines([{ ...start, space: '' }, ...others])));
    if (next?.text !== 'else') return [...block, ...this.row(pieces.slice(1)).filter(Boolean)];
    if (rest[0]?.text !== 'if') return [...block, 'else:', ...this.body(rest)];
    const [header, ...lines] = this.row(rest);
    return [...block, `el${header}`, ...lines];
  }

  private loop(head: Piece[]): string {
    const [start, test, step] = splitPieces(head, ';');
    const [variable, link, ...from] = this.undeclared(start);
    if (!test && link?.text === 'of') return `${this.expression([variable])} in ${this.expression(from)}`;
    const isCounting =
      link?.text === '=' &&
      step &&
      this.statement(step) === `${variable.text} += 1` &&
      test[0]?.text === variable.text &&
      /^<=?$/.test(test[1]?.text);
    // No Python, so that a loop of another shape gets no rewriting rather than a wrong one.
    if (!isCounting) return '?';
    const end = this.expression(test.slice(2)) + (test[1].text === '<=' ? ' + 1' : '');
    const first = this.expression(from);
    return `${variable.text} in range(${first === '0' ? '' : `${first}, `}${end})`;
  }

  private undeclared(pieces: Piece[]): Piece[] {
    const [keyword, target] = pieces;
    if (!/^(const|let|var)$/.test(keyword?.text) || !target?.space || !(isName(target) || target.text === '['))
      return pieces;
    this.habits.add(keyword.text);
    return pieces.slice(1);
  }

  private statement(typed: Piece[]): string {
    const pieces = this.undeclared(typed).filter(({ text }) => text !== '');
    if (pieces.length < typed.length && /^(const|let|var)$/.test(typed[0].text))
      return splitPieces(pieces, ',')
        .map((declarator) => this.declaration(declarator))
        .join('; ');
    const sign = pieces.at(-1)?.text;
    if (sign !== '++' && sign !== '--') return this.expression(pieces);
    this.habits.add(sign);
    return `${this.expression(pieces.slice(0, -1))} ${sign[0]}= 1`;
  }

  private declaration(pieces: Piece[]): string {
    const equals = indexOf(pieces, '=');
    const value = equals < 0 ? 'None' : this.expression(pieces.slice(equals + 1));
    return `${this.expression(pieces.slice(0, 1))} = ${value}`;
  }

  private expression(pieces: Piece[]): string {
    return this.spaced(pieces).trim();
  }

  private spaced(pieces: Piece[]): string {
    const parts = splitPieces(pieces, ',');
    if (parts.length > 1) return parts.map((part) => this.spaced(part)).join(',');
    const [equals, arrow, question] = ['=', '=>', '?'].map((sign) => indexOf(pieces, sign));
    const between = (from: number, to?: number): string => this.expression(pieces.slice(from, to));
    if (equals >= 0) {
      const [target, value] = [pieces.slice(0, equals), pieces.slice(equals + 1)];
      return `${this.spaced(target)}${pieces[equals].space}=${this.spaced(value)}`;
    }
    if (arrow === 1 && pieces[2]?.text !== '{') {
      this.habits.add('=>');
      const parameters = this.expression(pieces[0].inner ?? [pieces[0]]);
      return `${pieces[0].space}${`lambda ${parameters}`.trim()}: ${between(2)}`;
    }
    const colon = indexOf(pieces, ':');
    if (question > 0 && colon > question) {
      this.habits.add('?');
      return `${pieces[0].space}${between(question + 1, colon)} if ${between(0, question)} else ${between(colon + 1)}`;
    }
    return joined(this.terms(pieces));
  }

  /** Operands, each with its calls and members, and the signs between them. */
  private terms(pieces: Piece[]): Piece[] {
    const rest = [...pieces];
    const terms: Piece[] = [];
    let gap = '';
    for (let piece; (piece = rest.shift());) {
      const isWorded = /^(&&|\|\|)$/.test(piece.text);
      const space = piece.space || (isWorded ? ' ' : gap);
      gap = isWorded || piece.text === '!' ? ' ' : '';
      terms.push({ space, text: this.term(piece, rest, terms.length === 0) });
    }
    return terms;
  }

  /** Takes what belongs to `piece` from `rest`. */
  private term(piece: Piece, rest: Piece[], isFirst: boolean): string {
    const { text } = piece;
    const [next] = rest;
    if (text === 'new' && isName(next) && isOperand(next)) {
      this.habits.add(text);
      if (rest.length === 1) rest.push({ space: '', text: '(', inner: [] });
      return this.operand(rest.splice(0, 1)[0], rest, isFirst);
    }
    if (text === 'typeof' && next && isOperand(next) && !this.isDefined(text)) {
      this.habits.add(text);
      return `type(${this.operand(rest.splice(0, 1)[0], rest, true)})`;
    }
    if (isOperand(piece)) return this.operand(piece, rest, isFirst);
    const sign = text === '...' && !next?.text ? undefined : SIGNS.get(text);
    if (sign) this.habits.add(text);
    return sign ?? text;
  }

  private operand(first: Piece, rest: Piece[], isFirst: boolean): string {
    let text = this.atom(first, rest);
    for (;;) {
      const [next, name, call] = rest;
      if (next?.text === '(' || next?.text === '[') text += next.space + this.atom(rest.splice(0, 1)[0], rest);
      else if (next?.text === '.' && isName(name)) {
        const args = call?.text === '(' ? splitPieces(call.inner ?? [], ',').filter(isFilled) : undefined;
        const member = MEMBERS.has(name.text) && !this.isDefined(name.text) ? MEMBERS.get(name.text) : undefined;
        const fits =
          member &&
          (member.counts?.includes(args?.length ?? -1) ?? !args?.length) &&
          (member.argument?.test(joined(args?.[0] ?? [])) ?? true);
        rest.splice(0, fits && args ? 3 : 2);
        if (!fits) {
          text += `.${name.text}`;
          continue;
        }
        this.habits.add(name.text);
        text = member.spell(text, args?.map((arg) => this.expression(arg)) ?? []);
        if (member.isLoose && (!isFirst || isFilled(rest))) text = `(${text})`;
      } else return text;
    }
  }

  private atom({ text, inner }: Piece, rest: Piece[]): string {
    if (inner) return `${text}${text === '{' ? this.entries(inner) : this.spaced(inner)}${CLOSING.get(text)}`;
    if (text.startsWith('`')) return this.template(text.slice(1, -1));
    const dotted = rest[0]?.text === '.' ? NAMES.get(`${text}.${rest[1]?.text}`) : undefined;
    const python = dotted ?? NAMES.get(text);
    if (!python || this.isDefined(text)) return text;
    this.habits.add(text);
    if (dotted) rest.splice(0, 2);
    return python;
  }

  /** In a line that has shown itself as JavaScript, a bare key is a string. */
  private entries(inner: Piece[]): string {
    const isJavaScript = ['const', 'let', 'var', 'new'].some((habit) => this.habits.has(habit));
    const quoted = (entry: Piece[]): Piece[] => {
      const [key, colon] = entry;
      const isBare = isJavaScript && isName(key) && colon?.text === ':' && indexOf(entry, 'for') < 0;
      return isBare && !/^(True|False|None)$/.test(key.text)
        ? [{ ...key, text: `'${key.text}'` }, ...entry.slice(1)]
        : entry;
    };
    return splitPieces(inner, ',')
      .map((entry) => this.spaced(quoted(entry)))
      .join(',');
  }

  private template(content: string): string {
    this.habits.add('`');
    const parts = content.split(/\$\{(.*?)\}/);
    const isFormatted = parts.length > 1;
    const text = parts
      .map((part, index) => {
        if (index % 2) return `{${this.expression(piecesOf(part, () => false) ?? [])}}`;
        return isFormatted ? part.replace(/[{}]/g, '$&$&') : part;
      })
      .join('');
    const quote = ["'", '"'].find((mark) => !text.includes(mark) && !text.includes('\n')) ?? "'''";
    return `${isFormatted ? 'f' : ''}${quote}${text}${quote}`;
  }
}
