"""The baselines."""

import hashlib

from minesat.board import HIDDEN
from minesat.solver.knowledge import KnowledgeBase
from minesat.solver.step import Guess, Odds, Rival

RIVALS_SHOWN = 4
TIE_WORK = 2_000_000


def at_random(knowledge: KnowledgeBase, odds: Odds, explain: bool) -> Guess:
    """Any undecided cell, drawn by a hash of the position."""
    cells = odds.position.find(HIDDEN)
    digest = hashlib.blake2b(odds.position.cells.encode(), digest_size=8).digest()
    cell = cells[int.from_bytes(digest, "big") % len(cells)]
    return Guess(cell, odds.risk(cell), odds, "random")


def safest(knowledge: KnowledgeBase, odds: Odds, explain: bool) -> Guess:
    """The least risk. Ties, to a billionth, go to the cell likeliest to show its lowest number."""
    index = knowledge.grid.safest(TIE_WORK)
    guess = Guess(knowledge.shape.cell(index), knowledge.grid.risk(index), odds, "safest")
    return with_safest_rivals(guess) if explain else guess


def with_safest_rivals(guess: Guess) -> Guess:
    risk = guess.odds.risk
    others = [cell for cell in guess.odds.position.find(HIDDEN) if cell != guess.cell]
    others.sort(key=lambda cell: round(risk(cell), 9))
    cells = [guess.cell, *others[:RIVALS_SHOWN]]
    return guess._replace(rivals=tuple(Rival(cell, risk(cell)) for cell in cells))
