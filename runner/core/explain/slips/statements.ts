import { type Rule, readOnce } from './scene';
import { childOf } from './tree';

/* Statements that are legal, and cannot be what was meant. */

const PURE_METHODS =
  /\.(upper|lower|strip|title|capitalize|replace|toUpperCase|toLowerCase|trim|concat|toFixed|slice)$|^(sorted|round)$/;

export const assignmentInCondition: Rule = (scene) => {
  if (!scene.isWrongAnswer) return undefined;
  const assignments = scene.nodes(/^AssignmentExpression$/).filter(({ parent, children }) => {
    if (children[1].text !== '=' || children[2]?.name === 'CallExpression') return false;
    if (parent?.name === 'ReturnStatement') return /^(True|False)\n$/.test(scene.want);
    if (parent?.name === 'ArrowFunction')
      return /\.(find|findIndex|filter|some|every)$/.test(parent.parent?.parent?.children[0].text ?? '');
    return parent?.parent?.name === 'IfStatement' && parent.name === 'ParenthesizedExpression';
  });
  return assignments.map((at) => ({ hint: '`=` assigns, even in a condition. To compare, write `===`.', at }));
};

export const noFirstValue: Rule = (scene) => {
  const { variables } = scene.outline;
  return scene.nodes(/^VariableDeclaration$/).map((at) => {
    const name = childOf(at, 'VariableDefinition');
    if (!name || childOf(at, 'Equals')) return undefined;
    const next = variables.find(({ node }) => node.text === name.text && node.unit === at.unit && node.from > at.to);
    const isBuiltOn = next?.use === 'update' || next?.node.parent?.children[2]?.text.startsWith(`${name.text} +`);
    return isBuiltOn
      ? {
          hint: `\`${name.text}\` has no first value, so this builds on undefined. Give it one on line ${at.line}, as in \`let ${name.text} = 0\`.`,
          at: next?.node,
          gives: /\b(undefined|NaN|nan)/,
        }
      : undefined;
  });
};

export const unthrown: Rule = (scene) => {
  if (scene.failure.reason !== 'missing-exception') return undefined;
  const verb = scene.words.raise;
  return scene.nodes(/^(Call|New)Expression$/).map((at) => {
    const use = /^(Expression|Return)Statement$/.exec(at.parent?.name ?? '')?.[1];
    if (!use || !/^(new )?(\p{Lu}\w*)?(Error|Exception)\(/u.test(at.text)) return undefined;
    const cure = use === 'Return' ? 'instead of `return`' : 'before it';
    return { hint: `This line makes an exception, but does not ${verb} it. Write \`${verb}\` ${cure}.`, at };
  });
};

const idleStatements = readOnce((scene) => {
  return scene.nodes(/^(Expression|Assign)Statement$/).map((at) => {
    const [value] = at.children;
    const sign = /^[\w.#]+ ?=([+-]) /.exec(at.text)?.[1];
    if (sign) return { hint: `\`=${sign}\` assigns, and forgets the old value. Write \`${sign}=\`.`, at };
    if (at.name === 'AssignStatement') return undefined;
    const operator = value.name === 'BinaryExpression' ? value.children[1].text : '';
    if (/^===?$/.test(operator))
      return { hint: `\`${operator}\` compares, and changes nothing. To assign, write \`=\`.`, at };
    if (/^[-+*/]$/.test(operator))
      return {
        hint: `This line works out a value, and does nothing with it. Return it, or store it, as \`${operator}=\` does.`,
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
});

export const withoutEffect: Rule = (scene) => (scene.isWrongAnswer ? idleStatements(scene) : undefined);

export const comparedOnce: Rule = (scene) => {
  if (!scene.isWrongAnswer) return undefined;
  return scene.nodes(/^BinaryExpression$/).map((at) => {
    const [left, or, value] = at.children;
    const [subject, equals] = left.children;
    const isLiteral = /^(String|Number)$/.test(value?.name);
    if (!/^(or|\|\|)$/.test(or?.text) || !isLiteral || !/^===?$/.test(equals?.text)) return undefined;
    return {
      hint: `After \`${or.text}\`, \`${value.text}\` stands by itself, and is not compared. Write \`${left.text} ${or.text} ${subject.text} ${equals.text} ${value.text}\`.`,
      at,
    };
  });
};

export const emptyBody: Rule = (scene) => {
  if (!scene.isWrongAnswer) return undefined;
  const hint =
    'The `;` after the parentheses ends the statement, so the block below always runs, and only once. Remove it.';
  return scene
    .nodes(/^(If|For|While)Statement$/)
    .filter(({ children, unit, to }) => children.at(-1)?.text === ';' && /^\s*\{/.test(unit.text.slice(to, to + 40)))
    .map((at) => ({ hint, at }));
};
