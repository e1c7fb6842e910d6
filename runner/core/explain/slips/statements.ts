import { NOTHING, type Rule, firstOf } from './scene';
import { type Syntax, argumentsOf, childOf } from './tree';

/* Statements that are legal, and cannot be what was meant. */

const PURE_METHODS =
  /\.(upper|lower|strip|title|capitalize|replace|toUpperCase|toLowerCase|trim|concat|toFixed|slice)$|^(sorted|round)$/;

export const assignmentInCondition: Rule = (scene) => {
  if (scene.isPython || !scene.isWrongAnswer) return undefined;
  const at = scene
    .nodesRun(/^AssignmentExpression$/)
    .find(
      ({ parent, children }) =>
        (parent?.name === 'ReturnStatement'
          ? /^(True|False)\n$/.test(scene.want)
          : parent?.parent?.name === 'IfStatement' && parent.name === 'ParenthesizedExpression') &&
        children[1].text === '=' &&
        children[2]?.name !== 'CallExpression',
    );
  return at && { hint: '`=` assigns, even in a condition. To compare, write `===`.', at };
};

export const noFirstValue: Rule = (scene) => {
  if (scene.isPython || !scene.shows(NOTHING)) return undefined;
  const { variables } = scene.outline;
  return firstOf(scene.nodesRun(/^VariableDeclaration$/), (at) => {
    const name = childOf(at, 'VariableDefinition');
    if (!name || childOf(at, 'Equals')) return undefined;
    const next = variables.find(({ node }) => node.text === name.text && node.unit === at.unit && node.from > at.to);
    const isBuiltOn = next?.use === 'update' || next?.node.parent?.children[2]?.text.startsWith(`${name.text} +`);
    return isBuiltOn
      ? {
          hint: `\`${name.text}\` has no first value, so line ${next?.node.line} builds on undefined. Start it with one, as in \`let ${name.text} = 0\`.`,
          at,
        }
      : undefined;
  });
};

export const unthrown: Rule = (scene) => {
  if (scene.failure.reason !== 'missing-exception') return undefined;
  const at = scene
    .nodesRun(/^(Call|New)Expression$/)
    .find(
      (node) =>
        /^(new )?\w*(Error|Exception)\(/.test(node.text) &&
        /^(Expression|Return)Statement$/.test(node.parent?.name ?? ''),
    );
  const verb = scene.isPython ? 'raise' : 'throw';
  const cure = at?.parent?.name === 'ReturnStatement' ? 'instead of `return`' : 'before it';
  return at && { hint: `This line makes an exception, but does not ${verb} it. Write \`${verb}\` ${cure}.`, at };
};

export const withoutEffect: Rule = (scene) => {
  if (!scene.isWrongAnswer) return undefined;
  return firstOf(scene.nodesRun(/^(Expression|Assign)Statement$/), (at) => {
    const [value] = at.children;
    const sign = /^[\w.#]+ ?=([+-]) /.exec(at.text)?.[1];
    if (sign) return { hint: `\`=${sign}\` assigns, and forgets the old value. Write \`${sign}=\`.`, at };
    if (at.name === 'AssignStatement') return undefined;
    const operator = value.name === 'BinaryExpression' ? value.children[1].text : '';
    if (/^===?$/.test(operator))
      return { hint: `\`${operator}\` compares, and changes nothing. To assign, write \`=\`.`, at };
    if (/^[-+*/]$/.test(operator))
      return {
        hint: `This line works out a value, and does nothing with it. To store it, write \`${operator}=\`.`,
        at,
      };
    const callee = value.name === 'CallExpression' ? value.children[0].text : '';
    const isOwn = scene.outline.routines.some(({ name }) => callee === name || callee.endsWith(`.${name}`));
    return PURE_METHODS.test(callee) && !isOwn && !callee.startsWith('os.') && !/=>|function/.test(at.text)
      ? {
          hint: `\`${callee}\` gives a new value, and leaves the old one as it was. Assign its result, or return it.`,
          at,
        }
      : undefined;
  });
};

function overruns(loop: Syntax): string | undefined {
  const head = loop.text.split('\n')[0];
  const [, index, list] =
    /^for \((?:let|var) (\w+) = 0; \1 <= ([\w.#]+)\.length;/.exec(head) ??
    /^for (\w+) in range\((?:0, ?)?len\(([\w.]+)\) ?\+ ?1\)/.exec(head) ??
    /^while \(?(\w+) <= len\(([\w.]+)\)/.exec(head) ??
    [];
  return list && loop.text.includes(`${list}[${index}]`) ? list : undefined;
}

export const pastTheEnd: Rule = (scene) => {
  if (!scene.error(/^IndexError/) && !scene.shows(NOTHING)) return undefined;
  const loop = scene.nodesRun(/^(For|While)Statement$/).find(overruns);
  if (loop) {
    const cure = loop.text.includes('<=') ? 'Write `<` instead of `<=`' : 'Remove the `+ 1`';
    return {
      hint: `This loop goes one past the end of \`${overruns(loop)}\`, whose last index is its length minus 1. ${cure}.`,
      at: loop,
    };
  }
  return firstOf(scene.nodesRun(/^MemberExpression$/), (at) => {
    const list = at.children[0].text;
    const index = at.text.slice(list.length);
    if (index === `[${list}.length]` || index === `[len(${list})]`)
      return at.parent?.children[0] === at && at.parent.name === 'AssignmentExpression'
        ? undefined
        : { hint: `The last index of \`${list}\` is its length minus 1. Subtract 1.`, at };
    return !scene.isPython && index === '[-1]'
      ? { hint: `JavaScript has no negative indexes, so this is undefined. Write \`${list}.at(-1)\`.`, at }
      : undefined;
  });
};

export const loopOverKeys: Rule = (scene) => {
  if (scene.isPython || (!scene.isWrongAnswer && !scene.error(/^TypeError/))) return undefined;
  const at = scene.nodesRun(/^ForInSpec$/).find((head) => {
    const [name, list] = [
      childOf(head, 'VariableDefinition', 'VariableName')?.text,
      head.children.at(-2)?.text.replace(/^this\./, ''),
    ];
    const isArray = head.unit.text
      .split('\n')
      .some((line) => (line.includes(`${list}: `) ? /\[\]/.test(line) : line.includes(`${list} = [`)));
    return isArray && !head.parent?.text.includes(`[${name}]`) && !head.parent?.text.includes(`Number(${name})`);
  });
  return at && { hint: '`for … in` gives the indexes of an array, as text. For its items, write `for … of`.', at };
};

export const sortedAsText: Rule = (scene) => {
  if (scene.isPython || scene.failure.reason !== 'wrong-output') return undefined;
  const items = (text: string): string[] => text.slice(0, 10_000).match(/[\w.-]+/g) ?? [];
  const [wanted, given] = [items(scene.want), items(scene.got)];
  if (wanted.join() === given.join() || [...wanted].sort().join() !== [...given].sort().join()) return undefined;
  const at = scene
    .nodesRun(/^CallExpression$/)
    .find((call) => call.children[0].text.endsWith('.sort') && argumentsOf(call).length === 0);
  return (
    at && {
      hint: 'Without a function to compare with, `sort()` orders by text, so 10 comes before 9, and it does not use `__lt__`. Give it one, such as `(a, b) => a - b`.',
      at,
    }
  );
};

export const memberOfArray: Rule = (scene) => {
  if (scene.isPython || !scene.isWrongAnswer) return undefined;
  const declared = (value: Syntax | undefined, start: RegExp): boolean => {
    const name = /[\w$#]+$/.exec(value?.text ?? '')?.[0];
    const values = scene.outline.nodes.filter(
      ({ name: kind, parent }) =>
        kind === 'Equals' &&
        /[\w$#]+$/.exec(
          parent?.children.find((each) => /Definition$|^MemberExpression$|^VariableName$/.test(each.name))?.text ?? '',
        )?.[0] === name,
    );
    return values.length > 0 && values.every(({ unit, to }) => start.test(unit.text.slice(to, to + 12)));
  };
  const test = scene
    .nodesRun(/^BinaryExpression$/)
    .find(({ children }) => children[1].text === 'in' && declared(children[2], /^\s*\[/));
  if (test)
    return {
      hint: `On an array, \`in\` looks at the indexes. For the items, write \`${test.children[2].text}.includes(${test.children[0].text})\`.`,
      at: test,
    };
  return firstOf(scene.outline.members, ({ name, use, object, node, routine }) => {
    if (use !== 'read' || !scene.mayRun(routine, true)) return undefined;
    const isWrong =
      name === 'size' ? declared(object, /^\s*\[/) : name === 'length' && declared(object, /^\s*new (Map|Set)/);
    return isWrong
      ? { hint: `\`${node.text}\` is undefined: an array has a \`length\`, and a Map or a Set a \`size\`.`, at: node }
      : undefined;
  });
};
