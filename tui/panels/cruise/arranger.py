"""Rearranging the placard by keyboard: pick up, move, put down."""

from core.cruise.placard import EMPTY, section_of, swap_move
from core.cruise.text.names import piece_name
from core.cruise.view import View

# The placard's spaces as they are drawn: the stern on the left, the bow to the right.
GRID = ((9, 0, 1, 2), (10, 6, 7, 8), (11, 3, 4, 5))
_STEPS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}


def row_and_column(space: int) -> tuple[int, int]:
    row = next(row for row, spaces in enumerate(GRID) if space in spaces)
    return row, GRID[row].index(space)


class PlacardArranger:
    def __init__(self) -> None:
        self.space = 0
        self.in_hand: int | None = None

    def steer(self, action: str) -> None:
        row, column = row_and_column(self.space)
        down, across = _STEPS.get(action, (0, 0))
        self.space = GRID[(row + down) % len(GRID)][(column + across) % len(GRID[0])]

    def point_at(self, place: int) -> None:
        self.space = place

    def press(self, view: View) -> str | None:
        placard = view.boat.placard
        held = self.in_hand
        if held is None:
            self.in_hand = self.space
            return None
        self.in_hand = None
        if section_of(held) == section_of(self.space) or placard[held] == placard[self.space]:
            return None
        return swap_move(placard, held, self.space)

    def let_go(self) -> bool:
        was_holding = self.in_hand is not None
        self.in_hand = None
        return was_holding

    def instruction(self, view: View) -> str:
        if self.in_hand is None:
            return "Pick up a piece."
        piece = view.boat.placard[self.in_hand]
        what = "the empty space" if piece == EMPTY else piece_name(piece)
        return f"Put {what} in another section."
