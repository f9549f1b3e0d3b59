"""python -m tests.benchmark.fit [cruise] [jumanji]

Fits the chances of the review on games between bots, and rewrites each game's weights.py.
It needs the `bench` extra. The seeds are fixed, so the same code gives the same weights.
"""

import random
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import numpy as np

from core.cruise.analysis import chances as cruise
from core.cruise.view import view
from core.events import SECRETS_OPEN
from core.jumanji.analysis import chances as jumanji
from core.review.estimates import between, shares_of_the_win
from tests.benchmark.tables import played
from tests.support.games import ROOT

GAMES = {"cruise": 9000, "jumanji": 60_000}
STAGES = {
    ("cruise", "WIN"): (0, 0.5, 2, 5, 10, 17, 26),
    ("jumanji", "WIN"): (0.2, 0.8, 1.6, 3, 5, 8),
    ("jumanji", "DOOM"): (1, 2, 3, 5, 7, 10),
}
# Steps that follow each other say much the same.
SAMPLED = 0.15
# Keeps a weight small, and near those of the stages beside it, where few games speak to it.
RIDGE = 0.3
SMOOTH = 3


def samples(game, number):
    """For each model: contests, and the share that each outcome then had."""
    save = played(game, f"fit-{number}")
    luck = random.Random(number)
    *line, end = (position.state for position in save.history.line())
    levels = [player.bot for player in save.header.seats]
    won = shares_of_the_win(end.winners, len(end.setup.seats))
    found = []
    for state in (state for state in line if luck.random() < SAMPLED):
        if game == "cruise":
            (contest,) = cruise.contests(view(state, SECRETS_OPEN), levels, end.clues[-1:])
            found.append(("WIN", contest, won))
        elif state.decision in ("roll", "five-or-eight"):
            found.append(
                ("DOOM", jumanji.doom_contest(state), [not end.winners, bool(end.winners)])
            )
            found += [("WIN", jumanji.win_contest(state), won)] if end.winners else []
    return found


def fit(stages, contests):
    """Multinomial logistic regression, by Newton's method."""
    names = sorted({name for contest, _ in contests for row in contest.outcomes for name in row})
    shape = len(contests), max(len(shares) for _, shares in contests)
    features = np.zeros((*shape, len(names)))
    won = np.zeros(shape)
    absent = np.full(shape, -np.inf)
    blend = np.zeros((len(contests), len(stages)))
    for at, (contest, shares) in enumerate(contests):
        features[at, : len(shares)] = [[row.get(n, 0) for n in names] for row in contest.outcomes]
        won[at, : len(shares)] = shares
        absent[at, : len(shares)] = 0
        lower, share = between(stages, contest.stage)
        blend[at, lower : lower + 2] = 1 - share, share
    steps = np.diff(np.eye(len(stages)), axis=0)
    penalty = np.kron(np.eye(len(names)), RIDGE * np.eye(len(stages)) + SMOOTH * steps.T @ steps)
    weights = np.zeros(len(penalty))
    for _ in range(14):
        slope = penalty @ weights
        curve = penalty.copy()
        for part in np.array_split(np.arange(len(contests)), 40):
            x = np.einsum("cof,cs->cofs", features[part], blend[part])
            x = x.reshape(len(part), shape[1], -1)
            odds = x @ weights + absent[part]
            chances = np.exp(odds - odds.max(1, keepdims=True))
            chances /= chances.sum(1, keepdims=True)
            slope += np.einsum("co,cow->w", chances - won[part], x)
            centred = x - np.einsum("co,cow->cw", chances, x)[:, None]
            scaled = (centred * np.sqrt(chances)[..., None]).reshape(-1, len(weights))
            curve += scaled.T @ scaled
        weights -= np.linalg.solve(curve, slope)
    return dict(zip(names, weights.reshape(len(names), -1), strict=True))


def write(game):
    with ProcessPoolExecutor() as pool:
        games = pool.map(partial(samples, game), range(GAMES[game]), chunksize=50)
        found = [sample for of_a_game in games for sample in of_a_game]
    lines = [
        f'"""Written by `python -m tests.benchmark.fit {game}`, from {GAMES[game]:,} games."""',
        "\nfrom core.review.estimates import Model",
    ]
    for (of_game, model), stages in STAGES.items():
        if of_game == game:
            weights = fit(stages, [sample[1:] for sample in found if sample[0] == model])
            lines += [f"\n{model} = Model(\n    {stages},\n    {{"]
            for name, by_stage in weights.items():
                lines.append(f'        "{name}": ({", ".join(f"{w:.3f}" for w in by_stage)}),')
            lines.append("    },\n)")
    (ROOT / "core" / game / "analysis" / "weights.py").write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    for name in sys.argv[1:] or GAMES:
        write(name)
