"""Small graphs over the course of a game: the chance of winning, and a person's pace."""

from collections.abc import Sequence

from rich.segment import Segment
from rich.style import Style
from textual import events

from minesat.coach import Point, Stretch
from minesat_tui.app.widgets.lines import DIM, Lines, Row
from minesat_tui.app.widgets.log import StepLog
from minesat_tui.app.widgets.palette import style_in_words

BLOCKS = " ▁▂▃▄▅▆▇█"
GUESS_SIGN, MISTAKE_SIGN = "▲", "!"
BARS, LATER = Style(color="#4f8fdd"), Style(color="#7d8696")
SLOW = Style(color="#d9822b", bold=True)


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
            self.redraw(f"Win chance {figure}")

    def count(self) -> int:
        return self.room.height if self.points else 0

    def row(self, number: int) -> Row:
        rows, columns = self.room.height - 1, self._columns()
        if number == rows:
            return [*map(_mark, columns), Segment("─" * (self.room.width - len(columns)), DIM)]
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
        width, columns = self.room.width, list[Point]()
        for point in self.points:
            column = round(point.opened * (width - 1))
            if len(columns) > column and not (point.guess or columns[-1].guess):
                columns.pop()  # it is in the same column, and later
            while columns and len(columns) < column:
                columns.append(columns[-1]._replace(guess=False, mistake=False))
            columns.append(point)
        plain = [place for place, point in enumerate(columns[:-1]) if not point.guess]
        fair = [place for place, point in enumerate(columns) if point.guess and not point.mistake]
        dropped = set((plain[::-1] + fair)[: max(len(columns) - width, 0)])
        return [point for place, point in enumerate(columns) if place not in dropped][-width:]


class PaceGraph(Lines):
    """Across is the game's time. The last row marks the slow stretches. A click goes there."""

    pace: Sequence[Stretch] = ()
    move = 0

    def show(self, pace: Sequence[Stretch], move: int) -> None:
        if (pace, move) != (self.pace, self.move):
            self.pace, self.move = pace, move
            now = next((stretch for stretch in reversed(pace) if stretch.move <= move), None)
            self.redraw(f"Pace {now.speed:.1f}/s" if now else "Pace")

    def count(self) -> int:
        return self.room.height if self.pace else 0

    def _at(self, column: int) -> Stretch:
        """Where a column has several, a slow one stands for them."""
        start, stop = (len(self.pace) * edge // self.room.width for edge in (column, column + 1))
        return max(self.pace[start : max(stop, start + 1)], key=lambda stretch: stretch.slow)

    def row(self, number: int) -> Row:
        rows, columns = self.room.height - 1, list(map(self._at, range(self.room.width)))
        if number == rows:
            return [Segment("s", SLOW) if each.slow else Segment("─", DIM) for each in columns]
        eighth = (max(each.speed for each in self.pace) or 1) / (8 * rows)
        heights = (round(each.speed / eighth) - 8 * (rows - 1 - number) for each in columns)
        return [
            Segment(BLOCKS[min(max(height, 0), 8)], BARS if each.move <= self.move else LATER)
            for each, height in zip(columns, heights, strict=True)
        ]

    def on_click(self, event: events.Click) -> None:
        if self.pace and (place := event.get_content_offset(self)):
            self.post_message(StepLog.Chosen(self._at(place.x).move))
