/** A seeded stand-in for `Math.random`: the SplitMix32 generator. */
export function seededRandom(seed: number): () => number {
  const mix = (value: number): number => {
    value = Math.imul(value ^ (value >>> 16), 0x21f0aaad);
    value = Math.imul(value ^ (value >>> 15), 0x735a2d97);
    return (value ^ (value >>> 15)) >>> 0;
  };
  let state = mix(mix(seed | 0) + Math.floor(seed / 2 ** 32));
  return () => mix((state = (state + 0x9e3779b9) | 0)) / 2 ** 32;
}
