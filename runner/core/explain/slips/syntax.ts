import { bare } from './brackets';
import { habitsIn } from './foreign';
import type { Rule, Scene } from './scene';

/* Files that do not parse. These rules read lines, since there is no tree to trust. */

/** The line on which the parser gave up or, if that is blank, the last one with code before it. */
function suspectOf(scene: Scene): { line: number; text: string } | undefined {
  const { unit, place, family, thrown } = scene;
  if (!unit || !place || thrown?.name !== 'SyntaxError' || !scene.isUnloaded) return undefined;
  const lines = unit.text.split('\n').slice(0, place.line);
  const index = lines.findLastIndex((text) => text.trim());
  return index < 0 ? undefined : { line: index + 1, text: bare(lines[index].slice(0, 300), family) };
}

export const foreignSyntax: Rule = (scene) => {
  const suspect = suspectOf(scene);
  if (!suspect) return undefined;
  if (/[‘’“”]/.test(suspect.text))
    return { hint: 'These are curly quotes, as a word processor makes them. Type straight ones: \' or ".' };
  const [hint] = habitsIn(suspect.text, scene.family);
  return hint ? { hint } : undefined;
};

export const missingColon: Rule = (scene) => {
  const suspect = suspectOf(scene);
  const keyword = suspect && /^\s*(def|class|if|elif|else|for|while|try|except|finally|with)\b/.exec(suspect.text)?.[1];
  if (!keyword || !scene.error(/expected ':'/) || suspect.text.replace(/\(.*\)|\[.*\]/g, '').includes(':'))
    return undefined;
  return {
    hint: `A line that starts with \`${keyword}\` needs a colon before its body. Add \`:\` to line ${suspect.line}.`,
  };
};

export const keywordInClass: Rule = (scene) => {
  const suspect = suspectOf(scene);
  const keyword = suspect && /^\s+(function|let|const|var)\s/.exec(suspect.text)?.[1];
  if (!keyword) return undefined;
  const indent = suspect.text.search(/\S/);
  const above = scene.unit?.text.split('\n').slice(0, suspect.line - 1) ?? [];
  const opener = above.findLast((line) => line.trim() && line.search(/\S/) < indent);
  if (!/^\s*(export\s+)?(default\s+)?class\b/.test(opener ?? '')) return undefined;
  const member = keyword === 'function' ? 'method' : 'field';
  return { hint: `Inside a class, a ${member} starts with just its name. Remove \`${keyword}\`.` };
};

export const indentation: Rule = (scene) => {
  const line = scene.place?.line;
  if (!line || !scene.isUnloaded) return undefined;
  if (scene.error(/^TabError/))
    return {
      hint: `The indentation of line ${line} mixes tabs and spaces with that of the lines around it. Indent with spaces only.`,
    };
  if (scene.error(/^IndentationError: expected an indented block/))
    return {
      hint: `After a line that ends in \`:\`, the next must be indented further. Indent the body, or write \`pass\` if there is none yet.`,
    };
  if (scene.error(/^IndentationError: unexpected indent/))
    return { hint: `Line ${line} is indented further than the line above, which opens no block. Line the two up.` };
  if (scene.error(/^IndentationError: unindent/))
    return {
      hint: `The indentation of line ${line} matches no block above it. Line it up with the other lines of its block.`,
    };
  const outside = scene.error(/^SyntaxError: '(return|break|continue)' (outside|not properly)/)?.[1];
  if (outside)
    return {
      hint: `This \`${outside}\` is outside any ${outside === 'return' ? 'function' : 'loop'}. If it belongs to one, indent it so that it is inside.`,
    };
  return /^\s*else\b.*:\s*$/.test(scene.lineText) && scene.error(/^SyntaxError/)
    ? {
        hint: 'This `else` belongs to no `if`. An `if` has one `else` at most, indented exactly like it, with nothing at that depth between them.',
      }
    : undefined;
};
