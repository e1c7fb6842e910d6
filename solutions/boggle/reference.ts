const DICE =
  'AAEEGN ELRTTY AOOTTW ABBJOO EHRTVW CIMOTU DISTTY EIOSST DELRVY ACHOPS HIMNQU EEINSU EEGHNW AFFKPS HLNNRZ DEILRX'.split(
    ' ',
  );

const below = (limit: number): number => Math.floor(Math.random() * limit);

export class BoggleBoard {
  private cells: string[] = [];

  shake(): void {
    const left = [...DICE];
    this.cells = DICE.map(() => left.splice(below(left.length), 1)[0][below(6)]);
  }

  toString(): string {
    const shown = this.cells.map((cell) => (cell === 'Q' ? 'Qu' : cell).padEnd(3));
    return [0, 4, 8, 12]
      .map(
        (start) =>
          shown
            .slice(start, start + 4)
            .join('')
            .trimEnd() || '____',
      )
      .join('\n');
  }
}
