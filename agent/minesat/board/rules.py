"""A game's rules: its size, its number of mines, and what the first click may hit."""

from dataclasses import dataclass

from minesat.board.geometry import Cell, OnBoard, check_size
from minesat.checks import require_choice
from minesat.errors import BadInput

LEVELS = {"beginner": (9, 9, 10), "intermediate": (16, 16, 40), "expert": (30, 16, 99)}
FIRST_CLICK_RULES = ("classic", "modern")


@dataclass(frozen=True)
class Rules(OnBoard):
    """Under the classic rule the first click is safe; under the modern one it opens a zero."""

    mines: int
    rule: str = "classic"

    def __post_init__(self) -> None:
        check_size(self.width, self.height)
        require_choice("rule", self.rule, FIRST_CLICK_RULES)
        if not 0 <= self.mines < self.size:
            raise BadInput(
                f"{self.mines} mines do not fit a {self.width}x{self.height} board, "
                f"which takes 0 to {self.size - 1}"
            )

    @classmethod
    def level(cls, name: str, rule: str = "classic") -> "Rules":
        require_choice("level", name, LEVELS)
        return cls(*LEVELS[name], rule)

    @property
    def level_name(self) -> str | None:
        board = (self.width, self.height, self.mines)
        return next((name for name, level in LEVELS.items() if level == board), None)

    @property
    def first_click(self) -> Cell:
        """A corner is likeliest to open up; a promised zero is worth more away from the walls."""
        if self.rule == "classic":
            return (0, 0)
        inset = 2 if self.size <= 81 else 3
        return (min(inset, (self.height - 1) // 2), min(inset, (self.width - 1) // 2))

    def kept_clear(self, first: Cell) -> list[int]:
        """The cells that the first-click rule keeps free of mines."""
        index = self.index(first)
        cells = [index, *self.around(index)] if self.rule == "modern" else [index]
        if self.mines > self.size - len(cells):
            raise BadInput(
                "1 mine leaves" if self.mines == 1 else f"{self.mines} mines leave",
                " no room for a zero at ",
                self.geometry.name_of(index),
                f": use at most {self.size - len(cells)}, or the classic rule",
            )
        return cells

    def __str__(self) -> str:
        return f"{self.width}x{self.height}/{self.mines}"
