import { failureLines } from '../core/render/failure';
import { type Style, markOf, wrapped } from '../core/render/style';
import { indented, noteLines, stepFailureLines, stepLine, withheldLines } from '../core/render/terminal';
import { type TypeErrors, typeErrorLines } from '../core/render/type-errors';
import type { Kata } from '../core/replay/kata';
import { type PublicStep, firstFailure } from '../core/replay/result';
import { oneLine, printable } from '../core/text/printable';

export interface WatchView {
  kata: Kata;
  solution: string;
  steps: PublicStep[];
  /** How long the run took, once it is over. */
  milliseconds?: number;
  problem?: string;
  note?: string;
  typeErrors?: TypeErrors;
  showsList: boolean;
  hints: string[];
}

const BAR_WIDTH = 20;

function stepsLines({ kata, steps, showsList }: WatchView, style: Style): string[] {
  if (showsList)
    return kata.steps.map(({ id }, index) =>
      steps[index] ? stepLine(kata.name, steps[index], style) : `${markOf('skipped', style)} ${oneLine(id)}`,
    );
  const passed = steps.filter(({ status }) => status === 'passed').length;
  const filled = Math.round((BAR_WIDTH * passed) / kata.steps.length);
  const marks = kata.steps.slice(0, 20).map((_, index) => markOf(steps[index]?.status ?? 'skipped', style));
  return [
    `[${style.colors.green('#'.repeat(filled))}${'-'.repeat(BAR_WIDTH - filled)}] ${passed} of ${kata.steps.length} steps  ${marks.join(' ')}`,
  ];
}

function bodyLines(view: WatchView, style: Style): string[] {
  const { kata, steps, problem, milliseconds } = view;
  if (problem) return wrapped(printable(problem), style.columns - 1).map(style.colors.red);
  const failure = firstFailure({ steps });
  if (!failure)
    return [
      milliseconds === undefined
        ? 'Running…'
        : style.colors.green('Every step passes. Press q, and "kata list" shows what is next.'),
    ];
  const { step, example } = failure;
  const details = example ? failureLines(step, example, style) : stepFailureLines(step, { style });
  return [stepLine(kata.name, step, style), ...indented(details)];
}

/** One screen. Where it is too tall the failure gives way, so that the progress and the keys stay in view. */
export function watchScreen(view: WatchView, style: Style, rows: number): string {
  const { colors, columns } = style;
  const status = view.milliseconds === undefined ? 'running' : `${Math.round(view.milliseconds)} ms`;
  const title = `${colors.bold(oneLine(view.kata.config.title))}  ${colors.dim(`${oneLine(view.solution)}  ${status}`)}`;
  const head = [
    title,
    ...stepsLines(view, style),
    ...withheldLines(view.kata.config.withheld),
    '',
    ...noteLines(view.note, style),
  ];
  const keys = ['hint', 'list', 'run again', 'quit'].map((word) => `${colors.bold(word[0])} ${word}`).join('   ');
  const foot = [
    ...(view.showsList ? [] : typeErrorLines(view.typeErrors, style)),
    ...(view.hints.length ? ['', ...view.hints] : []),
    '',
    `${keys}   ${colors.dim('Save to run.')}`,
  ];
  const height = (lines: string[]): number =>
    lines.reduce((sum, line) => sum + Math.max(1, Math.ceil(line.replace(/\x1b\[\d+m/g, '').length / columns)), 0);
  let body = view.showsList && !view.problem ? [] : bodyLines(view, style);
  const room = Math.max(rows - height([...head, ...foot]) - 1, 4);
  if (height(body) > room) {
    while (height(body) > room - 1) body.pop();
    body = [...body, colors.dim('  ⋮ "kata run" shows all of it')];
  }
  return [...head, ...body, ...foot, ''].join('\n');
}
