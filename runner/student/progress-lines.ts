import { type Style, markOf, wrapped } from '../core/render/style';
import { indented, withheldLines } from '../core/render/terminal';
import { counted } from '../core/text/phrases';
import { oneLine } from '../core/text/printable';
import type { KataProgress } from './progress';

export function headingLine(heading: string, katas: KataProgress[], { colors }: Style): string {
  const judged = katas.filter(({ steps, problem }) => steps.length > 0 || problem);
  const passed = judged.filter(({ steps, problem }) => !problem && steps.every(({ status }) => status === 'passed'));
  const standing = judged.length ? colors.dim(`  (${passed.length} of ${judged.length} passed)`) : '';
  return colors.bold(`== ${oneLine(heading)} ==`) + standing;
}

export function progressLines(
  { kata, title, solution, solutions, score, maxScore = 0, steps, withheld, problem }: KataProgress,
  number: number,
  style: Style,
): string[] {
  const { colors, columns } = style;
  const unstarted = steps.length ? `not started, ${counted(maxScore, 'point')}` : 'to be read';
  const standing = solution ? `${score} of ${counted(maxScore, 'point')}, ${solution}` : unstarted;
  const several = solutions && `You have several solutions: ${solutions.join(', ')}. Pick one with --solution.`;
  const width = Math.max(...steps.map(({ id }) => id.length));
  return [
    `${number}. ${colors.bold(oneLine(kata))}${title ? `: ${oneLine(title)}` : ''}${problem ? '' : colors.dim(`  (${oneLine(standing)})`)}`,
    ...steps.map(({ id, points, hidden, status, score: earned }) => {
      const share = status === 'failed' && earned ? `${earned} of ` : '';
      return `  ${markOf(status ?? 'skipped', style)} ${oneLine(id).padEnd(width)}  ${colors.dim(share + counted(points, 'point') + (hidden ? ', hidden' : ''))}`;
    }),
    ...indented(withheldLines(withheld)),
    ...indented(several ? wrapped(oneLine(several), columns - 4) : []),
    ...(problem ? wrapped(oneLine(problem), columns - 4).map((line) => colors.red(`  ${line}`)) : []),
  ];
}
