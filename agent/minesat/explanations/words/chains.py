"""A proof that is no sum, told by supposing the opposite and following it to a clash."""

from collections.abc import Iterable, Sequence

from minesat.board import Cell, Position
from minesat.explanations.words.lines import Line, Mark, Marks, marked
from minesat.explanations.words.naming import LETTERS, clue_name, reduction_marks
from minesat.explanations.words.wording import among, are, cell_list, count_of, in_words
from minesat.solver.components import TOTAL, Constraint
from minesat.solver.proofs.chain import Link, refutation
from minesat.solver.step import Proof


class Suppositions:
    """All that is supposed so far. Going back up a level drops what the deeper one supposed."""

    def __init__(self) -> None:
        self._in_force: list[tuple[int, Marks]] = []

    def line(self, text: str, depth: int, holds: Marks, pointed_at: Marks) -> Line:
        self._in_force = [*(kept for kept in self._in_force if kept[0] <= depth), (depth, holds)]
        in_force = {cell: mark for _, marks in self._in_force for cell, mark in marks.items()}
        return Line(text, {**pointed_at, **in_force}, depth=depth, supposed=True)


def as_supposed(cells: Iterable[Cell], mined: bool) -> dict[Cell, Mark]:
    return marked("if mine" if mined else "if safe", cells)


def tell_chain(proof: Proof) -> list[Line]:
    story, cell = Suppositions(), proof.cells[:1]
    text = f"Suppose {cell_list(cell)} were {'safe' if proof.mined else 'a mine'}."
    opening = story.line(text, 0, as_supposed(cell, not proof.mined), {})
    links = refutation(proof) if proof.irreducible else None
    if links is None:
        total = ", with the total," if proof.uses_total else ""
        text = (
            f"The solver then finds no way to meet the clues at {cell_list(proof.clues)}{total}; "
            "there are too many cases to go through."
        )
        return [opening, story.line(text, 0, {}, marked("clue", proof.clues)), therefore(proof)]
    clues = _ChainClues(proof.position, links)
    told = [_link(story, clues, links, number) for number in range(1, len(links))]
    last = therefore(proof)
    # One picture then holds the whole argument, but for cases within it.
    followed = {
        cell: m
        for line in told
        if not line.depth
        for cell, m in line.marks.items()
        if m.role in ("if safe", "if mine")
    }
    return [opening, *told, last._replace(marks={**followed, **last.marks, **clues.all_marks})]


class _ChainClues:
    """They are lettered in the order in which the argument comes to them."""

    def __init__(self, position: Position, links: Sequence[Link]) -> None:
        self.position = position
        used = dict.fromkeys(link.clue for link in links if link.clue and link.clue.clue != TOTAL)
        letters = LETTERS if len(used) <= len(LETTERS) else [""] * len(used)
        self._letters = dict(zip(used, letters, strict=False))
        self.all_marks = {cell: m for clue in used for cell, m in self.marks(clue).items()}

    def marks(self, clue: Constraint | None) -> Marks:
        if clue is None or clue.clue == TOTAL:
            return {}
        return reduction_marks(self.position, clue, Mark("clue", self._letters[clue]), {})

    def lettered(self, line: Line, clue: Constraint | None) -> Line:
        if clue is None or not (letter := self._letters.get(clue)):
            return line
        name = f"the {self.position.cells[clue.clue]} at {{{letter}}}"
        return line._replace(lettered=line.text.replace(clue_name(self.position, clue), name, 1))


def therefore(proof: Proof) -> Line:
    first, *alike = proof.cells
    likewise = f", and by the same argument {are(alike, proof.mined)}" if alike else ""
    marks = marked("clue", proof.clues) | marked("mine" if proof.mined else "safe", proof.cells)
    return Line(f"So {are([first], proof.mined)}{likewise}.", marks)


def _amount(link: Link) -> str:
    if link.fewest == link.most:
        return f"exactly {count_of(link.most, 'mine')}"
    if link.fewest == 0:
        return f"at most {count_of(link.most, 'mine')}"
    if link.most == len(link.cells):
        return f"at least {count_of(link.fewest, 'mine')}"
    return f"from {in_words(link.fewest)} to {count_of(link.most, 'mine')}"


def _clash(position: Position, link: Link) -> str:
    clue = link.clue
    assert clue is not None
    too_many = link.fewest > clue.need
    if clue.clue == TOTAL:
        amount = f"at least {link.fewest}" if too_many else f"at most {link.most}"
        return f"But that places {amount} of the mines, when there are {clue.need} left to place."
    known = int(position.cells[clue.clue]) - clue.need
    if too_many:
        problem = f"would touch at least {count_of(known + link.fewest, 'mine')}"
    else:
        reach = known + link.most
        problem = f"could touch {'only ' if reach else ''}{count_of(reach, 'mine')}"
    return f"But then {clue_name(position, clue)} cannot be met: it {problem}."


def _link(story: Suppositions, named: _ChainClues, links: Sequence[Link], number: int) -> Line:
    link, later = links[number], links[number + 1 :]
    by_total = link.kind == "follows" and link.clue and link.clue.clue == TOTAL
    terms = _adding_up(link, links[:number]) if by_total else ""
    if link.most == 0 and link.kind != "clash":  # only the safe cells that the argument will use
        used = {cell for each in later for cell in (each.clue or each).cells}
        link = link._replace(cells=tuple(c for c in link.cells if c in used) or link.cells)
    line = _placed(story, named.position, link, named.marks(link.clue), terms)
    return named.lettered(line, link.clue)


def _adding_up(link: Link, before: Sequence[Link]) -> str:
    """The mines of the lines above, where those are just what the total is set against."""
    apart = [each for each in before if each.fewest and set(each.cells).isdisjoint(link.cells)]
    cells, terms = [cell for each in apart for cell in each.cells], [each.fewest for each in apart]
    assert link.clue is not None
    adds_up = len(set(cells)) == len(cells) and sum(terms) == link.clue.need - link.most
    return f" ({' + '.join(map(str, terms))})" if adds_up and len(terms) > 1 else ""


def _placed(
    story: Suppositions, position: Position, link: Link, clues: Marks, terms: str = ""
) -> Line:
    cells, clue = [position.cell(index) for index in sorted(link.cells)], link.clue
    if link.kind == "clash":
        return story.line(_clash(position, link), link.depth, {}, clues)
    safe, mined = link.most == 0, link.fewest == len(cells)
    fact = are(cells, mined) if safe or mined else f"{cell_list(cells)} hold {_amount(link)}"
    if clue is None:
        text = f"Now suppose that {fact}." if link.kind == "suppose" else f"So instead {fact}."
    elif clue.clue == TOTAL:
        bound = "only" if link.fewest == link.most else "at most"
        bound, held = (bound, link.fewest) if link.fewest else ("at least", link.most)
        left = f"the {count_of(clue.need, 'mine')} left"
        elsewhere = f"{bound} {in_words(clue.need - held)} of {left}{terms}"
        text = f"Then the other cells hold {elsewhere}, so {fact}."
    elif safe:
        text = f"Then {clue_name(position, clue)} is full, so {fact}."
    elif mined:
        text = f"Then {clue_name(position, clue)} needs all the cells that it has left, so {fact}."
    else:
        text = f"Then {clue_name(position, clue)} puts {_amount(link)} {among(cells)}."
    if safe or mined:
        return story.line(text, link.depth, as_supposed(cells, mined), clues)
    return story.line(text, link.depth, {}, {**clues, **marked("group", cells)})
