"""Two ways to name the parts of a sum: by their places, and by the letters of its diagram."""

from collections.abc import Sequence
from string import ascii_uppercase

from minesat.board import MINE, Cell, Position, cell_name
from minesat.explanations.words.lines import (
    MINE_SIGN,
    SAFE_SIGN,
    TAKEN_SIGN,
    Mark,
    Marks,
    Role,
    marked,
)
from minesat.explanations.words.wording import among, are, cell_list
from minesat.messages import joined
from minesat.solver.components import TOTAL, Constraint
from minesat.solver.step import Sum

LETTERS = ascii_uppercase.replace("I", "").replace("O", "")  # those two pass for digits
MOST_LISTED = 24  # cells, since a proof cannot be checked from a part of them


def clue_name(position: Position, clue: Constraint) -> str:
    if clue.clue == TOTAL:
        return "the total"
    return f"the {position.cells[clue.clue]} at {cell_name(position.cell(clue.clue))}"


def reduction_marks(position: Position, clue: Constraint, mark: Mark, known: Marks) -> Marks:
    """The clue, with what it still needs, and the mines that were taken off it."""
    cell = position.cell(clue.clue)
    if str(clue.need) == position[cell]:
        return {cell: mark}
    near = map(position.cell, position.around(clue.clue))
    mines = [c for c in near if position[c] == MINE or known.get(c) == Mark("known mine")]
    return marked("taken", mines) | {cell: mark._replace(need=clue.need)}


class ByPlace:
    """For words that stand alone. A clue's group is its cells that both sides count alike."""

    taken_sign, lists_cells = "", True

    def __init__(self, position: Position, balance: Sum, told: Sum) -> None:
        """`told` is the same sum, with some clues taken out of others that hold all their cells."""
        self.position, self.balance, self.told = position, balance, told

    def cells(self, indices: Sequence[int]) -> list[Cell]:
        return [self.position.cell(index) for index in indices]

    def group_of(self, clues: Sequence[Constraint]) -> list[int]:
        cells = {cell for clue in clues for cell in clue.cells}
        return sorted(cells - self.balance.weights.keys())

    def place_of(self, clue: Constraint) -> str:
        return cell_name(self.position.cell(clue.clue))

    def clue(self, clue: Constraint) -> str:
        rest = "" if clue in self.balance.clues else "the rest of "
        return f"{rest}the {self.position.cells[clue.clue]} at {self.place_of(clue)}"

    def are_spelt_out(self, clues: Sequence[Constraint]) -> bool:
        return len(clues) <= 2 or any(clue not in self.balance.clues for clue in clues)

    def clues(self, clues: Sequence[Constraint], last: str = "and") -> str:
        if self.are_spelt_out(clues):
            return joined([self.clue(clue) for clue in clues], last)
        return f"the clues at {joined([self.place_of(clue) for clue in clues], last, between=' ')}"

    def again(self, clues: Sequence[Constraint], last: str = "and") -> str:
        """Clues that have just been named: by their number alone, if no other shows it."""
        digits = {self.position.cells[clue.clue] for clue in clues}
        others = (clue for clue in self.balance.clues if clue not in clues and clue.clue != TOTAL)
        if len(digits) > 1 or any(self.position.cells[clue.clue] in digits for clue in others):
            return self.clues(clues, last)
        return f"the {digits.pop()}{'s' if len(clues) > 1 else ''}"

    def within(self, clues: Sequence[Constraint]) -> str:
        return self.within_cells(self.group_of(clues))

    def within_cells(self, indices: Sequence[int]) -> str:
        return among(self.cells(indices), MOST_LISTED)

    def those(self, indices: Sequence[int], mined: bool) -> str:
        return cell_list(self.cells(indices), MOST_LISTED)

    def are(self, indices: Sequence[int], mined: bool) -> str:
        return are(self.cells(indices), mined, MOST_LISTED)


class ByLetter(ByPlace):
    """For words beside a diagram. `grouped` are the clues whose groups take their letters."""

    taken_sign, lists_cells = f", {{{TAKEN_SIGN}}},", False

    def __init__(
        self,
        position: Position,
        balance: Sum,
        told: Sum,
        grouped: Sequence[Constraint],
        known: Marks,
    ) -> None:
        super().__init__(position, balance, told)
        clues = sorted({clue for clue in balance.clues if clue.clue != TOTAL})
        self.fits = len(clues) <= len(LETTERS)
        self.letters = dict(
            zip((c.clue for c in clues), LETTERS if self.fits else "", strict=False)
        )
        self.marks = marked("safe", self.cells(balance.settled(False)))
        self.marks |= marked("mine", self.cells(balance.settled(True)))
        for clue in clues:
            self.marks |= reduction_marks(position, clue, self._mark_of(clue), known)
        for clue in grouped:
            role, letter, *_ = self._mark_of(clue)
            for cell in self.cells(self.group_of([clue])):
                self.marks.setdefault(cell, Mark(role, letter.lower()))

    def _mark_of(self, clue: Constraint) -> Mark:
        plus, minus = self.balance.added, self.balance.subtracted
        role: Role = "plus" if any(added.clue == clue.clue for added in plus) else "minus"
        return Mark(role if plus and minus else "clue", self.letters.get(clue.clue, ""))

    def place_of(self, clue: Constraint) -> str:
        return f"{{{self.letters[clue.clue]}}}"

    def clues(self, clues: Sequence[Constraint], last: str = "and") -> str:
        if self.are_spelt_out(clues):
            return super().clues(clues, last)
        return f"clues {self.again(clues, last)}"

    def again(self, clues: Sequence[Constraint], last: str = "and") -> str:
        return _listed([self.letters[clue.clue] for clue in clues], last)

    def within_cells(self, indices: Sequence[int]) -> str:
        letters = sorted({self.marks[cell].letter for cell in self.cells(indices)})
        return f"in {'group' if len(letters) == 1 else 'groups'} {_listed(letters)}"

    def those(self, indices: Sequence[int], mined: bool) -> str:
        return f"{{{MINE_SIGN if mined else SAFE_SIGN}}}"

    def are(self, indices: Sequence[int], mined: bool) -> str:
        verdict = ("s are mines", "s are safe") if len(indices) > 1 else (" is a mine", " is safe")
        return f"the {self.those(indices, mined)} cell{verdict[not mined]}"


def _listed(letters: Sequence[str], last: str = "and") -> str:
    braced = [f"{{{letter}}}" for letter in sorted(letters)]
    if len(letters) > 3 and "".join(sorted(letters)).upper() in LETTERS:
        return f"{'one of ' if last == 'or' else ''}{braced[0]} to {braced[-1]}"
    return joined(braced, last)
