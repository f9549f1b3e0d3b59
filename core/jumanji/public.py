"""A view as `show --json` gives it. Programs rely on this shape, so fields are only added."""

from msgspec import Struct

from core.jumanji.state import View


class Rescue(Struct, frozen=True):
    """The card under the decoder. `dice` has the faces rolled so far, by seat."""

    card: str
    item: str
    number: int
    rescuers: tuple[int, ...]
    dice: tuple[tuple[str, ...], ...]


class JumanjiView(Struct, frozen=True):
    """`pawns` count from Start, which is 0. `blocked` is the seat that the rhino blocks."""

    turn: int
    seat: int
    pawns: tuple[int, ...]
    centre: int
    blocked: int | None
    grid: tuple[str, ...]
    grid_places: int
    rescue: Rescue | None


def public_view(view: View) -> JumanjiView:
    setup, rescue = view.setup, None
    if (under := view.rescue) and under.outcome == "open":
        card = under.card
        rescue = Rescue(card.id, card.item, card.number, under.rescuers, under.dice)
    return JumanjiView(
        view.turn, view.seat, view.pawns, setup.centre, view.blocked or None, view.grid,
        setup.box.grid_places, rescue,
    )  # fmt: skip
