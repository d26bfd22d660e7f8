"""The patterns that players know by name, each with a short lesson and a smallest example."""

from minesat.board import Position
from minesat.display import Explained


class PatternLesson(Explained):
    """`title` is as it stands in a sentence. `rows` are the example's, with spaces between them."""

    def __init__(
        self, name: str, rows: str, text: str, title: str = "", mines: int | None = None
    ) -> None:
        self.name, self.rows, self.text, self.mines = name, rows, text, mines
        self.title = title or f"the {name} pattern"

    @property
    def position(self) -> Position:
        return Position.parse(self.rows.replace(" ", "\n"), self.mines)

    def __repr__(self) -> str:
        return f"<PatternLesson {self.name!r}>"


_LESSONS = (
    PatternLesson(
        "all-mines",
        "?1",
        "When a number needs as many mines as it has hidden neighbours, every one of them is a "
        "mine.",
        "a number that needs all its neighbours",
    ),
    PatternLesson(
        "full",
        "*1?",
        "When a number already touches all its mines, its other neighbours are safe.",
        "a number that is full",
    ),
    PatternLesson(
        "1-1",
        "??? 11/",
        "A 1 at the end of a wall has its mine in two cells. The next 1 touches both of them, so "
        "it is full, and its third cell is safe.",
    ),
    PatternLesson(
        "1-1+",
        "??? 11? //?",
        "This is a 1-1 in which the second 1 has several other cells, as it does at a corner. It "
        "is full, so they are all safe at once.",
    ),
    PatternLesson(
        "1-2",
        "??? 12/",
        "A 1 allows only one mine in the two cells that it shares with a 2. So the 2 has its "
        "other mine in its third cell.",
    ),
    PatternLesson(
        "1-2C",
        "???? /12/",
        "The classic 1-2 works anywhere along a wall. The cell beyond the 2 is a mine. The other "
        "mine of the 2 then fills the 1, so the cell beyond the 1 is safe.",
    ),
    PatternLesson(
        "1-2+",
        "??? 13?",
        "This is a 1-2 with a larger number. The 1 allows one mine in the shared cells, and the "
        "larger number needs every one of its other cells for the rest.",
    ),
    PatternLesson(
        "1-4",
        "??? 14? //?",
        "A 4 on a corner has five cells, and a 1 beside it allows only one mine in two of them. "
        "So the other three are all mines.",
    ),
    PatternLesson(
        "1-2-1",
        "??? 121",
        "This is a 1-2 from each side. The cells in front of the 1s are mines, and the cell in "
        "front of the 2 is safe.",
    ),
    PatternLesson(
        "1-2-2-1",
        "???? 1221",
        "This is two 1-2s back to back. The cells in front of the 2s are mines, and the cells in "
        "front of the 1s are safe.",
    ),
    PatternLesson(
        "1-1R",
        "??? 22/ *//",
        "R is for reduced. Take the known mines off each number first. If that leaves a 1-1, it "
        "works just as a 1-1 does.",
    ),
    PatternLesson(
        "1-2R",
        "??? 23/ *//",
        "R is for reduced. Take the known mines off each number first. If that leaves a 1-2, it "
        "works just as a 1-2 does.",
    ),
    PatternLesson(
        "1-2-1R",
        "??? 232 /*/",
        "R is for reduced. Take the known mines off each number first. If that leaves a 1-2-1, it "
        "works just as a 1-2-1 does.",
    ),
    PatternLesson(
        "hole",
        "/?/ ?1? /1/",
        "A 1 in the mouth of a hole has its mine on one side or the other. If the cell in the "
        "hole shows a 1 too, that mine fills it, so everything behind the hole is safe.",
    ),
    PatternLesson(
        "triangle",
        "/?/ ?1? ?1/",
        "Two numbers side by side can share three cells, in a triangle. If one has its mines "
        "there, and the other needs no more than that, the other's remaining cells are safe. If "
        "it needs more, they may be mines.",
    ),
    PatternLesson(
        "1-3-1",
        "??? 13? /1?",
        "A 3 on a corner has five cells, and a 1 on each side allows only one mine in each pair. "
        "So the third mine is in the corner.",
        "the 1-3-1 corner",
    ),
    PatternLesson(
        "2-2-2",
        "???? /22? //2? ///?",
        "Each outer 2 has only one cell of its own, so it must put a mine in the pair that it "
        "shares with the corner 2. Those two mines fill the corner 2. So its last cell is safe, "
        "and the outer cells are mines.",
        "the 2-2-2 corner",
    ),
    PatternLesson(
        "1>2<1",
        "/???/ 1?2?1",
        "A 2 shares its cells with two 1s, one on each side. If each 1 has its mine among those "
        "cells, the 2 is full. If the 2 has no other cells, it uses up both 1s. Either way, the "
        "cells that are left over are safe.",
    ),
    PatternLesson(
        "T",
        "/???/ 1?3?1",
        "A 3 shares cells with a 1 on either side of it, and has one cell of its own. The 1s "
        "allow it only two mines, so its own cell is the third. That fills both 1s too.",
    ),
    PatternLesson(
        "chain",
        "1?2?2?1 /?/?/??",
        "Each number shares cells with the next. Start at one end, and carry what you learn "
        "along: so many mines here leaves so many there. At the far end it settles a cell.",
        "a dependency chain",
    ),
    PatternLesson(
        "total",
        "?1??",
        "Near the end, look at the counter. Add up the mines in groups that share no cell, and "
        "compare that with the mines that are left. If the groups hold them all, the rest is "
        "clear. If as many mines are over as there are other cells, those are all mines.",
        "mine counting",
        1,
    ),
)
LESSONS = {lesson.name: lesson for lesson in _LESSONS}
