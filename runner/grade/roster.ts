import { parse } from 'csv-parse/sync';
import { KataError, messageOf } from '../core/fault';
import { readText, shown } from '../node/disk/read';
import { type Student, folded } from './students';

interface Enrolled {
  name: string;
  id?: string;
  /** Each way in which a submission may name them, folded. */
  keys: string[];
}

const COLUMNS = {
  name: /^(student|name|fullname|studentname|naam)$/,
  first: /^(first|firstname|givenname|forename|voornaam)$/,
  last: /^(last|lastname|surname|familyname|achternaam)$/,
  id: /^(id|identifier|sid|studentid|idnumber|studentnumber|userid|sisuserid|sisloginid|username|login|email|emailaddress)$/,
};

function rowsOf(file: string): string[][] {
  const { text } = readText(file);
  const declared = /^"?sep=(.)"?\r?\n/.exec(text);
  const unquoted = text.replace(/"[^"]*"/g, '');
  const delimiter =
    declared?.[1] ??
    [',', ';', '\t', '|'].reduce((best, each) =>
      unquoted.split(each).length > unquoted.split(best).length ? each : best,
    );
  try {
    const options = {
      delimiter,
      record_delimiter: ['\r\n', '\n', '\r'],
      relax_column_count: true,
      relax_quotes: true,
      from_line: declared ? 2 : 1,
    };
    return parse(text, options)
      .map((row) =>
        row.map((cell) =>
          cell
            .replace(/\s+/g, ' ')
            .trim()
            .replace(/^"(.*)"$/, '$1')
            .normalize(),
        ),
      )
      .filter((row) => row.some(Boolean) && !row[0].startsWith('#'));
  } catch (error) {
    throw new KataError(
      `${shown(file)}:${(error as { lines?: number }).lines ?? 1}: this is not valid CSV: ${messageOf(error)}`,
    );
  }
}

/** Reads a class list: a column of names, or a platform's export with a header. */
export function readRoster(file: string): Enrolled[] {
  const rows = rowsOf(file);
  const headerAt = rows
    .slice(0, 10)
    .findIndex((row) => row.some((cell) => Object.values(COLUMNS).some((pattern) => pattern.test(folded(cell)))));
  const header = (rows[headerAt] ?? []).map(folded);
  const body = rows
    .slice(headerAt + 1)
    .filter((row) => !/^(points possible|student, test)$/i.test(row[0]) && row.map(folded).join() !== header.join());
  const enrolled = body.map((row) => {
    const cells = (pattern: RegExp): string[] => row.filter((cell, index) => cell && pattern.test(header[index] ?? ''));
    const ids = cells(COLUMNS.id);
    const name =
      cells(COLUMNS.name)[0] ??
      ([...cells(COLUMNS.first), ...cells(COLUMNS.last)].join(' ') || (ids[0] ?? row.find(Boolean) ?? ''));
    // Canvas puts the last name first, and any word may be where the last name starts.
    const words = name.split(/[\s,]+/);
    const orders = words.map((_, index) => [...words.slice(index), ...words.slice(0, index)].join(''));
    const others = (headerAt < 0 ? row : ids).flatMap((id) => [id, id.replace(/@.*|^Participant /, '')]);
    return { name, id: ids[0], keys: [...new Set([...orders, ...others].map(folded))].filter(Boolean) };
  });
  if (enrolled.length === 0) throw new KataError(`${shown(file)}: the roster has no students.`);
  return [...new Map(enrolled.map((each) => [`${each.name}\0${each.id}`, each])).values()];
}

/** One entry for each student on the roster, and one for each submission that is not on it. */
export function withRoster(students: Student[], roster: Enrolled[]): { students: Student[]; unknown: string[] } {
  const rows = roster.map(({ name, id }): Student => ({ name, id, parts: [] }));
  const byKey = new Map<string, Student[]>();
  roster.forEach(({ keys }, index) => keys.forEach((key) => byKey.set(key, [...(byKey.get(key) ?? []), rows[index]])));
  const owners = new Map<Student, string | undefined>();
  const unknown = students.filter((student) => {
    const [named, numbered] = [student.name, student.id ?? ''].map((key) => byKey.get(folded(key)) ?? []);
    const matches = [
      named.filter((row) => numbered.includes(row)),
      named.filter((row) => row.name === student.name),
      named,
      numbered,
    ].find((found) => found.length === 1);
    // Two accounts are two people, even where the roster has their name once.
    if (!matches || (owners.has(matches[0]) && owners.get(matches[0]) !== student.id)) return true;
    owners.set(matches[0], student.id);
    matches[0].parts.push(...student.parts);
    matches[0].id ??= student.id;
    return false;
  });
  return { students: [...rows, ...unknown], unknown: unknown.map(({ name }) => name) };
}
