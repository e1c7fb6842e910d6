import type { Routine } from './outline';
import { type Finding, NOTHING, type Rule, type Scene, isShower, readOnce } from './scene';
import { type Syntax, argumentsOf, around, childOf, statementsOf } from './tree';

/* A value that does not get to where it is wanted. */

const calleeOf = (call: Syntax): string => /[\w$]*$/.exec(call.children[0].text)?.[0] ?? '';

/** The statements that do something, which a starter has none of. */
const workOf = ({ body }: Routine): Syntax[] =>
  statementsOf(body).filter(({ text }) => !/^(pass\b|\.\.\.|['"]|raise NotImplemented|throw\b|void\b)/.test(text));

const lacksReturn = (routine: Routine): boolean =>
  routine.returns.length === 0 && !routine.isConstructor && workOf(routine).length > 0;

function noReturn(routine: Routine): Finding {
  const work = workOf(routine);
  const [first, last] = [work[0], work.at(-1)];
  // What a call gives may be nothing, as with `sort()`.
  const isValue = last?.name === 'ExpressionStatement' && !/^(Call|Assignment|Postfix)/.test(last.children[0].name);
  const value = isValue && last.text.length < 60 ? last.text.replace(/;$/, '') : '…';
  if (routine.prints.length)
    return {
      hint: `\`${routine.name}\` prints, but returns nothing, so its caller gets no value. Use \`return\` to hand it back.`,
      at: routine.node,
      effect: first,
    };
  return {
    hint: `\`${routine.name}\` has no \`return\` with a value, so its caller gets nothing. Hand the result back with \`return ${value}\`.`,
    at: routine.node,
    effect: first,
  };
}

export const printsInShower: Rule = (scene) => {
  const [, name, type] = scene.error(/^TypeError: (__\w+__) returned non-string \(type (\w+)\)/) ?? [];
  if (!name && !scene.shows(NOTHING)) return undefined;
  const showers = scene.outline.routines.filter((each) => isShower(each) && (name ?? each.name) === each.name);
  const hasCommas = ({ children }: Syntax): boolean => children.some((each) => /^(,|TupleExpression)$/.test(each.name));
  const cure =
    type === 'tuple' ? 'Commas do not join text: use an f-string.' : 'Turn it into text with `str()` or an f-string.';
  return showers.flatMap((shower) => {
    const { returns, prints } = shower;
    if (lacksReturn(shower) && prints.length === 0) return [noReturn(shower)];
    if (returns.length === 0)
      return prints.map((at) => ({
        hint: `\`${shower.name}\` must return its text, and yours prints it. Use \`return\` there instead of \`${at.children[0].text}\`.`,
        at,
      }));
    return returns.map((at) => {
      if (/^return\s+(print|console\.log)\(/.test(at.text))
        return { hint: 'Printing gives nothing to return. Return the text itself, without printing it.', at };
      return type && type !== 'NoneType' && (type === 'tuple' ? hasCommas(at) : returns.length === 1)
        ? { hint: `\`${name}\` must return a string, and yours returns a value of type ${type}. ${cure}`, at }
        : undefined;
    });
  });
};

const takenInPlace = readOnce((scene) => {
  const inPlace =
    scene.family === 'python' ? /\.(append|sort|reverse|extend|insert|remove|shuffle)$/ : /\.(forEach|push)$/;
  return scene.nodes(/^CallExpression$/).map((at) => {
    const name = calleeOf(at);
    if (!inPlace.test(at.children[0].text) || scene.outline.routines.some((each) => each.name === name))
      return undefined;
    const isKeptAsList = at.parent?.children[0].text === at.children[0].children[0].text;
    const isTaken = /^(Assign|Return|For)Statement|^VariableDeclaration/.test(at.parent?.name ?? '');
    if (!isKeptAsList && (!isTaken || name === 'push')) return undefined;
    const gives = name === 'push' ? undefined : NOTHING;
    if (name === 'forEach') return { hint: '`forEach` returns nothing. To get a new array, use `map`.', at, gives };
    return {
      hint: `\`${name}\` changes the list in place, and returns ${scene.family === 'python' ? 'None' : 'its length'}. Call it on a line of its own${name === 'sort' ? ', or use `sorted(…)` for a new list' : ', without taking its result'}.`,
      at,
      gives,
    };
  });
});

export const assignedInPlace: Rule = (scene) =>
  scene.shows(NOTHING) || scene.error(/^TypeError/) || scene.isWrongAnswer ? takenInPlace(scene) : undefined;

/** A function whose value the example asks for, and gets none. */
function silentAnswer(scene: Scene): Finding | undefined {
  const { example, reason } = scene.failure;
  const endsInNothing = scene.shows(/(^|\n)(None|undefined)\n$/) !== undefined;
  const isEmpty = scene.got === '' || endsInNothing;
  const wantsValue = /^(['"[({-]|\d|True|False)/.test(scene.want) || /^print\(/.test(example.source);
  const routine = scene.called.length === 1 ? scene.called[0] : undefined;
  if (reason !== 'wrong-output' || example.command || !isEmpty || !wantsValue || !routine) return undefined;
  if (!lacksReturn(routine) || (routine.prints.length && !endsInNothing)) return undefined;
  // The line behind the difference is in this function already.
  return { ...noReturn(routine), at: undefined };
}

/** The calls of the solution's own functions that return nothing. */
const callsOfNothing = readOnce((scene) =>
  scene.nodes(/^CallExpression$/).flatMap((call) => {
    const callee = calleeOf(call);
    const [routine, namesake] = scene.outline.routines.filter(({ name }) => name === callee);
    return routine && !namesake && lacksReturn(routine) && !/^async\b/.test(routine.node.text) ? { call, routine } : [];
  }),
);

const lostRecursions = readOnce((scene) =>
  scene.nodes(/^CallExpression$/).filter((call) => {
    const routine = scene.outline.routineOf(call);
    const isLast =
      call.parent?.name === 'ExpressionStatement' && statementsOf(call.parent.parent).at(-1) === call.parent;
    return (
      isLast &&
      routine?.name === call.children[0].text.replace(/^(self|this)\./, '') &&
      routine.returns.length > 0 &&
      !around(call, /^(For|While)Statement$/)
    );
  }),
);

export const missingReturn: Rule = (scene) => {
  if (!scene.isWrongAnswer && !scene.shows(NOTHING)) return undefined;
  const used = callsOfNothing(scene).filter(({ call }) => {
    const isHandedOn = call.parent?.name === 'ReturnStatement' && (scene.isSilent || scene.shows(NOTHING));
    const isValue =
      /^(Binary|Unary|Member|Assignment|Parenthesized)Expression|^(Assign|Update|If|For)Statement$|^(ArgList|FormatReplacement|Interpolation|VariableDeclaration)$/.test(
        call.parent?.name ?? '',
      );
    const isBuiltIn =
      /^(append|add|push|pop|sort|get|set|join|split|count|index|find|remove|insert)$/.test(calleeOf(call)) &&
      !/^(self\.|this\.)?\w+$/.test(call.children[0].text);
    return (
      (isHandedOn || isValue) && !isBuiltIn && !/^(&&|\|\||and|or|void)$/.test(call.parent?.children.at(-2)?.text ?? '')
    );
  });
  const operators = scene.outline.routines.filter(
    (each) => /^__(lt|le|gt|ge|eq|add|len)__$/.test(each.name) && lacksReturn(each),
  );
  return [
    silentAnswer(scene),
    ...used.map(({ call, routine }) => ({ ...noReturn(routine), effect: call })),
    ...operators.map(noReturn),
    ...lostRecursions(scene).map((at) => ({
      hint: `The result of this call is lost. Write \`return ${at.text}\`.`,
      at,
      gives: NOTHING,
    })),
  ];
};

const callbacksWithoutReturn = readOnce((scene) => {
  return scene.nodes(/^CallExpression$/).map((call) => {
    const name = calleeOf(call);
    const body = argumentsOf(call)[0]?.children.at(-1);
    const isUnused = name === 'map' && call.parent?.name === 'ExpressionStatement';
    if (!/^(map|filter|reduce|find|findIndex|some|every|sort)$/.test(name) || isUnused || body?.name !== 'Block')
      return undefined;
    return /\breturn\b/.test(body.text)
      ? undefined
      : {
          hint: `The function that you give to \`${name}\` has braces and no \`return\`, so it gives undefined. Add \`return\`, or remove the braces.`,
          at: call,
        };
  });
});

export const silentCallback: Rule = (scene) =>
  scene.isWrongAnswer || scene.shows(NOTHING) ? callbacksWithoutReturn(scene) : undefined;

/** The `return` under `else`, of an `if` that returns in every branch. */
function lastResort(statement: Syntax | undefined): Syntax | undefined {
  if (statement?.name !== 'IfStatement' || !childOf(statement, 'else')) return undefined;
  const branches = statement.children.filter(({ name }) => /^(Body|Block)$|Statement$/.test(name));
  const ends = branches.map((branch) => (branch.name.endsWith('Statement') ? branch : statementsOf(branch).at(-1)));
  return ends.every((end) => end?.name === 'ReturnStatement') ? ends.at(-1) : undefined;
}

export const returnInLoop: Rule = (scene) => {
  if (!scene.isWrongAnswer) return undefined;
  return scene.nodes(/^ForStatement$/).map((loop) => {
    const body = loop.children.find(({ name }) => name === 'Body' || name === 'Block');
    const last = statementsOf(body).at(-1);
    if (/\bcontinue\b/.test(loop.text)) return undefined;
    const at = lastResort(last);
    if (at)
      return {
        hint: 'Every branch returns, so the loop never gets past its first round. If it should go on, this `return` belongs after the loop.',
        at,
      };
    if (last?.name !== 'ReturnStatement' || statementsOf(body).length < 2) return undefined;
    return {
      hint: 'This `return` is inside the loop, so the loop never gets past its first round. If it should go on, put the `return` after it.',
      at: last,
    };
  });
};
