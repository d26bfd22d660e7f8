"""What a click was worth, judged only on what was visible just before it.

`quick_verdict` decides what kind of click it was, and `costs_nothing` excuses an unavoidable guess.
A batch run stops there, in `grades_of`. A review goes on, in `judge`, to the cost.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal, NamedTuple

from minesat.board import DIGITS, FLAG, HIDDEN, MINE, SAFE, Cell, Position
from minesat.solver.analysis import analyze, odds_of
from minesat.solver.chances import Chances, is_searchable
from minesat.solver.counting.odds import Odds
from minesat.solver.difficulty import NEEDS, need_in
from minesat.solver.hazards import hazards_of
from minesat.solver.methods import Methods
from minesat.solver.position_chance import Chance
from minesat.solver.step import Guess

Judged = Literal["start", "proved", "forced", "needless"]
# What a cost rests on. "risk" is the extra risk taken, where no chance of winning can be given.
Basis = Literal["exact", "estimate", "risk"]

JUDGE = Methods()  # whoever played, the best move is that of the strong strategy
BAD_COST = 0.03  # for a forced guess to be called bad; less may be the estimate's own error
LEAST_WASTE = 0.1  # the share of its risk that a needless guess is estimated to cost, at the least
MISSABLE = NEEDS[:-1]
ROUNDING = 1e-9


class QuickVerdict(NamedTuple):
    """At a click that was not proved safe."""

    safe_waiting: bool  # a cell was provably safe
    on_mine: bool  # the click was provably fatal
    excess: float  # its risk, less the least on offer

    @property
    def kind(self) -> Judged:
        return "needless" if self.safe_waiting or self.on_mine else "forced"


_SAFEST = QuickVerdict(False, False, 0.0)


def quick_verdict(odds: Odds, risk: float) -> QuickVerdict:
    least = odds.least_risk
    if 0 < risk == least < 1:  # most guesses of most agents, so it is made only once
        return _SAFEST
    return QuickVerdict(least == 0, risk == 1, risk - least if risk > least + ROUNDING else 0.0)


def costs_nothing(odds: Odds, cells: Sequence[Cell], risk: float) -> bool:
    """Whether it is proved that this guess wins as often as opening the safe cells first would."""
    if _is_toss(odds, cells, risk):
        return True
    if not (odds.exact and odds.position.mines is not None and is_searchable(odds)):
        return False
    chances = Chances(odds.position, JUDGE.guesser)
    own, best = chances.of_together(cells, risk), chances.of(odds.safe[0])
    return bool(own and best and own.exact and best.exact and own.value > best.value - ROUNDING)


def _is_toss(odds: Odds, cells: Sequence[Cell], risk: float) -> bool:
    """All its risk is that of an unavoidable 50/50, which is a perfect move at any time."""
    riskiest = [cell for cell in cells if odds.risk(cell) > risk - ROUNDING]
    tosses = hazards_of(odds).tosses if risk < 0.5 + ROUNDING else ()
    return any(cell in toss for cell in riskiest for toss in tosses)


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
        safe_waiting, on_mine, more = quick_verdict(guess.odds, guess.risk)
        excess += more
        if on_mine or (safe_waiting and not costs_nothing(guess.odds, [guess.cell], guess.risk)):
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
    best_chance: Chance | None = None  # of winning, with the best move
    unavoidable: bool = False  # a coin toss that had to be taken some time
    safe_waiting: bool = False  # a cell was provably safe, though a forced guess lost nothing by it
    fair: bool = False  # of a fair game

    def in_fair_game(self) -> "Verdict":
        """There, a guess costs the game if a cell was safe, and otherwise nothing."""
        if self.odds is None:
            return self
        is_fatal = self.safe_waiting or self.risk == 1
        kind: Judged = "needless" if is_fatal else "forced"
        best = self.best if is_fatal else None
        fair = replace(self, kind=kind, cost=float(is_fatal), basis="exact", best=best, fair=True)
        return replace(fair, unavoidable=False, best_chance=Chance(1.0, True))

    @property
    def is_mistake(self) -> bool:
        return self.kind == "needless" or self.cost >= BAD_COST

    @property
    def label(self) -> str:
        if self.kind == "forced" and self.is_mistake:
            return "bad"
        return "50/50" if self.safe_waiting and self.unavoidable else self.kind


def judge(position: Position, opened: Sequence[Cell]) -> Verdict:
    verdict = _judged_by(JUDGE, position, opened)
    # Hints search more deeply, and nobody may be blamed for taking one.
    if verdict.label == "bad" and verdict.basis != "exact":
        return _judged_by(JUDGE.for_one_question(), position, opened)
    return verdict


@lru_cache(maxsize=64)  # training asks about every cell of a position
def _best_guess(position: Position, methods: Methods) -> Guess | None:
    return analyze(position, methods).guess


def _judged_by(methods: Methods, position: Position, opened: Sequence[Cell]) -> Verdict:
    if not any(digit in position.cells for digit in DIGITS):
        return Verdict("start", opened[0])
    position = position.swapped(FLAG, HIDDEN)
    odds = odds_of(position, JUDGE)
    cell = max(opened, key=odds.risk)
    if odds.risk(cell) == 0:
        return Verdict("proved", cell)
    risky = [each for each in opened if odds.risk(each)]
    risk = _joint_risk(position, odds, risky)
    glance = quick_verdict(odds, risk)
    excused = glance.safe_waiting and not glance.on_mine and costs_nothing(odds, risky, risk)
    verdict = Verdict(
        "forced" if excused else glance.kind,
        cell,
        risk,
        odds=odds,
        best=None if glance.safe_waiting else _best_guess(position, methods),
        unavoidable=_is_toss(odds, risky, risk),
        safe_waiting=glance.safe_waiting,
    )
    chances = Chances(position, methods.guesser, verdict.best)
    return _with_cost(verdict, chances, odds, risky, free=excused or verdict.unavoidable)


def _with_cost(
    verdict: Verdict, chances: Chances, odds: Odds, risky: Sequence[Cell], free: bool
) -> Verdict:
    risk, best = verdict.risk, verdict.best
    counted = odds.exact and odds.position.mines is not None
    better = best.cell if best else next(iter(odds.safe), verdict.cell)
    best_chance = chances.of(better) if counted else None
    if free:
        return replace(verdict, best_chance=best_chance)
    basis: Basis = "risk"
    cost = risk - odds.risk(better)
    if best_chance and (own := chances.of_together(risky, risk)):
        exact = best_chance.exact and own.exact
        basis, cost = "exact" if exact else "estimate", best_chance.value - own.value
        if verdict.kind == "needless" and not exact:
            cost = max(cost, LEAST_WASTE * risk * best_chance.value)
    return replace(
        verdict, cost=cost if cost > ROUNDING else 0.0, basis=basis, best_chance=best_chance
    )


def _joint_risk(position: Position, odds: Odds, risky: Sequence[Cell]) -> float:
    """Each cell's chance of being safe is counted given that those before it are."""
    risks = [odds.risk(risky[0])]
    for number, cell in enumerate(risky[1:], 1):
        if risks[-1] < 1:
            given = position.changed(dict.fromkeys(risky[:number], SAFE))
            risks.append(odds_of(given, JUDGE).risk(cell))
    return 1 - math.prod(1 - risk for risk in risks) if len(risks) > 1 else risks[0]
