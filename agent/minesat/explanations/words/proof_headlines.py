"""A proof at a glance: one sentence, with marks that carry the argument.

One side of a sum becomes outlined groups, each with the mines that it holds. The clues of the other
side are compared with them. A proof that has no such picture is shown by supposing the opposite.
"""

from collections.abc import Sequence

from minesat.board import Cell, Position
from minesat.explanations.words.lines import Line, Mark, Marks, Role, coloured, marked
from minesat.explanations.words.nested_clues import Nesting, has_total, overlaps, untangled
from minesat.explanations.words.patterns import RUNS, pattern_of
from minesat.explanations.words.wording import count_of, in_words, sentence
from minesat.solver.components import TOTAL, Constraint
from minesat.solver.proofs.chain import Link, refutation
from minesat.solver.proofs.one_two_one import whole_run
from minesat.solver.step import Proof, Sum

Side = Sequence[Constraint]
MOST_TERMS = 10  # that are added up in full view
MOST_FOLLOWED = 8  # clues, from a supposition to its clash


def headline_of_proof(proof: Proof, last: Sum | None, known: Marks) -> Line:
    """`last` is the sum that ends the proof, if one does. `known` is what earlier ones settled."""
    line = last and _headline_of_sum(proof.position, last)
    return line.over(known) if line else _by_supposing(proof)


def _headline_of_sum(position: Position, balance: Sum) -> Line | None:
    if not (balance.added and balance.subtracted):
        return _SumHeadline(position, balance).alone()
    if pattern_of(position, balance).name in RUNS:
        return _SumHeadline(position, whole_run(balance)).run()
    return _SumHeadline(position, *untangled(balance)).compared()


def _clue_mark(position: Position, clue: Constraint, role: Role, group: int | None = None) -> Marks:
    if clue.clue == TOTAL:
        return {}
    need = None if position.cells[clue.clue] == str(clue.need) else clue.need
    return {position.cell(clue.clue): Mark(role, "", need, group)}


def _outline(cells: Sequence[Cell], mines: int, group: int, settled: Marks) -> dict[Cell, Mark]:
    marks = {cell: settled.get(cell, Mark("outlined"))._replace(group=group) for cell in cells}
    badged = cells[(len(cells) - 1) // 2]
    return marks | {badged: marks[badged]._replace(need=mines)}


class _SumHeadline:
    def __init__(self, position: Position, balance: Sum, nestings: Sequence[Nesting] = ()) -> None:
        self.position, self.weights, self.nestings = position, balance.weights, nestings
        self.added, self.subtracted = sorted({*balance.added}), sorted({*balance.subtracted})
        self.mines, self.safe = balance.settled(True), balance.settled(False)
        self.marks = marked("safe", map(position.cell, self.safe))
        self.marks |= marked("mine", map(position.cell, self.mines))

    def alone(self) -> Line:
        """One clue, or several that each settle their own cells in the same way."""
        side = self.added or self.subtracted
        for clue in side:
            self.marks |= _clue_mark(self.position, clue, "outlined", 0)
        name, need = f"This {self._digit(side[0], 'outlined')}", side[0].need
        if has_total(side):
            cells = f", in {count_of(need, 'cell')}" if need else ", so the rest is safe"
            said = f"{sentence(self._left(side[0]))}{cells}"
        elif len(side) > 1:
            why = "need a mine in every cell that is left" if need else "have all their mines"
            said = f"These clues {why}{'' if need else ', so their other cells are safe'}"
        elif need:
            said = f"{name} {self._needs(side)}, and has only {count_of(need, 'cell')} left"
        else:
            said = f"{name} has all its mines, so {self._other_cells('its', self.safe)}"
        return coloured(f"{said}.", self.marks)

    def run(self) -> Line:
        """A 1-2-1 or a 1-2-2-1."""
        still = "still " if self._is_reduced(self.added) else ""
        if len(self.added) == 1:
            self._mark(self.added, self.subtracted, outlines=False)
            cells = [*map(self.position.cell, self.added[0].cells)]
            self.marks |= _outline(cells, 2, 0, self.marks)
            said = (
                f"The middle {self._digit(self.added[0], 'outlined')} {still}needs two of the "
                "outlined cells. Two side by side would overfill an {compared:outer clue}, so the "
                "ends are mines."
            )
            return coloured(said, self.marks)
        self._mark(self.subtracted, self.added, outlines=False)
        for group, (outer, inner) in enumerate(zip(self.subtracted, self.added, strict=True)):
            shared = [self.position.cell(cell) for cell in outer.cells if cell in inner.cells]
            self.marks |= _outline(shared, 1, group, self.marks)
        said = (
            f"Each {{compared:inner clue}} {still}needs two mines, but its neighbour allows only "
            "one in their outline. So its third cell is a mine."
        )
        return coloured(said, self.marks)

    def compared(self) -> Line | None:
        """None for a sum that counts cells twice on both sides."""
        plus, minus = self.added, self.subtracted
        by_total = has_total(plus + minus)
        if overlaps(plus) or overlaps(minus):
            parts, whole = (plus, minus) if overlaps(plus) else (minus, plus)
        else:
            needs_more = has_total(plus) if by_total else bool(self.mines or len(plus) < len(minus))
            parts, whole = (minus, plus) if needs_more else (plus, minus)
        rests = {nesting.rest for nesting in self.nestings}
        if has_total(parts) or not rests <= {*parts} or (overlaps(parts) and whole[1:]):
            return None
        self._mark(parts, whole, outlines=not overlaps(parts))
        if overlaps(parts):
            said = self._with_shared_cells(parts, whole)
        elif by_total:
            said = self._against_the_total(parts, whole[0])
        else:
            said = (self._short_of if parts is minus else self._completing)(parts, whole)
        return coloured(sentence(said), self.marks)

    def _mark(self, parts: Side, whole: Side, outlines: bool) -> None:
        for clue in whole:
            self.marks |= _clue_mark(self.position, clue, "compared")
        nested = {nesting.rest: nesting for nesting in self.nestings}
        for group, part in enumerate(parts):
            for clue in nested.get(part, [part]):
                self.marks |= _clue_mark(self.position, clue, "outlined", group)
            cells = [self.position.cell(cell) for cell in part.cells if cell not in self.weights]
            if outlines and cells:
                self.marks |= _outline(cells, part.need, group, {})

    # The sentences

    def _completing(self, parts: Side, whole: Side) -> str:
        holding = f"the outlines hold {self._amount(parts)}"
        if len(parts) == 1 and not self.nestings:
            holding = f"{self._name(parts, whole)} {self._needs(parts)} in the outline"
        others, name = self._other_cells("its", self.safe), self._name(whole, parts, "compared")
        if whole[1:]:
            others = self._other_cells("their", self.safe)
            return f"{holding}, which is all that {name} need between them. So {others}."
        return f"{holding}. That completes {name}, so {others}."

    def _short_of(self, parts: Side, whole: Side) -> str:
        needing = f"{self._name(whole, parts, 'compared')} {self._needs(whole)}"
        allowing = f"the outlines allow only {self._terms(parts)}"
        if len(parts) == 1 and not self.nestings:
            allowing = f"{self._name(parts, whole)} allows only {self._terms(parts)} in the outline"
        if not self.mines:
            return f"{needing}, and {allowing}. That fills their clues, whose other cells are safe."
        so = self._other_cells("their" if whole[1:] else "its", self.mines)
        if self.safe:
            filled = "each outline's clue is" if parts[1:] else f"{self._name(parts, whole)} is"
            outside = f"{in_words(len(self.mines))} {'are' if self.mines[1:] else 'is'} outside"
            so = f"{outside}, and {filled} full"
        return f"{needing}, but {allowing}. So {so}."

    def _against_the_total(self, parts: Side, total: Constraint) -> str:
        outlines = "the outlines hold" if parts[1:] else "the outline holds"
        if self.mines:
            holding = f"{outlines} only {self._terms(parts)}"
            return f"{self._left(total)}, and {holding}. So {self._other_cells('the', self.mines)}."
        them = "them all" if total.need > 1 else "it"
        terms = f" ({self._terms(parts)})" if 1 < len(parts) <= MOST_TERMS else ""
        return f"{self._left(total)}, and {outlines} {them}{terms}. So the rest is safe."

    def _with_shared_cells(self, parts: Side, whole: Side) -> str:
        (limit,), are_short = whole, parts is self.added
        name = "" if limit.clue == TOTAL else self._name(whole, parts, "compared")
        if are_short:
            allowing = f"{name} allows only {self._terms(whole)}" if name else ""
            beyond = any(cell not in limit.cells for cell in self.mines)
            return (
                f"the coloured clues need {self._amount(parts)}, but "
                f"{allowing or f'only {self._left(limit)}'}. So every cell that counts for two"
                f"{', or is beyond it,' if beyond else ''} is a mine."
            )
        needing = f"{name} {self._needs(whole)}" if name else self._left(limit)
        outside = " Every other cell is a mine." if self.mines else ""
        return (
            f"{needing}, and the coloured clues allow {'only' if outside else 'just'} "
            f"{self._terms(parts)}. A mine in a green cell would use up too much of that.{outside}"
        )

    # Their parts

    def _digit(self, clue: Constraint, role: Role) -> str:
        return f"{{{role}:{self.position.cells[clue.clue]}}}"

    def _name(self, side: Side, others: Side, role: Role = "outlined") -> str:
        """By its number, and by where it is if the one other clue has the same."""
        if len(side) > 1:
            return "the {compared:orange clues}"
        (clue,), cells, where = side, self.position.cells, ""
        twins = [other for other in others if cells[other.clue] == cells[clue.clue]]
        if twins and len(others) == 1:
            ours, theirs = self.position.cell(clue.clue), self.position.cell(twins[0].clue)
            ways = ("left ", "right ") if ours[0] == theirs[0] else ("upper ", "lower ")
            where = ways[ours > theirs]
        elif twins:
            where = "orange " if role == "compared" else "blue "
        return f"the {where}{self._digit(clue, role)}"

    def _is_reduced(self, side: Side) -> bool:
        return any(self.position.cells[clue.clue] != str(clue.need) for clue in side)

    def _needs(self, side: Side) -> str:
        still = "still " if self._is_reduced(side) else ""
        return f"{still}{'need' if side[1:] else 'needs'} {self._amount(side)}"

    def _terms(self, side: Side) -> str:
        needs = [clue.need for clue in side]
        return "+".join(map(str, needs)) if 1 < len(needs) <= MOST_TERMS else in_words(sum(needs))

    def _amount(self, side: Side) -> str:
        return f"{self._terms(side)} {'mine' if sum(c.need for c in side) == 1 else 'mines'}"

    def _left(self, total: Constraint) -> str:
        return f"{count_of(total.need, 'mine')} {'is' if total.need == 1 else 'are'} left"

    def _other_cells(self, whose: str, cells: Sequence[int]) -> str:
        one, many = ("is a mine", "are mines") if cells is self.mines else ("is safe", "are safe")
        return f"{whose} other {f'cells {many}' if cells[1:] else f'cell {one}'}"


def _by_supposing(proof: Proof) -> Line:
    """What would follow is drawn, unless the argument is long or splits into cases."""
    is_short = proof.irreducible and len(proof.constraints) <= MOST_FOLLOWED
    position, links = proof.position, refutation(proof) if is_short else None
    marks = {c: m for k in proof.constraints for c, m in _clue_mark(position, k, "clue").items()}
    verdict: Role = "mine" if proof.mined else "safe"
    were = "pink cell} were safe" if proof.mined else "green cell} were a mine"
    supposing = f"If the {{{verdict}:{were}"
    if links is None or any(link.depth for link in links):
        total = ", with the mines that are left," if proof.uses_total else ""
        said = f"{supposing}, the {{clue:blue clues}}{total} could not all be met."
        return coloured(said, marks | marked(verdict, proof.cells[:1]))
    _, *following, clash = links
    assert clash.clue is not None
    marks |= _what_follows(position, following)
    too = "too many" if clash.fewest > clash.clue.need else "too few"
    ending = f"the board would have {too} mines for the {clash.clue.need:,} that are left"
    if clash.clue.clue != TOTAL:
        ending = f"the orange {{compared:{position.cells[clash.clue.clue]}}} would get {too} mines"
    marks |= {**_clue_mark(position, clash.clue, "compared"), **marked(verdict, proof.cells[:1])}
    return coloured(f"{supposing}, the numbered marks would follow in turn, and {ending}.", marks)


def _what_follows(position: Position, links: Sequence[Link]) -> Marks:
    """Cells that are settled are numbered in turn, and an exact count gets an outline."""
    marks, turn = dict[Cell, Mark](), 0
    for group, link in enumerate(links):
        cells = [position.cell(cell) for cell in link.cells]
        if link.most == 0 or link.fewest == len(cells):
            turn += 1
            marks |= dict.fromkeys(cells, Mark("if mine" if link.most else "if safe", str(turn)))
        elif link.fewest == link.most and marks.keys().isdisjoint(cells):
            marks |= _outline(cells, link.most, group, {})
    return marks
