"""What a click was worth, judged only on what was visible just before it.

`glance_at` decides what kind of click it was, from the odds alone. A batch run stops there, in
`grades_of`. A review goes on, in `judge`, to what the click cost.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from minesat.board import DIGITS, FLAG, HIDDEN, MINE, SAFE, Cell, Position
from minesat.errors import ImpossiblePosition
from minesat.solver.analysis import analyze, odds_of
from minesat.solver.chances import Chance, Chances
from minesat.solver.counting.odds import Odds
from minesat.solver.hazards import hazards_of
from minesat.solver.methods import Methods
from minesat.solver.needs import NEEDS, need_in
from minesat.solver.step import Guess

Judged = Literal["start", "proved", "forced", "needless"]
# What a cost rests on. "risk" is the extra risk taken, where no chance of winning can be given.
Basis = Literal["exact", "estimate", "risk"]

JUDGE = Methods()  # whoever played, the best move is that of the strong strategy
BAD_COST = 0.03  # for a forced guess to be called bad; less may be the estimate's own error
LEAST_WASTE = 0.1  # the share of its risk that a needless guess is estimated to cost, at the least
MISSABLE = NEEDS[:-1]
ROUNDING = 1e-9


class Glance(NamedTuple):
    """At a click that was not proved safe."""

    safe_waiting: bool  # a cell was provably safe
    on_mine: bool  # the click was provably fatal
    excess: float  # its risk, less the least on offer

    @property
    def kind(self) -> Judged:
        return "needless" if self.safe_waiting or self.on_mine else "forced"


_SAFEST = Glance(False, False, 0.0)


def glance_at(odds: Odds, risk: float) -> Glance:
    least = odds.least_risk
    if 0 < risk == least < 1:  # most guesses of most agents, so it is made only once
        return _SAFEST
    return Glance(least == 0, risk == 1, risk - least if risk > least + ROUNDING else 0.0)


class Grades(NamedTuple):
    needless: int  # guesses made while a safe cell was provable
    mine_clicks: int  # on cells that were provably mines
    excess_risk: float  # the sum of each guess's risk, less the least on offer
    missed_clue: int  # those two kinds of guess, by the simplest reasoning that would have helped
    missed_sat: int
    missed_total: int


_FAULTLESS = Grades(0, 0, 0.0, 0, 0, 0)


def grades_of(guesses: Sequence[Guess]) -> Grades:
    needless, mine_clicks, excess, missed = 0, 0, 0.0, []
    for guess in guesses:
        safe_waiting, on_mine, more = glance_at(guess.odds, guess.risk)
        excess += more
        if safe_waiting or on_mine:
            needless, mine_clicks = needless + safe_waiting, mine_clicks + on_mine
            seen = guess.odds.position.swapped(SAFE, HIDDEN).swapped(MINE, HIDDEN)
            missed.append(need_in(seen, None if safe_waiting else guess.cell))
    if not (missed or excess):
        return _FAULTLESS
    return Grades(needless, mine_clicks, excess, *map(missed.count, MISSABLE))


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
    risk = _joint_risk(position, odds, opened)
    glance = glance_at(odds, risk)
    best = None if glance.safe_waiting else analyze(position, JUDGE).guess
    verdict = Verdict(glance.kind, cell, risk, odds=odds, best=best)
    return _with_cost(verdict, position, odds)


def _with_cost(verdict: Verdict, position: Position, odds: Odds) -> Verdict:
    cell, risk, best = verdict.cell, verdict.risk, verdict.best
    chances = Chances(position, JUDGE.guesser, best)
    counted = odds.exact and position.mines is not None
    better = best.cell if best else next(iter(odds.safe), cell)
    standing, own = (chances.of(each) if counted else None for each in (better, cell))
    same_as_one = risk < odds.risk(cell) + ROUNDING  # a chord may risk more than any of its cells
    if same_as_one and any(cell in toss for toss in hazards_of(odds).tosses):
        return replace(verdict, standing=standing, unavoidable=True)  # it is perfect at any time
    basis: Basis = "risk"
    cost = risk - odds.risk(better)
    if standing and own:
        exact = standing.exact and (risk == 1 or (own.exact and same_as_one))
        survives = 0.0 if risk == 1 else (1 - risk) / (1 - odds.risk(cell))
        basis, cost = "exact" if exact else "estimate", standing.value - own.value * survives
        if verdict.kind == "needless" and not exact:
            cost = max(cost, LEAST_WASTE * risk * standing.value)
    return replace(verdict, cost=cost if cost > ROUNDING else 0.0, basis=basis, standing=standing)


def _joint_risk(position: Position, odds: Odds, opened: Sequence[Cell]) -> float:
    risks = [risk for cell in opened if (risk := odds.risk(cell))]
    if len(risks) == 1 or max(risks) == 1 or not odds.exact:
        return max(risks)
    try:
        clear = odds_of(position.changed({c: SAFE for c in opened if odds.risk(c)}), JUDGE)
    except ImpossiblePosition:
        return 1.0
    return max(*risks, 1 - 10 ** (clear.log10_layouts - odds.log10_layouts))
