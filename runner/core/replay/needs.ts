import { Gap, KataError, revealed } from '../fault';
import { familyOf } from '../languages';
import { type Host, pinnedEngine, trusting } from './host';
import { type Kata, type Need, withNeed } from './kata';
import { type ReplayOptions, replayKata } from './replay';
import type { RunResult } from './result';
import type { Solution } from './solution';

/** The default time limit is at least this many times what the reference takes in the sandbox. */
const MARGIN = 5;
/** A reference is given this many times the default limit, to learn how long it takes. */
const PATIENCE = 6;

/** What a reference shows about its kata. */
interface Proof {
  need: Need;
  /** How it does as the others will be run. */
  result: RunResult;
}

const passedIn = ({ steps }: RunResult): number =>
  steps.flatMap(({ examples }) => examples).filter(({ status }) => status === 'passed').length;

const hasTimedOut = ({ steps }: RunResult): boolean =>
  steps.some(({ examples }) => examples.some(({ reason }) => reason === 'time-limit'));

/** Nothing at a gap. */
async function inSandbox(host: Host, kata: Kata, reference: Solution, usual: number): Promise<Proof | undefined> {
  let longest = 0;
  const options: ReplayOptions = {
    engine: 'sandbox',
    onStepTime: (milliseconds) => (longest = Math.max(longest, milliseconds / 1000)),
  };
  try {
    const result = await replayKata(host, kata, reference, options);
    // In whole multiples, so that a busy moment seldom changes the limit.
    const timeSeconds = usual * Math.ceil((MARGIN * longest) / usual);
    return { result, need: kata.hasDefaultTime && timeSeconds > usual && !hasTimedOut(result) ? { timeSeconds } : {} };
  } catch (error) {
    if (revealed(error) instanceof Gap) return undefined;
    throw error;
  }
}

/** Replays a reference, and finds the engine and the time that solutions in its language are to get. */
export async function prove(given: Host, whole: Kata, reference: Solution): Promise<Proof> {
  const host = trusting(given);
  const family = familyOf(reference.language);
  const kata = withNeed(whole, family, {});
  const pinned = pinnedEngine(host, reference.language);
  if (pinned && pinned !== 'sandbox') return { need: {}, result: await replayKata(host, kata, reference) };
  const usual = kata.limits.timeSeconds;
  const first = await inSandbox(host, kata, reference, usual);
  if (first?.result.status === 'passed') return first;
  if (first && kata.hasDefaultTime && hasTimedOut(first.result)) {
    const patient = withNeed(kata, family, { timeSeconds: PATIENCE * usual });
    const { steps } = first.result;
    const slow = kata.steps.filter((_, index) => hasTimedOut({ ...first.result, steps: [steps[index]] }));
    // An endless loop costs that time once.
    const probe = await inSandbox(host, { ...patient, steps: slow.slice(0, 1) }, reference, usual);
    const second = probe && !hasTimedOut(probe.result) ? await inSandbox(host, patient, reference, usual) : undefined;
    if (second?.result.status === 'passed') return second;
  }
  const need = { leavesSandbox: true };
  const outside = (): Promise<RunResult> => replayKata(host, withNeed(kata, family, need), reference);
  if (!first) {
    // Where there is no way out, this throws the gap itself, which says more than a missing engine does.
    const result = await replayKata(host, kata, reference);
    return { need, result: family === 'python' ? await outside() : result };
  }
  try {
    const result = await outside();
    return result.isolation !== 'sandbox' && passedIn(result) > passedIn(first.result) ? { need, result } : first;
  } catch (error) {
    if (error instanceof KataError) return first;
    throw error;
  }
}
