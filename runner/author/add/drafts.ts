import { KataError } from '../../core/fault';
import { nameUsageOf } from '../../core/python/syntax/usage';
import { splitLines } from '../../core/text/decode';
import { parseTranscript } from '../../core/transcript/parse';
import type { Example, Transcript } from '../../core/transcript/transcript';
import { isFolder, readText, shown } from '../../system/disk/read';
import { defines } from './given-files';
import { type Run, programRuns, runsBeside } from './program-pages/runs';
import { TEST_FILE } from './program-pages/test-file';
import { type Draft, draftOfGroup, groupsOf, slugOf, withImports } from './split';
import { type Bench, unpassed, withSteps } from './trial';

/** What a page gives. */
export interface Drafts {
  drafts: Draft[];
  /** Its `>>>` examples that are in the drafts. */
  examples: Example[];
  warnings: string[];
}

export const examplesOf = (draft: Draft): Example[] =>
  parseTranscript(draft.text, draft.name + draft.extension).examples;

/** Two steps with the same content are one. */
export const contentOf = (examples: Example[]): string =>
  JSON.stringify(examples.map(({ source, want }) => [source, want]));

/** After so many tries, what still cannot stand alone joins all that is before it. */
const JOINING_ROUNDS = 4;

/** Joins a group to the one before it where the reference shows that it needs what that one left behind. */
async function standingAlone(groups: Example[][], file: string, bench: Bench): Promise<Example[][]> {
  const { host, kata, reference } = bench;
  const whole: Example[][] = [];
  for (const group of groups) {
    if (whole.at(-1)?.[0].section === group[0].section && whole.length) whole[whole.length - 1].push(...group);
    else whole.push([...group]);
  }
  const known =
    whole.length < groups.length && reference && (await unpassed(host, withSteps(kata, whole, file), reference));
  if (!known) return groups;
  let current = groups;
  for (let round = 1; round <= JOINING_ROUNDS + 1; round++) {
    const failing = await unpassed(host, withSteps(kata, withImports(current), file), reference);
    const joined: Example[][] = [];
    for (const group of current) {
      const isDependent = group.some((example) => failing?.has(example) && !known.has(example));
      const start = joined.findIndex(([first]) => isDependent && first.section === group[0].section);
      const taken = start < 0 ? [] : joined.splice(round > JOINING_ROUNDS ? start : -1);
      joined.push([...taken.flat(), ...group]);
    }
    if (joined.length === current.length) break;
    current = joined;
  }
  return current;
}

/** Runs as steps. Their examples get the line of the page that they came from. */
function draftsOfRuns(runs: Run[]): Omit<Drafts, 'warnings'> {
  const drafts = runs.map(({ title, text }): Draft => {
    const name = slugOf(title) ?? (text.startsWith('$') ? 'run' : 'example');
    return { name, extension: '.txt', text };
  });
  const examples = drafts.flatMap((draft, index) =>
    examplesOf(draft).flatMap((example) => (example.command ? [] : { ...example, line: runs[index].line })),
  );
  return { drafts, examples };
}

async function programDrafts(page: string, bench: Bench, noExamples?: KataError): Promise<Drafts> {
  const { runs, warnings } = await programRuns(page, bench);
  if (runs.length === 0) {
    const cause = noExamples?.message ?? `${shown(page)}: no examples found.`;
    throw new KataError([cause, ...warnings].join('\n'));
  }
  return { ...draftsOfRuns(runs), warnings };
}

/** A public case of Otter's never replays a hidden one, and so lacks the names that only those make. */
function namesOfHiddenCases(examples: Example[], file: string): string[] {
  const [open, hidden] = [new Set<string>(), new Set<string>()];
  return examples
    .filter(({ points, isSetup }) => points !== undefined && !isSetup)
    .flatMap(({ source, line, isMarkedHidden }) => {
      const { read, bound } = nameUsageOf(source);
      const name = isMarkedHidden ? undefined : [...read].find((each) => hidden.has(each) && !open.has(each));
      for (const each of bound) (isMarkedHidden ? hidden : open).add(each);
      return name
        ? `${file}:${line}: this public case lacks ${name}, which a hidden case makes. Make it here too, or hide this case.`
        : [];
    });
}

/** The transcript that a page is, or why it is none. */
export function parsedPage(page: string, excerpt?: string): Transcript | KataError {
  try {
    return parseTranscript(excerpt ?? readText(page).text, shown(page));
  } catch (error) {
    if (error instanceof KataError) return error;
    throw error;
  }
}

/** The steps that a page, or a folder of inputs and outputs, gives. */
export async function draftsOf(
  page: string,
  transcript: Transcript | KataError,
  bench: Bench,
  splitsAll: boolean,
): Promise<Drafts> {
  if (isFolder(page)) return programDrafts(page, bench);
  const text = bench.excerpt ?? readText(page).text;
  const file = shown(page);
  if (transcript instanceof KataError) {
    // A command that needs a shell costs a program's page only that run.
    if ((/\.(py|ipynb)$/i.test(page) && !TEST_FILE.test(page)) || /^\s*>>> /m.test(text)) throw transcript;
    return programDrafts(page, bench, transcript);
  }
  if (transcript.examples.every(({ command }) => command)) return programDrafts(page, bench);
  const warnings = [...transcript.warnings, ...namesOfHiddenCases(transcript.examples, file)];
  // Kept, such an example would hand out the solution, and be judged in place of the student's.
  const examples = transcript.examples.filter(({ source, line, isSetup }) => {
    const names = Array.from(source.matchAll(/^(?:async def|def|class) +([\p{L}\w]+)/gmu), ([, name]) => name);
    const name = names.find((each) => bench.reference && defines(bench.reference, each));
    if (name && !isSetup)
      warnings.push(`${file}:${line}: this example is left out, since it defines ${name}, as the solution must.`);
    return !name;
  });
  if (examples.length === 0) throw new KataError(warnings.join('\n'));
  const lines = splitLines(text);
  const groups = withImports(await standingAlone(groupsOf(examples, lines, splitsAll), file, bench));
  const beside = await runsBeside(transcript.examples, page, bench);
  const others = draftsOfRuns(beside.runs);
  return {
    drafts: [...groups.map((group) => draftOfGroup(group, lines)), ...others.drafts],
    examples: [...examples, ...others.examples],
    warnings: [...warnings, ...beside.warnings],
  };
}
