import { useState } from 'preact/hooks';

interface History {
  typed: string;
  type(text: string): void;
  /** Shows the line before or after the one that is shown. False if there is none. */
  move(by: -1 | 1): boolean;
  /** What is shown is an earlier line, as it was. */
  isRecalled: boolean;
  clear(): void;
}

/** A line that is being typed, below the `lines` that can be brought back. Going through them loses no edit. */
export function useHistory(lines: string[]): History {
  const [{ back, edits }, setState] = useState<{ back: number; edits: Record<number, string> }>({ back: 0, edits: {} });
  const distinct = lines.filter((line, index) => line !== lines[index - 1]);
  return {
    typed: edits[back] ?? distinct[distinct.length - back] ?? '',
    type: (text) => setState({ back, edits: { ...edits, [back]: text } }),
    move(by) {
      const exists = back - by >= 0 && back - by <= distinct.length;
      if (exists) setState({ back: back - by, edits });
      return exists;
    },
    isRecalled: back > 0 && !(back in edits),
    clear: () => setState({ back: 0, edits: {} }),
  };
}
