import { camelCase } from '../../python/bridge/names';
import { isTypo } from '../../text/suggest';
import { type Class, type Mention, isOwn } from './outline';
import { type Finding, type Rule, type Scene, firstOf, ownerOf } from './scene';
import { type Syntax, around, childOf, isInside } from './tree';

/* A field that does not get the value that was meant for it. */

const BUILT_IN_MEMBERS =
  'length size push includes indexOf toUpperCase toLowerCase toFixed forEach filter reduce splice slice split join trim'.split(
    ' ',
  );

const isAssigned = ({ use, node }: Mention): boolean =>
  use === 'write' && /^(AssignStatement|AssignmentExpression|VariableDeclaration)$/.test(node.parent?.name ?? '');

function localInstead(scene: Scene, { name, node }: Mention): Finding {
  return {
    hint: `Line ${node.line} sets a local variable \`${name}\`, which is gone when the method ends. To keep the value in the object, write \`${scene.self}.${name} = …\`${node.name === 'VariableDefinition' ? ', without `let` or `const`' : ''}.`,
    at: node,
  };
}

/** Of two spellings, the one that the solution and the transcript use less is the slip. */
function twoSpellings(scene: Scene, owner: Class, name: string, near: string): Finding | undefined {
  const { members } = scene.outline;
  const params = owner.methods.find((method) => method.isConstructor)?.params ?? [];
  const places = (word: string): Syntax[] =>
    [...owner.fields, ...owner.methods, ...members].filter((each) => each.name === word).map(({ node }) => node);
  const weight = (word: string): number =>
    scene.asksFor(word) ? Infinity : places(word).length + Number(params.includes(word));
  const [wrong, right] = weight(near) < weight(name) ? [near, name] : [name, near];
  const at = places(wrong).find((node) => scene.isAtError(node)) ?? places(wrong).sort((a, b) => a.from - b.from)[0];
  const where = scene.asksFor(right) ? 'the example' : `line ${places(right)[0]?.line}`;
  return (
    at && {
      hint: `Line ${at.line} has \`${wrong}\`, where ${where} has \`${right}\`. Correct the spelling, so that the two are the same.`,
      at,
    }
  );
}

/** Why an object lacks something that is asked of it. */
function whyUnset(scene: Scene, owner: Class, name: string): Finding | undefined {
  const field = `${scene.self}.${name}`;
  const constructor = owner.methods.find((method) => method.isConstructor);
  const local = scene.outline.variables.find(
    (each) => each.name === name && isAssigned(each) && each.routine !== undefined && each.routine === constructor,
  );
  if (local?.node.parent?.children.at(-1)?.text === field)
    return {
      hint: `Line ${local.node.line} is the wrong way round: what gets the value stands on the left. Write \`${field} = ${name}\`.`,
      at: local.node,
    };
  if (local) return localInstead(scene, local);
  const known = [...scene.fieldsOf(owner), ...owner.methods.map((method) => method.name)];
  const near = known.find((each) => isTypo(name, each));
  if (near) return twoSpellings(scene, owner, name, near);
  const uses = scene.ownMembers(owner).filter((each) => each.name === name);
  if (constructor?.params.includes(name))
    return {
      hint: `The constructor takes \`${name}\`, but does not keep it. Add \`${field} = ${name}\` there.`,
      at: constructor.node,
    };
  if (
    uses.length === 0 ||
    uses.some(({ use, routine }) => use === 'call' || (use === 'write' && routine?.isConstructor))
  )
    return undefined;
  return {
    hint: `\`${field}\` is used before it has a value. Give it a first one in the constructor: \`${field} = …\`.`,
    at: owner.fields.find((each) => each.name === name)?.node ?? (scene.place ? undefined : uses[0].node),
  };
}

export const fieldOfClass: Rule = (scene) => {
  const [, type, name] =
    (scene.place && scene.error(/^AttributeError: type object '(\w+)' has no attribute '(\w+)'/)) ?? [];
  const owner = name === undefined ? undefined : scene.classNamed(type);
  return owner && scene.fieldsOf(owner).includes(name)
    ? {
        hint: `\`${type}\` is the class, and each of its objects has its own \`${name}\`. Take it from an object, as in \`self.${name}\`.`,
      }
    : undefined;
};

export const missingAttribute: Rule = (scene) => {
  const [, type, attribute] = scene.error(/^AttributeError: '(\w+)' object has no attribute '(\w+)'/) ?? [];
  const owner = attribute === undefined ? undefined : scene.classNamed(type);
  if (owner) return whyUnset(scene, owner, scene.isPython ? attribute : camelCase(attribute));
  const name = scene.error(/^TypeError: .*\.(\w+) is not a function/)?.[1];
  if (name === undefined) return undefined;
  return firstOf(scene.outline.classes, (each) => {
    const near = each.methods.find((method) => isTypo(name, method.name));
    return near && !each.methods.some((method) => method.name === name)
      ? twoSpellings(scene, each, name, near.name)
      : undefined;
  });
};

/** Whether JavaScript would find nothing there. A write that builds on the old value gives it no start. */
function isNeverSet(scene: Scene, owner: Class, name: string): boolean {
  if (
    owner.isOpen ||
    /Object\.(assign|define)|this\[|\.prototype\b/.test(owner.node.unit.text) ||
    name in Object.prototype
  )
    return false;
  const isDeclared = [...owner.methods, ...owner.fields.filter(({ hasValue }) => hasValue)].some(
    (each) => each.name === name,
  );
  const sameName = scene.outline.members.filter((each) => each.name === name);
  const gives = ({ use, node }: Mention): boolean => {
    const whole = node.parent ?? node;
    if (/^(\?\?|\|\|)=$/.test(whole.children[1]?.text)) return true;
    const buildsOn = sameName.some((each) => each.node !== node && isInside(each.node, whole));
    return use === 'write' && (!buildsOn || /\?|\|\|/.test(whole.text));
  };
  return !isDeclared && !sameName.some(gives) && !scene.earlier.some((source) => source.includes(`.${name} =`));
}

/** Whether the code reckons with a field that has no value. */
function mayBeAbsent({ name, node, routine }: Mention): boolean {
  const declared = ownerOf(routine)?.fields.find((field) => field.name === name)?.node;
  const after = node.unit.text.slice(node.to, node.to + 20);
  return childOf(declared, 'Optional') !== undefined || /^\s*(\?|\|\||&&|[!=]==? (undefined|null))/.test(after);
}

export const undefinedField: Rule = (scene) => {
  if (scene.isPython || (!scene.isWrongAnswer && !scene.error(/^TypeError: .*undefined/))) return undefined;
  const reads = scene.outline.members.filter(
    (each) => isOwn(each) && each.use !== 'write' && !mayBeAbsent(each) && scene.mayRun(each.routine, true),
  );
  const nearestFirst = [
    ...reads.filter(({ node }) => scene.isAtError(node)),
    ...reads.filter(({ routine }) => scene.mayRun(routine)),
    ...reads,
  ];
  return firstOf([...new Map(nearestFirst.map((each) => [each.name, each])).values()], ({ name, routine }) => {
    const owner = ownerOf(routine);
    return owner && isNeverSet(scene, owner, name) ? whyUnset(scene, owner, name) : undefined;
  });
};

export const misspeltMember: Rule = (scene) => {
  const { missing } = scene.thrown ?? {};
  if (scene.isPython) {
    const near =
      scene.error(/^AttributeError/) && scene.place && missing?.known.find((each) => isTypo(missing.name, each));
    return near
      ? { hint: `There is no \`${missing?.name}\` here, but there is \`${near}\`. Correct the spelling.` }
      : undefined;
  }
  if (!scene.isWrongAnswer && !scene.error(/^TypeError/)) return undefined;
  const { members, nodes } = scene.outline;
  const defined = new Set(
    nodes.filter(({ name }) => /(Property|Variable)Definition$/.test(name)).map(({ text }) => text),
  );
  for (const { name, use } of members) if (use === 'write') defined.add(name);
  const called = scene.error(/\.(\w+) is not a function/)?.[1];
  const suspects = members.filter(
    ({ name, use, routine }) =>
      !defined.has(name) &&
      !BUILT_IN_MEMBERS.includes(name) &&
      (use === 'call' ? name === called : use === 'read' && scene.mayRun(routine)),
  );
  return firstOf(suspects, ({ name, use, node, object }) => {
    if (name === 'len') return { hint: `\`${node.text}\` is undefined. Write \`${object?.text}.length\`.`, at: node };
    const fields = scene.outline.classes.flatMap((owner) => scene.fieldsOf(owner));
    const near = (use === 'call' ? BUILT_IN_MEMBERS : ['length', ...fields]).find((each) => isTypo(name, each));
    return near ? { hint: `\`${node.text}\` is undefined. Correct the spelling: \`${near}\`.`, at: node } : undefined;
  });
};

export const misspeltAssignment: Rule = (scene) => {
  if (!scene.isWrongAnswer) return undefined;
  const { members } = scene.outline;
  const writes = members.filter((each) => isOwn(each) && each.use === 'write' && scene.mayRun(each.routine, true));
  return firstOf(writes, (write) => {
    const owner = ownerOf(write.routine);
    const isAlone = members.every((each) => each === write || each.name !== write.name) && !scene.asksFor(write.name);
    if (!owner || !isAlone || write.routine?.isConstructor || owner.fields.some(({ name }) => name === write.name))
      return undefined;
    const near = scene.fieldsOf(owner).find((each) => isTypo(write.name, each));
    return near ? twoSpellings(scene, owner, write.name, near) : undefined;
  });
};

export const localForField: Rule = (scene) => {
  if (!scene.isWrongAnswer) return undefined;
  const { variables } = scene.outline;
  const locals = variables.filter(
    (each) => (isAssigned(each) || each.use === 'update') && scene.mayRun(each.routine, true),
  );
  return firstOf(locals, (local) => {
    const { name, node, routine } = local;
    if (!routine?.owner || routine.isStatic || !scene.fieldsOf(routine.owner).includes(name)) return undefined;
    const statement = node.parent ?? node;
    const field = scene.ownMembers(routine.owner).filter((each) => each.name === name);
    const from = around(node, /^(For|While|Do)Statement$/)?.from ?? statement.to;
    const isUsed = new RegExp(`(?<![.\\w])${name.replaceAll('$', '\\$')}\\b`).test(
      node.unit.text.slice(from, routine.node.to),
    );
    const isOuter = variables.some((each) => each.name === name && !each.routine);
    // It may be printed, and still be meant as the field's next value.
    const isNextValue =
      routine.returns.length === 0 &&
      statement.children.at(scene.isPython || statement.name === 'AssignmentExpression' ? -1 : -2)?.name ===
        'BinaryExpression' &&
      field.some((each) => isInside(each.node, statement)) &&
      field.every((each) => each.use === 'read' || each.routine?.isConstructor);
    return !isOuter && (!isUsed || isNextValue) ? localInstead(scene, local) : undefined;
  });
};

export const sharedList: Rule = (scene) => {
  if (!scene.isPython || !scene.isWrongAnswer) return undefined;
  return firstOf(scene.outline.classes, (owner) => {
    if (scene.spoken.filter((name) => name === owner.name).length <= 2) return undefined;
    const uses = scene.ownMembers(owner);
    const isGrown = (name: string): boolean =>
      uses.some(
        (each) =>
          each.name === name &&
          /^\.(append|add|extend)$|^\[.*\]$/.test(each.node.parent?.text.slice(each.node.text.length) ?? '') &&
          scene.mayRun(each.routine, true),
      );
    const shared = owner.fields.find(
      ({ name, node }) =>
        /=\s*(\[\]|\{\}|set\(\))$/.test(node.text) &&
        isGrown(name) &&
        !uses.some((each) => each.name === name && each.use === 'write') &&
        !owner.node.text.includes(`${owner.name}.${name}`),
    );
    if (shared)
      return {
        hint: `\`${shared.name}\` stands in the class's body, so all objects share one. To give each its own, set \`self.${shared.name}\` in \`__init__\`.`,
        at: shared.node,
      };
    const constructor = owner.methods.find((method) => method.isConstructor);
    const param = /(\w+)\s*=\s*(\[\]|\{\})\s*[,)]/.exec(constructor?.node.text.split('\n')[0] ?? '')?.[1];
    const kept = uses.find((each) => each.use === 'write' && each.node.parent?.children.at(-1)?.text === param);
    return kept && isGrown(kept.name)
      ? {
          hint: `The default of \`${param}\` is made once, so all objects share it. Make the default \`None\`, and create a new one inside \`__init__\`.`,
          at: constructor?.node,
        }
      : undefined;
  });
};
