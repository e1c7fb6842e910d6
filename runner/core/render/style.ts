import picocolors from 'picocolors';
import type { Status } from '../replay/result';

export interface Style {
  colors: ReturnType<typeof picocolors.createColors>;
  columns: number;
}

export const PLAIN: Style = { colors: picocolors.createColors(false), columns: 100 };

export function styleFor(stream: { isTTY?: boolean; columns?: number }): Style {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  const forced = FORCE_COLOR === undefined ? undefined : !['0', 'false'].includes(FORCE_COLOR);
  const colored = !NO_COLOR && (forced ?? (Boolean(stream.isTTY) && TERM !== 'dumb'));
  return { colors: picocolors.createColors(colored), columns: Math.max(40, stream.columns || PLAIN.columns) };
}

/** Breaks a sentence into lines at its spaces. None starts with `::`, which GitHub would take for a command. */
export function wrapped(text: string, width: number): string[] {
  return text
    .split('\n')
    .flatMap(
      (paragraph) =>
        paragraph
          .match(new RegExp(`\\s*\\S.{0,${width - 1}}(?=\\s|$)|\\S+`, 'g'))
          ?.map((line, index) => (index ? line.trimStart() : line).replace(/^\s*::/, ': :')) ?? [''],
    );
}

export function markOf(status: Status, { colors }: Style): string {
  return { passed: colors.green('✓'), failed: colors.red('✗'), skipped: colors.dim('○') }[status];
}
