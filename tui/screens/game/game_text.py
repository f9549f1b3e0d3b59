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
    if session.send_to and not (scene.seen or session.over):
        key = session.preferences.keymap.shown("confirm")
        asides.insert(0, (f"{key} writes the file to send to {session.send_to}.", "gold bold"))
    if not choosing or scene.seen:
        return Prompt(_status(session, scene), asides)
    seat, arranger = choosing.decision.seat, choosing.arranger
    question = arranger.instruction(scene.view) if arranger else choosing.decision.question.text
    name = f" {clip(session.names[seat - 1], 10)}: "
    heading = [scene.chip(seat), (name, "gold on bar bold"), (question, "text on bar bold")]
    odds = session.odds() if scene.odds else []
    asides += [(choosing.hint, "good"), *((line, "gold") for line in odds)]
    asides = [aside for aside in (*asides, (choosing.lesson, "info")) if aside[0]]
    return Prompt(heading, asides, () if arranger else choosing.offers, choosing.index)


def _status(session: Session, scene: Scene[Any]) -> list[Span]:
    if scene.view.over:
        return [(" The game is over.", "gold on bar bold")]
    seat = scene.view.seat if scene.seen else session.room.open_game.due[0]
    doing = "is playing…" if scene.seen or session.room.is_bot(seat) else "is to move."
    return [scene.chip(seat), (f" {session.names[seat - 1]} {doing}", "text on bar")]


def vote_news(session: Session) -> Span | None:
    if not (request := session.votes.request):
        return None
    key = session.preferences.keymap.shown("undo")
    again = f" Press {key} to answer." if session.request else ""
    return session.votes.waiting_for(request) + again, "gold bold"


def _table_news(session: Session, roomy: bool) -> list[Span]:
    if vote := vote_news(session):
        return [vote]
    news: list[Span] = []
    if company := session.company:
        if session.is_held:
            return [("A bot has your seat. Any key takes it back.", "gold bold")]
        # A roomy screen has a panel for the talk.
        for said in () if roomy else company.talk.remarks[-2:]:
            if said.version and session.room.version < said.version + _TALK_MOVES:
                news.append((said.text, "gold"))
    return [*news, (outlook, "bad")] if (outlook := session.outlook()) else news


def key_hints(session: Session, choosing: Choosing | None, table: TableView) -> list[KeyHint]:
    if choosing and choosing.arranger:
        steer = ("up down left right", "move"), ("confirm", "pick up, put down")
        return [*steer, ("back", "done"), ("undo", "undo")]
    racing, company = session.room.race_clock, session.company if session.seats else None
    helps = session.allows_help
    weighing = helps and choosing and len(choosing.decision.offers) > 1 and not racing
    skips = table.playing or any(map(session.room.is_bot, session.room.open_game.due))
    enter = "result" if session.over else "skip" if skips else "choose" if choosing else ""
    enter = enter or ("send" if session.send_to else "")
    offered: list[tuple[object, str, str]] = [
        (enter and not racing, "confirm", enter),
        (undo := _undo_words(session), "undo", undo),
        (session.history.latest_undo and session.seats, "redo", "redo"),
        (company and company.overdue(), "stand_in", "let a bot play"),
        (session.company, "talk", "talk"),
        (weighing and session.preferences.settings.hints == "key", "hint", "hint"),
        (weighing, "odds", "odds"),
        (overview := table.panels.overview, "overview", overview.name if overview else ""),
        (any(map(session.notes, session.seats)), "notes", session.game.wording.secrets.lower()),
        (True, "timeline", "timeline"),
        (session.company, "save", "table"),
        (helps and not weighing, "odds", "odds"),
        (True, "why", "log"),
    ]
    return [(action, words) for wanted, action, words in offered if wanted]


def _undo_words(session: Session) -> str:
    if session.request:
        return "answer"
    if not (taken := session.moves_to_undo()):
        return ""
    what = narrator.name_move(session.history, taken[0], session.names)
    if len(session.seats) == 1:
        what = what.removeprefix(f"{session.names[session.viewer - 1]}: ")
    more = f" +{len(taken) - 1}" if len(taken) > 1 else ""
    return f'undo "{clip(what, 24 - len(more))}"{more}'
