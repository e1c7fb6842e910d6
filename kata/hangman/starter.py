class Hangman:
    def __init__(self, word: str, chances: int = 6) -> None:
        # Keep what the game must remember.
        pass

    def guessLetter(self, letter: object) -> None:
        # Print the answer, and then the state of the game.
        pass

    def __str__(self) -> str:
        # Return the two lines that print(h) shows.
        return ''
