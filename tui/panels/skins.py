"""The registry of panels, by game."""

from tui.panels.cruise.skin import CRUISE_SKIN
from tui.panels.jumanji.skin import JUMANJI_SKIN

SKINS = {"jumanji": JUMANJI_SKIN, "cruise": CRUISE_SKIN}
