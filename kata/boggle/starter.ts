export class BoggleBoard {
  shake(): void {
    // Fill the sixteen cells with new letters.
  }

  toString(): string {
    // Return the board as four lines of text.
    return '';
  }
}
