import type { Family } from '../../languages';
import type { Finding, Rule } from './scene';
import type { Unit } from './tree';

/* A parser says where it gave up, which for a bracket or a quote is seldom where the slip is. */

interface Mark {
  text: string;
  line: number;
}

const PAIRS: Record<string, string> = { '(': ')', '[': ']', '{': '}' };
const QUOTED = String.raw`'(?:\\[^]|[^'\\\n])*'|"(?:\\[^]|[^"\\\n])*"`;
const PYTHON = new RegExp(String.raw`#.*|'''[^]*?'''|"""[^]*?"""|'''|"""|${QUOTED}|[()[\]{}'"]`, 'g');
const JAVASCRIPT = new RegExp(
  String.raw`//.*|/\*[^]*?(?:\*/|$)|${QUOTED}|\x60(?:\\[^]|[^\x60\\])*\x60|(?<=[(,=:] ?)/(?:\\.|[^/\\\n])+/|[()[\]{}'"\x60]`,
  'g',
);
const TOKENS: Record<Family, RegExp> = { python: PYTHON, javascript: JAVASCRIPT };

/** A line without its comment, and with its strings emptied. */
export const bare = (line: string, family: Family): string =>
  line.replace(TOKENS[family], (token) => {
    if (/^(#|\/[/*])/.test(token)) return '';
    return token.length > 1 ? token[0].repeat(2) : token;
  });

/** The brackets, and the quotes that have no partner. */
function marksOf({ text }: Unit, family: Family): Mark[] {
  const marks: Mark[] = [];
  let [line, position] = [1, 0];
  for (const { 0: token, index } of text.matchAll(TOKENS[family])) {
    for (; position < index; position++) if (text[position] === '\n') line++;
    // With one backtick missing, the next template's first is taken for its end.
    const isRunaway = /^`.*[;'"]\)?;?\n/.test(token) && /^[\w$]/.test(text[index + token.length] ?? '');
    if (isRunaway) marks.push({ text: '`', line });
    else if (token === "'''" || token === '"""' || /^[^#]$/.test(token)) marks.push({ text: token, line });
  }
  return marks;
}

function unclosedQuote(unit: Unit, { text, line }: Mark): Finding {
  const hasApostrophe = text === "'" && /'[^']*\p{L}'\p{L}[^']*'/u.test(unit.text.split('\n')[line - 1]);
  return {
    hint: hasApostrophe
      ? `On line ${line} an apostrophe ends the string too soon. Put the text in double quotes, or write \\' for the apostrophe.`
      : `A string on line ${line} is not closed: a quote (${text}) has no partner. End the text with the same quote that starts it.`,
    mark: { unit, line },
  };
}

function bracketSlip(unit: Unit, marks: Mark[], family: Family): Finding | undefined {
  const lines = unit.text.split('\n');
  const indentOf = ({ line }: Mark): number => lines[line - 1].search(/\S/);
  const unclosed = ({ text, line }: Mark): Finding => ({
    hint: `The \`${text}\` on line ${line} is never closed. Add the missing \`${PAIRS[text]}\`${text === '{' && family === 'javascript' ? ' where that block ends' : ''}.`,
    mark: { unit, line },
  });
  const stray = ({ text, line }: Mark): Finding => ({
    hint: `The \`${text}\` on line ${line} has nothing to close. Remove it, or add the opening bracket that is missing.`,
    mark: { unit, line },
  });
  const open: Mark[] = [];
  // Braces pair up wrongly long before they run out. The indentation shows where that began.
  const misaligned: [opener: Mark, closer: Mark][] = [];
  for (const mark of marks) {
    if (mark.text in PAIRS) {
      open.push(mark);
      continue;
    }
    const opener = open.pop();
    if (!opener) {
      const early = misaligned.find(([first, last]) => indentOf(last) > indentOf(first));
      return stray(mark.text === '}' && early ? early[1] : mark);
    }
    if (PAIRS[opener.text] !== mark.text) {
      const isSurplus =
        marks.filter(({ text }) => text === mark.text).length >
        marks.filter(({ text }) => PAIRS[text] === mark.text).length;
      return isSurplus && opener.line !== mark.line ? stray(mark) : unclosed(opener);
    }
    if (mark.text === '}' && lines[mark.line - 1].trimStart()[0] === '}' && indentOf(mark) !== indentOf(opener))
      misaligned.push([opener, mark]);
  }
  const last = open.at(-1);
  if (!last) return undefined;
  const late = misaligned.find(([opener, closer]) => indentOf(closer) < indentOf(opener));
  return unclosed(last.text === '{' && late ? late[0] : last);
}

export const unbalanced: Rule = (scene) => {
  const { unit, family } = scene;
  if (!unit || !scene.error(/^(Syntax|Indentation)Error/) || !scene.isUnloaded) return undefined;
  const marks = marksOf(unit, family);
  const quote = marks.find(({ text }) => /['"`]/.test(text));
  if (!quote) return bracketSlip(unit, marks, family);
  // A quote in another language's comment is not the slip.
  const isInComment = /^\s*(#|\/\/)/.test(unit.text.split('\n')[quote.line - 1]);
  return isInComment ? undefined : unclosedQuote(unit, quote);
};
