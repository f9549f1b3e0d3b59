"""All that can happen. The tags and fields are part of the save format.

An event without a seat is about the skipper whose turn it is.
"""

from core.cruise.events.base import CruiseEvent
from core.cruise.events.cards import (
    Avoided,
    CardRevealed,
    CardsDiscarded,
    DeckRebuilt,
    Encountered,
    FlareFired,
    PerilRolled,
    PieceLost,
    Reloaded,
    SidesTraded,
)
from core.cruise.events.stops import (
    CaretakersNamed,
    ClueSeen,
    Declined,
    GameEnded,
    PieceTaken,
    TipTaken,
    TokenDrawn,
    TokenMixedBack,
    TokenRemoved,
)
from core.cruise.events.voyage import (
    Asked,
    Boosted,
    LotDrawn,
    PickAwaited,
    Sailed,
    SpecialtyDealt,
    SpecialtyPicked,
    SpeedRolled,
    Swapped,
    TurnBegan,
)

__all__ = [
    "Asked", "Avoided", "Boosted", "CardRevealed", "CardsDiscarded",
    "CaretakersNamed", "ClueSeen", "CruiseEvent", "DeckRebuilt", "Declined",
    "Encountered", "FlareFired", "GameEnded", "LotDrawn", "PerilRolled",
    "PickAwaited", "PieceLost", "PieceTaken", "Reloaded", "Sailed",
    "SidesTraded", "SpecialtyDealt", "SpecialtyPicked", "SpeedRolled", "Swapped",
    "TipTaken", "TokenDrawn", "TokenMixedBack", "TokenRemoved", "TurnBegan",
]  # fmt: skip

EVENT_TYPES = tuple(CruiseEvent.__subclasses__())
