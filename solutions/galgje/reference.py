class Galgje:
    def __init__(self, woord: str, beurten: int = 6) -> None:
        self.woord = woord
        self.beurten = beurten
        self.geraden: set[str] = set()

    def raadLetter(self, letter: object) -> None:
        if self.isGewonnen() or self.beurten == 0:
            print('Sorry, het spel is reeds voorbij.')
            return
        assert isinstance(letter, str) and len(letter) == 1 and letter.isalpha(), 'argument is geen letter'
        poging = letter.lower()
        assert poging not in self.geraden, 'letter is al eens geprobeerd'
        self.geraden.add(poging)

        aantal = self.woord.lower().count(poging)
        if aantal > 0:
            print(f'Correct: letter {letter} komt {aantal} keer voor in het woord.')
        else:
            self.beurten -= 1
            print(f'Fout: letter {letter} komt niet voor in het woord.')
        print(self)

    def __str__(self) -> str:
        if self.isGewonnen():
            return f'Proficiat! Je hebt het woord geraden!\n{self.woord}'
        if self.beurten == 0:
            return f'Ai, je bent opgehangen.\n{self.woord}'
        patroon = ''.join(teken if teken.lower() in self.geraden else '.' for teken in self.woord)
        eenheid = 'beurt' if self.beurten == 1 else 'beurten'
        return f'Je hebt nog {self.beurten} {eenheid}.\n{patroon}'

    def isGewonnen(self) -> bool:
        return set(self.woord.lower()) <= self.geraden
