"""The click that lost a game, judged from a picture of how the game ended."""

from dataclasses import dataclass
from typing import Literal

from minesat.board import DIGITS, FLAG, Cell, Position, cell_name
from minesat.coach.judge import JUDGE, judge
from minesat.coach.judged_click import JudgedClick
from minesat.coach.review import verdict_in_words
from minesat.errors import BadInput, UnsureReading
from minesat.explanations.words import cell_list
from minesat.formats.board_file import MOST_CROSSED_OUT, Loss
from minesat.messages import CellName, Setting
from minesat.solver.analysis import odds_of

ONE_CLICK = (
    "It is assumed that the last click opened only the mine. If it was a chord, some numbers "
    "that are used here may have been hidden until then."
)
NO_TOTAL = "The total is not known, so nothing that follows from the mine count is used."
ASSUMED_TOTAL = "The risks assume a total of {}, and no cell is called safe on the strength of it."


@dataclass(frozen=True)
class LastClick(JudgedClick):
    shown: tuple[Cell, ...] = ()  # as mines, which a wrong flag that is crossed out passes for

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
        if len(loss.mines) > 1 and cell not in loss.mines:
            raise BadInput("the picture shows the mines, and there is none at ", CellName(*cell))
        if position.mines is not None and position.mines < len(loss.mines) - MOST_CROSSED_OUT:
            raise BadInput(f"the picture shows {len(loss.mines)} mines, not {position.mines}")
        # A cell that may be misread must not make a mistake of a fair guess, or the other way.
        if doubtful := [each for each in loss.doubtful if each != cell]:
            raise UnsureReading(
                CellName(*doubtful[0]), " could not be read for sure, so the click cannot be judged"
            )
        odds = odds_of(position, JUDGE) if position.find(DIGITS) else None
        if odds and odds.risk(cell) == 0:
            raise BadInput("as the picture is read, ", CellName(*cell), " cannot be a mine")
        if odds and odds.least_risk == 1:
            raise BadInput(
                "every safe cell is open, so this game uncovers the whole board after a loss. "
                "The picture does not tell what could be seen before the click"
            )
        return cls(position, judge(position, [cell]), shown=loss.mines)

    @property
    def assumed(self) -> tuple[str, ...]:
        if self.position.total_assumed:
            return ONE_CLICK, ASSUMED_TOTAL.format(self.position.mines)
        return (ONE_CLICK, NO_TOTAL) if self.position.mines is None else (ONE_CLICK,)

    @property
    def lost_by(self) -> Literal["luck", "mistake"]:
        return "mistake" if self.verdict.is_mistake else "luck"

    @property
    def misplaced_flags(self) -> list[Cell]:
        """All the provably wrong flags on the board."""
        odds, claimed = self.verdict.odds, sorted([*self.position.find(FLAG), *self.shown])
        return [cell for cell in claimed if odds and odds.risk(cell) == 0]

    def lines(self) -> list[str]:
        name = cell_name(self.verdict.cell)
        by = "a mistake" if self.verdict.is_mistake else "bad luck"
        lines = [f"Lost at {name}, by {by}. {verdict_in_words(self.verdict, name)}"]
        if self.misplaced_flags:
            lines.append(f"Provably wrong flags: {cell_list(self.misplaced_flags)}.")
        return [*lines, *self.assumed]
