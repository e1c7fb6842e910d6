import { camelCase } from '../../python/bridge/names';
import { isTypo } from '../../text/suggest';
import { isAssigned, localInstead, twoSpellings } from './assignments';
import { type Class, type Mention, isOwn } from './outline';
import {
  type Finding,
  NOTHING,
  NO_ATTRIBUTE,
  NO_METHOD,
  type Reading,
  type Rule,
  type Scene,
  ownerOf,
  readOnce,
} from './scene';
import { childOf, isInside } from './tree';

/* A field that is read, and is not there. */

const BUILT_IN_MEMBERS =
  'length size push includes indexOf toUpperCase toLowerCase toFixed forEach filter reduce splice slice split join trim'.split(
    ' ',
  );

/** Why an object lacks something that is asked of it. */
function whyUnset(scene: Scene, owner: Class, name: string): Finding | undefined {
  const field = `${scene.words.self}.${name}`;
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
    at: owner.fields.find((each) => each.name === name)?.node,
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
  const [, type, attribute] = scene.error(NO_ATTRIBUTE) ?? [];
  const owner = attribute === undefined ? undefined : scene.classNamed(type);
  if (owner) return whyUnset(scene, owner, scene.family === 'python' ? attribute : camelCase(attribute));
  const name = scene.error(NO_METHOD)?.[1];
  if (name === undefined) return undefined;
  return scene.outline.classes.map((each) => {
    const near = each.methods.find((method) => isTypo(name, method.name));
    return near && !each.methods.some((method) => method.name === name)
      ? twoSpellings(scene, each, name, near.name)
      : undefined;
  });
};

/** Whether JavaScript would find nothing there. A write that builds on the old value gives it no start. */
function isNeverSet(scene: Reading, owner: Class, name: string): boolean {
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
  return !isDeclared && !sameName.some(gives);
}

/** Whether the code reckons with a field that has no value. */
function mayBeAbsent({ name, node, routine }: Mention): boolean {
  const declared = ownerOf(routine)?.fields.find((field) => field.name === name)?.node;
  const after = node.unit.text.slice(node.to, node.to + 20);
  return childOf(declared, 'Optional') !== undefined || /^\s*(\?|\|\||&&|[!=]==? (undefined|null))/.test(after);
}

const unsetReads = readOnce((scene) =>
  scene.outline.members.filter((each) => {
    const owner = ownerOf(each.routine);
    return owner && isOwn(each) && each.use !== 'write' && !mayBeAbsent(each) && isNeverSet(scene, owner, each.name);
  }),
);

export const undefinedField: Rule = (scene) => {
  if (!scene.isWrongAnswer && !scene.error(/^TypeError: .*undefined/)) return undefined;
  return unsetReads(scene).map(({ name, node, routine }) => {
    const owner = ownerOf(routine);
    const isGiven = scene.earlier.some((source) => source.includes(`.${name} =`));
    const cause = owner && !isGiven ? whyUnset(scene, owner, name) : undefined;
    return cause && { ...cause, at: cause.at ?? node, effect: node };
  });
};

const unknownMembers = readOnce(({ outline: { members, nodesNamed } }) => {
  const defined = new Set(nodesNamed(/(Property|Variable)Definition$/).map(({ text }) => text));
  for (const { name, use } of members) if (use === 'write') defined.add(name);
  return members.filter(({ name }) => !defined.has(name) && !BUILT_IN_MEMBERS.includes(name));
});

export const misspeltMember: Rule = (scene) => {
  const { missing } = scene.thrown ?? {};
  if (scene.family === 'python') {
    const near =
      scene.error(/^AttributeError/) && scene.place && missing?.known.find((each) => isTypo(missing.name, each));
    return near
      ? {
          hint: `There is no \`${missing?.name}\` here, but there is \`${near}\`. If that is meant, correct the spelling.`,
        }
      : undefined;
  }
  if (!scene.isWrongAnswer && !scene.error(/^TypeError/)) return undefined;
  const called = scene.error(/\.(\w+) is not a function/)?.[1];
  const suspects = unknownMembers(scene).filter(({ name, use }) => (use === 'call' ? name === called : use === 'read'));
  return suspects.map(({ name, use, node, object }) => {
    if (name === 'len') return { hint: `\`${node.text}\` is undefined. Write \`${object?.text}.length\`.`, at: node };
    const fields = scene.outline.classes.flatMap((owner) => scene.fieldsOf(owner));
    const near = (use === 'call' ? BUILT_IN_MEMBERS : ['length', ...fields]).find((each) => isTypo(name, each));
    if (!near) return undefined;
    // An object from elsewhere may well have a member that is spelt like a field.
    const gives = fields.includes(near) ? NOTHING : undefined;
    return { hint: `\`${node.text}\` is undefined. If \`${near}\` is meant, correct the spelling.`, at: node, gives };
  });
};
