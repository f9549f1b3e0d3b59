"""Line mode on standard input and output."""

import asyncio
import sys
from collections.abc import Iterable, Sequence

from core import narration
from core.errors import Refusal
from core.games import GAMES
from core.history import Position
from core.players import seat_players
from saves.folder import SaveFolder, listing_of
from saves.open_game import OpenGame
from saves.save import new_save
from tui.cli.output import say
from tui.plain.session import PlainSession
from tui.room import Room

_LONGEST_ANSWER = 4096
_LINES_TO_HIDE = 60


def _read_line() -> str | None:
    line = sys.stdin.buffer.readline(_LONGEST_ANSWER) if sys.stdin else b""
    return line.decode(errors="replace").lstrip("\ufeff").strip() if line else None


class _StandardLines:
    def write(self, lines: Iterable[str]) -> None:
        say(lines)

    async def read(self) -> str | None:
        # This blocks the loop, which has nothing else to do once the bots have moved.
        return _read_line()


class _LocalSession(PlainSession):
    async def rewind(self, target: Position, *, redo: bool) -> None:
        if not redo and self.open_game.needs_consent(target):
            self.say(*narration.list_rewind(self.history, target, self.names))
            self.say("Does everyone agree? Type yes or no.")
            if (await self.lines.read() or "").lower() not in ("y", "yes"):
                raise Refusal("Nothing was undone.")
        await self.room.go_to(target, None, self.room.version, redo=redo)

    async def tell_secret(self, seat: int) -> None:
        await super().tell_secret(seat)
        if len(self.seats) > 1:
            self.say("Press Enter to hide it.")
            await self.lines.read()
            self.say(*[""] * _LINES_TO_HIDE * sys.stdout.isatty())


def play_plain(opened: OpenGame, saves: SaveFolder) -> None:
    assert opened.file is not None
    session = _LocalSession(Room(opened), opened.save.humans, _StandardLines())
    # Not asyncio.run, which would swallow the first Ctrl+C during a read.
    loop = asyncio.new_event_loop()
    try:
        loop.run_until_complete(session.run())
    except KeyboardInterrupt:
        say([""])
    finally:
        loop.run_until_complete(session.room.stop())
        loop.close()
    say([saves.parting_words(opened)])
    opened.close()


def plain_menu(saves: SaveFolder) -> None:
    unfinished = [found for found in map(listing_of, saves.paths()[:9]) if found.open_to_play]
    labels = [f"Continue {s.name}: {s.game}, {s.progress}, {s.players}" for s in unfinished]
    choice = _choose([*labels, *(f"New game of {game.title}" for game in GAMES.values())])
    if choice is None:
        return
    if choice < len(unfinished):
        opened = OpenGame.open(unfinished[choice].path)
    else:
        game = list(GAMES.values())[choice - len(unfinished)]
        while True:
            say(["Who plays? Two to four names, with commas. An empty line is Scout,bot:normal."])
            if (answer := _read_line()) is None:
                return
            try:
                players = seat_players((answer or "Scout,bot:normal").split(","))
                break
            except Refusal as refusal:
                say([str(refusal)])
        opened = OpenGame.create(saves.new_path(game.name), new_save(game, players))
    play_plain(opened, saves)


def _choose(labels: Sequence[str]) -> int | None:
    numbers = [str(number) for number in range(1, len(labels) + 1)]
    say(["jungletable, in line mode. For the other commands, run jungletable --help."])
    say(f"{number}. {label}" for number, label in zip(numbers, labels, strict=True))
    while (answer := _read_line()) not in (None, "quit", "q"):
        if (answer or "1") in numbers:
            return int(answer or "1") - 1
        say([f"Type a number from 1 to {len(labels)}, or quit."])
    return None
