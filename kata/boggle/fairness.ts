import { DICE } from './dice';

/*
 * What fair dice give over many shakes. A count is refused only beyond the Chernoff bound exp(-n × KL), which also
 * holds for dice of unequal chances (Hoeffding). checks.ts adds up the chances of refusing a right solution.
 */

const ALPHABET = [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'];
const LETTER_SURPRISE = 20;
const PAIR_SURPRISE = 24;
const FEWEST_LETTERS_IN_A_CELL = 20;
/** Of the 240 ways in which two dice can lie. A rotation has 16. */
const FEWEST_PLACINGS = 65;
/** Letters that give away where a die lies, since no other has them. */
const TELLTALES = ['BJ', 'FK', 'Q', 'X', 'Z'];

type Shakes = string[][];

const diceWith = (letter: string): string[] => DICE.filter((die) => die.includes(letter));
const facesAmong = (die: string, letters: string): number => [...die].filter((face) => letters.includes(face)).length;
const chanceOfNone = (letters: string): number =>
  DICE.reduce((chance, die) => chance * (1 - facesAmong(die, letters) / 6), 1);

/** Minus the logarithm of a bound on the chance of a count that is this far out. */
function surprise(count: number, trials: number, chance: number): number {
  const part = (seen: number, expected: number): number => (seen === 0 ? 0 : seen * Math.log(seen / expected));
  return part(count, trials * chance) + part(trials - count, trials * (1 - chance));
}

function absentLetters(shakes: Shakes): string | undefined {
  const seen = new Set(shakes.flat());
  const absent = ALPHABET.filter((letter) => !seen.has(letter));
  if (absent.length > 3)
    return `In ${shakes.length} shakes these letters never came up: ${absent.join(' ')}. Each shake must pick any of a die's six faces at random.`;
  if (absent.length === 0) return undefined;
  return `In ${shakes.length} shakes ${absent.join(' and ')} never came up. Check how you typed ${diceWith(absent[0]).join(', ')}, and that all six faces can be picked.`;
}

function stuckCell(shakes: Shakes): string | undefined {
  const cells = shakes[0].map((_, cell) => [...new Set(shakes.map((faces) => faces[cell]))].sort());
  const stuck = cells.findIndex((letters) => letters.length < FEWEST_LETTERS_IN_A_CELL);
  if (stuck < 0) return undefined;
  const place = `row ${Math.floor(stuck / 4) + 1}, column ${(stuck % 4) + 1}`;
  const fault = cells.every((letters) => letters.length <= 6) ? 'do not change places' : 'do not all reach every place';
  return `The dice ${fault}: in ${shakes.length} shakes ${place} only showed ${cells[stuck].join(' ')}. Shuffle all sixteen dice in every shake.`;
}

function fixedOrder(shakes: Shakes): string | undefined {
  const places = TELLTALES.map((letters) => shakes.map((faces) => faces.findIndex((face) => letters.includes(face))));
  const placingsOf = (a: number, b: number): number[][] =>
    places[a].map((place, shake) => [place, places[b][shake]]).filter((pair) => !pair.includes(-1));
  const dieOf = (index: number): string => diceWith(TELLTALES[index][0])[0];
  const advice = 'Shuffle all sixteen dice, so that any die can land beside any other.';
  const ways = new Set(placingsOf(0, 1).map(String)).size;
  if (ways < FEWEST_PLACINGS)
    return `The dice keep their order: in ${shakes.length} shakes ${dieOf(0)} and ${dieOf(1)} lay in only ${ways} of the 240 ways that two dice can. ${advice}`;
  for (let a = 0; a < TELLTALES.length; a++) {
    for (let b = 0; b < a; b++) {
      if (placingsOf(a, b).every(([first, second]) => first >> 2 === second >> 2))
        return `The dice keep their neighbours: in ${shakes.length} shakes ${dieOf(b)} and ${dieOf(a)} never showed ${TELLTALES[b][0]} and ${TELLTALES[a][0]} in different rows. ${advice}`;
    }
  }
  return undefined;
}

function oddLetter(shakes: Shakes): string | undefined {
  const counts = new Map<string, number>();
  for (const faces of shakes) for (const face of faces) counts.set(face, (counts.get(face) ?? 0) + 1);
  const letters = ALPHABET.map((letter) => {
    const [count, trials] = [counts.get(letter) ?? 0, shakes.length * diceWith(letter).length];
    const expected = (shakes.length * facesAmong(DICE.join(''), letter)) / 6;
    return { letter, count, expected, surprise: surprise(count, trials, expected / trials) };
  }).sort((a, b) => b.surprise - a.surprise);
  if (letters[0].surprise < LETTER_SURPRISE) return undefined;
  const [rare, common] = [-1, 1].map(
    (sign) => letters.find(({ count, expected }) => sign * (count - expected) > 0) ?? letters[0],
  );
  const told = ({ letter, count, expected }: typeof rare): string =>
    `${letter} came up ${count} times, where about ${Math.round(expected)} are due`;
  return `In ${shakes.length} shakes ${told(rare)}, and ${told(common)}. Check how you typed ${diceWith(rare.letter).join(', ')}, and that each face is as likely as any other.`;
}

function sharedRoll(shakes: Shakes): string | undefined {
  const masks = shakes.map((faces) => faces.reduce((mask, face) => mask | (1 << ALPHABET.indexOf(face)), 0));
  for (const [first, a] of ALPHABET.entries()) {
    for (const [second, b] of ALPHABET.slice(0, first).entries()) {
      const both = (1 << first) | (1 << second);
      const count = masks.reduce((sum, mask) => sum + Number((mask & both) === both), 0);
      // Two letters of one die alone never meet, and `whyImpossible` has seen to that.
      const chance = 1 - chanceOfNone(a) - chanceOfNone(b) + chanceOfNone(a + b);
      if (chance > 1e-9 && surprise(count, shakes.length, chance) > PAIR_SURPRISE)
        return `The dice do not roll each by itself: ${b} and ${a} came up together in ${count} of ${shakes.length} shakes, where about ${Math.round(chance * shakes.length)} are due. Pick a new random face for every die.`;
    }
  }
  return undefined;
}

/** Why fair dice would not give these boards together, each of which they can give. */
export function whyUnfair(shakes: Shakes): string | undefined {
  const roll = sharedRoll(shakes);
  // One roll for all leaves six sets of letters, and so skews each letter's count as a mistyped die would.
  const hasFewRolls = new Set(shakes.map((faces) => [...faces].sort().join(''))).size < shakes.length / 2;
  return (
    absentLetters(shakes) ??
    stuckCell(shakes) ??
    (hasFewRolls ? roll : undefined) ??
    oddLetter(shakes) ??
    roll ??
    fixedOrder(shakes)
  );
}
