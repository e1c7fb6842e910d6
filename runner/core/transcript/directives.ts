import { faultAt } from '../fault';
import { matchAt } from '../text/match';
import { clipped } from '../text/phrases';
import { unescaped } from '../text/python-string';
import { didYouMean } from '../text/suggest';
import type { Example, Flag, Transcript } from './transcript';

const FLAGS: Flag[] = ['ELLIPSIS', 'NORMALIZE_WHITESPACE', 'SKIP', 'IGNORE_EXCEPTION_DETAIL', 'DONT_ACCEPT_BLANKLINE'];
const FLAGS_WITHOUT_EFFECT = /^(REPORT_\w+|FAIL_FAST|DONT_ACCEPT_TRUE_FOR_1)$/;
const MAX_REPEAT = 100_000;
const STRING = /'[^'\\]*(?:\\.[^'\\]*)*'|"[^"\\]*(?:\\.[^"\\]*)*"/y;
const WORD = /#\s*(doctest|kata):|#|input\s*=|[^\s,#]+/g;

function wholeNumber(key: string, value: string, least: number, most: number): number {
  if (/^\d+$/.test(value) && Number(value) >= least && Number(value) <= most) return Number(value);
  throw new SyntaxError(`${key}= takes a whole number from ${least} to ${most}, not "${value}".`);
}

/** The keys of `# kata:`. One throws a `SyntaxError` for a bad value. */
const KEYS: Record<string, (example: Example, value: string) => void> = {
  'check=': (example, value) => void (example.check = value),
  'repeat=': (example, value) => void (example.repeat = wholeNumber('repeat', value, 1, MAX_REPEAT)),
  'prompts='(example, value) {
    if (value !== 'any' && value !== 'exact') throw new SyntaxError(`prompts= takes any or exact, not "${value}".`);
    example.takesAnyPrompt = value === 'any';
  },
  setup(example) {
    if (example.command || example.want) throw new SyntaxError('setup is for a >>> line that expects no output.');
    example.isSetup = true;
  },
  script(example) {
    if (example.command) throw new SyntaxError('script is for a >>> line.');
    example.isScript = true;
  },
  partial(example) {
    if (!example.command || example.command.shownFile !== undefined)
      throw new SyntaxError('partial is for a $ line that runs the program. Elsewhere, use # doctest: +ELLIPSIS.');
    example.isPartial = true;
  },
  'exit='(example, value) {
    if (!example.command) throw new SyntaxError('exit= is for a $ line. Under >>>, expect a SystemExit.');
    example.exit = wholeNumber('exit', value, 0, 255);
  },
};

/** Reads the Python list of strings that starts at a position, and gives the position after it. */
function readAnswers(comment: string, start: number): { answers: string[]; end: number } {
  const answers: string[] = [];
  let position = start;
  const take = (pattern: RegExp): string | undefined => {
    while (/\s/.test(comment[position] ?? '')) position++;
    const text = matchAt(pattern, comment, position)?.[0];
    position += text?.length ?? 0;
    return text;
  };
  const malformed = (): SyntaxError => {
    const rest = comment.slice(position);
    const cause = /^[‘’“”]/.test(rest)
      ? 'It has a curly quote'
      : `It goes wrong at ${rest ? clipped(rest, 30) : 'its end'}`;
    return new SyntaxError(`input= takes a Python list of strings on one line, such as input=['50', 'yes']. ${cause}`);
  };
  if (!take(/\[/y)) throw malformed();
  while (!take(/\]/y)) {
    const literal = take(STRING);
    if (!literal || (!take(/,/y) && comment[position] !== ']')) throw malformed();
    answers.push(unescaped(literal.slice(1, -1)));
  }
  if (answers.some((answer) => /[\r\n]/.test(answer)))
    throw new SyntaxError('an answer of input= is one line, so it cannot hold a line break.');
  return { answers, end: position };
}

function applyWord(example: Example, family: string, word: string, transcript: Transcript): void {
  const flag = FLAGS.find((known) => known === word.slice(1));
  const key = word.replace(/=.*/, '=');
  if (family === 'doctest' && flag && /^[+-]/.test(word)) {
    example.flags = [...example.flags.filter((other) => other !== flag), ...(word[0] === '+' ? [flag] : [])];
  } else if (family === 'kata' && Object.hasOwn(KEYS, key)) KEYS[key](example, word.slice(key.length));
  else if (!FLAGS_WITHOUT_EFFECT.test(word.slice(1)) && !transcript.unknownDirectives?.has(key)) {
    transcript.unknownDirectives?.add(key);
    const known = family === 'kata' ? [...Object.keys(KEYS), 'input='] : FLAGS.map((name) => `+${name}`);
    transcript.warnings.push(
      `${transcript.file}:${example.line}: unknown directive ${word} is ignored.${didYouMean(key, known)}`,
    );
  }
}

/** The flags of a transcript's rules, as a list such as `+ELLIPSIS, -SKIP` changes them. */
export function flagsAfter(list: string, line: number, transcript: Transcript): Flag[] {
  const blank: Example = { line, source: '', want: '', wantOutput: '', flags: transcript.rules?.flags ?? [] };
  for (const word of list.match(/[^\s,]+/g) ?? []) applyWord(blank, 'doctest', word, transcript);
  return blank.flags;
}

/** Applies the directives in one of an example's comments. */
export function readDirectives(example: Example, comment: string, transcript: Transcript): void {
  const words = new RegExp(WORD);
  let family: string | undefined;
  try {
    for (let match; (match = words.exec(comment));) {
      const [word, named] = match;
      if (word[0] === '#') family = named;
      else if (family === 'kata' && /^input\s*=$/.test(word)) {
        if (example.input)
          throw new SyntaxError('this example has its answers twice. Give them by one input=, or by <<.');
        const { answers, end } = readAnswers(comment, words.lastIndex);
        example.input = { answers, mode: 'typed' };
        words.lastIndex = end;
      } else if (family) applyWord(example, family, word, transcript);
    }
  } catch (error) {
    throw error instanceof SyntaxError ? faultAt(transcript.file, example.line, error.message) : error;
  }
}
