// Gooi deze waar de voorbeelden een AssertionError tonen.
export class AssertionError extends Error {}

export class Galgje {
  constructor(woord: string, beurten: number = 6) {
    // Bewaar wat het spel moet onthouden.
  }

  raadLetter(letter: unknown): void {
    // Druk het antwoord af met console.log, en daarna de stand van het spel.
  }

  toString(): string {
    // Geef de twee regels terug die print(g) toont.
    return '';
  }
}
