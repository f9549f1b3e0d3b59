"""A position as `show` prints it, on the command line and at a server."""

import json

from core.events import SPECTATOR
from core.history import Position
from core.narration import stand_in_counts
from saves.save import Save


def position_lines(save: Save, position: Position, seat: int, as_json: bool) -> list[str]:
    game, state, names = save.game, position.state, save.names
    due, view = game.due(state), game.view(state, seat)
    mover = seat or min(due, default=SPECTATOR)
    moves = game.moves(state, mover)
    lines = game.wording.describe(view, names)
    if state.over:
        lines += [*game.wording.result(view, names), *stand_in_counts(save.history, names)]
    elif moves:
        lines.append(
            f"{names[mover - 1]} (seat {mover}): {game.wording.ask(view, mover, names).text}"
        )
    else:
        lines.append(f"{names[due[0] - 1]} (seat {due[0]}) is to move.")
    if as_json:
        shown = {
            "game": game.name,
            "step": position.step,
            "seats": [{"name": player.name, "bot": player.bot} for player in save.header.seats],
            "to_act": due,
            "moves": moves,
            "over": state.over,
            "winners": state.winners,
            "text": lines,
        }
        return [json.dumps(shown)]
    widest = max(map(len, moves), default=0)
    labelled = (f"  {move:<{widest}}  {game.wording.label(view, move, names)}" for move in moves)
    return [f"{game.title}, step {position.step}", *lines, *labelled]
