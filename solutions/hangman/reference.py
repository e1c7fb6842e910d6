class Hangman:
    def __init__(self, word: str, chances: int = 6) -> None:
        self.word = word
        self.chances = chances
        self.guessed: set[str] = set()

    def guessLetter(self, letter: object) -> None:
        if self.isWon() or self.chances == 0:
            print('Sorry, the game is over.')
            return
        assert isinstance(letter, str) and len(letter) == 1 and letter.isalpha(), 'argument is not a letter'
        guess = letter.lower()
        assert guess not in self.guessed, 'letter has already been guessed'
        self.guessed.add(guess)

        count = self.word.lower().count(guess)
        if count > 0:
            print(f'Correct: letter {letter} occurs {count} times in the word.')
        else:
            self.chances -= 1
            print(f'Wrong: letter {letter} does not occur in the word.')
        print(self)

    def __str__(self) -> str:
        if self.isWon():
            return f'Congratulations! You have guessed the word!\n{self.word}'
        if self.chances == 0:
            return f'Oops, you have been hung.\n{self.word}'
        pattern = ''.join(char if char.lower() in self.guessed else '.' for char in self.word)
        noun = 'chance' if self.chances == 1 else 'chances'
        return f'You have {self.chances} more {noun}.\n{pattern}'

    def isWon(self) -> bool:
        return set(self.word.lower()) <= self.guessed
