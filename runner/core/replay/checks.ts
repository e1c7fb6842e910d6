import { faultAt, faultInStep } from '../fault';
import { type Check, type Observed, applyCheck } from '../judge/check';
import { didYouMean } from '../text/suggest';
import { type Host, scriptFault } from './host';
import type { Kata } from './kata';

/** Judges an example by the check of that name. */
export type Checker = (name: string, outcome: Observed, before: Observed[]) => ReturnType<typeof applyCheck>;

/** Loads a kata's checks anew, so that none can carry anything over from another solution. */
export async function checkerOf(host: Host, { steps, checksFile }: Kata): Promise<Checker> {
  const users = steps.flatMap((step) =>
    step.transcript.examples
      .filter(({ check }) => check !== undefined)
      .map(({ line, check = '' }) => ({ step, line, check })),
  );
  if (users.length === 0) return () => undefined;
  const faultOf = ({ step, line }: (typeof users)[number], cause: string): unknown => {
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
