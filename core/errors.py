"""The errors that are shown to a player when something is refused."""


class Refusal(Exception):
    """Something was not done. The message is for the player: the cause, and the way out."""

    def __init__(self, message: str = "", command: str = "") -> None:
        """`command` is a sentence that says what to type. A screen leaves it out."""
        super().__init__(f"{message} {command}".strip())
        self.on_a_screen = message


class UnknownMove(Refusal):
    """The text is not a move of this game."""


class IllegalMove(Refusal):
    """The move exists, but this seat cannot make it now."""


class StaleMove(Refusal):
    """The move was chosen for a position that has since changed."""


class Impossible(Refusal):
    """Data that no game could hold: a pawn off the board, a card that is not in the deck."""


def require(condition: object, otherwise: str) -> None:
    if not condition:
        raise Impossible(otherwise)
