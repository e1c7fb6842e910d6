import assert from 'node:assert';

export class Hangman {
  private readonly guessed = new Set<string>();

  constructor(
    private readonly word: string,
    private chances: number = 6,
  ) {}

  guessLetter(letter: unknown): void {
    if (this.isWon() || this.chances === 0) {
      console.log('Sorry, the game is over.');
      return;
    }
    assert(typeof letter === 'string' && /^\p{L}$/u.test(letter), 'argument is not a letter');
    const guess = letter.toLowerCase();
    assert(!this.guessed.has(guess), 'letter has already been guessed');
    this.guessed.add(guess);

    const count = [...this.word.toLowerCase()].filter((char) => char === guess).length;
    if (count > 0) {
      console.log(`Correct: letter ${letter} occurs ${count} times in the word.`);
    } else {
      this.chances--;
      console.log(`Wrong: letter ${letter} does not occur in the word.`);
    }
    console.log(this.toString());
  }

  toString(): string {
    if (this.isWon()) return `Congratulations! You have guessed the word!\n${this.word}`;
    if (this.chances === 0) return `Oops, you have been hung.\n${this.word}`;
    const pattern = [...this.word].map((char) => (this.guessed.has(char.toLowerCase()) ? char : '.')).join('');
    return `You have ${this.chances} more chances.\n${pattern}`;
  }

  private isWon(): boolean {
    return [...this.word.toLowerCase()].every((char) => this.guessed.has(char));
  }
}
