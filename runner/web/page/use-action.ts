import { useEffect, useRef, useState } from 'preact/hooks';

interface Action {
  isRunning: boolean;
  /** Ends the work before it, if that still runs. Resolves to nothing if this is stopped in its turn. */
  start<Value>(work: (signal: AbortSignal) => Promise<Value>): Promise<Value | undefined>;
  stop(): void;
}

/** One call to the judge at a time, which the student can stop. */
export function useAction(): Action {
  const [running, setRunning] = useState<AbortController>();
  const latest = useRef<AbortController>(null);
  const stop = (): void => latest.current?.abort();
  useEffect(() => stop, []);
  return {
    isRunning: running !== undefined,
    stop,
    async start(work) {
      stop();
      const own = (latest.current = new AbortController());
      setRunning(own);
      try {
        return await work(own.signal);
      } catch (error) {
        if (own.signal.aborted) return undefined;
        throw error;
      } finally {
        setRunning((now) => (now === own ? undefined : now));
      }
    },
  };
}
