"""The click that lost a game, judged from a picture of how the game ended."""

from dataclasses import dataclass
from typing import Literal

from minesat.board import DIGITS, FLAG, HIDDEN, MINE, Cell, Position, cell_name
from minesat.coach.judge import JUDGE, judge
from minesat.coach.judged_click import JudgedClick
from minesat.coach.review import verdict_in_words
from minesat.errors import BadInput, UnsureReading
from minesat.explanations.words import cell_list
from minesat.explanations.words.doubts import MOST_SPELLED_OUT, assumptions_of
from minesat.formats.board_file import Loss
from minesat.formats.consistency import fits
from minesat.messages import CellName, Setting, joined
from minesat.solver.analysis import odds_of

ONE_CLICK = (
    "It is assumed that the last click opened only the mine. If it was a chord, some numbers "
    "that are used here may have been hidden until then."
)
AS_READ = "The figures and the proofs assume that {}, but it was a mistake in any case."
NO_TOTAL = "The total is not known, but the verdict is the same for any likely one."
ASSUMED_TOTAL = "The risks assume a total of {}, but the verdict is the same for any likely one."
LIKELY_DENSITIES = 0.1, 0.15, 0.2, 0.25


@dataclass(frozen=True)
class LastClick(JudgedClick):
    doubts: tuple[str, ...] = ()  # of cells and edges, which are taken as they were read

    @classmethod
    def of(cls, position: Position, loss: Loss, named: Cell | None = None) -> "LastClick":
        """`named` is the cell that was hit, where the picture does not tell."""
        if named is None and len(loss.hit) != 1:
            raise BadInput(
                "the picture does not show which one mine was hit: name it with ", Setting("hit")
            )
        if position.cut:
            raise BadInput(
                "a safe cell may have been out of sight, so only a whole board can be judged. If "
                "this one is whole, give ",
                Setting("cut", "none"),
            )
        cell = named or loss.hit[0]
        position.require_covered(position.index(cell))
        if position[cell] == MINE:  # it was not known to be one before the click
            position = position.changed({cell: HIDDEN})
        if len(loss.mines) > 1 and cell not in loss.mines:
            raise BadInput("the picture shows the mines, and there is none at ", CellName(*cell))
        if position.mines is not None and position.mines < len(loss.mines):
            raise BadInput(f"the picture shows {len(loss.mines)} mines, not {position.mines}")
        odds = odds_of(position.likeliest, JUDGE) if position.find(DIGITS) else None
        if odds and odds.risk(cell) == 0:
            raise BadInput("as the picture is read, ", CellName(*cell), " cannot be a mine")
        if odds and odds.least_risk == 1:
            raise BadInput(
                "every safe cell is open, so this game uncovers the whole board after a loss. "
                "The picture does not tell what could be seen before the click"
            )
        _require_sure_enough(position, cell)
        verdict = judge(position.doubting(), [cell])
        for total in _likely_totals(position, loss):
            if judge(position.likeliest.with_total(total), [cell]).is_mistake != verdict.is_mistake:
                raise BadInput(
                    "the verdict depends on the number of mines: give it with ", Setting("mines")
                )
        doubts = [a.text for a in assumptions_of(position) if a.edges or a.cell not in (None, cell)]
        return cls(position.doubting(), verdict, doubts=tuple(doubts))

    @property
    def assumed(self) -> tuple[str, ...]:
        said = [ONE_CLICK]
        if self.doubts:
            few = len(self.doubts) <= MOST_SPELLED_OUT
            said.append(
                AS_READ.format(joined(self.doubts) if few else "the picture is read rightly")
            )
        if self.position.total_assumed:
            said.append(ASSUMED_TOTAL.format(self.position.mines))
        return (*said, NO_TOTAL) if self.position.mines is None else tuple(said)

    @property
    def lost_by(self) -> Literal["luck", "mistake"]:
        return "mistake" if self.verdict.is_mistake else "luck"

    @property
    def misplaced_flags(self) -> list[Cell]:
        """All the provably wrong flags on the board."""
        odds = self.verdict.odds
        return [cell for cell in self.position.find(FLAG) if odds and odds.risk(cell) == 0]

    def lines(self) -> list[str]:
        name = cell_name(self.verdict.cell)
        by = "a mistake" if self.verdict.is_mistake else "bad luck"
        lines = [f"Lost at {name}, by {by}. {verdict_in_words(self.verdict, name)}"]
        if self.misplaced_flags:
            lines.append(f"Provably wrong flags: {cell_list(self.misplaced_flags)}.")
        return [*lines, *self.assumed]


def _require_sure_enough(position: Position, hit: Cell) -> None:
    """A doubtful cell or edge stops the verdict, unless the click is a mistake without it."""
    cells = [cell for cell in position.doubtful_cells if cell != hit]
    if not (cells or position.doubtful_edges):
        return
    odds = odds_of(position.sure, JUDGE)
    if odds.risk(hit) == 1 or {*odds.safe} - {*cells}:
        return
    if cells:
        raise UnsureReading(
            CellName(*cells[0]), " could not be read for sure, and the verdict depends on it"
        )
    raise BadInput(
        "the verdict depends on whether the board is whole. If it is, give ", Setting("cut", "none")
    )


def _likely_totals(position: Position, loss: Loss) -> list[int]:
    """The least and the most that are in sight, or else a spread. None if the total is known."""
    if position.mines is not None and not position.total_assumed:
        return []
    totals = {round(density * position.size) for density in LIKELY_DENSITIES}
    totals = {min(loss.totals), max(loss.totals)} if loss.totals else totals
    totals |= {position.mines or 0}
    return [
        total
        for total in sorted(totals)
        if total >= len(loss.mines) and fits(position.likeliest.with_total(total), with_total=True)
    ]
