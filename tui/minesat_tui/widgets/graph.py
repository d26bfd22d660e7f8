"""The chance of winning over the course of a game, as a small graph."""

from collections.abc import Sequence

from rich.segment import Segment
from rich.style import Style

from minesat.explanations import Point
from minesat_tui.widgets import palette
from minesat_tui.widgets.lines import DIM, Lines, Row

BLOCKS = " ▁▂▃▄▅▆▇█"
GUESS_SIGN = "▲"
BARS = Style(color="#4f8fdd")


class ChanceGraph(Lines):
    """Across is the share of the board that is open. The last row marks the guesses."""

    points: Sequence[Point] = ()

    def show(self, points: Sequence[Point]) -> None:
        if points != self.points:
            self.points, last = points, points[-1] if points else None
            figure = f"{'' if last.exact else '~'}{last.chance:.0%}" if last else ""
            self.border_title = f"Chance {figure}"
            self.refresh()

    def count(self) -> int:
        return self.size.height if self.points else 0

    def row(self, number: int) -> Row:
        rows, columns = self.size.height - 1, self._columns()
        if number == rows:
            guessed = palette.style_in_words("guess")
            marks = [
                Segment(GUESS_SIGN, guessed) if p.guess else Segment("─", DIM) for p in columns
            ]
            return [*marks, Segment("─" * (self.size.width - len(columns)), DIM)]
        below = 8 * (rows - 1 - number)
        heights = (
            max(round(8 * rows * point.chance), point.chance > 0) - below for point in columns
        )
        return [Segment("".join(BLOCKS[min(max(height, 0), 8)] for height in heights), BARS)]

    def _columns(self) -> list[Point]:
        """Guesses that come close together are spread out, so that each has a column if it can."""
        width, columns = self.size.width, list[Point]()
        for point in self.points:
            while columns and len(columns) < round(point.opened * (width - 1)):
                columns.append(columns[-1]._replace(guess=False))
            columns.append(point)
        plain = [place for place, point in enumerate(columns[:-1]) if not point.guess]
        dropped = set(plain[::-1][: max(len(columns) - width, 0)])
        return [point for place, point in enumerate(columns) if place not in dropped][-width:]
