import { failureLines } from '../core/render/failure';
import { markdownLines } from '../core/render/markdown';
import { type Style, fitted, markOf, wrapped } from '../core/render/style';
import { indented, noteLines, stepFailureLines, stepLine, withheldLines } from '../core/render/terminal';
import { traceLines } from '../core/render/trace';
import { type TypeErrors, typeErrorLines } from '../core/render/type-errors';
import type { Kata } from '../core/replay/kata';
import { type PublicStep, firstFailure } from '../core/replay/result';
import type { Solution } from '../core/replay/solution';
import { oneLine, printable } from '../core/text/printable';
import { promptLines } from '../core/transcript/write';

/** What takes the whole screen, and the first of its lines in view. */
type Reading = { top: number } & ({ kind: 'assignment'; text: string } | { kind: 'trace' });

export interface WatchView {
  kata: Kata;
  solution: string;
  /** As it was last run. */
  code?: Solution;
  /** While it runs, those that have ended. */
  steps: PublicStep[];
  /** A step that takes long, and the place where it is busy. */
  overdue?: { step: string; place?: string };
  /** How long the run took, once it is over. */
  milliseconds?: number;
  problem?: string;
  note?: string;
  typeErrors?: TypeErrors;
  showsList: boolean;
  hints: string[];
  reading?: Reading;
  /** The title of the kata that follows this one. */
  next?: string;
}

type Key = [key: string, meaning: string];

const BAR_WIDTH = 20;
const ENDED_IN_VIEW = 6;

export function isPassing({ steps, problem, milliseconds }: WatchView): boolean {
  return milliseconds !== undefined && !problem && !firstFailure({ steps });
}

function keysLine(keys: Key[], { colors }: Style): string {
  return keys.map(([key, meaning]) => `${colors.bold(key)} ${meaning}`).join('   ');
}

function runningLines({ overdue }: WatchView, { colors, columns }: Style): string[] {
  if (!overdue) return ['Running…'];
  const text = `Running… ${overdue.step} is still running${overdue.place ? `, at ${overdue.place}` : ''}.`;
  return wrapped(oneLine(text), columns - 1).map(colors.yellow);
}

function stepsLines(view: WatchView, style: Style): string[] {
  const { kata, steps, showsList, milliseconds } = view;
  if (milliseconds === undefined)
    return [
      ...steps.slice(-ENDED_IN_VIEW).map((step) => stepLine(kata.name, step, style)),
      ...runningLines(view, style),
    ];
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
  if (!failure && milliseconds === undefined) return [];
  if (!failure) {
    const offer = view.next ? `Press n for the next kata: ${oneLine(view.next)}.` : 'Press q to quit.';
    return wrapped(`Every step passes. ${offer}`, style.columns - 1).map(style.colors.green);
  }
  const { step, example } = failure;
  const details = example ? failureLines(step, example, style) : stepFailureLines(step, { style });
  return [stepLine(kata.name, step, style), ...indented(details)];
}

function heightOf(lines: string[], { columns }: Style): number {
  return lines.reduce((sum, line) => sum + Math.max(1, Math.ceil(line.replace(/\x1b\[\d+m/g, '').length / columns)), 0);
}

function readingLines(view: WatchView, style: Style): string[] {
  const { reading, code, steps, problem, milliseconds } = view;
  if (reading?.kind === 'assignment') return markdownLines(reading.text, style);
  if (problem) return bodyLines(view, style);
  if (!code || milliseconds === undefined) return stepsLines(view, style);
  const { step, example } = firstFailure({ steps }) ?? {};
  const statement = example ? promptLines(example.source, example.isProgram).slice(0, 1) : [];
  return [
    ...(step ? [stepLine(view.kata.name, step, style)] : []),
    ...statement.map((line) => style.colors.bold(fitted(oneLine(line), style.columns))),
    ...traceLines(step, code, style),
  ];
}

/** The first of some lines, as many as a screen has room for. */
function fitting(lines: string[], style: Style, rows: number): string[] {
  const page = lines.slice(0, Math.max(rows - 4, 1));
  while (page.length > 1 && heightOf(page, style) > rows - 4) page.pop();
  return page;
}

/** The first line in view, after a key that may scroll what is read. */
export function scrolled(view: WatchView, key: string, style: Style, rows: number): number {
  const top = view.reading?.top ?? 0;
  const rest = readingLines(view, style).slice(top);
  const { length } = fitting(rest, style, rows);
  const below = rest.length - length;
  const moves: Record<string, number> = { up: -1, down: 1, pageup: -length, pagedown: length, space: length };
  return Math.max(0, top + Math.min(moves[key] ?? 0, below));
}

/** One screen. Where it is too tall the failure gives way, so that the progress and the keys stay in view. */
export function watchScreen(view: WatchView, style: Style, rows: number): string {
  const { colors } = style;
  const status = view.milliseconds === undefined ? 'running' : `${Math.round(view.milliseconds)} ms`;
  const title = `${colors.bold(oneLine(view.kata.config.title))}  ${colors.dim(`${oneLine(view.solution)}  ${status}`)}`;
  if (view.reading) {
    const { kind, top } = view.reading;
    const rest = readingLines(view, style).slice(top);
    const page = fitting(rest, style, rows);
    const more: Key[] = page.length < rest.length ? [['space', 'more']] : [];
    return [
      title,
      ...page,
      '',
      keysLine([...more, ['↑↓', 'scroll'], [kind[0], 'back'], ['q', 'quit']], style),
      '',
    ].join('\n');
  }
  const head = [
    title,
    ...stepsLines(view, style),
    ...withheldLines(view.kata.config.withheld),
    '',
    ...noteLines(view.note, style),
  ];
  const words = [
    ...(isPassing(view) && view.next ? ['next'] : ['hint', 'trace']),
    'assignment',
    'list',
    'run again',
    'quit',
  ];
  const keys = keysLine(
    words.map((word) => [word[0], word]),
    style,
  );
  const foot = [
    ...(view.showsList ? [] : typeErrorLines(view.typeErrors, style)),
    ...(view.hints.length ? ['', ...view.hints] : []),
    '',
    `${keys}   ${colors.dim('Save to run.')}`,
  ];
  const height = (lines: string[]): number => heightOf(lines, style);
  let body = view.showsList && !view.problem ? [] : bodyLines(view, style);
  const room = Math.max(rows - height([...head, ...foot]) - 1, 4);
  if (height(body) > room) {
    while (height(body) > room - 1) body.pop();
    body = [...body, colors.dim('  ⋮ "kata run" shows all of it')];
  }
  return [...head, ...body, ...foot, ''].join('\n');
}
