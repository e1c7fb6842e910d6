import { stepText } from '../../core/render/terminal';
import { jsonText } from '../../core/text/json';
import { oneLine } from '../../core/text/printable';
import type { ClassHeader } from '../results';
import type { StudentCopy } from './student-copy';

/** Gradescope's `results.json`. Students read all of it once the grades are published. */
export function gradescopeResults(
  _: ClassHeader,
  { problem, status, score, steps, warning, note }: StudentCopy,
): string {
  const tests = steps.map((step, index) => ({
    name: step.id,
    name_format: 'text',
    number: String(index + 1),
    score: step.score,
    max_score: step.maxScore,
    status: step.status === 'passed' ? 'passed' : 'failed',
    output: step.status === 'failed' ? stepText(step) : '',
    output_format: 'text',
    visibility: step.hidden ? 'after_published' : 'visible',
  }));
  const hiddenFailures = steps
    .filter((step) => step.hidden && step.status === 'failed')
    .map(({ id }) => `The hidden step ${id} failed.`);
  const verdict =
    problem === undefined
      ? hiddenFailures.join('\n')
      : `${status === 'ungraded' ? 'Not graded. Ask your instructor: ' : ''}${oneLine(problem)}`;
  const output = [warning, verdict, note && oneLine(note)].filter(Boolean).join('\n');
  // An ungraded submission has no score, and `run_autograder` keeps such a result from Gradescope.
  return jsonText({ score, output, output_format: 'text', stdout_visibility: 'hidden', tests });
}
