"""Line mode on standard input and output."""

import asyncio
import sys
from collections.abc import Iterable, Sequence

from core.errors import Refusal
from core.games import GAMES
from core.players import seat_players
from saves.library.daily import lines_to_share
from saves.library.folder import SaveFolder, settings_folder
from saves.library.listing import listings
from saves.library.notes import Mail
from saves.log.open_game import OpenGame
from saves.log.save import new_save
from tui.clock import Clock
from tui.output import say
from tui.plain.line_game import PlainGame
from tui.reports.record_text import news_of
from tui.session.session import Session
from tui.settings.preferences import Preferences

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

    def clear(self) -> None:
        if sys.stdout.isatty():
            say([""] * _LINES_TO_HIDE)


def play_plain(opened: OpenGame, saves: SaveFolder) -> None:
    session = Session.at_one_terminal(opened, Preferences(settings_folder()), Clock(), Mail(saves))
    # Not asyncio.run, which would swallow the first Ctrl+C during a read.
    loop = asyncio.new_event_loop()
    try:
        loop.run_until_complete(PlainGame(session, _StandardLines()).run())
    except KeyboardInterrupt:
        say([""])
    finally:
        loop.run_until_complete(session.room.stop())
        loop.close()
    if session.over:
        say(news_of(opened.save, listings(saves)))
    say([*lines_to_share(opened.save), saves.parting_words(opened)])
    opened.close()


def plain_menu(saves: SaveFolder) -> None:
    unfinished = [found for found in listings(saves)[:9] if found.summary.open_to_play]
    labels = [f"Continue {s.name}: {s.title}, {s.progress}, {s.players}" for s in unfinished]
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
