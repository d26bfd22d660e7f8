"""Each named game or position still shows what its line says."""

import pytest

from minesat import Agent, odds
from minesat.game import Game
from minesat.players import play
from minesat_tui.examples import example, examples


def watched(name):
    setup = example(name)
    game = Game.of(setup)
    steps = list(play(game, Agent(prover="sat"), explain=True))
    return game, steps, [step.guess for step in steps if step.guess]


def no_guess(game, steps, guesses):
    return game.won and not guesses and sum(step.rung == "sat" for step in steps) >= 12


def by_the_total(game, steps, guesses):
    return game.won and not guesses and any(step.rung == "total" for step in steps)


def long_proof(game, steps, guesses):
    return any(step.rung == "sat" and len(step.proof.clues) >= 9 for step in steps)


def safest_is_wrong(game, steps, guesses):
    chosen, safest = guesses[0].rivals[0], min(guesses[0].rivals, key=lambda rival: rival.risk)
    return game.won and chosen.risk > 1.5 * safest.risk and guesses[0].win > safest.win + 0.05


def coin_toss(game, steps, guesses):
    return not game.won and len(guesses) == 1 and len(guesses[0].odds.position.hidden()) == 2


def many_guesses(game, steps, guesses):
    return game.won and len(guesses) >= 12


def three_stages(game, steps, guesses):
    return game.won and {"sat", "total", "guess"} <= {step.rung for step in steps}


def sat_first(game, steps, guesses):
    return steps[1].rung == "sat"


def total_first(game, steps, guesses):
    return steps[7].rung == "total"


def counting_first(game, steps, guesses):
    return steps[1].rung == "guess"


GAMES = [three_stages, sat_first, total_first, counting_first]
GAMES += [no_guess, by_the_total, long_proof, safest_is_wrong, coin_toss, many_guesses]
SAFE_CELLS = {"yurichev-1": 6, "yurichev-2": 6, "yurichev-3": 2, "yurichev-4": 2}


@pytest.mark.parametrize("shows", GAMES)
def test_games(shows):
    assert shows(*watched(shows.__name__.replace("_", "-")))


def test_positions():
    assert {name: len(odds(example(name)).safe) for name in SAFE_CELLS} == SAFE_CELLS
    puzzle = odds(example("wegrzanowski"))
    assert (puzzle.layouts, len(puzzle.mines)) == (1, 25)
    assert len(examples()) == len(GAMES) + len(SAFE_CELLS) + 1
