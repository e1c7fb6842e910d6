/* What makes one text simpler than another. */

/** Characters are renamed within one of these, and the earlier ones are the plainer. */
const ALPHABETS = ['abcdefghijklmnopqrstuvwxyz', '0123456789'];

/** The characters of a text, with the two cases of one taken as the same. */
export const charactersOf = (text: string): string[] => [...text].map((char) => char.toLowerCase());

export const capitalsIn = (text: string): number => text.match(/\p{Lu}/gu)?.length ?? 0;

export function smallerTexts(text: string): string[] {
  const chars = [...text];
  return [
    chars.slice(0, chars.length >> 1).join(''),
    ...chars.map((_, index) => chars.toSpliced(index, 1).join('')),
    text.toLowerCase(),
  ];
}

/** The text without a character in either case, unless nothing would be left. */
export function withoutCharacter(text: string, character: string): string {
  return [...text].filter((char) => char.toLowerCase() !== character).join('') || text;
}

/** Renames characters by the order in which some texts first have them. Each keeps its case. */
export function canonicalRenaming(texts: string[]): (text: string) => string {
  const used = [...new Set(texts.flatMap(charactersOf))];
  const names = new Map<string, string>();
  for (const alphabet of ALPHABETS) {
    used
      .filter((char) => alphabet.includes(char))
      .forEach((char, index) =>
        names.set(char.toUpperCase(), alphabet[index].toUpperCase()).set(char, alphabet[index]),
      );
  }
  return (text) => [...text].map((char) => names.get(char) ?? char).join('');
}
