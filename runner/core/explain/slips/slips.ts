import type { Family, Language } from '../../languages';
import type { Frame } from '../../session/frame';
import type { Failure } from '../failure';
import { localForField, misspeltAssignment } from './assignments';
import { unbalanced } from './brackets';
import { calledField, indexedMethod, missingNew, notCalled, wrongParameters } from './calls';
import { cannotBeShown, misplacedMethod, missingOperator, misspeltConstructor, nestedFunction } from './classes';
import { loopOverKeys, memberOfArray, newKey, missingIndex, sortedAsText, splitWithoutSeparator } from './collections';
import { Evidence, type Recall } from './evidence';
import { fieldOfClass, missingAttribute, misspeltMember, undefinedField } from './fields';
import { foreignMethod, foreignWord } from './foreign';
import {
  assignedConstant,
  assignedGlobal,
  missingImport,
  missingSelf,
  misspeltVariable,
  otherMethodsLocal,
} from './names';
import { type Outline, outlineOf } from './outline';
import { assignedInPlace, missingReturn, printsInShower, returnInLoop, silentCallback } from './returns';
import { type Code, type Finding, type Rule, Scene } from './scene';
import { assignmentInCondition, comparedOnce, emptyBody, noFirstValue, unthrown, withoutEffect } from './statements';
import { foreignSyntax, indentation, keywordInClass, missingColon } from './syntax';
import { changedString, joinedNumbers, loggedObject, notInterpolated, textAndNumber } from './text';
import { type Unit, frameOf, nodesOf } from './tree';

const only =
  (family: Family, rule: Rule): Rule =>
  (scene) =>
    scene.family === family ? rule(scene) : undefined;

/** The first rule with a finding that the run bears out wins. Those that read the error or the output come first. */
export const RULES = {
  foreignSyntax,
  unbalanced,
  missingColon: only('python', missingColon),
  keywordInClass: only('javascript', keywordInClass),
  indentation: only('python', indentation),
  missingSelf,
  otherMethodsLocal,
  assignedGlobal,
  foreignWord,
  missingImport,
  misspeltVariable,
  assignedConstant,
  misspeltConstructor,
  wrongParameters,
  missingNew,
  misplacedMethod,
  nestedFunction,
  foreignMethod,
  calledField,
  fieldOfClass,
  missingAttribute,
  missingOperator,
  newKey,
  textAndNumber: only('python', textAndNumber),
  changedString,
  notInterpolated,
  printsInShower,
  cannotBeShown,
  loggedObject: only('javascript', loggedObject),
  joinedNumbers: only('javascript', joinedNumbers),
  missingIndex,
  noFirstValue: only('javascript', noFirstValue),
  unthrown,
  indexedMethod,
  notCalled,
  assignedInPlace,
  undefinedField: only('javascript', undefinedField),
  misspeltMember,
  missingReturn,
  silentCallback: only('javascript', silentCallback),
  misspeltAssignment,
  localForField,
  assignmentInCondition: only('javascript', assignmentInCondition),
  withoutEffect,
  comparedOnce,
  emptyBody: only('javascript', emptyBody),
  returnInLoop,
  splitWithoutSeparator: only('javascript', splitWithoutSeparator),
  loopOverKeys: only('javascript', loopOverKeys),
  memberOfArray: only('javascript', memberOfArray),
  sortedAsText: only('javascript', sortedAsText),
} satisfies Record<string, Rule>;

interface Explanation {
  hint?: string;
  /** The line that the hint is about, where the rule names one. */
  frame?: Frame;
  /** The exception or the source proves that this line is at fault. */
  isProven: boolean;
}

/** About 500 lines. Some rules compare each node with every other, so a larger solution is not looked into. */
const MAX_NODES = 6000;

export function outlinedCode(units: Unit[], language: Language): Code {
  let outline: Outline | undefined;
  const read = (): Outline => {
    const nodes = units.flatMap((unit) => nodesOf(unit, language));
    return outlineOf(nodes.length > MAX_NODES ? [] : nodes);
  };
  return { units, outline: () => (outline ??= read()) };
}

export async function findingOf(rules: Rule[], scene: Scene, recall?: Recall): Promise<Finding | undefined> {
  const evidence = new Evidence(scene, recall);
  const isAtError = ({ at, effect }: Finding): boolean => [at, effect].some((node) => node && scene.isAtError(node));
  for (const rule of rules) {
    const result = rule(scene);
    const found = (Array.isArray(result) ? result : [result]).filter((finding) => finding !== undefined);
    if (found.length === 0) continue;
    for (const finding of new Set([...found.filter(isAtError), ...found]))
      if (await evidence.bearsOut(finding)) return finding;
  }
  return undefined;
}

export async function explainSlip(
  failure: Failure,
  code: Code,
  earlier: string[],
  recall?: Recall,
): Promise<Explanation | undefined> {
  // The text is right, so no other slip is behind it.
  if (failure.reason === 'not-returned') return undefined;
  const found = await findingOf(Object.values(RULES), new Scene(failure, code, earlier), recall);
  const place = found?.mark ?? found?.at;
  return found && { hint: found.hint, frame: place && frameOf(place), isProven: Boolean(found.mark ?? found.isProven) };
}
