"""What one cell looks like."""

from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from minesat import Odds
from minesat.board import DIGITS, FLAG, HIDDEN, WALL, Cell, Position
from minesat.explanations import Marks, is_interior
from minesat_tui.widgets import palette
from minesat_tui.widgets.palette import Paint


class Face(NamedTuple):
    text: str  # as wide as the cell
    paint: Paint


@dataclass(frozen=True)
class Scene:
    """All that the board shows. With `odds`, the frontier has its risks."""

    position: Position
    marks: Marks = field(default_factory=dict)
    odds: Odds | None = None
    cursor: Cell | None = None
    won: bool = False

    def is_interior(self, cell: Cell) -> bool:
        return is_interior(self.position, self.marks, cell)

    def face(self, cell: Cell, width: int, dark: bool) -> Face:
        symbol = self.position.cells[cell[0] * self.position.width + cell[1]]
        role, letter = self.marks.get(cell) or (None, "")
        risk = self.odds.risk(cell) if self.odds and symbol in HIDDEN + FLAG else 0
        odd, text = bool(sum(cell) % 2), palette.GLYPHS.get(symbol, symbol)
        if 0 < risk < 1 and self.is_interior(cell):
            scheme = palette.SCHEMES[dark]
            return self._fitted(
                cell, text, Paint(scheme.faint, scheme.interior, False), width, dark
            )
        band = palette.risk_band(risk) if 0 < risk < 1 else None
        paint = palette.paint_of(symbol, role, band, odd and (band is None or width < 5), dark)
        if role == "unsure":
            text = f"{symbol if symbol in DIGITS else text}?"
        elif symbol in DIGITS and role:
            side = {"plus": "+", "minus": "-"}.get(role, " ") if letter and width > 2 else ""
            text = f"{letter}{symbol}{side}"
        elif role:
            text = letter or palette.SIGNS.get(role, "◇")
            paint = palette.WON if self.won and role == "known mine" else paint
        elif symbol == WALL and cell != self.cursor:
            text *= width
        if band is not None:
            sign = text if role or symbol == FLAG else ""
            figure = self.figure(risk, width)
            both = f"{sign} {figure.strip()}".rstrip("%" if width < 7 else "")
            text = both if sign and width >= 5 else sign or figure
        return self._fitted(cell, text, paint, width, dark)

    def figure(self, risk: float, width: int) -> str:
        """Never 0 or 100, and never a single digit, which would pass for a clue."""
        assert self.odds is not None
        percent = min(max(round(100 * self.odds.rounded(risk)), 1), 99)
        return f"{percent:02}" if width == 2 else f"{percent:2}%"

    def interior_figure(self, rows: range, columns: range, width: int) -> dict[Cell, str]:
        """The one figure for all the interior that is in sight, spread over the cells it takes."""
        runs = [
            list(cells)
            for row in (rows if self.odds else [])
            for inside, cells in groupby(((row, column) for column in columns), self.is_interior)
            if inside
        ]
        if not (self.odds and runs and 0 < (risk := self.odds.risk(runs[0][0])) < 1):
            return {}
        longest = max(map(len, runs))
        roomy = [run for run in runs if 2 * len(run) > longest]
        run, text = roomy[len(roomy) // 2], self.figure(risk, 3).strip()
        if len(text) > len(run) * width:
            text = self.figure(risk, width)
        taken = -(-len(text) // width)
        cells, text = run[(len(run) - taken) // 2 :][:taken], text.center(taken * width)
        return {cell: text[n * width : (n + 1) * width] for n, cell in enumerate(cells)}

    def _fitted(self, cell: Cell, text: str, paint: Paint, width: int, dark: bool) -> Face:
        if cell == self.cursor:
            paint = Paint(palette.SCHEMES[dark].opened, palette.SCHEMES[dark].plain)
            if len(text) + 2 <= width:
                text = f"[{text}]"
            elif len(text) < width:
                text = f"›{text}"
        return Face(text.rjust(2) if width == 2 else text.center(width), paint)
