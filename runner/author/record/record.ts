import { KataError, faultAt } from '../../core/fault';
import { unreadAnswers } from '../../core/judge/dialogue';
import { doubtAbout } from '../../core/replay/doubt';
import type { Host } from '../../core/replay/host';
import type { Kata, Step } from '../../core/replay/kata';
import { replayKata } from '../../core/replay/replay';
import { type ExampleResult, causeOfFailure } from '../../core/replay/result';
import type { Solution } from '../../core/replay/solution';
import type { Outcome } from '../../core/session/outcome';
import { encode } from '../../core/text/decode';
import { parseTranscript } from '../../core/transcript/parse';
import { isBlock } from '../../core/transcript/statement';
import type { Example } from '../../core/transcript/transcript';
import { programLines, wantLines } from '../../core/transcript/write';
import { listedStep, setInConfig } from '../../kit/edit';
import { readText } from '../../system/disk/read';
import { writeAtomically } from '../../system/disk/write';

interface Recording {
  changes: ExampleResult[];
  /** Failures that are left, since their example has an erratum or a check. */
  untouched: ExampleResult[];
  /** For each change that a right Python solution may not give, its place and why. */
  doubts: string[];
  write(): void;
}

interface Edit {
  from: number;
  to: number;
  lines: string[];
}

/** Whether an example would still fail if it expected what was shown. */
function isBeyondOutput({ reason = 'check' }: ExampleResult, example: Example, outcome: Outcome | undefined): boolean {
  if (/^(load-error|forbidden|exited|.*-limit)$/.test(reason)) return true;
  if (!outcome) return false;
  const { events, ending } = outcome;
  // A program that does not compile, or asks in vain, has shown nothing that is worth keeping.
  const isBroken =
    ending.kind === 'exception' &&
    (ending.thrown.cause === 'input' ||
      (Boolean(example.command) && /^(Syntax|Indentation)Error$/.test(ending.thrown.name)));
  return isBroken || unreadAnswers(example, events).length > 0;
}

function editFor({ line, source, place, command }: Example, got: string, file: string, lines: string[]): Edit {
  if (!place)
    throw faultAt(
      file,
      line,
      'this example cannot be rewritten in place. Correct it by hand or, in a notebook, run its cell again.',
    );
  const want = command ? programLines(got) : wantLines(got);
  const needsClosing = want[0] === '...' && isBlock(source) && lines[place.wantLine - 2].trim() !== '...';
  return {
    from: place.wantLine,
    to: place.endLine,
    lines: [...(needsClosing ? ['...'] : []), ...want].map((text) =>
      text ? place.indent + text : place.indent.trimEnd(),
    ),
  };
}

function edited(lines: string[], edits: Edit[]): string {
  const lineEnd = /\r\n|\r|\n/.exec(lines[0])?.[0] ?? '\n';
  const result = [...lines];
  for (const { from, to, lines: added } of edits) {
    result.fill('', from - 1, to - 1);
    const ending = /\r\n|\r|\n/.exec(lines[from - 2])?.[0];
    const isOpen = !/[\r\n]$/.test(lines[to - 2]);
    const text = added.map((line) => (ending ?? lineEnd) + line).join('');
    result[from - 2] = lines[from - 2].replace(/[\r\n]+$/, '') + text + (isOpen ? '' : (ending ?? lineEnd));
  }
  return result.join('');
}

/** Works out how a step's transcript must change to expect what a solution gives. Nothing is written until asked. */
export async function recordStep(host: Host, kata: Kata, step: Step, solution: Solution): Promise<Recording> {
  const { file, examples } = step.transcript;
  const outcomes = new Map<Example, Outcome>();
  const onFailure = (example: Example, outcome: Outcome): void => void outcomes.set(example, outcome);
  const [result] = (await replayKata(host, { ...kata, steps: [step], returns: {} }, solution, { onFailure })).steps;
  const failures = result.examples.flatMap((failure, index) =>
    failure.status === 'failed' ? [{ failure, example: examples[index] }] : [],
  );
  const broken = failures.find(({ failure, example }) =>
    isBeyondOutput(failure, example, outcomes.get(example)),
  )?.failure;
  if (broken)
    throw faultAt(
      file,
      broken.line,
      `${solution.label} fails here, so nothing is recorded: ${broken.hint ?? causeOfFailure(broken)}`,
    );
  const isLocked = ({ example }: { example: Example }): boolean =>
    example.errata !== undefined || example.check !== undefined;
  const open = failures.filter((each) => !isLocked(each));

  const saved = readText(file);
  const lines = saved.text.split(/(?<=\n|\r(?!\n))/);
  const edits = open.map(({ example, failure }) => editFor(example, failure.got, file, lines));
  const text = edited(lines, edits);
  const moved = <Placed extends { line: number }>(erratum: Placed): Placed => ({
    ...erratum,
    line: edits.reduce(
      (line, edit) => line + (edit.to <= erratum.line ? edit.lines.length - (edit.to - edit.from) : 0),
      erratum.line,
    ),
  });
  const errata = examples.flatMap((example) => example.errata ?? []);
  const reread = parseTranscript(text, file, errata.map(moved), { rules: step.transcript.rules }).examples;
  const wants = new Map(
    open.map(({ example, failure }) => [
      example,
      wantLines(failure.got, failure.isProgram)
        .map((line) => `${line}\n`)
        .join(''),
    ]),
  );
  const garbled = examples.find(
    (example, index) =>
      reread[index]?.source !== example.source || reread[index].want !== (wants.get(example) ?? example.want),
  );
  if (garbled)
    throw faultAt(
      file,
      garbled.line,
      'what the reference prints here would not read back as output, so nothing is recorded. Write it by hand, with +ELLIPSIS.',
    );
  const bytes = encode({ ...saved, text });
  if (!bytes)
    throw new KataError(`${file} is in ${saved.encoding}, which cannot hold the new output. Save it as UTF-8 first.`);

  const write = (): void => {
    writeAtomically(file, bytes);
    if (!kata.kit || errata.length === 0) return;
    const [index, { errata: listed = [] }] = listedStep(kata.kit, kata.name, step.id);
    for (const [position, erratum] of listed.entries()) {
      if (moved(erratum).line !== erratum.line)
        setInConfig(kata.kit, kata.name, ['steps', index, 'errata', position, 'line'], moved(erratum).line);
    }
  };
  return {
    changes: open.map(({ failure }) => failure),
    untouched: failures.filter(isLocked).map(({ failure }) => failure),
    doubts: open.flatMap(({ example }) => {
      const doubt = doubtAbout(kata, [outcomes.get(example) as Outcome]);
      return doubt ? `${file}:${moved({ line: example.line }).line}: ${doubt}` : [];
    }),
    write,
  };
}
