import { counted } from '../../text/phrases';
import { type Mention, isOwn } from './outline';
import { NO_METHOD, type Reading, type Rule, ownerOf, readOnce } from './scene';

/* A call that is missing, or does not fit. */

const ARITY =
  /^TypeError: (?:[\w.<>]*?(\w+)\.)?(\w+)\(\) (?:takes .* but (\d+) w\w+ given|missing \d+ required positional arguments?: (.*)|got (?:multiple values|an unexpected keyword))/;

/** Methods of the built-in types that beginners name without calling. */
const BUILT_IN_METHODS =
  /^(upper|lower|strip|capitalize|split|sort|reverse|isdigit|isalpha|clear|pop|toUpperCase|toLowerCase|trim|toString)$/;

export const wrongParameters: Rule = (scene) => {
  const [, type, name, given, lacking] = (scene.family === 'python' && scene.error(ARITY)) || [];
  const named = name
    ? scene.outline.routines.filter((each) => each.name === name && (!type || (each.owner?.name ?? type) === type))
    : [];
  if (named.length !== 1) return undefined;
  const [{ params, owner, isStatic, node }] = named;
  const isMethod = owner !== undefined && !isStatic;
  if (isMethod && params[0] !== 'self' && Number(given) === params.length + 1)
    return {
      hint: `Python passes a method its object as the first argument, and \`${name}\` has no parameter for it. Add \`self\`: \`def ${name}(${['self', ...params].join(', ')})\`.`,
      at: node,
    };
  const caller = scene.place ? `line ${scene.place.line}` : 'the example';
  if (isMethod && given && new RegExp(`self\\.${name}\\(self\\b`).test(scene.lineText))
    return { hint: `\`self.${name}(…)\` passes \`self\` by itself. Remove \`self\` from between the parentheses.` };
  if (isMethod && lacking && (scene.lineText || scene.failure.example.source).includes(`${owner.name}.${name}(`))
    return scene.place
      ? {
          hint: `\`${name}\` is called on the class \`${owner.name}\` here, so it gets no \`self\`. Call it on an object.`,
        }
      : {
          hint: `The example calls \`${name}\` on the class. Put \`@staticmethod\` above it, and remove \`self\`.`,
          at: node,
        };
  const own = isMethod ? 1 : 0;
  const at = scene.place ? undefined : node;
  if (given)
    return {
      hint: `\`${name}\` on line ${node.line} has ${counted(params.length - own, 'parameter')}${own ? ` besides \`${params[0]}\`` : ''}, and ${caller} passes ${counted(Number(given) - own, 'argument')}. Give it a parameter for each${scene.place ? ', or pass fewer' : ''}.`,
      at,
    };
  if (lacking === "'self'" || (!owner && params[0] === 'self'))
    return {
      hint: `\`${name}\` is not called as a method, so nothing is passed for \`self\`. Remove that parameter.`,
      at: node,
    };
  return scene.place && lacking
    ? {
        hint: `\`${name}\` on line ${node.line} also needs ${lacking.replaceAll("'", '`')}. Pass a value in this call.`,
      }
    : { at };
};

export const missingNew: Rule = (scene) => {
  if (!scene.error(/^TypeError: class constructor.* 'new'/i)) return undefined;
  const calls = scene.outline.variables.filter(
    ({ name, use, node }) =>
      use === 'call' && node.parent?.name === 'CallExpression' && (scene.classNamed(name) || /^(Map|Set)$/.test(name)),
  );
  return calls.map(({ name, node }) => ({
    hint: `\`${name}\` is a class. To make an object of it, write \`new ${name}(…)\`.`,
    at: node,
    isProven: true,
  }));
};

export const calledField: Rule = (scene) => {
  const isUncallable = scene.error(/^TypeError: '\w+' object is not callable/);
  const named = scene.error(NO_METHOD)?.[1];
  if (!isUncallable && !named) return undefined;
  const { members, classes, variables } = scene.outline;
  const calls = members.filter(
    ({ use, node, name }) => use === 'call' && scene.isAtError(node) && (named ?? name) === name,
  );
  const names = scene.place ? calls.map(({ name }) => name) : scene.called.map(({ name }) => name);
  for (const owner of classes) {
    const name = names.find((each) => scene.fieldsOf(owner).includes(each));
    const method = owner.methods.find((each) => each.name === name && !each.isProperty);
    const field = [...scene.ownMembers(owner).filter(({ use }) => use === 'write'), ...owner.fields].find(
      (each) => each.name === name,
    );
    if (field && method)
      return {
        hint: `The field \`${name}\` on line ${field.node.line} hides the method of the same name on line ${method.node.line}. Give the field another name.`,
        at: field.node,
      };
    if (field && calls.length === 1)
      return {
        hint: `\`${calls[0].node.text}\` holds a value, which cannot be called. Remove the parentheses, or use \`[…]\` to pick an item.`,
      };
  }
  const hider = variables.find(
    ({ name, use, node, routine }) =>
      use === 'write' &&
      node.parent?.name === 'AssignStatement' &&
      /^(sum|len|max|min|list|str|int|input|print|sorted|round|range)$/.test(name) &&
      variables.some(
        (each) =>
          each.name === name &&
          each.use === 'call' &&
          scene.isAtError(each.node) &&
          (!routine || routine === each.routine),
      ),
  );
  return (
    hider && {
      hint: `The variable \`${hider.name}\` on line ${hider.node.line} hides Python's function of that name. Give the variable another name.`,
      at: hider.node,
    }
  );
};

/** Whether a function that stands here is handed on, as a callback is. */
function mayBePassed({ node }: Mention, isShown: boolean): boolean {
  const { parent } = node;
  if (parent?.name === 'MemberExpression') return /^(bind|call|apply|name|__\w+__)$/.test(parent.children[2]?.text);
  if (parent?.name === 'ArgList') {
    const callee = parent.parent?.children[0].text ?? '';
    const takesFunction = /\b(map|filter|reduce|forEach|find|some|every|sort|sorted|min|max)$/.test(callee);
    return takesFunction || (!isShown && !/^(print|console\.log|str|String|len|round)$/.test(callee));
  }
  const isOperand =
    /^(Binary|Unary|Parenthesized)Expression|^(Expression|If|While|Update)Statement|^(FormatReplacement|Interpolation)$/.test(
      parent?.name ?? '',
    );
  return !isOperand && !isShown;
}

function isMethod(scene: Reading, member: Mention): boolean {
  const { classes, members, nodesNamed } = scene.outline;
  const { name, routine } = member;
  const isAlsoField =
    members.some((each) => each.name === name && each.use === 'write') ||
    classes.some(({ fields }) => fields.some((each) => each.name === name));
  const isKey = nodesNamed(/^PropertyDefinition$/).some(
    (each) => each.text === name && each.parent?.name !== 'MethodDeclaration',
  );
  if (isAlsoField || isKey) return false;
  const owners = isOwn(member) ? classes.filter((each) => each === ownerOf(routine)) : classes;
  const methods = owners.flatMap((each) => each.methods).filter((each) => each.name === name);
  if (methods.length)
    return (
      methods.every(({ isProperty }) => !isProperty) &&
      (isOwn(member) || !/^(length|size|name|message|value)$/.test(name))
    );
  return !isOwn(member) && BUILT_IN_METHODS.test(name) && member.object?.text !== 'str';
}

const FUNCTION_SHOWN =
  /<(bound|built-in) method |<function |\[Function|\[native code\]|'(builtin_function_or_)?method'|\bmethod found|\w\(\) \{|\b(NaN|nan)\b/;

export const indexedMethod: Rule = (scene) => {
  if (!scene.error(/method' object is not subscriptable/)) return undefined;
  const indexed = scene.outline.members.filter(({ node }) => scene.isAtError(node) && node.unit.text[node.to] === '[');
  const methods = indexed.filter(
    ({ name }) => !scene.outline.classes.some((owner) => scene.fieldsOf(owner).includes(name)),
  );
  if (methods.length !== 1) return undefined;
  const [{ node }] = methods;
  return {
    hint: `\`${node.text}\` is a method, so it is called with parentheses, not square brackets: \`${node.text}(…)\`.`,
  };
};

const uncalledMethods = readOnce((scene) =>
  scene.outline.members.filter((each) => each.use === 'read' && isMethod(scene, each)),
);

export const notCalled: Rule = (scene) => {
  const isShown = scene.shows(FUNCTION_SHOWN) !== undefined;
  if (!isShown && !scene.isWrongAnswer) return undefined;
  const asked = scene.called.filter(
    ({ name, owner, isProperty }) =>
      owner && !isProperty && new RegExp(`\\.${name}\\b(?!\\()`).test(scene.failure.example.source),
  );
  return [
    ...uncalledMethods(scene)
      .filter((each) => !mayBePassed(each, isShown))
      .map(({ node }) => ({
        hint: `\`${node.text}\` is the method itself, and is not called. Add parentheses: \`${node.text}()\`.`,
        at: node,
      })),
    ...asked.map(({ name, node }) => ({
      hint: `The example reads \`${name}\` without calling it, and yours is a method. Make it a field, or put ${scene.words.asProperty} it.`,
      at: node,
      gives: FUNCTION_SHOWN,
    })),
  ];
};
