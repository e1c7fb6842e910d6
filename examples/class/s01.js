const assert = require('node:assert');

function Hangman(word, chances = 6) {
  const tried = [];
  const shown = () => word.replace(/./g, (char) => (tried.includes(char.toLowerCase()) ? char : '.'));

  this.toString = () => {
    if (shown() === word) return 'Congratulations! You have guessed the word!\n' + word;
    if (!chances) return 'Oops, you have been hung.\n' + word;
    return `You have ${chances} more chance${chances > 1 ? 's' : ''}.\n${shown()}`;
  };

  this.guessLetter = (letter) => {
    if (shown() === word || !chances) return console.log('Sorry, the game is over.');
    assert(typeof letter === 'string' && /^[a-z]$/i.test(letter), 'argument is not a letter');
    assert(!tried.includes(letter), 'letter has already been guessed');
    tried.push(letter);
    const count = word.toLowerCase().split(letter).length - 1;
    if (count) console.log(`Correct: letter ${letter} occurs ${count} times in the word.`);
    else console.log(`Wrong: letter ${letter} does not occur in the word.`);
    if (!count) chances--;
    console.log(String(this));
  };
}

module.exports = Hangman;
