import { BIN, OFFLINE_ENV, folder, shell } from '../harness';

test.each([
  ['wa', 'watch'],
  ['run ha', 'hangman'],
  ['repl --seed 3 galgje aa', 'aardbei'],
  ['start hangman --lang p', 'py'],
])('bash completes "kata %s" to %s', (typed, word) => {
  const script = `kata() { '${process.execPath}' '${BIN}' "$@"; }; eval "$(kata completion)"
    COMP_WORDS=(kata ${typed}); COMP_CWORD=${typed.split(' ').length}; _kata_yargs_completions; echo "\${COMPREPLY[@]}"`;
  expect(shell(script, folder(), { ...OFFLINE_ENV, SHELL: '/bin/bash' }).stdout).toBe(`${word}\n`);
});
