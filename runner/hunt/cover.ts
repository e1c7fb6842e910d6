const MAX_COMBINATIONS = 200_000;

/** The fewest sets that hold every member: exactly where that is quick to find, and else greedily. */
export function smallestCover(sets: string[][]): number[] {
  const greedy: number[] = [];
  const everyone = [...new Set(sets.flat())];
  for (let left = everyone; left.length;) {
    const gains = sets.map((set) => set.filter((member) => left.includes(member)).length);
    const best = greedy[greedy.push(gains.indexOf(Math.max(...gains))) - 1];
    left = left.filter((member) => !sets[best].includes(member));
  }
  let [smallest, effort] = [greedy, 0];
  const search = (chosen: number[], left: string[]): void => {
    if (left.length === 0) smallest = chosen;
    for (const [index, set] of sets.entries()) {
      if (chosen.length + 1 < smallest.length && set.includes(left[0]) && effort++ < MAX_COMBINATIONS)
        search(
          [...chosen, index],
          left.filter((member) => !set.includes(member)),
        );
    }
  };
  search([], everyone);
  return smallest;
}
