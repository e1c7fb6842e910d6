export const DICE: string[] =
  'AAEEGN ELRTTY AOOTTW ABBJOO EHRTVW CIMOTU DISTTY EIOSST DELRVY ACHOPS HIMNQU EEINSU EEGHNW AFFKPS HLNNRZ DEILRX'.split(
    ' ',
  );

const NUMBERS =
  'no one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen'.split(' ');

const withArticle = (letter: string): string => `${'AEFHILMNORSX'.includes(letter) ? 'an' : 'a'} ${letter}`;
const listed = (items: string[], word: string): string =>
  items.length > 1 ? `${items.slice(0, -1).join(', ')} ${word} ${items.at(-1)}` : items[0];

/** Says which letters need more dice than there are, if these do. */
function shortage(letters: string[], faces: string[]): string | undefined {
  const count = (letter: string): number => faces.filter((face) => face === letter).length;
  const dice = DICE.filter((die) => letters.some((letter) => die.includes(letter))).length;
  if (letters.reduce((sum, letter) => sum + count(letter), 0) <= dice) return undefined;
  const shown = letters.map((letter) =>
    count(letter) === 1 ? withArticle(letter) : `${NUMBERS[count(letter)]} ${letter}s`,
  );
  const wanted = letters.length > 3 ? 'any of those letters' : listed(letters.map(withArticle), 'or');
  return `${listed(shown, 'and')}, but only ${NUMBERS[dice]} ${dice === 1 ? 'die has' : 'dice have'} ${wanted}`;
}

/** Gives each letter a die of its own, by augmenting paths. Where that cannot be done, says why. */
export function whyImpossible(faces: string[]): string | undefined {
  const owners: (string | undefined)[] = [];
  for (const face of faces) {
    const tried = new Set<number>();
    const seat = (letter: string): boolean =>
      DICE.some((die, index) => {
        if (!die.includes(letter) || tried.has(index)) return false;
        tried.add(index);
        const owner = owners[index];
        if (owner !== undefined && !seat(owner)) return false;
        owners[index] = letter;
        return true;
      });
    if (seat(face)) continue;
    // The letters that the search met are too many for their dice. One or two of them may already be.
    const letters = [...new Set(faces)].sort();
    const met = [...new Set([face, ...[...tried].map((index) => owners[index] ?? face)])].sort();
    const groups = [
      ...letters.map((letter) => [letter]),
      ...letters.flatMap((a, index) => letters.slice(index + 1).map((b) => [a, b])),
      met,
    ];
    return groups.map((group) => shortage(group, faces)).find(Boolean);
  }
  return undefined;
}
