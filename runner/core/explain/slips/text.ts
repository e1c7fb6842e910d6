import { type Rule } from './scene';
import { type Syntax, around } from './tree';

/* Values that are put into text wrongly. */

export const notInterpolated: Rule = (scene) => {
  const placeholder = scene.shows(/\$?\{[\p{L}_][^{}\n]*\}/u)?.[0];
  if (!placeholder)
    return scene
      .nodes(/^FormatString$/)
      .filter(({ text }) => text.includes('${'))
      .map((at) => ({ hint: 'In an f-string the braces are enough. Remove the `$` before them.', at, gives: /\$/ }));
  const isLiteral = ({ text, name, children, parent }: Syntax): boolean =>
    text.includes(placeholder) &&
    (name === 'String' || !children.some((child) => child.text === placeholder || child.text === `$${placeholder}`)) &&
    parent?.children[2]?.text !== 'format';
  const shown = `\`${placeholder}\` is shown as it stands`;
  return scene
    .nodes(/^(Template)?String$/)
    .filter(isLiteral)
    .map((at) => {
      if (scene.family === 'python')
        return {
          hint: `${shown}, since this is no f-string. Put an \`f\` before the opening quote${placeholder[0] === '$' ? ', and remove the `$`' : ''}.`,
          at,
        };
      if (at.name === 'TemplateString')
        return { hint: `${shown}. Between backticks, a value needs a dollar sign: \`$${placeholder}\`.`, at };
      return {
        hint: `${shown}, since only a template fills in values. Use backticks instead of quotes${placeholder[0] === '$' ? '' : `, and write \`$${placeholder}\``}.`,
        at,
      };
    });
};

export const loggedObject: Rule = (scene) => {
  const name = scene.shows(/\b(\p{Lu}\w*) \{/u)?.[1];
  // With `None` after it, the object should have been returned.
  const owner = scene.shows(/\nNone\n$/) ? undefined : scene.classNamed(name);
  if (!owner?.methods.some((method) => method.name === 'toString')) return undefined;
  return {
    hint: "`console.log` shows an object's fields, and does not use its `toString()`. Log `x.toString()`, or put the object in a template.",
  };
};

export const textAndNumber: Rule = (scene) => {
  if (!scene.place) return undefined;
  const fromInput = /\binput\(/.test(scene.unit?.text ?? '') ? ' What `input()` gives is always text.' : '';
  if (
    scene.error(
      /^TypeError: can only concatenate str \(not "(int|float)"\)|^TypeError: unsupported operand type\(s\) for \+=?: '(int|float)' and 'str'/,
    )
  )
    return {
      hint: `\`+\` cannot join text and a number. To make text, use \`str(number)\` or an f-string. To add, use \`int(text)\`.${fromInput}`,
    };
  const object = scene.error(
    /^TypeError: (?:can only concatenate str \(not "|sequence item \d+: expected str instance, )(?!NoneType|method|builtin|function)(\w+)/,
  )?.[1];
  if (object)
    return {
      hint: `Only text can be joined to text, and here is a value of type ${object}. If it is meant as text, turn it into that with \`str(…)\`.`,
    };
  if (scene.error(/^TypeError: 'str' object cannot be interpreted as an integer/))
    return { hint: `A whole number is needed here, and this is text. Turn it into one with \`int(…)\`.${fromInput}` };
  const isMixed = scene.error(
    /^TypeError: ('.+?' not supported between instances of|unsupported operand type\(s\) for .+?:) ('str' and '(int|float)'|'(int|float)' and 'str')/,
  );
  return (
    isMixed && {
      hint: `One side is text and the other a number. If the text stands for a number, turn it into one with \`int(…)\` or \`float(…)\`.${fromInput}`,
    }
  );
};

const isText = (node: Syntax): boolean =>
  /String$/.test(node.name) ||
  (node.children[1]?.text === '+' && node.name === 'BinaryExpression' && node.children.some(isText));

export const joinedNumbers: Rule = (scene) => {
  if (scene.failure.reason !== 'wrong-output') return undefined;
  const [wanted, given] = [scene.want, scene.got].map((text): string[] => text.slice(0, 10_000).match(/\d+/g) ?? []);
  const index = given.findIndex((digits, position) => digits !== wanted[position]);
  const [sum, digits] = [Number(wanted[index]), given[index] ?? ''];
  // The digits that were shown must be the terms of the sum that was expected.
  const addsUp = (rest: string, total: number, terms: number): boolean =>
    rest === ''
      ? total === sum && terms > 1
      : [...rest].some((_, cut) => addsUp(rest.slice(cut + 1), total + Number(rest.slice(0, cut + 1)), terms + 1));
  if (index < 0 || digits.length > 12 || !addsUp(digits, 0, 0)) return undefined;
  const joins = 'With text on one side, `+` joins digits instead of adding them.';
  const chains = scene
    .nodes(/^BinaryExpression$/)
    .filter(
      ({ children: [left, operator, right] }) =>
        operator?.text === '+' &&
        right &&
        !isText(right) &&
        isText(left) &&
        left.name === 'BinaryExpression' &&
        !isText(left.children[2]),
    );
  const pieces = scene.nodes(/^AssignmentExpression$/).filter((at) => {
    const loop = around(at, /^ForStatement$/)?.children[1]?.text ?? '';
    return at.children[1].text === '+=' && loop.includes(` ${at.children[2]?.text} of `) && loop.includes('.split(');
  });
  const isTyped = scene.failure.example.input?.answers.some(
    (answer) => answer !== digits && answer && digits.endsWith(answer),
  );
  return [
    ...chains.map((at) => ({ hint: `${joins} Put the sum in parentheses, or in \`\${…}\` in a template.`, at })),
    ...pieces.map((at) => ({
      hint: `${joins} What \`split\` gives is text: write \`Number(${at.children[2].text})\`.`,
      at,
    })),
    isTyped ? { hint: `${joins} What is typed is text, until \`Number(…)\` turns it into a number.` } : undefined,
  ];
};

export const changedString: Rule = (scene) =>
  scene.place && scene.error(/^TypeError: 'str' object does not support item assignment/)
    ? { hint: 'A string cannot be changed. Build a new one, or work on `list(text)` and join that at the end.' }
    : undefined;
