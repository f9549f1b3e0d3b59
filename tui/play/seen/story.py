"""A game's past, as one seat may know it. It gives out sights and sentences, and never a state."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import groupby
from typing import Literal
from weakref import WeakKeyDictionary

from msgspec import Struct

from core.events import SPECTATOR
from core.game import SeenEvent, Sentence
from core.history import SET_UP, History, Position, Rewind
from core.narration import narrator, summing_up
from saves.log.save import Save
from tui.play.seen.sight import Sight
from tui.play.seen.timeline import TimelineRow, rows_of

_Kind = Literal["move", "abandoned", "undo", "redo", "talk", "note"]


class LogLine(Struct, frozen=True):
    sentence: Sentence
    kind: _Kind = "move"
    # Whose move or turn it tells of.
    seat: int = 0


class Made(Struct, frozen=True):
    """What a record of the log is."""

    record: int
    step: int = 0
    # Who moved. It is 0 for the set-up, new dice, an undo and a redo.
    seat: int = 0
    is_rewind: bool = False
    is_rearranging: bool = False


class Reached(Struct, frozen=True):
    """How far an animation has got: to this record and turn, less the sentences from `told` on."""

    record: int
    turn: int
    told: int


class _Words(Struct):
    """What has been told of a history so far, by record and viewer."""

    sentences: dict[tuple[int, int], list[Sentence]] = {}
    # The record is that of a turn's last move.
    summaries: dict[tuple[int, int], str] = {}


# All viewers of a game share these. What holds no secret of theirs is told as to a spectator.
_WORDS: WeakKeyDictionary[History, _Words] = WeakKeyDictionary()


class Story:
    def __init__(self, save: Save, viewer: int) -> None:
        self._save = save
        self._history = save.history
        self.viewer = viewer
        self.game = save.game
        self.names = save.names
        self._words = _WORDS.setdefault(save.history, _Words())
        self._last_sight: tuple[int, Sight] | None = None

    @property
    def version(self) -> int:
        return len(self._history.entries)

    # Positions. Each is known by the number of its record.

    @property
    def now(self) -> Sight:
        return self.at(self._history.head.number)

    def at(self, record: int) -> Sight:
        if self._last_sight is None or self._last_sight[0] != record:
            self._last_sight = record, self._sight_of(self._history.position(record))
        return self._last_sight[1]

    def _sight_of(self, position: Position) -> Sight:
        game = self.game
        state = position.state
        return Sight(
            game=game,
            game_id=self._save.header.id,
            players=self._save.header.seats,
            names=self.names,
            step=position.step,
            view=game.view(state, self.viewer),
            legal={seat: game.moves(state, seat) for seat in game.due(state)},
        )

    def steps(self) -> list[int]:
        """The record of each step, from the set-up to the present."""
        return [position.number for position in self._history.line()]

    def turns(self) -> list[int]:
        """The turn of each step."""
        return [position.state.turn for position in self._history.line()]

    def turn_starts(self) -> list[int]:
        turns = self.turns()
        return [step for step in range(1, len(turns)) if turns[step] != turns[step - 1]]

    def path_to(self, record: int) -> list[int]:
        """The records from the set-up to this one, new dice included."""
        history = self._history
        return [position.number for position in history.path_to(history.position(record))]

    def timeline(self, unfolded: Collection[int]) -> list[TimelineRow]:
        return list(rows_of(self._history, self.names, unfolded))

    # Records.

    def made(self, record: int) -> Made:
        entry = self._history.entries[record]
        if isinstance(entry, Rewind):
            return Made(record, is_rewind=True)
        is_rearranging = self.game.is_rearranging(entry.move)
        return Made(record, entry.step, entry.seat, is_rearranging=is_rearranging)

    def events(self, record: int) -> Iterator[SeenEvent]:
        history = self._history
        return narrator.seen_events(history, history.position(record), self.viewer, self.names)

    def sentences(self, record: int) -> list[Sentence]:
        told = self._words.sentences
        if (record, self.viewer) not in told:
            entry = self._history.entries[record]
            viewer = self._told_as([entry] if isinstance(entry, Position) else [])
            if (record, viewer) not in told:
                told[record, viewer] = narrator.tell(self._history, entry, viewer, self.names)
            told[record, self.viewer] = told[record, viewer]
        return told[record, self.viewer]

    def _told_as(self, moves: Iterable[Position]) -> int:
        events = (event for move in moves for event in move.events)
        has_a_secret = any(e.seen_by(self.viewer) != e.seen_by(SPECTATOR) for e in events)
        return self.viewer if has_a_secret else SPECTATOR

    def told_of(self, records: Iterable[int]) -> list[str]:
        return [sentence.text for record in records for sentence in self.sentences(record)]

    def told_from(self, record: int) -> list[str]:
        return self.told_of(range(max(0, record), self.version))

    # The log, latest line first.

    def lines(self, latest_first: Iterable[int], to: Reached | None = None) -> Iterator[LogLine]:
        for record in latest_first:
            if to and record > to.record:
                continue
            sentences = self.sentences(record)
            if to and record == to.record:
                sentences = sentences[: to.told]
            kind, seat = self._kind_and_seat(record)
            for sentence in reversed(sentences):
                yield LogLine(sentence, kind, seat)

    def _kind_and_seat(self, record: int) -> tuple[_Kind, int]:
        entry = self._history.entries[record]
        if isinstance(entry, Rewind):
            return entry.kind, 0
        return "move" if self._history.in_force(entry) else "abandoned", entry.seat

    def latest_lines(self, to: Reached | None = None) -> Iterator[LogLine]:
        """The present turn in sentences, and each earlier one summed up."""
        history = self._history
        latest = history.position(to.record) if to else history.head
        present_turn = to.turn if to else latest.state.turn
        if not to and isinstance(history.entries[-1], Rewind):
            yield from self.lines([self.version - 1])
        by_turn = groupby(history.back_from(latest), lambda move: history.state_before(move).turn)
        for turn, group in by_turn:
            moves = list(group)
            if turn != present_turn and (summary := self._summary(moves)):
                yield LogLine(Sentence(summary, ""), seat=history.state_before(moves[0]).seat)
            else:
                yield from self.lines((move.number for move in moves), to)
        yield from self.lines([SET_UP])

    def _summary(self, latest_first: Sequence[Position]) -> str:
        last = latest_first[0].number
        told = self._words.summaries
        if (last, self.viewer) not in told:
            moves = latest_first[::-1]
            viewer = self._told_as(moves)
            if (last, viewer) not in told:
                told[last, viewer] = narrator.sum_up(self._history, moves, viewer, self.names)
            told[last, self.viewer] = told[last, viewer]
        return told[last, self.viewer]

    # What is told with the result.

    def footnotes(self) -> list[str]:
        return summing_up.footnotes(self._history, self.names)

    def stand_in_counts(self) -> list[str]:
        return summing_up.stand_in_counts(self._history, self.names)
