// These lines tell an editor what Node has, so that you need not install its types.
declare const require: (name: 'node:fs') => { readFileSync(file: string, encoding: 'utf8'): string };
declare const process: { argv: string[]; exit(status: number): never };
/** Shows a question and gives the answer, or null at the end of the input. kata has it; plain Node needs node:readline. */
declare const prompt: (question: string) => string | null;

export function main(args: string[]): void {
  // args[0] is the file with the words, and the rest are the picks.
  const words = require('node:fs').readFileSync(args[0] ?? 'words.txt', 'utf8');
  console.log('Welcome to Hangman Game');
  const guess = prompt('Enter the guessed letter : ');
}

main(process.argv.slice(2));
