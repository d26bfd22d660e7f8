import hashlib

from games import dealt
from minesat import Agent, Position
from minesat.board import Rules
from minesat.players import play
from minesat.solver.analysis import analyze
from minesat.solver.strategy import SIGNATURE, STRATEGIES


def test_play_has_not_changed():
    """If a change in play is meant, update SIGNATURE, and give its paired result in the commit."""
    digest = hashlib.sha256()
    for strategy in STRATEGIES:
        for rules in (
            Rules.level("expert"),
            Rules.level("intermediate", "modern"),
            Rules(9, 9, 18),
        ):
            for seed in range(60):
                steps = play(dealt(rules, seed), Agent(strategy=strategy))
                digest.update(repr([step.guess.cell for step in steps if step.guess]).encode())
    assert digest.hexdigest()[:8] == SIGNATURE


def test_an_unavoidable_toss_is_taken_before_safer_guesses():
    rows = ["??*?????????", "36*?????????", "***?????????", *["?" * 12] * 5]
    guess = analyze(Position.parse("\n".join(rows), 20), Agent()).guess
    assert (guess.reason, guess.risk, guess.cell[0]) == ("toss", 0.5, 0)


def test_a_dead_cell_is_never_chosen_while_a_live_one_is_in_the_running():
    dead_rivals = 0
    for seed in range(150):
        for step in play(dealt(Rules(12, 12, 30), seed), Agent(), explain=True):
            if step.guess and step.guess.reason == "lookahead":
                live = [rival.live for rival in step.guess.rivals]
                assert live[0] or not any(live)
                dead_rivals += not all(live)
    assert dead_rivals
