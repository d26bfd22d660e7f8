"""One sum of clues, told forwards in a few sentences.

The first names the pattern or takes off the known mines, where there is either to do. The others
say what the added clues need, what the others allow, and what is left over.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from minesat.board import Position
from minesat.explanations.words.lines import Line, Marks, marked
from minesat.explanations.words.naming import ByLetter, ByPlace
from minesat.explanations.words.nested_clues import Nesting, has_total, overlaps, untangled
from minesat.explanations.words.patterns import RUNS, Pattern, pattern_of
from minesat.explanations.words.wording import among, count_of, in_words, sentence
from minesat.messages import joined
from minesat.solver.components import TOTAL, Constraint
from minesat.solver.proofs.one_two_one import whole_run
from minesat.solver.step import Sum

Side = Sequence[Constraint]
MOST_REDUCTIONS_TOLD = 12


def tell_sum(position: Position, balance: Sum, known: Marks) -> Line:
    """`known` are the cells that earlier lines settled, which `position` does not show."""
    pattern = pattern_of(position, balance)
    balance = whole_run(balance) if pattern.name in RUNS else balance
    told, nestings = (balance, ()) if pattern.name in RUNS else untangled(balance)
    grouped = [*(pattern.links or sorted(_grouped_side(told))), *(t.inner for t in nestings)]
    by_letter = ByLetter(position, balance, told, grouped, known)
    text = _SumWriter(ByPlace(position, balance, told), pattern, nestings).words()
    lettered = _SumWriter(by_letter, pattern, nestings).words() if by_letter.fits else ""
    if not has_total(balance.clues):
        near = (position.cell(n) for clue in balance.clues for n in position.around(clue.clue))
        known = {cell: known[cell] for cell in near if cell in known}
    return Line(text, {**known, **by_letter.marks}, lettered, pattern=pattern.name)


def _grouped_side(balance: Sum) -> Side:
    """The side whose cells the words speak of; but several clues divide up the cells of one."""
    plus, minus = balance.added, balance.subtracted
    if has_total(balance.clues):
        return minus if has_total(plus) else plus
    spoken_of, other = (minus, plus) if balance.settled(True) else (plus, minus)
    return other if len(spoken_of) == 1 < len(other) else spoken_of


def _mines(number: int) -> str:
    return count_of(number, "mine")


def _others(number: int) -> str:
    return count_of(number, "other cell")


def _verb(side: Side, verb: str) -> str:
    return verb if len(side) > 1 else f"{verb}s"


def _mines_left(total: Constraint) -> str:
    return f"{_mines(total.need)} {'is' if total.need == 1 else 'are'} left"


class _SumWriter:
    def __init__(self, names: ByPlace, pattern: Pattern, nestings: Sequence[Nesting]) -> None:
        balance = names.told
        self.names, self.pattern, self.position = names, pattern, names.position
        self.nestings = nestings
        self.added, self.subtracted = (
            sorted(set(side)) for side in (balance.added, balance.subtracted)
        )
        self.mines, self.safe = balance.settled(True), balance.settled(False)
        self.groups = _grouped_side(balance)
        self.needed = sum(clue.need for clue in self.added)
        self.allowed = sum(clue.need for clue in self.subtracted)

    def words(self) -> str:
        if self.added and self.subtracted:
            sentences = [*self._opening(), *map(self._nesting, self.nestings), *self._argument()]
        else:
            sentences = [self._alone()]
        return " ".join(f"{sentence(said)}." for said in sentences if said)

    def _argument(self) -> list[str]:
        plus, minus = self.added, self.subtracted
        if self.pattern.name in RUNS:
            return self._run()
        if self.pattern.links:
            return self._along(self.pattern.links)
        if has_total(plus) and len(plus) == 1:
            return self._short_of_the_total()
        if len(minus) == 1 and overlaps(plus):
            return self._overflowing()
        if has_total(minus) and len(minus) == 1:
            return self._using_up_the_total()
        if len(plus) == 1 and overlaps(minus):
            return self._leaving_none()
        touches = Counter(cell for clue in plus + minus for cell in clue.cells)
        if has_total(plus + minus) or any(touches[cell] > 1 for cell in self.mines + self.safe):
            return self._by_weights()
        return self._needing_more() if self.mines else self._filling()

    # The parts of sentences

    def _shown(self, clue: Constraint) -> int:
        return clue.need if clue.clue == TOTAL else int(self.position.cells[clue.clue])

    def _so_many(self, number: int, side: Side) -> str:
        """They are so many more, if a clue has some of its mines already."""
        more = any(self._shown(clue) != clue.need for clue in side)
        return count_of(number, "more mine" if more else "mine")

    def _amount(self, side: Side) -> str:
        """Added up in full view, where there are few enough terms."""
        needs = [clue.need for clue in side]
        if len(needs) <= 1:
            return self._so_many(needs[0], side)
        if set(needs) == {1}:
            return f"{self._so_many(1, side)} each"
        terms = f"({' + '.join(map(str, needs))})" if len(needs) <= 8 else "between them"
        return f"{self._so_many(sum(needs), side)} {terms}"

    def _opening(self) -> list[str]:
        """The pattern's name, and what the clues come to once their known mines are taken off."""
        title, line_up = self.pattern.title, self.pattern.line_up
        reduced = sorted({c for c in self.names.balance.clues if self._shown(c) != c.need})
        mines = f"mines{self.names.taken_sign}"
        if not reduced:
            return [title]
        if line_up:
            shown = "-".join(str(self._shown(clue)) for clue in line_up)
            needs = "-".join(str(clue.need) for clue in line_up)
            reduction = f"this {shown} is a {needs} once its {mines} are taken off"
            return [": ".join(filter(None, [title, reduction]))]
        if len(reduced) > MOST_REDUCTIONS_TOLD:
            return [title, f"take the known {mines} off each clue first"]
        first, *rest = reduced
        becomes = [f"{self.names.clue(first)} is a {first.need}"]
        becomes += [f"{self.names.clue(clue)} a {clue.need}" for clue in rest]
        return [title, f"{joined(becomes)} once {'their' if rest else 'its'} {mines} are taken off"]

    def _nesting(self, nesting: Nesting) -> str:
        """Its cells are named by place, since some have the letter of another clue's group."""
        (inner, outer), cells = map(self.names.clue, nesting), self.names.cells(nesting.inner.cells)
        has = f"{inner} has {self._amount([nesting.inner])} {among(cells)}"
        touch = "all touch" if len(cells) > 2 else "both touch" if len(cells) > 1 else "touches"
        left = f"which leaves {in_words(nesting.rest.need)} for the rest of its cells"
        return f"{has}. {'Those' if len(cells) > 1 else 'That'} {touch} {outer}, {left}"

    def _clues_that(self, side: Side, verb: str, only: str = "") -> str:
        return f"{self.names.clues(side)} {_verb(side, verb)} {only}{self._amount(side)}"

    def _putting(self) -> str:
        plus = self.added
        apart = ", which share no cell," if len(plus) > 1 and not overlaps(plus) else ""
        if apart and self.names.lists_cells and len(self.names.group_of(self.groups)) > 8:
            return f"{self._each(plus, 'puts')}. No two of them share a cell"
        puts = f"{_verb(plus, 'put')} {self._amount(plus)}{self._in_groups()}"
        return f"{self.names.clues(plus)}{apart} {puts}"

    def _each(self, side: Side, does: str) -> str:
        names = self.names
        each = [f"{names.clue(c)} {does} {self._amount([c])} {names.within([c])}" for c in side]
        return ", and ".join(filter(None, [", ".join(each[:-1]), each[-1]]))

    def _all_safe(self) -> str:
        return self.names.are(self.safe, False)

    def _other_cells(self, whose: str) -> str:
        count, those = len(self.mines), self.names.those(self.mines, True)
        if count == 1:
            return f"{whose} one other cell, {those}, must be a mine"
        return f"{whose} {in_words(count)} other cells, {those}, must be mines"

    def _in_groups(self) -> str:
        if not self.names.group_of(self.groups):
            return ""
        twice = overlaps(self.added) or overlaps(self.subtracted)
        aside = " (a mine beside two of these counts twice, on both sides)" if twice else ""
        return f" {self.names.within(self.groups)}{aside}"

    # The forms of argument

    def _alone(self) -> str:
        """One clue, or several that each settle their own cells in the same way."""
        names, mined, side = self.names, bool(self.added), self.added or self.subtracted
        clue, verdict = side[0], names.are(self.mines or self.safe, mined)
        if clue.clue == TOTAL:
            return (
                f"{_mines_left(clue)}{' for as many hidden cells' if mined else ''}, so {verdict}"
            )
        shown = self._shown(clue)
        if len(side) > 1:
            why = "each need a mine in every hidden neighbour" if mined else "need no more mines"
        elif mined:
            needs = count_of(clue.need, "mine" if clue.need == shown else "more mine")
            why = f"needs {needs} and has only {count_of(len(clue.cells), 'hidden neighbour')} left"
        elif shown:
            why = f"already touches its {'mine' if shown == 1 else _mines(shown)}"
        else:
            why = "touches no mine"
        return f"{names.clues(side)} {why}, so {verdict}"

    def _run(self) -> list[str]:
        names, reduced = self.names, self._so_many(1, self.added + self.subtracted) != "one mine"
        places = " or ".join(map(names.place_of, self.added))
        two = (
            f"the clue beside it (at {places})" if len(self.added) > 1 else names.clues(self.added)
        )
        ones = "each outer clue allows only one more" if reduced else "each 1 allows only one"
        return [
            f"{ones} mine in the two cells that it shares with {two}, whose last mine must "
            f"then be in the cell that they do not share: {names.are(self.mines, True)}",
            f"that fills {names.again(self.subtracted)}, so {self._all_safe()}",
        ]

    def _along(self, chain: Side) -> list[str]:
        """Each clue passes a count on to the next. It is a bound once some cells are left aside."""
        names, settled, said = self.names, self.names.balance.weights, list[str]()
        passed, bounded = 0, False
        for clue, following in pairwise(chain):
            own = sum(cell in settled for cell in clue.cells)
            added, bounded = clue in self.added, bounded or own > 0
            passed = clue.need - passed - (own if added else 0)
            bound = ("at least " if added else "at most ") if bounded and passed else ""
            has = "may have" if bounded and added and not passed else "has"
            aside = (
                f", since its {_others(own)} can hold only {in_words(own)}" if added and own else ""
            )
            shared = names.within_cells([cell for cell in clue.cells if cell in following.cells])
            amount = f"{bound}{self._so_many(passed, [clue])} {shared}{aside}"
            said.append(f"{'so ' if said else ''}{names.clue(clue)} {has} {amount}")
        return [*said, *self._chain_ending(chain)]

    def _chain_ending(self, chain: Side) -> list[str]:
        names, settled, (*before, last) = self.names, self.names.balance.weights, chain
        own = sum(cell in settled for cell in last.cells)
        if last in self.subtracted:
            said = [f"that fills {names.clue(last)}"]
        elif own:
            said = [f"that leaves {names.clue(last)} needing its {_others(own)}"]
        else:
            said = [f"{names.clue(last)} needs all of that"]
        earlier = [clue for clue in before if not settled.keys().isdisjoint(clue.cells)]
        full, short = ([c for c in earlier if c in side] for side in (self.subtracted, self.added))
        back = [f"fills {names.clues(full)}"] if full else []
        back += [f"leaves {names.clues(short)} needing every other cell"] if short else []
        if back:
            said.append(f"each count was therefore exact, which {' and '.join(back)}")
        found = [
            names.are(cells, cells is self.mines) for cells in (self.mines, self.safe) if cells
        ]
        return [*said[:-1], f"{said[-1]}, so {', and '.join(found)}"]

    def _filling(self) -> list[str]:
        """All the cells of the added clues touch the others, and give them all that they need."""
        names = self.names
        if len(self.subtracted) > 1:
            others = names.clues if self.nestings or names.lists_cells else names.again
            return [
                self._putting(),
                f"each of those cells touches {others(self.subtracted, 'or')}, which have room for "
                f"only {self._amount(self.subtracted)}",
                f"so they are full, and {self._all_safe()}",
            ]
        return [
            self._each(self.added, "puts"),
            f"that fills {names.clues(self.subtracted)}, so {self._all_safe()}",
        ]

    def _needing_more(self) -> list[str]:
        """The added clues need more than the others allow in the cells that they share."""
        allowing = self._clues_that(self.subtracted, "allow", "only ") + self._in_groups()
        if self.nestings and self.names.lists_cells and not overlaps(self.subtracted):
            allowing = self._each(self.subtracted, "allows only")
        others = self._other_cells("their" if len(self.added) > 1 else "its")
        filled = f"the shared cells then fill {self.names.again(self.subtracted)}"
        return [
            f"{allowing}, but {self._clues_that(self.added, 'need')}, so {others}",
            f"{filled}, so {self._all_safe()}" if self.safe else "",
        ]

    def _leaving_none(self) -> list[str]:
        """One clue needs all that some overlapping ones allow."""
        needing, others = self._clues_that(self.added, "need"), self.names.again(self.subtracted)
        allowing = self._clues_that(self.subtracted, "allow", "only ")
        if self.mines:
            said = f"{allowing}, but {needing}, so {self._other_cells('its')}"
        else:
            said = f"{allowing}, and {needing}, in cells that all touch one of them"
        missed = self.names.again(self.added)
        wasted = (
            f"a mine that misses {missed}, or that touches two of the others, would leave it short"
        )
        return [said, f"it takes all that {others} allow", f"{wasted}, so {self._all_safe()}"]

    def _using_up_the_total(self) -> list[str]:
        left = "the last mine" if self.allowed == 1 else f"all {_mines(self.allowed)} that are left"
        return [
            self._putting(),
            f"that is {left.replace('all two', 'both')}, so the rest is clear: {self._all_safe()}",
        ]

    def _short_of_the_total(self) -> list[str]:
        left = _mines_left(self.added[0])
        said = [self._clues_that(self.subtracted, "need")]
        if self.mines:
            said.append(f"{left}, so {self._other_cells('the')}")
        else:
            said.append(f"{left}, and every hidden cell touches one of those clues")
        if sharing := [
            clue for clue in self.subtracted if not set(self.safe).isdisjoint(clue.cells)
        ]:
            who = f"{'two of' if len(sharing) > 2 else 'both'} {self.names.clues(sharing)}"
            twice = f"a mine that touched {who} would count twice, and leave a mine"
            said.append(f"{twice} with nowhere to go, so {self._all_safe()}")
        return said

    def _overflowing(self) -> list[str]:
        """Overlapping clues need more than one other, or the total, allows."""
        names, (limit,) = self.names, self.subtracted
        outside = [cell for cell in self.mines if cell not in limit.cells]
        ways = ["touch two of them, and so count twice"] if outside != list(self.mines) else []
        ways += [f"lie beyond {names.again([limit])}"] if outside else []
        if limit.clue == TOTAL:
            allowing, spent = f"only {_mines_left(limit)}", "no mine is left over"
        else:
            allowing = self._clues_that(self.subtracted, "allow", "only ")
            spent = f"{names.again([limit])} is full"
        gap, there = in_words(self.needed - self.allowed), names.are(self.mines, True)
        return [
            f"{self._clues_that(self.added, 'need')}, but {allowing}",
            f"to close that gap of {gap}, some mine must {joined(ways, 'or')}",
            f"it takes every cell that does, so {there}",
            f"then {spent}, so {self._all_safe()}" if self.safe else "",
        ]

    def _by_weights(self) -> list[str]:
        """Any sum at all."""
        names, gap = self.names, self.needed - self.allowed
        said = [
            "count each mine once for every clue that it touches",
            f"{self._side(self.added)} count {in_words(self.needed)}, and "
            f"{self._side(self.subtracted)} "
            f"count {f'only {in_words(self.allowed)}' if gap else 'as many'}",
            f"a mine {names.within(self.groups)} counts the same on both sides"
            if names.group_of(self.groups)
            else "",
        ]
        if self.mines:
            closing = "it takes every cell that counts more on the first side to close the gap"
            said.append(f"{closing}, so {names.are(self.mines, True)}")
        if self.safe:
            tipping = "a mine in any other of their cells would count more on the second side"
            said.append(f"{tipping}, and nothing could make up for it, so {self._all_safe()}")
        return said

    def _side(self, side: Side) -> str:
        clues = [clue for clue in side if clue.clue != TOTAL]
        left = [f"the {_mines(c.need)} left on the board" for c in side if c.clue == TOTAL]
        return " plus ".join([*left, *([self.names.clues(clues)] if clues else [])])


def settled_by(position: Position, balance: Sum) -> Marks:
    """As later lines show them."""
    safe, mines = (map(position.cell, balance.settled(mined)) for mined in (False, True))
    return marked("known safe", safe) | marked("known mine", mines)
