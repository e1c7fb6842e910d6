import path from 'node:path';
import { KataError, messageOf } from '../core/fault';
import { decode } from '../core/text/decode';
import { filesBelow, isFolder, readBytes, shown } from '../node/disk/read';
import type { ClassHeader, Gradebook, Submission } from './results';
import { Spool } from './spool';
import { inOrder } from './students';
import { upgraded } from './upgrade';

const MAX_SHARD_BYTES = 500e6;

function readShard(file: string): ClassHeader & { submissions: Submission[] } {
  const text = decode(readBytes(file, MAX_SHARD_BYTES))?.text ?? '';
  let report: Partial<ClassHeader & { submissions: Submission[] }>;
  try {
    report = Object(JSON.parse(text)) as typeof report;
  } catch (error) {
    throw new KataError(`${shown(file)}: this is not valid JSON: ${messageOf(error)}.`);
  }
  const isRow = (row: Submission | null): boolean => typeof row?.student === 'string' && Array.isArray(row.steps);
  if (
    report.formatVersion !== 1 ||
    !Array.isArray(report.steps) ||
    !Array.isArray(report.submissions) ||
    !report.submissions.every(isRow)
  ) {
    throw new KataError(`${shown(file)}: this is no JSON report of "kata grade".`);
  }
  return report as ClassHeader & { submissions: Submission[] };
}

export const shardFiles = (places: string[]): string[] =>
  places.flatMap((place) =>
    isFolder(place)
      ? filesBelow(place)
          .filter((file) => file.endsWith('.json'))
          .map((file) => path.join(place, file))
      : [place],
  );

/** Joins the JSON reports of all shards of one run, and lends the whole to `use`. */
export async function mergeShards<T>(places: string[], use: (gradebook: Gradebook) => Promise<T>): Promise<T> {
  const files = shardFiles(places);
  const seen = new Map<number, string>();
  const names: string[] = [];
  const spool = new Spool();
  let first: { file: string; header: ClassHeader; count: number; traits: Record<string, string> } | undefined;
  try {
    for (const file of files) {
      const { submissions, shard = { index: 1, count: 1, class: '' }, ...header } = readShard(file);
      const traits = {
        kata: JSON.stringify([header.hashes, header.seed, header.limits]),
        class: shard.class,
        'number of shards': String(shard.count),
      };
      first ??= { file, header, count: shard.count, traits };
      const differs = Object.entries(traits).find(([trait, value]) => first?.traits[trait] !== value)?.[0];
      if (differs)
        throw new KataError(
          `${shown(file)} and ${shown(first.file)} are not from the same run: the ${differs === 'kata' ? 'kata, its seed or a limit' : differs} differs.`,
        );
      if (seen.has(shard.index))
        throw new KataError(
          `Shard ${shard.index}/${shard.count} is given twice: in ${shown(seen.get(shard.index) ?? '')} and in ${shown(file)}.`,
        );
      seen.set(shard.index, file);
      for (const submission of submissions)
        spool.add(names.push(submission.student) - 1, JSON.stringify(upgraded(submission)));
    }
    if (!first) throw new KataError(`There are no JSON reports in ${places.map(shown).join(', ')}.`);
    const { count, header } = first;
    const missing = Array.from({ length: count }, (_, index) => index + 1).filter((index) => !seen.has(index));
    if (missing.length)
      throw new KataError(`A shard is missing: ${missing.map((index) => `${index}/${count}`).join(', ')}.`);
    return await use(
      spool.gradebook(
        header,
        inOrder([...names.keys()], (index) => names[index]),
      ),
    );
  } finally {
    spool.close();
  }
}
