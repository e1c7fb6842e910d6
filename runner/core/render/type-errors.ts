import { oneLine } from '../text/printable';
import { type Style, wrapped } from './style';

/** What the type checker says of the line on which a solution failed. */
export interface TypeErrors {
  file: string;
  line: number;
  messages: string[];
}

export function typeErrorLines(errors: TypeErrors | undefined, { colors, columns }: Style): string[] {
  if (!errors) return [];
  return [
    '',
    colors.yellow(`TypeScript finds a mistake on the failing line, ${oneLine(errors.file)}:${errors.line}`),
    ...errors.messages
      .flatMap((text) => wrapped(oneLine(text), columns - 4))
      .map((line) => `${colors.dim('│')} ${line}`),
  ];
}
