"""Where the boat has stopped: what is on offer there, a Clue, or the Tips."""

from collections import Counter

from msgspec.structs import replace

from core.cruise import events
from core.cruise.box import FOUND_PASSENGER
from core.cruise.moves import on_offer
from core.cruise.text.names import piece_name, space_name
from core.cruise.text.stakes import worth_of_taking
from core.cruise.view import View
from tui.render.drawing.art import read_art
from tui.render.drawing.canvas import Canvas, Rect
from tui.render.panels.cruise.ledger import candidates
from tui.render.panels.cruise.pickers import NOTHING
from tui.render.panels.cruise.pieces import draw_figure
from tui.render.panels.cruise.tiles import Tile, draw_tiles
from tui.render.panels.game_panels import Scene

STOPS = ("outpost", "find", "keep", "castaway", "look", "tip")
# The events that answer the question at a stop.
ANSWERS = (events.PieceTaken, events.Declined, events.ClueSeen, events.TipTaken)
_WORDS_ROWS = 7


def draw_stop(canvas: Canvas, area: Rect, scene: Scene[View]) -> None:
    if scene.view.decision == "look":
        _draw_clue(canvas, area, scene.view)
    elif scene.view.decision == "tip":
        _draw_tips(canvas, area, scene)
    else:
        _draw_offer(canvas, area, scene)


def _beside_a_picture(canvas: Canvas, area: Rect, name: str) -> Rect:
    """Draws a picture at the left of `area`, if there is room, and returns the rest."""
    wide = 2 * area.height + 2 if area.width > 70 else 16
    if area.width < 56:
        # An upright screen has room above the words.
        picture, rest = area.split_top(max(0, area.height - _WORDS_ROWS))
        return rest if picture.height and read_art(__file__)[name].draw(canvas, picture) else area
    read_art(__file__)[name].draw(canvas, replace(area, width=wide))
    return area.without_left(wide + 1)


def _draw_clue(canvas: Canvas, area: Rect, view: View) -> None:
    river = view.setup.river
    family = view.clues[river.clues.index(view.boat.space)]
    text = _beside_a_picture(canvas, area, "clue").centred(area.width, _WORDS_ROWS)
    canvas.text(text, space_name(river, view.boat.space), "title bold")
    if family:
        figure = Rect(text.right - 9, text.y, 9, 4)
        draw_figure(canvas, figure, view, family, "page")
        name = f" {piece_name(family)} ", f"black on {family} bold"
        canvas.write(text.row(2), [("Not the ", "text bold"), name, (" family.", "text bold")])
    else:
        words = "It names one family that will not be the caretakers."
        canvas.paragraph(text.without_top(2), words)
    canvas.write(text.row(5), candidates(view, text.width))


def _draw_tips(canvas: Canvas, area: Rect, scene: Scene[View]) -> None:
    text = _beside_a_picture(canvas, area, "headquarters").centred(area.width, _WORDS_ROWS)
    canvas.text(text, "Headquarters", "title bold")
    canvas.text(text.row(1), "Each turn here earns the best Tip.", "text")
    x = text.x
    if isinstance(scene.event, events.TipTaken):
        x = canvas.put(x, text.y + 3, f" +{scene.event.points} ", "black on green bold") + 2
    for tip in scene.view.tips:
        x = canvas.put(x, text.y + 3, f" {tip} ", "black on amber bold") + 1
    canvas.text(text.row(5), "The last Tip ends the game.", "dim")


def _draw_offer(canvas: Canvas, area: Rect, scene: Scene[View]) -> None:
    # While the answer plays out, the offer is shown as it was.
    view: View = scene.seen.before if scene.seen else scene.view
    pieces = view.leg.turned_up if view.decision == "keep" else on_offer(view)
    taken = scene.event.piece if isinstance(scene.event, events.PieceTaken) else ""
    tiles = []
    for piece, count in Counter(pieces).items():
        worth = "✓ taken" if piece == taken else worth_of_taking(view, piece, scene.odds)
        tiles.append(Tile(piece, piece_name(piece), [worth], piece, count))
    if view.decision != "keep":
        tiles.append(Tile(NOTHING, "Nothing"))
    has_heading = area.height > 7 and (len(_heading(view)) <= area.width or not scene.upright)
    if has_heading:
        canvas.text(area, _heading(view), "title")
        area = area.without_top(1)
    if area.height > 7 or len(tiles) <= 8:
        area, last_row = area.split_top(area.height - 1)
        canvas.write(last_row, candidates(view, area.width))
    end = draw_tiles(canvas, area, tiles, scene)
    if view.decision == "outpost":
        read_art(__file__)["outpost"].draw(canvas, replace(area, x=end, width=area.right - end))


def _heading(view: View) -> str:
    if view.decision == "outpost":
        return f"{space_name(view.setup.river, view.boat.space)} has loaded the flare, and offers:"
    if view.decision == "castaway":
        return "Someone is waving from the bank:"
    if view.decision == "find" and view.leg.turned_up[0] == FOUND_PASSENGER:
        return "Lost & Found has news of the Lost Passengers:"
    return "Lost & Found turns up:"
