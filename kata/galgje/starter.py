class Galgje:
    def __init__(self, woord: str, beurten: int = 6) -> None:
        # Bewaar wat het spel moet onthouden.
        pass

    def raadLetter(self, letter: object) -> None:
        # Druk het antwoord af, en daarna de stand van het spel.
        pass

    def __str__(self) -> str:
        # Geef de twee regels terug die print(g) toont.
        return ''
