"""Everything that can be said of one position."""

from dataclasses import dataclass, replace
from typing import Literal

from minesat.board import FLAG, HIDDEN, MINE, SAFE, Cell, Position, Surroundings, surroundings_of
from minesat.display import Explained
from minesat.errors import ImpossiblePosition, OutOfBudget, warn_unused
from minesat.solver.budget import request
from minesat.solver.counting.counter import exact_odds
from minesat.solver.counting.odds import Odds
from minesat.solver.counting.solutions import Solution, confirm_possible, list_solutions
from minesat.solver.knowledge import KnowledgeBase
from minesat.solver.ladder import FOR_ODDS, Ladder
from minesat.solver.methods import Methods
from minesat.solver.proofs.clash import refusal_of
from minesat.solver.proofs.search import proofs_of
from minesat.solver.step import Guess, Proof
from minesat.solver.strategy.searching import Searching
from minesat.solver.strategy.simple import safest_inside

FlagVerdict = Literal["proved", "unproved", "wrong"]


@dataclass(frozen=True, repr=False)
class Doubt(Explained):
    """Why a cell is not certain: two layouts fit, and they differ there."""

    cell: Cell
    risk: float
    odds: Odds
    with_mine: Solution
    without: Solution

    def __repr__(self) -> str:
        return f"<Doubt cell={self.cell}, risk={self.risk:.4g}>"


@dataclass(frozen=True, repr=False)
class Analysis(Explained):
    """All that can be told about a position."""

    position: Position
    odds: Odds
    guess: Guess | None  # None while a safe cell is left, or no hidden cell at all
    confirmed: bool  # that some layout fits; over budget, that can stay unknown
    around: Odds | None = None  # of surroundings_of(position), where that is another position

    def flags(self) -> dict[Cell, FlagVerdict]:
        verdicts: dict[float, FlagVerdict] = {1.0: "proved", 0.0: "wrong"}
        return {c: verdicts.get(self.odds.risk(c), "unproved") for c in self.position.find(FLAG)}

    def proofs(self) -> list[Proof]:
        """One for each certain cell: the safe ones, then the mines.

        Within a request whose budget is spent, cells that need a long proof are left out.
        """
        whole, odds = surroundings_of(self.position), self.odds
        return list(proofs_of(whole, map(whole.index, odds.safe), map(whole.index, odds.mines)))

    def why(self, cell: Cell) -> Proof | Doubt:
        self.position.require_covered(self.position.index(cell))
        cell = self.position.cell(self.position.index(cell))
        position = surroundings_of(self.position)
        index, known = position.index(cell), (self.around or self.odds).position
        risk = self.odds.risk(cell)
        if self.position.in_doubt and cell not in self.odds.unproved:
            known = surroundings_of(self.odds.position.likeliest)
        if risk not in (0.0, 1.0):
            with_mine, without = (
                next(list_solutions(known.changed({cell: symbol})), None) for symbol in (MINE, SAFE)
            )
            if with_mine and without:
                return Doubt(cell, risk, self.odds, with_mine, without)
            if not (with_mine or without):
                raise refusal_of(position)
            risk = 1.0 if with_mine else 0.0  # an estimate had left a certain cell in doubt
        for proof in proofs_of(position, [] if risk else [index], [index] if risk else []):
            return proof
        raise OutOfBudget("the cell is certain, but finding its proof is over budget")

    def __repr__(self) -> str:
        return f"<Analysis odds={self.odds!r}, guess={self.guess!r}>"


def analyze(position: Position, methods: Methods, with_guess: bool = True) -> Analysis:
    if position.in_doubt:
        return _analyze_in_doubt(position, methods, with_guess)
    if isinstance(around := surroundings_of(position), Surroundings) and position.cut:
        whole = analyze(around, methods, with_guess=False)
        odds = whole.odds.within(around)
        guess = _guess_inside(whole.odds, odds, methods) if with_guess and not odds.safe else None
        return Analysis(position, odds, guess, whole.confirmed, whole.odds)
    knowledge = KnowledgeBase.of(position, methods.count_budget)
    ladder = Ladder(knowledge, methods)
    try:
        with request(position.size, methods.count_budget):
            knowledge.require_possible()
            odds = ladder.settle()
            confirmed = confirm_possible(knowledge, odds)
    except ImpossiblePosition:
        raise refusal_of(position) from None
    guess_due = with_guess and knowledge.undecided and not odds.safe
    return Analysis(position, odds, ladder.choose(odds, True) if guess_due else None, confirmed)


def _guess_inside(around: Odds, inside: Odds, methods: Methods) -> Guess | None:
    """The cells beyond a fragment's edges are counted, but cannot be opened."""
    strategy, cells = methods.guesser, inside.position.find(HIDDEN)
    if not isinstance(strategy, Searching) and strategy.name != "safest":
        warn_unused("strategy", "on a fragment, where the safest cell is taken")
    count = KnowledgeBase.of(around.position, methods.count_budget).count() if cells else None
    if (
        isinstance(strategy, Searching)
        and count
        and (guess := strategy.guess_among(count, around, cells))
    ):
        return replace(guess, odds=inside)
    return safest_inside(inside)


def _analyze_in_doubt(position: Position, methods: Methods, with_guess: bool) -> Analysis:
    """What is sure says what is certain. The likeliest reading gives the risks and the guess."""
    with request(position.size, methods.count_budget):
        proved = analyze(position.sure, methods, with_guess=False)
        guess_due = with_guess and {*proved.odds.safe} <= {*position.doubtful_cells}
        likely = analyze(position.likeliest, methods, guess_due)
    odds = likely.odds.in_doubt(position, proved.odds)
    guess = likely.guess and replace(likely.guess, odds=odds)
    if guess_due and (cells := odds.if_read_rightly(mined=False)):
        doubted, risk = position.doubtful_cells, proved.odds.risk
        cell = min(cells, key=lambda cell: (cell in doubted, round(risk(cell), 9)))
        guess = Guess(cell, odds.risk(cell), odds, "assumed")
    return Analysis(position, odds, guess, likely.confirmed, proved.around or proved.odds)


def odds_of(position: Position, methods: Methods) -> Odds:
    """The odds alone, with no more proved than they need."""
    if position.in_doubt:
        return analyze(position, methods, with_guess=False).odds
    if position.cut and isinstance(around := surroundings_of(position), Surroundings):
        return odds_of(around, methods).within(around)
    knowledge = KnowledgeBase.of(position, methods.count_budget)
    try:
        knowledge.learn_from_single_clues()
        if methods.counter == "auto" and (odds := exact_odds(knowledge)):  # no ladder is needed
            return odds
        with request(position.size, methods.count_budget):
            odds = Ladder(knowledge, methods, FOR_ODDS).settle()
            confirm_possible(knowledge, odds)
    except ImpossiblePosition:
        raise refusal_of(position) from None
    return odds
