"""One terminal's part in a game. A front end draws `describe()`, and sends back what to do.

The room, the venue and the save stay private, since they hold the seed and every seat's secrets.
"""

from msgspec.structs import replace

from core.errors import Refusal
from core.events import SPECTATOR
from core.text import as_meant
from saves.library.daily import day_at
from saves.log.contest import day_of_save, is_a_contest
from tui.play.room.listener import Listener
from tui.play.room.race_clock import RaceClock
from tui.play.room.room import Room
from tui.play.room.votes import Votes
from tui.play.seen.description import Ballot, Circumstances, Description, Ending
from tui.play.seen.replies import Destination, Handlers, Performer, Reply, Secrets
from tui.play.seen.sight import Decision
from tui.play.seen.story import Story
from tui.play.session.guidance import Guidance, hint_for
from tui.play.session.undoing import Undoing
from tui.play.session.venue import Venue
from tui.play.session.viewing import Viewing
from tui.play.settings.preferences import Preferences


class Session(Destination, Performer):
    def __init__(self, room: Room, votes: Votes, venue: Venue, preferences: Preferences) -> None:
        self._room = room
        self._venue = venue
        self.preferences = preferences
        # A terminal that several people share shows nobody's secrets.
        self.story = Story(venue.save, venue.seats[0] if len(venue.seats) == 1 else SPECTATOR)
        self.viewing = Viewing(venue)
        self._guidance = Guidance(venue.save, preferences, self.describe)
        self._undoing = Undoing(room, votes, venue, preferences)
        # Each game has its own word for its secret notes.
        word = self.story.game.wording.secrets.lower()
        self._actions = [replace(a, typed=word) if a.id == "notes" else a for a in self.actions]
        self._latest: Description | None = None
        self._made_from: object = None

    # What this terminal sees.

    def describe(self) -> Description:
        """It is worked out anew only when something in it has changed."""
        room = self._room
        here = self._circumstances()
        ballot = self._undoing.ballot()
        bots = frozenset(filter(room.is_bot, range(1, len(room.names) + 1)))
        forced = room.surroundings.forced_move
        made_from = room.version, here, ballot, bots, forced, self.preferences.settings
        if self._latest is None or made_from != self._made_from:
            self._latest = self._description(here, ballot, bots)
            self._made_from = made_from
        return self._latest

    def _circumstances(self) -> Circumstances:
        """Those of the venue. A daily game is a contest wherever it is played."""
        here = self._venue.circumstances()
        if not is_a_contest(self._venue.save):
            return here
        day = day_of_save(self._venue.save)
        label = "Today's game" if day == day_at(self._room.clock.utc()) else f"Daily {day[5:]}"
        return replace(here, label=here.label or label, contest_day=day)

    def _description(
        self, here: Circumstances, ballot: Ballot | None, bots: frozenset[int]
    ) -> Description:
        sight = self.story.now
        same = self._latest if self._latest and self._latest.version == self._room.version else None
        decision = self._decision(here, bots, same.decision if same else None)
        lesson = self._guidance.next_lesson(decision) if decision else None
        hints = self.preferences.settings.hints if here.allows_hints else "off"
        has_a_choice = decision is not None and len(decision.legal) > 1
        ending = Ending()
        if sight.over:
            ending = same.ending if same else self._venue.ending()
        seat = decision.seat if decision else self.story.viewer
        return Description(
            version=self._room.version,
            sight=sight,
            seats=self._venue.seats,
            bots=bots,
            here=here,
            decision=decision,
            lesson=lesson[1] if lesson else None,
            hint=hint_for(decision) if decision and has_a_choice and hints == "always" else None,
            outlook=sight.game.wording.outlook(sight.view, seat, sight.names),
            ballot=ballot,
            is_after_an_undo=self._room.history.latest_undo is not None,
            ending=ending,
            actions=self._actions,
            suggested=self._suggested(here, ballot, has_a_choice and hints == "key"),
        )

    def _decision(
        self, here: Circumstances, bots: frozenset[int], known: Decision | None
    ) -> Decision | None:
        """The decision that waits here. It is the same object for as long as it waits."""
        sight = self.story.now
        own = [seat for seat in sight.due if seat in self._venue.seats and seat not in bots]
        if not own or self._room.surroundings.forced_move:
            return None
        if known and known.seat == own[0]:
            return known
        return Decision(sight, own[0], self._room.version, here.allows_help)

    def _suggested(
        self, here: Circumstances, ballot: Ballot | None, has_a_hint: bool
    ) -> dict[str, str]:
        seats = self._venue.seats
        suggested = {}
        if here.overdue:
            suggested["stand_in"] = "let a bot play"
        if ballot and ballot.is_ours_to_answer:
            suggested["undo"] = "answer"
        elif what := self._undoing.last_choice_in_words():
            suggested["undo"] = f'undo "{what}"'
        if seats and self._room.history.latest_undo:
            suggested["redo"] = "redo"
        if here.talk is not None:
            suggested["talk"] = "talk"
        if has_a_hint:
            suggested["hint"] = "hint"
        if len(seats) > 1 and any(map(self._guidance.notes_of, seats)):
            suggested["notes"] = self.story.game.wording.secrets.lower()
        return suggested

    @property
    def is_due(self) -> bool:
        """Whether the game waits for a seat of this terminal. It costs less than `describe`."""
        return any(seat in self._venue.seats for seat in self._room.open_game.due)

    @property
    def is_moving_on(self) -> bool:
        """Whether the decision that waits is a person's, and one that screens do not ask."""
        sight = self.story.now
        people = (moves for seat, moves in sight.legal.items() if not self._room.is_bot(seat))
        return any(not sight.game.is_asked(sight.view, each, asks_order=False) for each in people)

    def take_notices(self) -> list[Reply]:
        return self._venue.take_notices()

    # What it does.

    def _handlers(self) -> Handlers:
        return {**self._undoing.actions(), **self._guidance.actions(), **self._venue.actions()}

    async def answer(
        self, seat: int, typed: str, version: int, *, taught: bool = False
    ) -> Secrets | None:
        """Makes a move. Returns that seat's secrets, if it has brought a new one.

        `taught` says that the player was shown the decision's lesson, so it is not given again.
        """
        opened = self._room.open_game
        if seat not in self._venue.seats and opened.save.keeps_secrets_from(self._venue.seats):
            waiting = self.story.now.waiting_for
            raise Refusal(f"Here, seat {seat} is not yours. {waiting}")
        move = as_meant(typed, opened.moves(seat))
        if self._venue.seats == (seat,) and self._room.is_bot(seat):
            opened.plan_move(seat, move)  # Refuses before the seat is taken back.
            await self.perform("come_back")
        if taught and self._latest and not self.story.game.is_rearranging(move):
            self._guidance.note_the_lesson(self._latest.decision)
        knew = self._guidance.notes_of(seat)
        await self._room.move(seat, move, version)
        new = [note for note in self._guidance.notes_of(seat) if note not in knew]
        return self._guidance.secrets([seat], new) if new and opened.due else None

    async def leave(self) -> None:
        await self._venue.leave()

    # Following the game, its bots and its race clock.

    def listen(self, listener: Listener) -> None:
        self._room.enter(listener, self._venue.seats)

    def stop_listening(self, listener: Listener) -> None:
        self._room.leave(listener)

    def front_end_changed(self) -> None:
        """Tells the room that a listener answers its questions differently now."""
        self._room.changed()

    def look_away(self, who: object, is_away: bool) -> None:
        """Holds the bots and the race clock while a screen covers the game, unless others play."""
        self._room.scheduler.hold(who, is_away and not self.describe().here.has_others_online)

    @property
    def race_clock(self) -> RaceClock | None:
        return self._room.scheduler.race_clock

    def hurry_the_bots(self) -> None:
        self._room.scheduler.hurry()

    async def play_bots(self) -> list[str]:
        return await self._room.play_bots()

    async def bots_at_rest(self) -> None:
        await self._room.scheduler.settled.wait()

    @property
    def bot_fault(self) -> Refusal | None:
        """Why a bot could not move, if one could not."""
        return self._room.scheduler.fault
