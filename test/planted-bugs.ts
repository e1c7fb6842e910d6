import { mutated, read } from './harness';

/** Mistakes in Hangman that pass both of the page's examples, as changes to the reference. */
const CHANGES = {
  'the default is the length of the word': ['private chances: number = 6', 'private chances: number = word.length'],
  'a wrong letter may be repeated': ['this.chances--;', 'this.chances--; this.guessed.delete(guess);'],
  'a repeat is looked up in the word as shown': [
    '!this.guessed.has(guess)',
    "!this.toString().split('\\n')[1].includes(guess)",
  ],
  'any one character is a letter': ['\\p{L}', '.'],
  'the empty string is a letter': ['\\p{L}', '\\p{L}?'],
  'games share their guesses': [
    /export class Hangman \{\s*private readonly guessed = new Set<string>\(\);/,
    'const all = new Set<string>();\nexport class Hangman { private guessed = (all.clear(), all);',
  ],
  'a lost word is shown in lower case': ['hung.\\n${this.word}', 'hung.\\n${this.word.toLowerCase()}'],
  'a win on the last chance is a loss': ['if (this.isWon()) return', 'if (this.isWon() && this.chances > 1) return'],
  'a count stops at three': ['occurs ${count}', 'occurs ${Math.min(count, 3)}'],
  'eleven chances are one chance': ['this.chances === 1 ?', 'this.chances % 10 === 1 ?'],
  'only the first three letters may be capitals': [
    '[...this.word].map((char) => (this.guessed.has(char.toLowerCase())',
    '[...this.word].map((char, at) => (this.guessed.has(at < 3 ? char.toLowerCase() : char)',
  ],
  'a won game still checks its argument': ['if (this.isWon() ||', 'if ((this.isWon() && String(letter).length < 2) ||'],
  'a doubled last letter is counted once': [
    '[...this.word.toLowerCase()].filter',
    "[...this.word.replace(/([a-z])\\1$/, '$1').toLowerCase()].filter",
  ],
  'a word of one letter is won at once': [
    'return [...this.word.toLowerCase()].every',
    'return this.word.length === 1 || [...this.word.toLowerCase()].every',
  ],
};

export const PLANTED_BUGS = Object.entries(CHANGES).map(([name, [from, to]]) => [
  name,
  mutated(read('solutions/hangman/reference.ts'), from, () => to),
]);
