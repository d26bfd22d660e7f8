"""The chance of winning over the course of a game, as a small graph."""

from collections.abc import Sequence

from rich.segment import Segment
from rich.style import Style

from minesat.coach import Point
from minesat_tui.app.widgets.lines import DIM, Lines, Row
from minesat_tui.app.widgets.palette import style_in_words

BLOCKS = " ▁▂▃▄▅▆▇█"
GUESS_SIGN, MISTAKE_SIGN = "▲", "!"
BARS, LATER = Style(color="#4f8fdd"), Style(color="#7d8696")


def _mark(point: Point) -> Segment:
    if point.mistake:
        return Segment(MISTAKE_SIGN, style_in_words("mistake"))
    return Segment(GUESS_SIGN, style_in_words("guess")) if point.guess else Segment("─", DIM)


class ChanceGraph(Lines):
    """Across is the share of the board that is open. The last row marks guesses and mistakes."""

    points: Sequence[Point] = ()
    move = 0  # the one that is shown; what comes after it is drawn faintly

    def show(self, points: Sequence[Point], move: int) -> None:
        if (points, move) != (self.points, self.move):
            self.points, self.move = points, move
            last = next((point for point in reversed(points) if point.move <= move), None)
            figure = f"{'' if last.exact else '~'}{last.chance:.0%}" if last else ""
            self.border_title = f"Chance {figure}"
            self.refresh()

    def count(self) -> int:
        return self.size.height if self.points else 0

    def row(self, number: int) -> Row:
        rows, columns = self.size.height - 1, self._columns()
        if number == rows:
            return [*map(_mark, columns), Segment("─" * (self.size.width - len(columns)), DIM)]
        below = 8 * (rows - 1 - number)
        heights = (
            max(round(8 * rows * point.chance), point.chance > 0) - below for point in columns
        )
        return [
            Segment(BLOCKS[min(max(height, 0), 8)], BARS if point.move <= self.move else LATER)
            for point, height in zip(columns, heights, strict=True)
        ]

    def _columns(self) -> list[Point]:
        """Guesses that come close together are spread out, so that each has a column if it can."""
        width, columns = self.size.width, list[Point]()
        for point in self.points:
            while columns and len(columns) < round(point.opened * (width - 1)):
                columns.append(columns[-1]._replace(guess=False, mistake=False))
            columns.append(point)
        plain = [place for place, point in enumerate(columns[:-1]) if not point.guess]
        fair = [place for place, point in enumerate(columns) if point.guess and not point.mistake]
        dropped = set((plain[::-1] + fair)[: max(len(columns) - width, 0)])
        return [point for place, point in enumerate(columns) if place not in dropped][-width:]
