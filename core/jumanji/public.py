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
    rescue = None
    if view.rescue and view.rescue.outcome == "open":
        card = view.rescue.card
        rescue = Rescue(card.id, card.item, card.number, view.rescue.rescuers, view.rescue.dice)
    return JumanjiView(
        turn=view.turn,
        seat=view.seat,
        pawns=view.pawns,
        centre=view.setup.centre,
        blocked=view.blocked or None,
        grid=view.grid,
        grid_places=view.setup.box.grid_places,
        rescue=rescue,
    )
