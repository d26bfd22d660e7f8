"""A scene's cells as text of a given width."""

from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from minesat.board import FLAG, WALL, Cell
from minesat.explanations.drawing import SCHEMES, WON, Face, Paint, Scene, paint_of
from minesat_tui.app.widgets.zoom import RAISED

LIT = Paint("#000000", "#f5d76e")


class Tile(NamedTuple):
    text: str  # as wide as the cell
    paint: Paint


@dataclass(frozen=True)
class Tiles:
    scene: Scene
    cursor: Cell | None = None
    won: bool = False
    ascii_only: bool = False
    lit: frozenset[Cell] = frozenset()  # by a row of the knowledge base

    def tile(self, cell: Cell, width: int, dark: bool) -> Tile:
        face = self.scene.face(cell)
        paint = paint_of(face, dark, face.risk is None and sum(cell) % 2 == 1)
        text = face.label(width)
        if face.risk is not None and not face.interior:
            text = self._with_risk(face, face.risk, width)
        elif face.symbol == WALL and cell != self.cursor:
            text *= width
        if cell == self.cursor:
            paint = Paint(SCHEMES[dark].opened, SCHEMES[dark].plain)
            text = f"[{text}]" if len(text) + 2 <= width else f"›{text}"[-width:]
        elif cell in self.lit:
            paint = LIT
        elif self.won and face.symbol == FLAG:
            paint = WON
        return Tile(text.rjust(2) if width == 2 else text.center(width), paint)

    def _with_risk(self, face: Face, risk: float, width: int) -> str:
        sign = face.label(width) if face.role or face.symbol == FLAG else ""
        sign = "" if face.role == "rival" and not face.letter else sign  # its colour is enough
        figure = self.figure(risk, width)
        both = f"{sign} {figure.strip()}".rstrip("%" if width < 7 else "")
        return both if sign and width >= 5 else sign or figure

    def figure(self, risk: float, width: int) -> str:
        """No figure may touch the next cell's. So a narrow cell has no percent sign, and the
        narrowest has only the tens, raised so that they cannot pass for a clue.
        """
        percent = self.scene.percent(risk)
        if width > 2:
            return f"{percent:2}%" if width > 3 else f" {percent:02}"
        if self.ascii_only:
            return f"%{percent // 10}"
        return f"{percent // 10}".translate(RAISED)

    def interior_figure(self, rows: range, columns: range, width: int) -> dict[Cell, str]:
        """The one figure for all the interior that is in sight, spread over the cells it takes."""
        runs = [
            list(cells)
            for row in (rows if self.scene.odds else [])
            for inside, cells in groupby(
                ((row, column) for column in columns), lambda cell: self.scene.face(cell).interior
            )
            if inside
        ]
        if not (runs and (risk := self.scene.face(runs[0][0]).risk)):
            return {}
        longest = max(map(len, runs))
        roomy = [run for run in runs if 2 * len(run) > longest]
        run, text = roomy[len(roomy) // 2], self.figure(risk, 5).strip()
        if len(text) > len(run) * width:
            text = self.figure(risk, width).rjust(width)
        taken = -(-len(text) // width)
        cells, text = run[(len(run) - taken) // 2 :][:taken], text.center(taken * width)
        return {cell: text[n * width : (n + 1) * width] for n, cell in enumerate(cells)}
