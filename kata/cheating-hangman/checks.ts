import type { Check } from 'kata';

/*
 * A right solution fails by chance only if its word never changes. Each game opens with a miss that leaves at least
 * 8 words, so over 30 games that chance is at most (1/8)^30.
 */

const ATTEMPTS = 8;
/** Loose, so that a line with a slip in it still gives its word, and is then compared with the right line. */
const SHOWN_WORD = /guessed.*(?:\)\s*|_\S*\s+)([a-z]{2,})$|correct word is\W*([a-z]+)/i;

const patternOf = (word: string, guessed: string): string =>
  word.replace(/./g, (char) => (guessed.includes(char) ? char : '_'));

/** What the player has been told so far. */
interface Told {
  guessed: string;
  failed: string;
  pattern: string;
}

function whyItLies(word: string, words: string[], { guessed, failed, pattern }: Told): string | undefined {
  const denied = [...failed].find((letter) => word.includes(letter));
  if (!words.includes(word)) return `"${word}" is not in the word list.`;
  if (denied) return `"${word}" has the letter ${denied}, and that guess was a miss for the word held at the time.`;
  return patternOf(word, guessed) === pattern
    ? undefined
    : `"${word}" would show as ${patternOf(word, guessed)}, and the guesses so far give ${pattern}.`;
}

/** The lines that must answer a guess, given the word that the game goes on with. */
function answerLines(isHit: boolean, told: Told, fitting: number, word: string): string[] {
  const left = ATTEMPTS - told.failed.length;
  const count = `Number of Possible Selections : ${fitting}`;
  const ending = [`THE CORRECT WORD IS "${word}"`, 'BYE!!BYE!!!!'];
  return [
    ...(isHit
      ? [count, 'Your Guess is correct!', `#Wrong attempts left : ${left}`]
      : [
          `Failed Letters : ${told.failed}`,
          count,
          'Oops. You have made a mistake!!!',
          `#Wrong Attempts left: ${left}`,
        ]),
    ...(left === 0
      ? ['SORRY!!', 'YOU ARE HANGED TO DEAD!!!!', ...ending]
      : told.pattern.includes('_')
        ? [wordLine(told.pattern, word)]
        : ['CONGRATULATIONS!!', ...ending]),
  ];
}

const wordLine = (pattern: string, word: string): string =>
  `The word to be guessed is   :   ${pattern}(${pattern.length})      ${word}`;

/** Follows one game. Returns the words that it held, or what is wrong. */
function follow(printed: string, letters: string, words: string[]): string[] | string {
  const lines = printed
    .trimEnd()
    .split('\n')
    .map((line) => line.trimEnd());
  const nextWord = (among: string[] = lines): string =>
    among
      .map((line) => SHOWN_WORD.exec(line))
      .find(Boolean)
      ?.slice(1)
      .find(Boolean) ?? '';
  const take = (expected: string[]): string | undefined => {
    const taken = lines.splice(0, expected.length);
    const index = expected.findIndex((line, at) => line !== taken[at]);
    return index < 0
      ? undefined
      : `the line "${expected[index]}" is expected, and ${taken[index] === undefined ? 'your output has ended' : `yours is "${taken[index]}"`}.`;
  };

  const held = [nextWord(lines.filter((line) => /guessed/i.test(line)).slice(0, 1))];
  if (!held[0])
    return 'At the start, the word is not shown as in the demo. With reveal=True, the line "The word to be guessed is" must end in the word.';
  const told: Told = { guessed: '', failed: '', pattern: patternOf(held[0], '') };
  const opening = whyItLies(held[0], words, told) ?? take(['Welcome to Hangman Game', wordLine(told.pattern, held[0])]);
  if (opening) return `At the start, ${opening}`;
  for (const letter of letters) {
    const word = held[held.length - 1];
    let problem: string | undefined;
    if (told.failed.length === ATTEMPTS || !told.pattern.includes('_')) problem = take(['The game is over.']);
    else {
      told.guessed += letter;
      told.failed += word.includes(letter) ? '' : letter;
      told.pattern = patternOf(word, told.guessed);
      const next = nextWord() || word;
      const fitting = words.filter((other) => patternOf(other, told.guessed) === told.pattern).length;
      problem = whyItLies(next, words, told) ?? take(answerLines(word.includes(letter), told, fitting, next));
      held.push(next);
    }
    if (problem) return `After the guess ${letter}, when the word was "${word}": ${problem}`;
  }
  return lines.length ? `After the last guess there is a line too many: "${lines[0]}".` : held;
}

/** The word list is the one that an earlier example calls `words`, and the guesses are this example's last string. */
export const neverLies: Check = ({ source, runs }, before) => {
  const words = /'''([^]*)'''/
    .exec(before.find((example) => example.source.startsWith('words ='))?.source ?? '')?.[1]
    .trim()
    .split(/\s+/);
  const letters = /in '([a-z]+)'/.exec(source)?.[1];
  if (!words || !letters) throw new Error('the transcript has no word list or no guesses');
  let hasChanged = false;
  for (const run of runs) {
    const held = follow(run.printed, letters, words);
    if (typeof held === 'string') return { problem: held, run };
    hasChanged ||= new Set(held).size > 1;
  }
  return hasChanged
    ? undefined
    : `In ${runs.length} games the word never changed. After every guess, pick again at random among the words that still fit.`;
};
