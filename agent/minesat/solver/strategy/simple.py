"""The strategies `random` and `safest`."""

from dataclasses import replace

from minesat.board import HIDDEN, Cell, Position
from minesat.solver._kernel.safest import safest
from minesat.solver.counting.odds import Odds
from minesat.solver.knowledge import KnowledgeBase
from minesat.solver.step import Guess, Rival

RIVALS_SHOWN = 4
TIE_WORK = 2_000_000


def drawn_from(position: Position) -> Cell:
    """Any hidden cell, by a hash of the position."""
    from hashlib import blake2b  # loading OpenSSL would slow every command's start

    cells = position.find(HIDDEN)
    digest = blake2b(position.cells.encode(), digest_size=8).digest()
    return cells[int.from_bytes(digest, "big") % len(cells)]


class AtRandom:
    """Any undecided cell."""

    name = "random"

    def guess(self, knowledge: KnowledgeBase, odds: Odds, explain: bool) -> Guess:
        cell = drawn_from(odds.position)
        return Guess(cell, odds.risk(cell), odds, "random")


class Safest:
    """The least risk. Ties, to a billionth, go to the cell likeliest to show its lowest number."""

    name = "safest"

    def guess(self, knowledge: KnowledgeBase, odds: Odds, explain: bool) -> Guess:
        count = knowledge.count() if odds.counter == "exact" else None
        index = safest(count, TIE_WORK) if count else knowledge.safest_by(odds.packed_risks)
        cell = knowledge.geometry.cell(index)
        guess = Guess(cell, odds.risk_at(index), odds, "safest")
        return with_safest_rivals(guess) if explain else guess


def safest_inside(odds: Odds) -> Guess | None:
    """In a fragment, outside which nothing can be guessed."""
    cell = min(odds.position.find(HIDDEN), key=lambda cell: round(odds.risk(cell), 9), default=None)
    return cell and with_safest_rivals(Guess(cell, odds.risk(cell), odds, "safest"))


def with_safest_rivals(guess: Guess) -> Guess:
    risk = guess.odds.risk
    others = [cell for cell in guess.odds.position.find(HIDDEN) if cell != guess.cell]
    others.sort(key=lambda cell: round(risk(cell), 9))
    cells = [guess.cell, *others[:RIVALS_SHOWN]]
    return replace(guess, rivals=tuple(Rival(cell, risk(cell)) for cell in cells))
