import { splitLines } from '../core/text/decode';

export interface GradescopeSubmission {
  submitters: { name?: string; sid?: string; email?: string }[];
  createdAt?: string;
}

const ESCAPE = /\\(?:x([\da-f]{2})|u([\da-f]{4})|U(00(?:0[\da-f]|10)[\da-f]{4})|(.))/gi;

function scalarOf(written: string): string | undefined {
  if (/^'.*'$/.test(written)) return written.slice(1, -1).replaceAll("''", "'") || undefined;
  if (!/^".*"$/.test(written)) return /^(|~|null)$/.test(written) ? undefined : written;
  const unescaped = (_: string, byte?: string, unit?: string, point?: string, char: string = ''): string => {
    const code = byte ?? unit ?? point;
    return code ? String.fromCodePoint(parseInt(code, 16)) : char.replace(/[nrt_]/, ' ');
  };
  return written.slice(1, -1).replace(ESCAPE, unescaped) || undefined;
}

/** By folder. Only the two outer levels are read: what lies deeper is the history and the autograder's output. */
export function parseMetadata(text: string): Map<string, GradescopeSubmission> {
  const submissions = new Map<string, GradescopeSubmission>();
  let current: GradescopeSubmission = { submitters: [] };
  let section = '';
  for (const line of splitLines(text)) {
    const [, indent, key, rest = ''] = /^([ -]*):?(\w+):( .*)?$/.exec(line) ?? [];
    const value = scalarOf(rest.trim())?.normalize();
    if (indent === '') {
      current = { submitters: [] };
      submissions.set(key, current);
    } else if (indent === '  ') {
      section = key;
      if (key === 'created_at') current.createdAt = value;
    } else if (indent && section === 'submitters') {
      if (indent.includes('-')) current.submitters.push({});
      const submitter = current.submitters.at(-1);
      if (submitter && (key === 'name' || key === 'sid' || key === 'email')) submitter[key] = value;
    }
  }
  return submissions;
}
