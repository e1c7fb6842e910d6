/** A kata, as far as its place among the others goes. */
export interface Listed {
  name: string;
  order?: number;
}

/** By their `order`. Those without one come last, and equals go by name. */
export function inOrder<Entry extends Listed>(katas: Entry[]): Entry[] {
  const placeOf = ({ order }: Entry): number => order ?? Number.MAX_SAFE_INTEGER;
  return [...katas].sort((a, b) => placeOf(a) - placeOf(b) || (a.name < b.name ? -1 : 1));
}

export function kataAfter<Entry extends Listed>(katas: Entry[], name: string): Entry | undefined {
  return inOrder(katas).find((_, index, ordered) => ordered[index - 1]?.name === name);
}
