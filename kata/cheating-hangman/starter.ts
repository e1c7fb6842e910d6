// Throw this where the examples show an AssertionError.
export class AssertionError extends Error {}

function pickAtRandom(words: string[]): string {
  return words[Math.floor(Math.random() * words.length)];
}

export class CheatingHangman {
  constructor(
    words: string[],
    choose: (words: string[]) => string = pickAtRandom,
    reveal: boolean = false,
    ruthless: boolean = false,
  ) {
    // Choose the first word, and print the welcome with console.log.
  }

  guessLetter(letter: unknown): void {
    // Answer the guess, drop the words that no longer fit, and choose again.
  }
}
