import assert from 'node:assert';

export class Galgje {
  private readonly geraden = new Set<string>();

  constructor(
    private readonly woord: string,
    private beurten: number = 6,
  ) {}

  raadLetter(letter: unknown): void {
    if (this.isGewonnen() || this.beurten === 0) {
      console.log('Sorry, het spel is reeds voorbij.');
      return;
    }
    assert(typeof letter === 'string' && /^\p{L}$/u.test(letter), 'argument is geen letter');
    const poging = letter.toLowerCase();
    assert(!this.geraden.has(poging), 'letter is al eens geprobeerd');
    this.geraden.add(poging);

    const aantal = [...this.woord.toLowerCase()].filter((teken) => teken === poging).length;
    if (aantal > 0) {
      console.log(`Correct: letter ${letter} komt ${aantal} keer voor in het woord.`);
    } else {
      this.beurten--;
      console.log(`Fout: letter ${letter} komt niet voor in het woord.`);
    }
    console.log(this.toString());
  }

  toString(): string {
    if (this.isGewonnen()) return `Proficiat! Je hebt het woord geraden!\n${this.woord}`;
    if (this.beurten === 0) return `Ai, je bent opgehangen.\n${this.woord}`;
    const patroon = [...this.woord].map((teken) => (this.geraden.has(teken.toLowerCase()) ? teken : '.')).join('');
    return `Je hebt nog ${this.beurten} ${this.beurten === 1 ? 'beurt' : 'beurten'}.\n${patroon}`;
  }

  private isGewonnen(): boolean {
    return [...this.woord.toLowerCase()].every((teken) => this.geraden.has(teken));
  }
}
