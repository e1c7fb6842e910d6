import { parse } from 'csv-parse/sync';
import { KataError, messageOf } from '../core/fault';
import type { Decoded } from '../core/text/decode';
import { readText, shown } from '../node/disk/read';

/** A CSV file, with what it takes to write it back in the same form. */
export interface Sheet extends Omit<Decoded, 'text'> {
  /** Excel's `sep=;` line, or nothing. */
  preamble: string;
  delimiter: string;
  lineEnd: string;
  quotesAll: boolean;
  rows: string[][];
}

export function readSheet(file: string): Sheet {
  const { text, encoding, bom } = readText(file);
  const [preamble = '', declared] = /^"?sep=(.)"?\r?\n/.exec(text) ?? [];
  const body = text.slice(preamble.length);
  const unquoted = body.replace(/"[^"]*"/g, '');
  const delimiter =
    declared ??
    [',', ';', '\t', '|'].reduce((best, each) =>
      unquoted.split(each).length > unquoted.split(best).length ? each : best,
    );
  try {
    const rows = parse(text, {
      delimiter,
      record_delimiter: ['\r\n', '\n', '\r'],
      relax_column_count: true,
      relax_quotes: true,
      from_line: preamble ? 2 : 1,
    });
    const lineEnd = /\r\n?|\n/.exec(unquoted)?.[0] ?? '\n';
    const quotesAll = body.startsWith('"') && !/\w/.test(unquoted.split(lineEnd, 1)[0]);
    return { encoding, bom, preamble, delimiter, lineEnd, quotesAll, rows };
  } catch (error) {
    throw new KataError(
      `${shown(file)}:${(error as { lines?: number }).lines ?? 1}: this is not valid CSV: ${messageOf(error)}`,
    );
  }
}
