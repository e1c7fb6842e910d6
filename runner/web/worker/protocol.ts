import type { Judge } from '../judge';

/* What the page and the judge's worker say to each other. */

/** The arguments before a signal or a listener. */
type Plain<Arguments> = Arguments extends [infer First, ...infer Rest]
  ? [First] extends [AbortSignal | ((progress: never) => void)]
    ? []
    : [First, ...Plain<Rest>]
  : [];

type ArgumentsOf<Method extends keyof Judge> = Plain<Parameters<Judge[Method]>>;

export type JudgeCall = { [Method in keyof Judge]: { method: Method; args: ArgumentsOf<Method> } }[keyof Judge];

export type Request = { id: number } & (JudgeCall | { method: 'abort' });

type Answer = { id: number } & (
  { kind: 'progress'; progress: unknown } | { kind: 'value'; value: unknown } | { kind: 'error'; message: string }
);

export type Response =
  | Answer
  | { kind: 'heartbeat' }
  /** One of the judge's own workers fell silent, and another has done its work. */
  | { kind: 'recovered' }
  /** One of them fell silent, and the judge waits for it in vain. */
  | { kind: 'broken' };
