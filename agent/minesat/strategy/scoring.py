"""A guess's score: a weighted sum of what it leads to and of where it is.

The score stands in for the chance of winning, up to a factor that all the cells of a position
share. Its weights are fitted to rollouts by tuning/fit_guesses.py, and kept in weights.py.
"""

from collections.abc import Sequence
from operator import mul
from typing import NamedTuple

from minesat._kernel import FEATURES, Grid

TRAITS = (
    *("toss_member", "toss_blocker", "toss_bystander", "toss_squared", "hidden_near"),
    *("interior", "interior_near", "edge", "corner", "extra_risk_squared"),
)


class Candidate(NamedTuple):
    place: int  # its index
    risk: float
    member: float  # relief from future coin tosses, by the cell's part in them
    blocker: float
    bystander: float
    hidden_near: int
    interior_near: int  # -1 on the frontier
    walls: int

    def traits(self, least_risk: float) -> tuple[float, ...]:
        """The values of TRAITS. They count only if the cell is safe."""
        interior = self.interior_near >= 0
        return (
            self.member,
            self.blocker,
            self.bystander,
            (self.member + self.blocker) ** 2,
            self.hidden_near,
            interior,
            max(self.interior_near, 0),
            self.walls == 1,
            self.walls == 2,
            (self.risk - least_risk) ** 2,
        )


def context(grid: Grid, least_risk: float) -> tuple[float, float, float]:
    """Each weight has a constant part, one for lateness in the game and one for danger."""
    return 1.0, 20 / (20 + grid.log_layouts) - 0.3, min(least_risk, 0.4) - 0.12


class Weights(NamedTuple):
    features: Sequence[float]
    traits: Sequence[float]

    @classmethod
    def at(cls, table: dict[str, tuple[float, ...]], context: Sequence[float]) -> "Weights":
        _, late, danger = context
        weights = [base + late * a + danger * b for base, a, b in table.values()]
        return cls(weights[: len(FEATURES)], weights[len(FEATURES) :])

    def bonus(self, candidate: Candidate, least_risk: float) -> float:
        worth: float = sum(map(mul, self.traits, candidate.traits(least_risk)))
        return (1 - candidate.risk) * worth
