import { escaped } from '../../core/render/markup';
import { stepText } from '../../core/render/terminal';
import type { StepResult } from '../../core/replay/result';
import type { Gradebook, Submission } from '../results';

interface Case {
  /** Absent where it passed. */
  tag?: 'failure' | 'error' | 'skipped';
  type?: string;
  message?: string;
  text?: string;
}

function caseOf({ status, problem = '' }: Submission, step: StepResult | undefined): Case {
  // GitLab shows the text, and not the message.
  if (!step) return { tag: status === 'ungraded' ? 'error' : 'failure', message: problem, text: problem };
  if (step.status !== 'failed') return step.status === 'skipped' ? { tag: 'skipped' } : {};
  const { reason = 'hidden', hint = reason } = step.examples.find((example) => example.status === 'failed') ?? {};
  return { tag: 'failure', type: reason, message: hint, text: stepText(step) };
}

function elementOf({ tag, text, ...attributes }: Case): string {
  const listed = Object.entries(attributes)
    .map(([name, value]) => ` ${name}="${escaped(value)}"`)
    .join('');
  if (!tag) return '';
  return text === undefined ? `<${tag}${listed}/>` : `<${tag}${listed}>${escaped(text)}</${tag}>`;
}

/** A test suite for each student, with a test case for each step. */
export function* junitReport({ header, submissions }: Gradebook): Generator<string> {
  yield `<?xml version="1.0" encoding="UTF-8"?>\n<testsuites name="${escaped(header.kata)}">\n`;
  for (const submission of submissions) {
    const name = escaped(submission.student);
    const verdicts = header.steps.map((_, index) => caseOf(submission, submission.steps[index]));
    const count = (tag: string): number => verdicts.filter((verdict) => verdict.tag === tag).length;
    yield `  <testsuite name="${name}" tests="${verdicts.length}" failures="${count('failure')}" errors="${count('error')}" skipped="${count('skipped')}">\n`;
    for (const [index, verdict] of verdicts.entries())
      yield `    <testcase classname="${name}" name="${escaped(header.steps[index].id)}">${elementOf(verdict)}</testcase>\n`;
    if (submission.warning) yield `    <system-err>${escaped(submission.warning)}</system-err>\n`;
    yield '  </testsuite>\n';
  }
  yield '</testsuites>\n';
}
