"""Proofs in a player's words, the simplest kind of argument first."""

from collections.abc import Sequence

from minesat.board import Cell, Position, Surroundings, cell_name
from minesat.explanations.patterns import pattern_name
from minesat.explanations.words import Line, among, are, cell_list, count_of, in_words, sentence
from minesat.solver.components import Constraint, cells_of
from minesat.solver.proofs.arithmetic import Share, sums_of
from minesat.solver.proofs.chain import Link, refutation
from minesat.solver.step import Proof
from minesat.terms import joined, ranges


def clue_name(position: Position, clue: Constraint) -> str:
    return f"the {position.cells[clue.clue]} at {cell_name(position.cell(clue.clue))}"


def _with_need(position: Position, clue: Constraint) -> str:
    reduced = str(clue.need) != position.cells[clue.clue]
    return clue_name(position, clue) + f" (needing {clue.need} more)" * reduced


def _cells(position: Position, indices: Sequence[int]) -> list[Cell]:
    return [position.cell(index) for index in sorted(indices)]


def explain_proof(proof: Proof) -> list[Line]:
    if not proof.irreducible:
        lines = _without_working(proof)
    elif proof.uses_total:
        lines = _by_counting(proof)
    elif len(proof.constraints) > 2:
        lines = _by_supposing(proof)
    elif len(proof.constraints) == 2:
        lines = [_by_two_clues(proof)]
    elif proof.constraints:
        lines = [_by_one_clue(proof)]
    else:
        lines = [_conclusion(proof, f"It is given that {are(proof.cells, proof.mined)}.")]
    if name := pattern_name(proof):
        lines[0] = lines[0]._replace(text=f"The {name}. {lines[0].text}")
    if isinstance(proof.position, Surroundings):
        inside, cells = proof.position.inside, map(proof.position.cell, cells_of(proof.constraints))
        if outside := next((cell for cell in cells if not inside.contains(cell)), None):
            note = f" (Cells such as {cell_name(outside)} lie just beyond the cut.)"
            lines[-1] = lines[-1]._replace(text=lines[-1].text + note)
    if not proof.smallest:
        caveat = "No clue here can be left out, but a" if proof.irreducible else "A"
        note = f" ({caveat} shorter proof may exist: the search ran out of budget.)"
        lines[-1] = lines[-1]._replace(text=lines[-1].text + note)
    return lines


def _conclusion(proof: Proof, text: str, group: Sequence[Cell] = ()) -> Line:
    safe, mines = ((), proof.cells) if proof.mined else (proof.cells, ())
    return Line(sentence(text), proof.clues, safe, mines, group)


def _by_one_clue(proof: Proof) -> Line:
    (clue,), shown = proof.constraints, int(proof.position.cells[proof.constraints[0].clue])
    if proof.mined:
        needs = count_of(clue.need, "mine" if clue.need == shown else "more mine")
        why = f"needs {needs} and has only {count_of(len(clue.cells), 'hidden neighbour')} left"
    elif shown:
        why = f"already touches its {'mine' if shown == 1 else count_of(shown, 'mine')}"
    else:
        why = "touches no mine"
    name = clue_name(proof.position, clue)
    return _conclusion(proof, f"{name} {why}, so {are(proof.cells, proof.mined)}.")


def _by_two_clues(proof: Proof) -> Line:
    position, (own, other) = proof.position, proof.constraints
    shared = _cells(position, [cell for cell in other.cells if cell in own.cells])
    elsewhere = len(other.cells) - len(shared)
    first, second = _with_need(position, other), _with_need(position, own)
    if proof.mined:
        rest = "the other" if (own.need, other.need) == (2, 1) else in_words(own.need - other.need)
        most = "at most " * bool(other.need) + count_of(other.need, "mine")
        text = (
            f"{first} allows {most} {among(shared)}, "
            f"so {second} needs {rest} elsewhere: {are(proof.cells, True)}."
        )
    else:
        room = f"has only {count_of(elsewhere, 'other cell')}, so it " * bool(elsewhere)
        text = (
            f"{first} {room}puts {'at least ' * bool(elsewhere)}{count_of(own.need, 'mine')} "
            f"{among(shared)}. That satisfies {second}, so {are(proof.cells, False)}."
        )
    return _conclusion(proof, text, shared)


def _supposition(proof: Proof) -> Line:
    cell = proof.cells[:1]
    text = f"Suppose {cell_list(cell)} were {'safe' if proof.mined else 'a mine'}."
    return Line(text, (), cell if proof.mined else (), () if proof.mined else cell, supposed=True)


def _therefore(proof: Proof) -> Line:
    first, *alike = proof.cells
    likewise = f", and by the same argument {are(alike, proof.mined)}" if alike else ""
    return _conclusion(proof, f"So {are([first], proof.mined)}{likewise}.")


def _without_working(proof: Proof) -> list[Line]:
    what = f"the clues at {cell_list(proof.clues)}" + ", with the total," * proof.uses_total
    text = f"Then every way of meeting {what} fails; there are too many cases to go through."
    return [_supposition(proof), Line(text, proof.clues, supposed=True), _therefore(proof)]


def _by_supposing(proof: Proof) -> list[Line]:
    links = refutation(proof)
    if links is None:
        return _without_working(proof)
    return [_supposition(proof), *(_link(proof.position, x) for x in links[1:]), _therefore(proof)]


def _amount(link: Link) -> str:
    if link.fewest == link.most:
        return f"exactly {count_of(link.most, 'mine')}"
    if link.fewest == 0:
        return f"at most {count_of(link.most, 'mine')}"
    if link.most == len(link.cells):
        return f"at least {count_of(link.fewest, 'mine')}"
    return f"from {in_words(link.fewest)} to {count_of(link.most, 'mine')}"


def _link(position: Position, link: Link) -> Line:
    cells, clue = _cells(position, link.cells), link.clue
    clues = [position.cell(clue.clue)] if clue else []
    if clue and link.kind == "clash":
        known = int(position.cells[clue.clue]) - clue.need
        if link.fewest > clue.need:
            problem = f"would touch at least {count_of(known + link.fewest, 'mine')}"
        else:
            reach = known + link.most
            problem = f"could touch {'only ' * bool(reach)}{count_of(reach, 'mine')}"
        text = f"But then {clue_name(position, clue)} cannot be met: it {problem}."
        return Line(text, clues, depth=link.depth, supposed=True)
    safe, mined = link.most == 0, link.fewest == len(cells)
    fact = are(cells, mined) if safe or mined else f"{cell_list(cells)} hold {_amount(link)}"
    if clue is None:
        text = f"Now suppose that {fact}." if link.kind == "suppose" else f"So instead {fact}."
    elif safe:
        text = f"Then {clue_name(position, clue)} has all its mines, so {fact}."
    elif mined:
        text = f"Then {clue_name(position, clue)} has nowhere else to turn: {fact}."
    else:
        text = f"Then {clue_name(position, clue)} needs {_amount(link)} {among(cells)}."
    group = () if safe or mined else cells
    return Line(text, clues, cells * safe, cells * mined, group, link.depth, supposed=True)


def _share_line(position: Position, share: Share, too_many: bool | None) -> Line:
    clues = share.constraints
    if len(share.mines) == 1 or too_many is None:
        amount = ranges(share.mines)
    else:
        amount = f"at least {share.mines[0]}" if too_many else f"at most {share.mines[-1]}"
    plural_s = "" if amount.split()[-1] == "1" else "s"
    names = joined([_with_need(position, clue) for clue in clues])
    verb = "accounts" if len(clues) == 1 else "together account"
    cells = _cells(position, list({cell for clue in clues for cell in clue.cells}))
    clue_cells = [position.cell(clue.clue) for clue in clues]
    return Line(
        sentence(f"{names} {verb} for {amount} mine{plural_s}."),
        clue_cells,
        group=cells,
        supposed=True,
    )


def _by_counting(proof: Proof) -> list[Line]:
    sums = sums_of(proof)
    left = f"{sums.left} {'mine is' if sums.left == 1 else 'mines are'} left"
    if not sums.shares:
        what = "for as many hidden cells" if proof.mined else "to place"
        return [_conclusion(proof, f"{left} {what}, so {are(proof.cells, proof.mined)}.")]
    itself = int(not proof.mined and not sums.touches_clues)
    possible = [itself + mines for mines in sums.possible]
    too_many = True if possible[0] > sums.left else None
    if possible[-1] + sums.others < sums.left:
        too_many = False
    shares = [_share_line(proof.position, share, too_many) for share in sums.shares]
    if too_many is None:
        room = f", and the other cells can take 0 to {sums.others}" * bool(sums.others)
        verdict = f"That makes {ranges(possible)}{room}, so it can never come to {sums.left}."
    else:
        terms = [share.mines[0 if too_many else -1] for share in sums.shares]
        extra = itself if too_many else itself + sums.others
        source = f"{cell_name(proof.cells[0])} itself" if too_many else "a mine in every other cell"
        start = f"With {source}, that" if extra else "That"
        than = "more" if too_many else "fewer"
        terms += [extra] * bool(extra)
        total = " + ".join(map(str, terms)) + f" = {sum(terms)}" * (len(terms) > 1)
        total += " mine" if sum(terms) == 1 else " mines"
        verdict = f"{start} makes {total}: {than} than the {sums.left} left."
    opening = _supposition(proof)
    opening = opening._replace(text=f"{left}. {opening.text}")
    return [opening, *shares, Line(verdict, proof.clues, supposed=True), _therefore(proof)]
