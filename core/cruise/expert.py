from collections.abc import Sequence

from core.cruise.bots import normal_move
from core.cruise.view import View
from core.game import Advice, Names


def advise(view: View, legal: Sequence[str], names: Names) -> Advice:
    return Advice(normal_move(view, legal, lambda moves: moves[0]), "It loses least.")


expert_move = normal_move
