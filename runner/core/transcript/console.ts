import { faultAt } from '../fault';
import { type Line, NO_BREAK_SPACE, PROMPT, rightOf, widthOf } from '../page/lines';
import { clipped } from '../text/phrases';
import type { ReadingOptions } from './doctest';
import { addWithComments } from './example';
import { readPrompts } from './ipython';
import { type ShellLine, commandOf, readShellLine } from './shell';
import type { CommandLine, Transcript } from './transcript';

export interface ConsoleOptions extends ReadingOptions {
  /** The file has no `>>>` examples, so that a `$` line is one without a directive too. */
  isLog?: boolean;
}

const DOLLAR = /^([\s\u200b]*)\$(?:\s+(.*))?$/s;
const DIRECTIVE = /#\s*kata:/;
/** What else a log may show being run. Any other line that starts with `$` is output, such as a price. */
const OTHER_COMMAND =
  /^(cat|cd|chmod|clear|cp|diff|echo|git|head|less|ls|mkdir|more|mv|node|npm|npx|pip3?|printf|py|pytest|python[\d.]*|rm|tail|touch|tsc)$/;

/** Output that is written with one more backslash in front. */
export const PROMPT_IN_OUTPUT = /^\\*[\s\u200b]*(>>>|\$(\s*$|\s+\D))/;

const unescaped = (line: string = ''): string =>
  line.startsWith('\\') && PROMPT_IN_OUTPUT.test(line) ? line.slice(1) : line;

interface Prompt {
  indent: string;
  text: string;
  shell: ShellLine;
  command?: CommandLine;
}

function promptOn({ text: line }: Line, isLog: boolean): Prompt | undefined {
  const [, indent, given = ''] = DOLLAR.exec(line) ?? [];
  if (indent === undefined || !(isLog || DIRECTIVE.test(given))) return undefined;
  const text = given.replace(NO_BREAK_SPACE, ' ').trimEnd();
  const shell = readShellLine(text);
  const command = commandOf(shell.words);
  const isDirected = DIRECTIVE.test(shell.comment) || (shell.trouble !== undefined && DIRECTIVE.test(text));
  return isDirected || (isLog && (command || OTHER_COMMAND.test(shell.words[0] ?? '')))
    ? { indent, text, shell, command }
    : undefined;
}

/** The lines up to the delimiter, and the index after it. A terminal may have put `> ` before each. */
function pipedLines(
  lines: Line[],
  start: number,
  margin: number,
  delimiter: string,
): { answers: string[]; end: number } | undefined {
  const texts: string[] = [];
  for (let index = start; index < lines.length; index++) {
    const text = rightOf(margin, lines[index].text) ?? lines[index].text;
    if (text.trim() === delimiter) return { answers: texts, end: index + 1 };
    if (text.trim() === `> ${delimiter}`)
      return { answers: texts.map((each) => each.replace(/^> ?/, '')), end: index + 1 };
    texts.push(text);
  }
  return undefined;
}

/** What a `$ cat` line stands for, which looks at the folder of the program before it. */
function catCommand({ file, examples }: Transcript, line: number, [, ...names]: string[]): CommandLine {
  const program = examples.findLast(({ command }) => command);
  if (names.length !== 1 || /^([-/~]|\w:|$)|\\|(^|\/)\.\.(\/|$)/.test(names[0]))
    throw faultAt(file, line, '$ cat takes one file of the working folder, as in "$ cat out/list.txt".');
  return { script: program?.command?.script ?? '', args: [], shownFile: names[0].replace(/^(\.\/)+/, '') };
}

/** Which lines are runs is known only once the whole file is read. */
export function refuseStrayCat({ file, examples }: Transcript): void {
  const commands = examples.filter(({ command }) => command);
  commands.forEach(({ command, line }, index) => {
    if (command?.shownFile === undefined) return;
    if (index === 0)
      throw faultAt(
        file,
        line,
        '$ cat shows what a program has written, so a line such as "$ python x.py  # kata:" must come first.',
      );
    if (commands[index - 1].isPartial)
      throw faultAt(file, line, '$ cat cannot follow a partial run, which may be stopped before it writes its files.');
  });
}

/** Reads the example whose `$` line is at an index, and gives the index after it. */
function readProgram(
  transcript: Transcript,
  lines: Line[],
  at: number,
  { indent, text, shell, command: run }: Prompt,
  isLog: boolean,
): number {
  const { file } = transcript;
  const { number: line } = lines[at];
  const margin = widthOf(indent);
  const feedsProgram = shell.words.some((_, index) => index > 0 && commandOf(shell.words.slice(index, index + 3)));
  if (shell.trouble && (run || feedsProgram || DIRECTIVE.test(text)))
    throw faultAt(file, line, `${shell.trouble}: $ ${clipped(text, 200)}`);
  const isCat = shell.words[0] === 'cat' && DIRECTIVE.test(shell.comment);
  const command = isCat ? catCommand(transcript, line, shell.words) : run;
  if (!command && DIRECTIVE.test(text))
    throw faultAt(
      file,
      line,
      `a $ line must run the solution, as "python x.py", "node x.js" and "./x" do: $ ${clipped(text, 200)}`,
    );
  const piped = shell.delimiter === undefined ? undefined : pipedLines(lines, at + 1, margin, shell.delimiter);
  if (shell.delimiter !== undefined && !piped)
    throw faultAt(file, line, `<<${shell.delimiter} is not closed: no line below it is just ${shell.delimiter}.`);

  const start = piped?.end ?? at + 1;
  const isOutput = (each: Line): boolean =>
    rightOf(margin, each.text) !== undefined && !PROMPT.test(each.text) && !promptOn(each, isLog);
  let end = start;
  while (end < lines.length && isOutput(lines[end])) end++;
  const next = end;
  // A log that was copied from a terminal ends in the shell's next prompt.
  while (end > start && /^\s*\$?\s*$/.test(lines[end - 1].text)) end--;
  if (!command) {
    transcript.warnings.push(`${file}:${line}: "$ ${clipped(text, 60)}" does not run the solution, and is skipped.`);
    return next;
  }
  addWithComments(
    transcript,
    {
      line,
      source: [text, ...(piped ? [...piped.answers, shell.delimiter] : [])].join('\n'),
      want: lines
        .slice(start, end)
        .map((each) => `${unescaped(rightOf(margin, each.text))}\n`)
        .join(''),
      command,
      input: piped && { answers: piped.answers, mode: 'piped' },
      place: { wantLine: lines[start - 1].number + 1, endLine: lines[end - 1].number + 1, indent },
    },
    [shell.comment],
  );
  return next;
}

/** Reads the examples among some lines: programs behind `$`, and statements behind Python's prompts. */
export function readConsole(
  transcript: Transcript,
  lines: Line[],
  { isLog = false, ...options }: ConsoleOptions = {},
): void {
  let from = 0;
  for (let index = 0; index < lines.length;) {
    const prompt = promptOn(lines[index], isLog);
    if (!prompt) {
      index++;
      continue;
    }
    readPrompts(transcript, lines.slice(from, index), options);
    from = index = readProgram(transcript, lines, index, prompt, isLog);
  }
  readPrompts(transcript, lines.slice(from), options);
}
