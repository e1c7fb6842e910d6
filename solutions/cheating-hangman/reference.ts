import assert from 'node:assert';

const ATTEMPTS = 8;

function pickAtRandom(words: string[]): string {
  return words[Math.floor(Math.random() * words.length)];
}

/** Where a word has a letter. Empty if it has none. */
function placesOf(letter: string, word: string): string {
  let places = '';
  for (let at = word.indexOf(letter); at >= 0; at = word.indexOf(letter, at + 1)) places += `${at} `;
  return places;
}

export class CheatingHangman {
  private word: string;
  private possible: string[];
  private guessed = '';
  private failed = '';

  constructor(
    words: string[],
    private readonly choose: (words: string[]) => string = pickAtRandom,
    private readonly reveal: boolean = false,
    private readonly ruthless: boolean = false,
  ) {
    this.word = choose(words);
    this.possible = words.filter((word) => word.length === this.word.length);
    console.log('Welcome to Hangman Game');
    this.showWord();
  }

  guessLetter(letter: unknown): void {
    if (this.isOver()) {
      console.log('The game is over.');
      return;
    }
    assert(typeof letter === 'string' && /^\p{L}$/u.test(letter), 'argument is not a letter');
    assert(!this.guessed.includes(letter), 'letter has already been guessed');
    this.guessed += letter;

    const places = this.ruthless ? this.commonestPlaces(letter) : placesOf(letter, this.word);
    this.possible = this.possible.filter((word) => placesOf(letter, word) === places);
    this.word = this.choose(this.possible);

    const count = `Number of Possible Selections : ${this.possible.length}`;
    if (places) {
      console.log(`${count}\nYour Guess is correct!\n#Wrong attempts left : ${ATTEMPTS - this.failed.length}`);
    } else {
      this.failed += letter;
      console.log(`Failed Letters : ${this.failed}\n${count}\nOops. You have made a mistake!!!`);
      console.log(`#Wrong Attempts left: ${ATTEMPTS - this.failed.length}`);
    }
    if (!this.isOver()) return this.showWord();
    console.log(places ? 'CONGRATULATIONS!!' : 'SORRY!!\nYOU ARE HANGED TO DEAD!!!!');
    console.log(`THE CORRECT WORD IS "${this.word}"\nBYE!!BYE!!!!`);
  }

  private commonestPlaces(letter: string): string {
    // The miss comes first, and so wins a tie.
    const sizes = new Map([['', 0]]);
    for (const word of this.possible) {
      const places = placesOf(letter, word);
      sizes.set(places, (sizes.get(places) ?? 0) + 1);
    }
    return [...sizes].reduce((best, group) => (group[1] > best[1] ? group : best))[0];
  }

  private pattern(): string {
    return [...this.word].map((char) => (this.guessed.includes(char) ? char : '_')).join('');
  }

  private isOver(): boolean {
    return this.failed.length === ATTEMPTS || !this.pattern().includes('_');
  }

  private showWord(): void {
    const secret = this.reveal ? `      ${this.word}` : '';
    console.log(`The word to be guessed is   :   ${this.pattern()}(${this.word.length})${secret}`);
  }
}
