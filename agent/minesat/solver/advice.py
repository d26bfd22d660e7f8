"""All that a person has asked of one position, worked out within one budget."""

from dataclasses import replace
from typing import NamedTuple

from minesat.board import Cell, Position
from minesat.errors import ImpossiblePosition
from minesat.solver.analysis import Analysis, Doubt, analyze, odds_of
from minesat.solver.budget import request
from minesat.solver.chances import chance_of
from minesat.solver.counting.odds import Odds
from minesat.solver.methods import Methods
from minesat.solver.position_chance import Chance
from minesat.solver.step import Proof


class Advice(NamedTuple):
    analysis: Analysis
    layouts: tuple[int, bool] | None = None  # their number, and whether it is rounded
    proofs: list[Proof] | None = None  # of the certain cells
    answer: Proof | Doubt | None = None  # about one cell,
    chance: Chance | None = None  # and the chance of winning by it
    resting: list[Cell] | None = None  # the cells that need a total that was taken from a picture
    if_whole: Odds | None = None  # where edges are in doubt, the odds if they are the board's own

    def more_if_whole(self, mined: bool) -> list[Cell]:
        whole, risk = self.if_whole, self.analysis.odds.risk
        cells = (whole.mines if mined else whole.safe) if whole else ()
        return [cell for cell in cells if risk(cell) != mined]

    @property
    def unexplained(self) -> list[Cell]:
        """The certain cells that the budget left without a proof."""
        explained, odds = {proof.cells[0] for proof in self.proofs or ()}, self.analysis.odds
        return [cell for cell in (*odds.safe, *odds.mines) if cell not in explained]


def advise(
    position: Position,
    methods: Methods,
    *,
    why: Cell | None = None,
    counted: bool = False,
    proved: bool = False,
    total_from_counter: bool = False,
    cut_assumed: bool = False,
) -> Advice:
    methods = methods.for_one_question()
    if why:
        position.require_covered(position.index(why))
    with request(position.size, methods.count_budget):
        analysis = analyze(position, methods)
        answer = analysis.why(why) if why else None
        with request(position.size, share=0.5 if proved else 1):
            layouts = analysis.odds.layouts_in_budget() if counted else None
        proofs = analysis.proofs() if proved else None
        resting = resting_on_total(analysis, methods, total_from_counter)
        chance = chance_of(position, why, methods.guesser) if why else None
        if_whole = (
            _odds_if_whole(position, methods) if cut_assumed or position.doubtful_edges else None
        )
    return Advice(analysis, layouts, proofs, answer, chance, resting, if_whole)


def _odds_if_whole(position: Position, methods: Methods) -> Odds | None:
    try:
        return odds_of(replace(position, cut=(), doubtful_edges=()), methods)
    except ImpossiblePosition:  # so it is not whole
        return None


def resting_on_total(analysis: Analysis, methods: Methods, from_counter: bool) -> list[Cell] | None:
    """The cells that the total settles and the clues alone do not. None if the total was given."""
    position, odds = analysis.position, analysis.odds
    if not (from_counter or position.total_assumed):
        return None
    settled = {*odds.safe, *odds.mines, *odds.unproved}
    alone = analyze(position.likeliest.with_total(None), methods, with_guess=False).odds
    return sorted(settled - {*alone.safe, *alone.mines})
