import { type Token, isTopLevelDeclaration, tokensOf } from './tokens';

/** A file as its tokens, so that no comment or string is taken for code. Changes to them keep each line in its place. */
export class Source {
  /** None if the file does not parse. */
  readonly tokens: Token[];
  readonly words: string[];
  private readonly changes = new Map<number, string>();
  private declared?: Set<string>;

  constructor(
    readonly text: string,
    typescript: boolean,
  ) {
    this.tokens = tokensOf(text, typescript) ?? [];
    this.words = this.tokens.map(({ start, end }) => text.slice(start, end));
  }

  /** The names of the values that the file declares at its top level. */
  get values(): Set<string> {
    const { tokens, words } = this;
    return (this.declared ??= new Set(
      words.filter((_, index) => !tokens[index].isType && isTopLevelDeclaration(tokens[index])),
    ));
  }

  /** The indexes of the tokens that are spelt so. */
  placesOf(word: string): number[] {
    const places: number[] = [];
    for (let index = this.words.indexOf(word); index >= 0; index = this.words.indexOf(word, index + 1))
      places.push(index);
    return places;
  }

  lineOf(index: number): number {
    return this.text.slice(0, this.tokens[index].start).split('\n').length;
  }

  replace(index: number, word: string): void {
    this.changes.set(index, word);
  }

  prepend(index: number, code: string): void {
    this.changes.set(index, code + (this.changes.get(index) ?? this.words[index]));
  }

  changed(): string {
    let [code, position] = ['', 0];
    for (const [index, word] of [...this.changes].sort(([a], [b]) => a - b)) {
      code += this.text.slice(position, this.tokens[index].start) + word;
      position = this.tokens[index].end;
    }
    return code + this.text.slice(position);
  }
}
