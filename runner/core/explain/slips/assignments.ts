import { isTypo } from '../../text/suggest';
import { type Class, type Mention, isOwn } from './outline';
import { type Finding, type Reading, type Rule, type Scene, ownerOf, readOnce } from './scene';
import { type Syntax, around } from './tree';

/* A value that is meant for a field, and is stored elsewhere. */

export const isAssigned = ({ use, node }: Mention): boolean =>
  use === 'write' && /^(AssignStatement|AssignmentExpression|VariableDeclaration)$/.test(node.parent?.name ?? '');

export function localInstead(scene: Reading, { name, node }: Mention): Finding {
  return {
    hint: `Line ${node.line} sets a local variable \`${name}\`, which is gone when the method ends. To keep the value in the object, write \`${scene.words.self}.${name} = …\`${node.name === 'VariableDefinition' ? ', without `let` or `const`' : ''}.`,
    at: node,
  };
}

/** Of two spellings, the one that the solution and the transcript use less is the slip. */
export function twoSpellings(scene: Scene, owner: Class, name: string, near: string): Finding | undefined {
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
      hint: `Line ${at.line} has \`${wrong}\`, where ${where} has \`${right}\`. If they are meant as one name, spell them the same.`,
      at,
    }
  );
}

export const misspeltAssignment: Rule = (scene) => {
  if (!scene.isWrongAnswer) return undefined;
  const { members } = scene.outline;
  const writes = members.filter((each) => isOwn(each) && each.use === 'write');
  return writes.map((write) => {
    const owner = ownerOf(write.routine);
    const isAlone = members.every((each) => each === write || each.name !== write.name) && !scene.asksFor(write.name);
    if (!owner || !isAlone || write.routine?.isConstructor || owner.fields.some(({ name }) => name === write.name))
      return undefined;
    const near = scene.fieldsOf(owner).find((each) => isTypo(write.name, each));
    return near ? { ...twoSpellings(scene, owner, write.name, near), effect: write.node } : undefined;
  });
};

const localsLikeFields = readOnce((scene) => {
  const { variables } = scene.outline;
  const locals = variables.filter((each) => isAssigned(each) || each.use === 'update');
  return locals.map((local) => {
    const { name, node, routine } = local;
    if (!routine?.owner || routine.isStatic || !scene.fieldsOf(routine.owner).includes(name)) return undefined;
    const statement = node.parent ?? node;
    const from = around(node, /^(For|While|Do)Statement$/)?.from ?? statement.to;
    const isUsed = new RegExp(`(?<![.\\w])${name.replaceAll('$', '\\$')}\\b`).test(
      node.unit.text.slice(from, routine.node.to),
    );
    const isOuter = variables.some((each) => each.name === name && !each.routine);
    return isOuter || isUsed ? undefined : localInstead(scene, local);
  });
});

export const localForField: Rule = (scene) => (scene.isWrongAnswer ? localsLikeFields(scene) : undefined);
