import { escaped } from '../../core/render/markup';
import { stepText } from '../../core/render/terminal';
import type { StepResult } from '../../core/replay/result';
import type { Gradebook, Submission } from '../results';

function verdictOf({ status, problem = '' }: Submission, step: StepResult | undefined): string {
  if (!step) return `<${status === 'ungraded' ? 'error' : 'failure'} message="${escaped(problem)}"/>`;
  if (step.status !== 'failed') return step.status === 'skipped' ? '<skipped/>' : '';
  const { reason = 'hidden', hint = reason } = step.examples.find((example) => example.status === 'failed') ?? {};
  return `<failure type="${reason}" message="${escaped(hint)}">${escaped(stepText(step))}</failure>`;
}

/** A test suite for each student, with a test case for each step. */
export function* junitReport({ header, submissions }: Gradebook): Generator<string> {
  yield `<?xml version="1.0" encoding="UTF-8"?>\n<testsuites name="${escaped(header.kata)}">\n`;
  for (const submission of submissions) {
    const name = escaped(submission.student);
    const verdicts = header.steps.map((_, index) => verdictOf(submission, submission.steps[index]));
    const count = (tag: string): number => verdicts.filter((verdict) => verdict.startsWith(`<${tag}`)).length;
    yield `  <testsuite name="${name}" tests="${verdicts.length}" failures="${count('failure')}" errors="${count('error')}" skipped="${count('skipped')}">\n`;
    for (const [index, verdict] of verdicts.entries())
      yield `    <testcase classname="${name}" name="${escaped(header.steps[index].id)}">${verdict}</testcase>\n`;
    yield '  </testsuite>\n';
  }
  yield '</testsuites>\n';
}
