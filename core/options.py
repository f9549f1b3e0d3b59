"""A game's options, spelled as on the command line."""

from collections.abc import Callable, Mapping, Sequence

from msgspec import Struct

from core.errors import Refusal
from core.text import as_meant, listed, on_or_off


class Option(Struct, frozen=True):
    name: str
    title: str
    help: str
    # The values allowed for this many players, the default first.
    values: Callable[[int], Sequence[str]]
    names_a_seat: bool = False
    # The words that the set-up screen shows for a value, where they differ from the value.
    words: Mapping[str, str] = {}
    # Whether set-up shows it at once, and not among the rare options.
    up_front: bool = False
    # The value that set-up starts with for people who watch an animated screen together.
    when_live: str = ""


def seat_numbers(players: int) -> list[str]:
    return [str(seat) for seat in range(1, players + 1)]


FIRST = Option(
    "first",
    "First turn",
    "Who starts: drawn by lot, or a player of your choice.",
    lambda players: ["random", *seat_numbers(players)],
    names_a_seat=True,
    words={"random": "Drawn by lot"},
)


def complete(options: Sequence[Option], given: Mapping[str, str], players: int) -> dict[str, str]:
    """Check the given options and fill in the defaults."""
    allowed = {option.name: option.values(players) for option in options}
    chosen = {name: values[0] for name, values in allowed.items()}
    for typed_name, typed in given.items():
        name = as_meant(typed_name, allowed)
        if name not in allowed:
            raise Refusal(f"There is no option {name!r}. This game has {listed(allowed)}.")
        chosen[name] = as_meant(typed, allowed[name])
        if "true" in allowed[name] and on_or_off(typed) is not None:
            chosen[name] = str(on_or_off(typed)).lower()
        if chosen[name] not in allowed[name]:
            # Padding with zeros sorts numbers by their value.
            choices = listed(sorted(allowed[name], key=lambda text: text.zfill(9)), "or")
            raise Refusal(f"The option {name} cannot be {typed!r}. It takes {choices}.")
    return chosen
