"""The deduction that is waiting in a position, as a player would find it, and what it is called."""

from math import dist
from typing import NamedTuple

from minesat.board import FLAG, HIDDEN, MINE, Cell, Position, surroundings_of
from minesat.coach.judge import JUDGE
from minesat.explanations.words import Line, marked
from minesat.explanations.words.lines import BASIC_PATTERNS
from minesat.explanations.words.pattern_lessons import LESSONS
from minesat.explanations.words.patterns import pattern_of
from minesat.explanations.words.proofs import explain_proof
from minesat.solver.analysis import odds_of
from minesat.solver.difficulty import Need, need_in
from minesat.solver.knowledge import KnowledgeBase
from minesat.solver.proofs.balance import series_of
from minesat.solver.proofs.search import simplest_proof
from minesat.solver.step import Proof

PATTERNS = tuple(name for name in LESSONS if name not in (*BASIC_PATTERNS, "total"))
PLAIN_FORMS = {"1-1+": "1-1", "1-1R": "1-1", "1-2C": "1-2", "1-2R": "1-2", "1-2-1R": "1-2-1"}
TOPICS = {
    "clue": "a single clue",
    "sat": "several clues together",
    "total": "the mine count",
    "guess": "the best guess",
    **{name: LESSONS[name].title for name in (*PATTERNS, *BASIC_PATTERNS)},
}


class Lesson(NamedTuple):
    topic: str  # a key of TOPICS
    proof: Proof  # its position has the mines marked that single clues give
    pattern: str = ""  # which may be a special form of the topic

    @property
    def cell(self) -> Cell:
        return self.proof.cells[0]

    def lines(self, as_solver: bool = False) -> list[Line]:
        """For a board on which those mines may not be marked."""
        position = self.proof.position
        clues = [constraint.clue for constraint in self.proof.constraints]
        near = range(position.size) if self.proof.uses_total else set()
        near = {*near, *(index for clue in clues for index in position.around(clue))}
        known = marked("known mine", [position.cell(i) for i in near if position.cells[i] == MINE])
        return [line.over(known) for line in explain_proof(self.proof, as_solver)]


def with_plain_mines(position: Position) -> Position:
    """With the mines marked that a player has no need to think about, and no flags."""
    knowledge = KnowledgeBase.of(position := surroundings_of(position).swapped(FLAG, HIDDEN))
    found: dict[Cell, str] = {}
    for clue in knowledge.constraints():
        if clue.need == len(clue.cells):
            found |= dict.fromkeys(map(position.cell, clue.cells), MINE)
    return position.changed(found)


def lesson_in(position: Position, near: Cell = (0, 0)) -> Lesson | None:
    """The simplest way to a safe cell, and of equals the nearest. None if a guess is due."""
    plain = with_plain_mines(position)
    if (need := need_in(plain)) == "guess":
        return None
    knowledge = KnowledgeBase.of(plain)
    if need == "clue":
        cells = [c for clue in knowledge.constraints() if clue.need == 0 for c in clue.cells]
        safe = list(map(plain.cell, cells))
    else:
        safe = list(odds_of(plain, JUDGE).safe)
    if not safe:  # over budget, the counter can prove less than the ladder
        return None
    safe.sort(key=lambda cell: dist(cell, near))
    return _named(simplest_proof(knowledge, plain.batch(safe), b""), need)


def lesson_on(topic: str, position: Position, near: Cell) -> Lesson | None:
    """The use of that pattern which is nearest, if it is among the simplest ways to a safe cell."""
    safe = odds_of(with_plain_mines(position), JUDGE).safe
    lessons = (lesson_in(position, cell) for cell in sorted(safe, key=lambda c: dist(c, near)))
    return next((each for each in lessons if each and topic in (each.topic, each.pattern)), None)


def lesson_of(position: Position, cell: Cell, mined: bool) -> Lesson:
    """Precondition: the cell is certain."""
    plain = with_plain_mines(position)
    if plain[cell] == MINE:  # one clue does it, with no other mine marked
        plain = position.swapped(FLAG, HIDDEN).changed({cell: HIDDEN})
    batch = plain.batch([cell])
    proof = simplest_proof(KnowledgeBase.of(plain), *((b"", batch) if mined else (batch, b"")))
    several: Need = "sat" if len(proof.constraints) > 1 else "clue"
    return _named(proof, "total" if proof.uses_total else several)


def _named(proof: Proof, need: Need) -> Lesson:
    if need == "sat" and proof.irreducible:
        sums = [balance for balance in series_of(proof) or [] if len(balance.clues) > 1]
        if len(sums) == 1 and (name := pattern_of(proof.position, sums[0]).name) in PATTERNS:
            return Lesson(PLAIN_FORMS.get(name, name), proof, name)
    return Lesson(need, proof)
