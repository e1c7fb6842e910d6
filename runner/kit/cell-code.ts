import { withLineFeeds } from '../core/text/decode';
import { matchAt } from '../core/text/match';
import { runsItsBody } from '../core/transcript/magics';

/* Turns a cell of a solution into plain Python. Unlike in a transcript's cell, every line keeps its number. */

const CELL_MAGIC = /^((?:[ \t]*\n)*)[ \t]*%%(\w*)(.*)/;
/** What stands before the statement that `%time` runs. */
const TIMED = /([ \t]*(?:[\p{L}\w.,()[\]][\p{L}\w.,()[\] ]*=[ \t]*)?)%time[ \t]+(?=\S)/uy;
const MAGIC =
  /([ \t]*)(?:(?:[\p{L}\w.,()[\]][\p{L}\w.,()[\] ]*=[ \t]*)?[%!](?:\\\n|.)*|\?.*|[\p{L}\w.*]+\?\??[ \t]*$)/muy;
/** Within a string, a comment or brackets, a line may begin with `%` or `!=` and be Python. */
const TOKEN =
  /'''(?:\\[^]|[^\\])*?'''|"""(?:\\[^]|[^\\])*?"""|'(?:\\[^]|[^\\'\n])*'?|"(?:\\[^]|[^\\"\n])*"?|#.*|\\\n|[()[\]{}\n]/g;

function endOfStatement(text: string, start: number): number {
  let depth = 0;
  for (let token = matchAt(TOKEN, text, start); token; token = TOKEN.exec(text)) {
    if ('([{'.includes(token[0])) depth++;
    else if (')]}'.includes(token[0])) depth--;
    else if (token[0] === '\n' && depth <= 0) return token.index + 1;
  }
  return text.length;
}

function withoutLineMagics(text: string): string {
  let code = '';
  for (let position = 0; position < text.length;) {
    for (let timed; (timed = matchAt(TIMED, text, position)); position += timed[0].length) code += timed[1];
    const magic = matchAt(MAGIC, text, position);
    const end = magic ? position + magic[0].length : endOfStatement(text, position);
    // A block needs a body, but a `pass` at the top would keep `from __future__` from coming first.
    code += magic ? (magic[1] && `${magic[1]}pass`) + magic[0].replace(/[^\n]/g, '') : text.slice(position, end);
    position = end;
  }
  return code;
}

/** IPython takes the indentation of a cell's first line off them all. */
function dedented(text: string): string {
  const lines = text.split('\n');
  const indent = /^[ \t]*/.exec(lines.find((line) => line.trim()) ?? '')?.[0] ?? '';
  return lines.map((line) => (line.startsWith(indent) ? line.slice(indent.length) : line)).join('\n');
}

/** The call that IPython makes of such a cell, which the Python driver carries out. */
function fileWriting(options: string, body: string): string {
  const escaped = body.replace(/[\\"]/g, '\\$&');
  return `get_ipython().run_cell_magic('writefile', ${JSON.stringify(options.trim())}, """\\\n${escaped}""")`;
}

export function pythonOfCell(source: string): string {
  const text = dedented(withLineFeeds(source));
  const [header, blankLines, magic, options] = CELL_MAGIC.exec(text) ?? [];
  if (header === undefined) return withoutLineMagics(text);
  if (magic === 'writefile' || magic === 'file')
    return blankLines + fileWriting(options, text.slice(header.length + 1));
  return runsItsBody(magic) ? blankLines + withoutLineMagics(dedented(text.slice(header.length))) : '';
}
