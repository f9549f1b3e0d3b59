"""The one rule for a save that comes back.

What you hold is unchanged, and what is new is judged with what you know, your seed included.
"""

from typing import Any, Literal

from msgspec import Struct

from core.events import SPECTATOR
from core.history import Position, Rewind
from core.narration import narrator
from core.text import counted, listed
from saves.log import boxes
from saves.log.pairing import Contradiction, Pairing
from saves.log.save import Save

# "altered" breaks the rule. "behind" stands where you have already been.
Relation = Literal["same", "newer", "behind", "parted", "altered", "unrelated"]
_MOST_LISTED = 6


class Comparison(Struct, frozen=True):
    relation: Relation
    words: str
    # Whether it only plays on: all of your log is there, in force, and with your seed.
    continues: bool = False
    # None if it is altered or unrelated.
    pairing: Pairing | None = None


def compare(sent: Save, held: Save, held_name: str) -> Comparison:
    """The dice of `sent` are not checked against its own seed here. `verified` does that."""
    same_id = sent.header.id == held.header.id
    if changed := _changed_in_header(sent, held):
        if same_id:
            return Comparison("altered", f"It has the id of {held_name}, but {changed}.")
        return Comparison("unrelated", f"Another game than {held_name}: its id differs.")
    try:
        pairing = Pairing(held, sent)
    except Contradiction as found:
        words = f"At step {found.step}, the same move has other dice than in {held_name}."
        if found.is_new:
            words = f"At step {found.step}, it has other dice than the seed of {held_name} gives."
        return Comparison("altered", words)
    if record := pairing.changed_record():
        what = f"the {record.kind}" if isinstance(record, Rewind) else f"step {record.step}"
        return Comparison(
            "altered", f"It changes record {record.number} of {held_name}: who made {what}."
        )
    return _relation(pairing, held_name)


def _changed_in_header(sent: Save, held: Save) -> str:
    """Only the format may differ, and whether the seed is given beside its hash."""

    def facts(save: Save) -> dict[str, Any]:
        header = save.header
        return {
            "the game is another": (header.game, header.rules),
            "the seed was changed": header.seed_hash,
            "the players were changed": header.seats,
            "the options were changed": (header.options, header.undo),
            "the components were changed": boxes.with_shipped_text(save.game, header.box),
            "the date was changed": header.created,
            "the id was changed": header.id,
        }

    ours = facts(held)
    return next((what for what, theirs in facts(sent).items() if theirs != ours[what]), "")


def _relation(pairing: Pairing, name: str) -> Comparison:
    held = pairing.held
    sent = pairing.sent
    if sent.begins_with(held) or sent.head == held.head:
        return _caught_up(pairing, name)
    # If each has been where the other stands, the sent one is newer only by a record that is new.
    ends_with_news = bool(pairing.added) and pairing.added[-1] is sent.save.history.entries[-1]
    if held.head in sent.positions and (ends_with_news or sent.head not in held.positions):
        return _caught_up(pairing, name)
    if sent.head in held.positions:
        return _behind(pairing, name)
    return _parted(pairing, name)


def _caught_up(pairing: Pairing, name: str) -> Comparison:
    """For a log that has been where yours stands."""
    held = pairing.held.line
    sent = pairing.sent.line
    shared = pairing.shared_length()
    if shared < len(held):
        undone = f"it takes back the moves after step {held[shared - 1].step}"
        words = f"Newer than {name}, but {undone}, and stands at step {sent[-1].step}."
        return Comparison("newer", words, pairing=pairing)
    relation: Relation = "same"
    words = f"The same game as {name}, at the same step"
    if len(sent) > shared:
        relation = "newer"
        steps = f"from step {held[-1].step} to step {sent[-1].step}"
        words = f"Newer than {name}: it continues the same game {steps}"
    if objection := _objection(pairing, name):
        return Comparison(relation, f"{words}, but {objection}.", pairing=pairing)
    if sent[-1].seed and not held[-1].seed:
        words += ", and it shows the seed whose hash that gives"
    return Comparison(relation, f"{words}.", continues=True, pairing=pairing)


def _objection(pairing: Pairing, name: str) -> str:
    """Why a log that has all your moves in force does more than play on."""
    held = pairing.held
    sent = pairing.sent
    if new_dice := [each.step for each in sent.line[len(held.line) :] if not each.seat]:
        return f"with new dice after step {new_dice[0]}"
    if any(
        ours.seed and not theirs.seed for ours, theirs in zip(held.line, sent.line, strict=False)
    ):
        return "it leaves out the seed"
    if not sent.line[-1].seed and sent.line[-1].state.over:
        return "it is finished and does not show the seed"
    if not (sent.begins_with(held) or held.is_an_export):
        return f"its log does not begin with that of {name}"
    return ""


def _behind(pairing: Pairing, name: str) -> Comparison:
    held = pairing.held
    sent = pairing.sent
    steps = f"This is at step {sent.line[-1].step}, and that at step {held.line[-1].step}."
    if sent.is_an_export:
        words = (
            f"It has no move that {name} lacks. {steps} An export shows no undos, so it was made "
            "either earlier or after an undo. The whole save would tell."
        )
    elif pairing.added:
        words = f"It has records that {name} lacks, but stands where that has been. {steps}"
    else:
        words = f"It is older: {name} is newer. {steps}"
    return Comparison("behind", words, pairing=pairing)


def _parted(pairing: Pairing, name: str) -> Comparison:
    shared = pairing.shared_length()
    ours = pairing.held.line[shared]
    theirs = pairing.sent.line[shared]
    step = pairing.held.line[shared - 1].step + 1
    if ours.seed_hash != theirs.seed_hash:
        words = f"It parts from {name} at step {step}, where the seed was changed."
        return Comparison("altered", words)
    words = f"It parts from {name} at step {step}, and neither continues the other."
    if pairing.sent.is_an_export:
        words = (
            f"It has another move than {name} at step {step}. An export shows no undos, so it "
            "may be newer, and made after one. The whole save would tell."
        )
    return Comparison("parted", words, pairing=pairing)


def points_to_note(pairing: Pairing, own_seats: tuple[int, ...] = ()) -> list[str]:
    """All that the new records do, other than people making their own moves."""
    history = pairing.sent.save.history
    names = pairing.sent.save.names
    rewinds = [entry for entry in pairing.added if isinstance(entry, Rewind)]
    notes = [
        f"In their part: {narrator.tell(history, rewind, SPECTATOR, names)[0].text}"
        for rewind in rewinds[:_MOST_LISTED]
    ]
    if more := rewinds[_MOST_LISTED:]:
        notes.append(f"And {counted(len(more), 'more undo or redo', 'more undos and redos')}.")
    positions = [entry for entry in pairing.added if isinstance(entry, Position)]
    if steps := [each.step for each in positions if not (each.seat or history.in_force(each))]:
        notes.append(f"They tried new dice after step {listed(steps[:_MOST_LISTED])}.")
    if by_bot := [each for each in positions if each.stand_in]:
        people = listed(names[seat - 1] for seat in sorted({move.seat for move in by_bot}))
        notes.append(f"A bot made {counted(len(by_bot), 'new move')} for {people}.")
    if pairing.lost and pairing.replaces_your_log:
        notes.append(f"It lacks {counted(len(pairing.lost), 'record')} of the earlier log.")
    if yours := [each for each in positions if each.seat in own_seats and history.in_force(each)]:
        moves = counted(len(yours), "move")
        notes.append(
            f"It has {moves} for your seat that your copy lacked, from step {yours[0].step}."
        )
    return notes
