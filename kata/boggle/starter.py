class BoggleBoard:
    def __init__(self) -> None:
        # Start with sixteen empty cells.
        pass

    def shake(self) -> None:
        # Fill the sixteen cells with new letters.
        pass

    def __str__(self) -> str:
        # Return the board as four lines of text.
        return ''
