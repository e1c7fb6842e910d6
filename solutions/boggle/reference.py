import random

DICE = '''
AAEEGN ELRTTY AOOTTW ABBJOO EHRTVW CIMOTU DISTTY EIOSST DELRVY ACHOPS HIMNQU EEINSU EEGHNW AFFKPS HLNNRZ DEILRX
'''.split()


class BoggleBoard:
    def __init__(self) -> None:
        self.cells: list[str] = []

    def shake(self) -> None:
        self.cells = [random.choice(die) for die in random.sample(DICE, 16)]

    def __str__(self) -> str:
        shown = [cell.replace('Q', 'Qu').ljust(3) for cell in self.cells]
        return '\n'.join(''.join(shown[start:start + 4]).rstrip() or '____' for start in range(0, 16, 4))
