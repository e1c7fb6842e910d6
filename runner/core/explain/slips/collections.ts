import { NOTHING, type Reading, type Rule, readOnce } from './scene';
import { type Syntax, argumentsOf, childOf } from './tree';

/* Lists, strings and dicts that are taken to work otherwise than they do. */

const ARRAY = /^\s*\[/;

/** Whether every value that the source gives to a variable or a field starts in one way. */
function isAlways(scene: Reading, value: Syntax | undefined, start: RegExp): boolean {
  const nameOf = (node: Syntax | undefined): string | undefined => /[\w$#]+$/.exec(node?.text ?? '')?.[0];
  const name = nameOf(value);
  const values = scene
    .nodes(/^Equals$/)
    .filter(
      ({ parent }) =>
        nameOf(parent?.children.find((each) => /Definition$|^MemberExpression$|^VariableName$/.test(each.name))) ===
        name,
    );
  return values.length > 0 && values.every(({ unit, to }) => start.test(unit.text.slice(to, to + 12)));
}

const indexings = readOnce((scene) => scene.nodes(/^MemberExpression$/).filter(({ text }) => text.endsWith(']')));

export const missingIndex: Rule = (scene) =>
  indexings(scene).map((at) => {
    const list = at.children[0].text;
    const index = at.text.slice(list.length);
    if (at.parent?.children[0] === at && at.parent.name === 'AssignmentExpression') return undefined;
    if (index === `[${list}.length]` || (index === `[len(${list})]` && scene.error(/^IndexError/)))
      return {
        hint: `\`${at.text}\` is past the end, since the last index is the length minus 1.`,
        at,
        gives: scene.family === 'python' ? undefined : NOTHING,
      };
    return scene.family === 'javascript' && index === '[-1]'
      ? { hint: `JavaScript has no negative indexes. For the last item, write \`${list}.at(-1)\`.`, at, gives: NOTHING }
      : undefined;
  });

export const loopOverKeys: Rule = (scene) => {
  if (!scene.isWrongAnswer && !scene.error(/^TypeError/)) return undefined;
  return scene.nodes(/^ForInSpec$/).map((at) => {
    const name = childOf(at, 'VariableDefinition', 'VariableName')?.text;
    const isIndex = [`[${name}]`, `Number(${name})`, `parseInt(${name}`].some((use) => at.parent?.text.includes(use));
    const list = at.children.at(-2);
    const params = childOf(scene.outline.routineOf(at)?.node, 'ParamList')?.children ?? [];
    const type = params.find((_, index) => params[index - 1]?.text === list?.text)?.text ?? '';
    return !isIndex && (/^:\s*\w+(\[\])+$/.test(type) || isAlways(scene, list, ARRAY))
      ? { hint: '`for … in` gives the indexes of an array, as text. For its items, write `for … of`.', at }
      : undefined;
  });
};

export const sortedAsText: Rule = (scene) => {
  if (scene.failure.reason !== 'wrong-output') return undefined;
  const items = (text: string): string[] => text.slice(0, 10_000).match(/[\w.-]+/g) ?? [];
  const [wanted, given] = [items(scene.want), items(scene.got)];
  if (wanted.join() === given.join() || [...wanted].sort().join() !== [...given].sort().join()) return undefined;
  const numbers = given.filter((item) => /^-?[\d.]+$/.test(item));
  const isByText =
    numbers.length > 1 && numbers.length === given.length && [...numbers].sort().join() === numbers.join();
  const hasOrder = scene.outline.routines.some(({ name }) => name === '__lt__');
  if (!isByText && !hasOrder) return undefined;
  const why = isByText
    ? 'so 10 comes before 9. Give it one: `(a, b) => a - b`'
    : 'and does not use `__lt__`. Give it one';
  return scene
    .nodes(/^CallExpression$/)
    .filter((call) => call.children[0].text.endsWith('.sort') && argumentsOf(call).length === 0)
    .map((at) => ({ hint: `Without a function to compare with, \`sort()\` orders by text, ${why}.`, at }));
};

export const newKey: Rule = (scene) => {
  if (!scene.error(/^KeyError/) && (scene.family === 'python' || !scene.shows(/\b(NaN|nan)\b/))) return undefined;
  const entries = scene.nodes(/^MemberExpression$/).filter((node) => {
    const whole = node.parent;
    if (!node.text.endsWith(']') || whole?.children[0] !== node || !/^\+[+=]$/.test(whole.children[1]?.text))
      return false;
    if (scene.family === 'python') return scene.isAtError(node) && whole.text.split('[').length === 2;
    const isStarted = scene
      .nodes(/^AssignmentExpression$/)
      .some(({ children: [target, sign] }) => target.children[0]?.text === node.children[0].text && sign.text !== '+=');
    return !isStarted && isAlways(scene, node.children[0], /^\s*\{\}/);
  });
  return entries.map((at) => {
    const table = at.children[0].text;
    const old = scene.words.valueOrZero(table, at.text.slice(table.length + 1, -1));
    return { hint: `A key that is new has no value to add to. Write \`${at.text} = ${old} + …\`.`, at };
  });
};

export const splitWithoutSeparator: Rule = (scene) => {
  if (!scene.isWrongAnswer || scene.outline.routines.some(({ name }) => name === 'split')) return undefined;
  const hint =
    "Without a separator, JavaScript's `split()` leaves the text whole. Write `split(' ')` for its words, or `split('')` for its letters.";
  return scene.nodes(/^CallExpression$/).map((at) => (at.text.endsWith('.split()') ? { hint, at } : undefined));
};

const misusedMembers = readOnce((scene) => {
  const tests = scene
    .nodes(/^BinaryExpression$/)
    .filter(({ children }) => children[1].text === 'in' && isAlways(scene, children[2], ARRAY));
  const sizes = scene.outline.members.filter(
    ({ name, use, object }) =>
      use === 'read' &&
      (name === 'size'
        ? isAlways(scene, object, ARRAY)
        : name === 'length' && isAlways(scene, object, /^\s*new (Map|Set)/)),
  );
  return [
    ...tests.map((at) => ({
      hint: `On an array, \`in\` looks at the indexes. For the items, write \`${at.children[2].text}.includes(${at.children[0].text})\`.`,
      at,
    })),
    ...sizes.map(({ node }) => ({
      hint: `\`${node.text}\` is undefined: an array has a \`length\`, and a Map or a Set a \`size\`.`,
      at: node,
    })),
  ];
});

export const memberOfArray: Rule = (scene) => (scene.isWrongAnswer ? misusedMembers(scene) : undefined);
