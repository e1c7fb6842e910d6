import { readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';

const ATTEMPTS = 8;

const pattern = (word: string, guessed: string): string =>
  [...word].map((char) => (guessed.includes(char) ? char : '_')).join('');

class Game {
  private readonly reveals: boolean;
  private word: string;
  private guessed = '';
  private failed = '';

  constructor(
    private possible: string[],
    private readonly picks: string[],
  ) {
    this.reveals = picks.length > 0;
    this.word = possible[0];
    this.choose();
    this.possible = possible.filter((other) => other.length === this.word.length);
    console.log('Welcome to Hangman Game');
    this.show();
  }

  get isOver(): boolean {
    return this.failed.length === ATTEMPTS || !pattern(this.word, this.guessed).includes('_');
  }

  guess(letter: string): void {
    if (!/^[a-z]$/.test(letter)) return console.log('Please enter one letter.');
    if (this.guessed.includes(letter)) return console.log('You have already guessed that letter.');
    this.guessed += letter;
    const shown = pattern(this.word, this.guessed);
    this.possible = this.possible.filter((other) => pattern(other, this.guessed) === shown);
    this.choose();
    const count = `Number of Possible Selections : ${this.possible.length}`;
    if (this.word.includes(letter)) {
      console.log(`${count}\nYour Guess is correct!\n#Wrong attempts left : ${ATTEMPTS - this.failed.length}`);
    } else {
      this.failed += letter;
      console.log(`Failed Letters : ${this.failed}\n${count}\nOops. You have made a mistake!!!`);
      console.log(`#Wrong Attempts left: ${ATTEMPTS - this.failed.length}`);
    }
    this.show();
  }

  private choose(): void {
    if (!this.reveals) this.word = this.possible[Math.floor(Math.random() * this.possible.length)];
    while (this.picks.length && !this.possible.includes(this.picks[0])) this.picks.shift();
    this.word = this.picks.shift() ?? this.word;
  }

  private show(): void {
    const { word } = this;
    if (this.isOver) {
      console.log(this.failed.length < ATTEMPTS ? 'CONGRATULATIONS!!' : 'SORRY!!\nYOU ARE HANGED TO DEAD!!!!');
      console.log(`THE CORRECT WORD IS "${word}"`);
    } else {
      const secret = this.reveals ? `      ${word}` : '';
      console.log(`The word to be guessed is   :   ${pattern(word, this.guessed)}(${word.length})${secret}`);
    }
  }
}

async function main([file, ...picks]: string[]): Promise<void> {
  if (file === undefined) {
    console.log('Usage: hangman WORDS [PICK ...]');
    process.exit(2);
  }
  const game = new Game(readFileSync(file, 'utf8').split(/\s+/).filter(Boolean), picks);
  const keyboard = createInterface({
    input: process.stdin,
    output: process.stdout,
    prompt: 'Enter the guessed letter : ',
  });
  keyboard.prompt();
  for await (const line of keyboard) {
    game.guess(line.trim().toLowerCase());
    if (game.isOver) break;
    keyboard.prompt();
  }
  keyboard.close();
  console.log(game.isOver ? 'BYE!!BYE!!!!' : '\nBYE!!BYE!!!!');
}

void main(process.argv.slice(2));
