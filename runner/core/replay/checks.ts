import { faultAt, faultInStep } from '../fault';
import { type Check, type Observed, applyCheck } from '../judge/check';
import { oncePer } from '../maps';
import { didYouMean } from '../text/suggest';
import { type Host, scriptFault } from './host';
import type { Kata, Step } from './kata';

/** Judges an example by the check of that name. */
export type Checker = (name: string, outcome: Observed, before: Observed[]) => ReturnType<typeof applyCheck>;

/** An example that has a check. */
interface User {
  step: Step;
  line: number;
  check: string;
}

const usersIn = oncePer((steps: Step[]): User[] =>
  steps.flatMap((step) =>
    step.transcript.examples.flatMap(({ line, check }) => (check === undefined ? [] : { step, line, check })),
  ),
);

/** Loads a kata's checks anew, so that none can carry anything over from another solution. */
export async function checkerOf(host: Host, { steps, checksFile }: Kata): Promise<Checker> {
  const users = usersIn(steps);
  if (users.length === 0) return () => undefined;
  const faultOf = ({ step, line }: User, cause: string): unknown => {
    const fault = faultAt(step.transcript.file, line, cause);
    return step.hidden ? faultInStep(fault, step) : fault;
  };
  if (!checksFile)
    throw faultOf(
      users[0],
      `check=${users[0].check} needs a checks.ts, in the kata's folder or beside a transcript that is run by itself.`,
    );
  const script = await host.loadScript(checksFile);
  const checks = script.exports;
  for (const user of users) {
    const { check } = user;
    if (!Object.hasOwn(checks, check) || typeof checks[check] !== 'function')
      throw faultOf(user, `${script.label} exports no function "${check}".${didYouMean(check, Object.keys(checks))}`);
  }
  return (name, outcome, before) => {
    try {
      return applyCheck(checks[name] as Check, outcome, before);
    } catch (error) {
      throw scriptFault(script, `the check "${name}" is broken`, error);
    }
  };
}
