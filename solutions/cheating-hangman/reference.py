import random
from typing import Callable

ATTEMPTS = 8

Places = tuple[int, ...]


def places_of(letter: str, word: str) -> Places:
    return tuple(at for at, char in enumerate(word) if char == letter)


class CheatingHangman:
    def __init__(
        self,
        words: list[str],
        choose: Callable[[list[str]], str] = random.choice,
        reveal: bool = False,
        ruthless: bool = False,
    ) -> None:
        self.choose, self.reveal, self.ruthless = choose, reveal, ruthless
        self.word = choose(words)
        self.possible = [word for word in words if len(word) == len(self.word)]
        self.guessed = ''
        self.failed = ''
        print('Welcome to Hangman Game')
        self.show_word()

    def guessLetter(self, letter: object) -> None:
        if self.is_over():
            print('The game is over.')
            return
        assert isinstance(letter, str) and len(letter) == 1 and letter.isalpha(), 'argument is not a letter'
        assert letter not in self.guessed, 'letter has already been guessed'
        self.guessed += letter

        # The miss comes first, and so wins a tie.
        groups: dict[Places, list[str]] = {(): []}
        for word in self.possible:
            groups.setdefault(places_of(letter, word), []).append(word)
        places = max(groups, key=lambda key: len(groups[key])) if self.ruthless else places_of(letter, self.word)
        self.possible = groups[places]
        self.word = self.choose(self.possible)

        count = f'Number of Possible Selections : {len(self.possible)}'
        if places:
            print(f'{count}\nYour Guess is correct!\n#Wrong attempts left : {ATTEMPTS - len(self.failed)}')
        else:
            self.failed += letter
            print(f'Failed Letters : {self.failed}\n{count}\nOops. You have made a mistake!!!')
            print(f'#Wrong Attempts left: {ATTEMPTS - len(self.failed)}')
        if self.is_over():
            print('CONGRATULATIONS!!' if places else 'SORRY!!\nYOU ARE HANGED TO DEAD!!!!')
            print(f'THE CORRECT WORD IS "{self.word}"\nBYE!!BYE!!!!')
        else:
            self.show_word()

    def pattern(self) -> str:
        return ''.join(char if char in self.guessed else '_' for char in self.word)

    def is_over(self) -> bool:
        return len(self.failed) == ATTEMPTS or '_' not in self.pattern()

    def show_word(self) -> None:
        secret = f'      {self.word}' if self.reveal else ''
        print(f'The word to be guessed is   :   {self.pattern()}({len(self.word)}){secret}')
