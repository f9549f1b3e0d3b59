"""The Jungle Cruise's panels, put together."""

from textual.geometry import Size

from core.cruise import events
from core.cruise.placard import SPACES
from core.cruise.view import View
from core.game import SeenEvent
from tui.render.drawing.art import read_art
from tui.render.drawing.canvas import Canvas, Rect
from tui.render.panels.cruise import placard
from tui.render.panels.cruise.cards import CARD_ART
from tui.render.panels.cruise.colours import COLOURS, THEME
from tui.render.panels.cruise.ending import Ending
from tui.render.panels.cruise.hand import Hand, is_under_way
from tui.render.panels.cruise.ledger import Ledger, draw_ledger
from tui.render.panels.cruise.pickers import picker_for
from tui.render.panels.cruise.river import RiverPanel, draw_river
from tui.render.panels.game_panels import (
    GameLayout,
    GamePanel,
    GamePanels,
    Overview,
    PageShape,
    Placed,
    Scene,
    stacked,
    style_sheet,
)

_RIVER_ROWS = 5
_LEDGER_ROWS = 11
_POSTER = "indo-chinese-tiger", "toucan", "hippo-pod"


class CruiseLayout(GameLayout):
    DEFAULT_CSS = style_sheet(__file__)
    SCOPED_CSS = False
    upper_parts = RiverPanel, Hand, Ledger
    lower_parts = placard.PlacardPanel, placard.Fleet

    def classes_for(self, scene: Scene[View]) -> set[str]:
        # A phone has room for the river or the hand.
        is_cramped = self.screen.has_class("phone") and not scene.upright
        return {"without-river"} if is_cramped and not is_under_way(scene) else set()


def _rows_two_abreast(boats: int) -> int:
    return placard.FULL_HEIGHT * ((boats + 1) // 2) + 6


class AllBoats(GamePanel[View]):
    """All boats, two abreast, and then the ledger. A phone gets the river and one boat a row."""

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        boats = len(self.content.names) if self.content else 0
        if width < 2 * placard.FULL_WIDTH:
            return _RIVER_ROWS + placard.FULL_HEIGHT * boats + _LEDGER_ROWS
        return _rows_two_abreast(boats)

    def draw(self, canvas: Canvas, scene: Scene[View]) -> None:
        area = canvas.area
        if scene.upright:
            # These boats are too small to choose on.
            scene = scene.at_rest()
        abreast = 2 if area.width >= 2 * placard.FULL_WIDTH else 1
        if abreast == 1:
            river = Canvas(area.width, _RIVER_ROWS, pixels=canvas.pixels)
            draw_river(river, scene)
            canvas.paste(river, 0, 0)
            area = area.without_top(_RIVER_ROWS)
        wide = area.width // abreast
        gap = abreast - 1
        for index, seat in enumerate(scene.view.setup.seats):
            row, column = divmod(index, abreast)
            y = area.y + row * placard.FULL_HEIGHT
            place = Rect(column * wide, y, wide - gap, placard.FULL_HEIGHT)
            placard.draw_placard(canvas, place, scene, seat)
        draw_ledger(canvas, canvas.area.without_top(place.bottom + 1), scene.view)


def seconds(seen: SeenEvent) -> float:
    match seen.event:
        case events.SpeedRolled():
            return 0.6
        case events.Sailed(_, steps):
            return 0.14 * (steps + 1)
        case events.CardRevealed():
            return 0.12
        case events.Encountered(dice=0):
            return 0.5 if seen.after.leg.encounters[-1].card.special else 0
        case events.Encountered() | events.FlareFired() | events.PerilRolled():
            return 0.35
        case events.PieceLost():
            return 1.0
        case events.ClueSeen(family=family):
            return 1.8 if family else 0.6
        case events.Avoided() | events.CardsDiscarded() | events.TokenDrawn():
            return 0.45
        case events.PieceTaken() | events.Declined() | events.TipTaken():
            return 0.6
        case events.Swapped() | events.SidesTraded():
            return 0.3
    return 0


def on_a_page(players: int, shape: PageShape) -> Placed:
    if shape == "wide":
        boats = Rect(0, 18, 80, _rows_two_abreast(players))
        return (RiverPanel, Rect(0, 0, 80, 8)), (Hand, Rect(0, 8, 80, 10)), (AllBoats, boats)
    hand, boat = (14, 12) if shape == "tall" else (12, placard.FULL_HEIGHT)
    return stacked((RiverPanel, _RIVER_ROWS), (Hand, hand), (placard.PlacardPanel, boat))


def changed_by(seen: SeenEvent) -> list[str]:
    view = seen.after
    match seen.event:
        case events.Sailed():
            return [f"boat {view.seat}"]
        case events.Encountered() | events.PerilRolled():
            return [f"card {view.leg.encounters[-1].card.id}"]
        case events.Avoided(cards):
            return [f"card {card}" for card in cards]
        case events.PieceLost(space=space) | events.PieceTaken(space=space):
            spaces = [space]
        case events.Swapped(pair):
            spaces = [*pair]
        case events.SidesTraded():
            spaces = [*SPACES["port"], *SPACES["starboard"]]
        case _:
            spaces = []
    return [f"boat {view.seat} space {space}" for space in spaces]


CRUISE_PANELS = GamePanels(
    layout=CruiseLayout,
    ending=Ending,
    legend="▲ is a Peril die to roll, and ☼ a flare. ★ can still be a caretaker, and Lyo+Tem is of "
    "two families. On the river, ? is a Clue and ⌂ an Outpost, with its Cargo below it. The top "
    "bar has the points.",
    on_a_page=on_a_page,
    changed_by=changed_by,
    poster=lambda: [read_art(__file__, CARD_ART)[name] for name in _POSTER],
    seconds=seconds,
    colours=COLOURS,
    theme=THEME,
    overview=Overview("boats", AllBoats),
    picker=picker_for,
)
