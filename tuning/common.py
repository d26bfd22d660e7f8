"""What the fitting scripts share."""

from minesat.board import Rules
from minesat.game import child_seed

# Mostly the board that records are set on, with enough of the others to keep the fit general.
BOARDS = [
    *[Rules.level("expert")] * 6,
    Rules.level("expert", "modern"),
    *[Rules.level("intermediate")] * 2,
    Rules.level("beginner"),
]


def training_game(run_seed: int, number: int) -> tuple[Rules, int]:
    return BOARDS[number % len(BOARDS)], child_seed(run_seed, number)
