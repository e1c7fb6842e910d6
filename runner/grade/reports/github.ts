import fs from 'node:fs';
import { stepText } from '../../core/render/terminal';
import { clipped } from '../../core/text/phrases';
import { oneLine } from '../../core/text/printable';
import type { Gradebook, Submission } from '../results';
import { forStudent } from './summary';

/** A job summary may be 1 MiB. */
const MAX_SUMMARY_ROWS = 1000;

const data = (text: string): string => text.replace(/[%\r\n]/g, encodeURIComponent);
const property = (text: string): string => oneLine(text).replace(/[%:,]/g, encodeURIComponent);
/** Character references are plain text to both Markdown and HTML. */
const cell = (text: string): string =>
  clipped(oneLine(text), 150).replace(/[^\p{L}\p{N} ,-]/gu, (char) => `&#${char.codePointAt(0)};`);

function* annotations({ student, status, problem, steps }: Submission): Generator<string> {
  if (problem !== undefined)
    yield `::${status === 'ungraded' ? 'warning' : 'error'} title=${property(student)}::${data(oneLine(problem))}\n`;
  for (const step of steps.filter((each) => each.status === 'failed')) {
    const example = step.examples.find((each) => each.status === 'failed');
    const { file, line } = example?.frames?.[0] ?? { file: step.file, line: example?.line };
    const place = line === undefined ? '' : `file=${property(file)},line=${line},`;
    yield `::error ${place}title=${property(`${student} › ${step.id}`)}::${data(stepText(step))}\n`;
  }
}

/** Workflow commands that annotate each failing step, and a table added to the job's summary. Students read both. */
export function* githubReport(gradebook: Gradebook): Generator<string> {
  const { title, steps } = gradebook.header;
  const table = [
    `### ${cell(title)}`,
    '',
    `| student | score | ${steps.map(({ id }) => cell(id)).join(' | ')} | note |`,
    `|${' --- |'.repeat(steps.length + 3)}`,
  ];
  for (const whole of gradebook.submissions) {
    const submission = forStudent(gradebook, whole);
    const score = submission.score === undefined ? 'ungraded' : `${submission.score} of ${submission.maxScore}`;
    const marks = steps.map(
      (_, index) => ({ passed: '✅', failed: '❌', skipped: '' })[submission.steps[index]?.status ?? 'skipped'],
    );
    yield* annotations(submission);
    yield `Score of ${oneLine(submission.student)}: ${score}\n`;
    if (table.length < MAX_SUMMARY_ROWS)
      table.push(
        `| ${cell(submission.student)} | ${score} | ${marks.join(' | ')} | ${cell(submission.problem ?? '')} |`,
      );
  }
  if (table.length === MAX_SUMMARY_ROWS) table.push('', 'The rest of the class is in the log.');
  if (process.env.GITHUB_STEP_SUMMARY) fs.appendFileSync(process.env.GITHUB_STEP_SUMMARY, `${table.join('\n')}\n\n`);
}
