// Throw this where the examples show an AssertionError.
export class AssertionError extends Error {}

export class Hangman {
  constructor(word: string, chances: number = 6) {
    // Keep what the game must remember.
  }

  guessLetter(letter: unknown): void {
    // Print the answer with console.log, and then the state of the game.
  }

  toString(): string {
    // Return the two lines that print(h) shows.
    return '';
  }
}
