import random
from typing import Callable


class CheatingHangman:
    def __init__(
        self,
        words: list[str],
        choose: Callable[[list[str]], str] = random.choice,
        reveal: bool = False,
        ruthless: bool = False,
    ) -> None:
        # Choose the first word, and print the welcome.
        pass

    def guessLetter(self, letter: object) -> None:
        # Answer the guess, drop the words that no longer fit, and choose again.
        pass
