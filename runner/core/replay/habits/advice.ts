import { parseStatements } from '../../python/syntax/statements';
import { Unparsable } from '../../python/syntax/syntax';
import type { Ending, Thrown } from '../../session/outcome';
import { piecesOf } from './pieces';
import { MEMBERS } from './spellings';
import { Translation } from './translation';

const OPENS_AS_JAVASCRIPT = /^\s*((const|let|var|function)\s+[\p{L}_[{]|console\.|for\s*\((const|let|var)\s)/u;
const TWO_WORDS = /^\s*[\p{L}'-]+[,:]? (?!(and|else|for|if|in|is|not|or)\b)[\p{L}\p{N}]/u;

/** Whether a line asks to leave the prompt. */
export const isLeaving = (line: string): boolean =>
  /^([:.]q|([:.]|process\.)?(quit|exit)\s*(\(\s*0?\s*\))?;?)$/.test(line.trim());

function isPython(source: string): boolean {
  try {
    parseStatements(source);
    return true;
  } catch (error) {
    if (error instanceof Unparsable) return error.why === 'uncovered';
    throw error;
  }
}

/** In Python `//` divides, so it takes more than the sign to make a comment. */
const isComment = (before: string, after: string): boolean =>
  /(^|[;{}])\s*$/.test(before) ||
  OPENS_AS_JAVASCRIPT.test(before) ||
  /\bnew \p{Lu}/u.test(before) ||
  TWO_WORDS.test(after);

/** The name that the line itself lacked, unless Python's spelling of it would fail on that value too. */
function lackedName({ name, message, missing, frames }: Thrown): string | undefined {
  if (!missing || frames.length > 0) return undefined;
  const types = name === 'AttributeError' ? MEMBERS.get(missing.name)?.types : undefined;
  return !types || types.some((type) => message.startsWith(`'${type}' object`)) ? missing.name : undefined;
}

/**
 * What to type instead, if a statement failed because it has JavaScript in it.
 * `isDefined` tells the names and attributes that the solution or an earlier line has given a meaning.
 */
export function habitAdvice(source: string, ending: Ending, isDefined: (name: string) => boolean): string | undefined {
  if (ending.kind !== 'exception') return undefined;
  const isUnparsed = ending.thrown.cause === 'statement-syntax';
  const lacked = lackedName(ending.thrown);
  if (!isUnparsed && lacked === undefined) return undefined;

  // `guess('a') // first` parses, and only the unknown word gives it away.
  const isLoneWord = (before: string, after: string): boolean =>
    after.trim() === lacked && lacked.length > 2 && /[\d)\]'"] +$/.test(before);
  const translation = new Translation((name) => name !== lacked && isDefined(name));
  const pieces = piecesOf(source, (before, after) => isComment(before, after) || isLoneWord(before, after));
  const lines = translation.lines(pieces ?? []);
  const { habits } = translation;
  const python = lines.map((line) => `  ${line}`).join('\n');
  if (habits.size === 0 || !isPython(lines.join('\n')))
    return (isUnparsed ? OPENS_AS_JAVASCRIPT.test(source) : /^(console|Math|JSON)$/.test(lacked ?? ''))
      ? 'This prompt reads Python, whatever your solution is in, and that line has JavaScript in it.'
      : undefined;
  if (lacked === undefined || habits.has(lacked))
    return `This prompt reads Python, whatever your solution is in. Type this instead:\n${python}`;
  return habits.has('//') && source.trimEnd().endsWith(lacked)
    ? `In Python, // divides. If you meant a comment, type this instead:\n${python}`
    : undefined;
}
