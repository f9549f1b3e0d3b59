"""What the game screen says in its prompt and in its key bar."""

from typing import Any

from core.narration import narrator
from tui.drawing.canvas import Span, clip
from tui.panels.game_panels import Scene
from tui.panels.prompt import Prompt
from tui.panels.table import TableView
from tui.screens.game.choosing import Choosing
from tui.session.session import Session
from tui.widgets.bars import KeyHint

# A remark stays up for this many moves.
_TALK_MOVES = 8


def prompt(session: Session, choosing: Choosing | None, scene: Scene[Any], roomy: bool) -> Prompt:
    asides = _table_news(session, roomy)
    if session.venue.send_to and not (scene.seen or session.over):
        key = session.preferences.keymap.shown("confirm")
        how_to_send = f"{key} writes the file to send to {session.venue.send_to}."
        asides.insert(0, (how_to_send, "gold bold"))
    if not choosing or scene.seen:
        return Prompt(_status(session, scene), asides)
    seat = choosing.decision.seat
    arranger = choosing.arranger
    question = arranger.instruction(scene.view) if arranger else choosing.decision.question.text
    name = f" {clip(session.names[seat - 1], 10)}: "
    heading = [scene.chip(seat), (name, "gold on bar bold"), (question, "text on bar bold")]
    odds = session.guidance.odds() if scene.odds else []
    asides += [
        (choosing.hint, "good"),
        *((line, "gold") for line in odds),
        (choosing.lesson, "info"),
    ]
    asides = [(text, ink) for text, ink in asides if text]
    return Prompt(heading, asides, () if arranger else choosing.offers, choosing.index)


def _status(session: Session, scene: Scene[Any]) -> list[Span]:
    if scene.view.over:
        return [(" The game is over.", "gold on bar bold")]
    seat = scene.view.seat if scene.seen else session.due[0]
    doing = "is playing…" if scene.seen or session.is_bot(seat) else "is to move."
    return [scene.chip(seat), (f" {session.names[seat - 1]} {doing}", "text on bar")]


def vote_news(session: Session) -> Span | None:
    request = session.undoing.request
    if not request:
        return None
    key = session.preferences.keymap.shown("undo")
    again = f" Press {key} to answer." if session.undoing.own_ballot else ""
    return session.undoing.waiting_for(request) + again, "gold bold"


def _table_news(session: Session, roomy: bool) -> list[Span]:
    if vote := vote_news(session):
        return [vote]
    if session.is_held:
        return [("A bot has your seat. Any key takes it back.", "gold bold")]
    news: list[Span] = []
    # A roomy screen has a panel for the talk.
    if session.venue.talk and not roomy:
        for said in session.venue.talk.remarks[-2:]:
            if said.version and session.version < said.version + _TALK_MOVES:
                news.append((said.text, "gold"))
    if outlook := session.guidance.outlook(session.decision):
        news.append((outlook, "bad"))
    return news


def key_hints(session: Session, choosing: Choosing | None, table: TableView) -> list[KeyHint]:
    """Returns the hints for the key bar, the most useful first."""
    if choosing and choosing.arranger:
        steer = ("up down left right", "move"), ("confirm", "pick up, put down")
        return [*steer, ("back", "done"), ("undo", "undo")]
    helps = session.guidance.is_allowed
    has_a_choice = choosing and len(choosing.decision.offers) > 1 and not session.race_clock
    enter = _enter_words(session, choosing, table)
    undo = _undo_words(session)
    overview = table.panels.overview
    has_notes = any(map(session.guidance.notes, session.seats))
    # Each hint's condition, action and words.
    offered: list[tuple[object, str, str]] = [
        (enter, "confirm", enter),
        (undo, "undo", undo),
        (session.history.latest_undo and session.seats, "redo", "redo"),
        (session.venue.overdue(), "stand_in", "let a bot play"),
        (session.can("talk"), "talk", "talk"),
        (helps and has_a_choice and session.preferences.settings.hints == "key", "hint", "hint"),
        (helps and has_a_choice, "odds", "odds"),
        (overview, "overview", overview.name if overview else ""),
        (has_notes, "notes", session.game.wording.secrets.lower()),
        (True, "timeline", "timeline"),
        (session.venue.label, "save", "table"),
        (helps and not has_a_choice, "odds", "odds"),
        (True, "why", "log"),
    ]
    return [(action, words) for wanted, action, words in offered if wanted]


def _enter_words(session: Session, choosing: Choosing | None, table: TableView) -> str:
    if session.race_clock:
        return ""
    if session.over:
        return "result"
    if table.playing or any(map(session.is_bot, session.due)):
        return "skip"
    if choosing:
        return "choose"
    return "send" if session.venue.send_to else ""


def _undo_words(session: Session) -> str:
    if session.undoing.own_ballot:
        return "answer"
    taken = session.undoing.moves_to_undo()
    if not taken:
        return ""
    what = narrator.name_move(session.history, taken[0], session.names)
    if len(session.seats) == 1:
        what = what.removeprefix(f"{session.names[session.viewer - 1]}: ")
    more = f" +{len(taken) - 1}" if len(taken) > 1 else ""
    return f'undo "{clip(what, 24 - len(more))}"{more}'
