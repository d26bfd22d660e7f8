"""What a click was worth, judged only on what was visible just before it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from minesat.board import DIGITS, FLAG, HIDDEN, SAFE, Cell, Position
from minesat.errors import ImpossiblePosition
from minesat.solver.analysis import analyze, odds_of
from minesat.solver.chances import Chance, Chances
from minesat.solver.counting.odds import Odds
from minesat.solver.hazards import hazards_of
from minesat.solver.methods import Methods
from minesat.solver.step import Guess

Judged = Literal["start", "proved", "forced", "needless"]
# What a cost rests on. "risk" is the extra risk taken, where no chance of winning can be given.
Basis = Literal["exact", "estimate", "risk"]

JUDGE = Methods()  # whoever played, the best move is that of the strong strategy
BAD_COST = 0.03  # for a forced guess to be called bad; less may be the estimate's own error
LEAST_WASTE = 0.1  # the share of its risk that a needless guess is estimated to cost, at the least


@dataclass(frozen=True)
class Verdict:
    kind: Judged
    cell: Cell  # of a chord's cells, the riskiest
    risk: float = 0.0  # of any of its cells being a mine
    cost: float = 0.0  # the chance of winning that it gave up, against the best move
    basis: Basis = "exact"
    odds: Odds | None = None  # this and the rest are for guesses
    best: Guess | None = None  # where no cell was safe
    standing: Chance | None = None  # of winning, with the best move
    unavoidable: bool = False  # a coin toss that had to be taken some time

    @property
    def is_mistake(self) -> bool:
        if self.kind == "needless":
            return not self.unavoidable
        return self.cost >= BAD_COST

    @property
    def label(self) -> str:
        if self.kind == "forced" and self.is_mistake:
            return "bad"
        return "50/50" if self.kind == "needless" and self.unavoidable else self.kind


def judge(position: Position, opened: Sequence[Cell]) -> Verdict:
    if not any(digit in position.cells for digit in DIGITS):
        return Verdict("start", opened[0])
    position = position.swapped(FLAG, HIDDEN)
    odds = odds_of(position, JUDGE)
    cell = max(opened, key=odds.risk)
    if odds.risk(cell) == 0:
        return Verdict("proved", cell)
    risk, safe = _joint_risk(position, odds, opened), odds.safe
    best = None if safe else analyze(position, JUDGE).guess
    kind: Judged = "needless" if safe or risk == 1 else "forced"
    same_as_one = risk < odds.risk(cell) + 1e-9
    tossed = same_as_one and any(cell in toss for toss in hazards_of(odds).tosses)
    chances = Chances(position, JUDGE.guesser, best)
    better = best.cell if best else next(iter(safe), cell)
    standing, own = (chances.of(each) if odds.exact else None for each in (better, cell))
    basis: Basis
    if standing and own:
        basis = (
            "exact" if standing.exact and (risk == 1 or (own.exact and same_as_one)) else "estimate"
        )
        survives = 0.0 if risk == 1 else (1 - risk) / (1 - odds.risk(cell))
        cost = standing.value - own.value * survives
        if kind == "needless" and basis == "estimate":
            cost = max(cost, LEAST_WASTE * risk * standing.value)
    else:
        basis, cost = "risk", risk - odds.risk(better)
    if tossed:  # taking it at any time is perfect play
        basis, cost = "exact", 0.0
    cost = cost if cost > 1e-9 else 0.0
    return Verdict(kind, cell, risk, cost, basis, odds, best, standing, tossed)


def _joint_risk(position: Position, odds: Odds, opened: Sequence[Cell]) -> float:
    risks = [risk for cell in opened if (risk := odds.risk(cell))]
    if len(risks) == 1 or max(risks) == 1 or not odds.exact:
        return max(risks)
    try:
        clear = odds_of(position.changed({c: SAFE for c in opened if odds.risk(c)}), JUDGE)
    except ImpossiblePosition:
        return 1.0
    return max(*risks, 1 - 10 ** (clear.log10_layouts - odds.log10_layouts))
