import type { Host } from '../../core/replay/host';
import type { Kata } from '../../core/replay/kata';
import type { Solution } from '../../core/replay/solution';
import { promptLines, wantLines } from '../../core/transcript/write';
import { parseTranscript } from '../../core/transcript/parse';
import { readText, shown } from '../../node/disk/read';

/** One run of a program that a page shows. */
export interface Run {
  line: number;
  title?: string;
  /** The run as it is stored. */
  text: string;
}

/** What it takes to try a run against the reference. */
export interface Bench {
  host: Host;
  /** It has the files, limits and seed, and no steps yet. */
  kata: Kata;
  reference?: Solution;
  /** The file's name in the `$` line. */
  script: string;
}

export async function programRuns(page: string, _bench: Bench): Promise<{ runs: Run[]; warnings: string[] }> {
  const { examples, warnings } = parseTranscript(readText(page).text, shown(page));
  const runs = examples.map(({ line, source, want }) => ({
    line,
    text: `${[...promptLines(source, true), ...wantLines(want, true)].join('\n')}\n`,
  }));
  return { runs, warnings };
}
