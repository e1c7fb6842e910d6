/* The drafts of a marks folder's reports. For a large class, a second thread makes about half of them. */
import os from 'node:os';
import type { Content } from '../../system/disk/write';
import { Thread } from '../../system/threads';
import { type Destination, formatOf } from '../reports/destinations';
import { writeReport } from '../reports/write';
import type { ClassHeader, Gradebook, Location } from '../results';
import { gradebookAt } from '../spool';
import { type Draft, fillDraft } from './change';

/** For fewer results of a student in a kata, a thread takes longer to start than it saves. */
const MIN_SHARED_RESULTS = 400;

/** By the file that each is to become. */
type Drafts = Map<string, Draft>;
type Hashes = Map<string, string>;

/** A gradebook as it crosses to a thread: its rows, and none of what is known of the class. */
interface Located extends Location {
  header: ClassHeader;
  parts?: Located[];
}

function located({ header, locate, parts }: Gradebook): Located {
  if (!locate) throw new Error('The gradebook is in no spool.');
  return { ...locate(), header, parts: parts?.map(located) };
}

function opened({ header, descriptor, wholes, briefs, parts }: Located): Gradebook {
  return { ...gradebookAt(header, descriptor, wholes, () => briefs), parts: parts?.map(opened) };
}

async function fillAll(
  gradebook: Gradebook,
  destinations: Destination[],
  drafts: Drafts,
  onNote?: (text: string) => void,
): Promise<Hashes> {
  const hashes: Hashes = new Map();
  const keep = (file: string, content: Content): void =>
    void hashes.set(file, fillDraft(drafts.get(file) as Draft, content));
  for (const each of destinations) await writeReport(gradebook, each, { keep, onNote });
  return hashes;
}

/** What the second thread offers. */
export class DraftingService {
  fill(gradebook: Located, destinations: Destination[], drafts: Drafts): Promise<Hashes> {
    return fillAll(opened(gradebook), destinations, drafts);
  }
}

/** Fills the draft of every file of these reports, and resolves to their hashes. */
export async function draftReports(
  gradebook: Gradebook,
  destinations: Destination[],
  drafts: Drafts,
  { jobs = os.availableParallelism(), onNote }: { jobs?: number; onNote(text: string): void },
): Promise<Hashes> {
  const theirs = destinations.filter(({ format }) => formatOf(format).isRowByRow);
  const ours = destinations.filter((each) => !theirs.includes(each));
  const isLarge = gradebook.count * (gradebook.parts?.length ?? 1) >= MIN_SHARED_RESULTS;
  if (jobs < 2 || !isLarge || theirs.length === 0 || ours.length === 0)
    return fillAll(gradebook, destinations, drafts, onNote);
  const thread = new Thread<DraftingService>('drafter');
  try {
    const halves = await Promise.all([
      thread.call('fill', located(gradebook), theirs, drafts),
      fillAll(gradebook, ours, drafts, onNote),
    ]);
    return new Map(halves.flatMap((hashes) => [...hashes]));
  } finally {
    await thread.end();
  }
}
