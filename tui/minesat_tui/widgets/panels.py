"""The panels of text: the ladder, a guess's rivals, and an argument."""

from collections.abc import Sequence
from textwrap import wrap

from rich.style import Style
from rich.text import Text
from textual.widgets import Static

from minesat.explanations import Line, rivals_table
from minesat.solver.step import RUNGS, Guess, Rung
from minesat_tui.sessions import View
from minesat_tui.widgets import palette
from minesat_tui.widgets.lines import BOLD, DIM, PLAIN, Lines, Row

RUNG_JOBS: dict[Rung, str] = {
    "clue": "one clue alone",
    "sat": "SAT on the clues",
    "total": "SAT with the total",
    "count": "model counting",
    "guess": "the strategy",
}


class LadderPanel(Lines):
    rung: Rung | None = None
    skipped: tuple[Rung, ...] = ()

    def show(self, view: View) -> None:
        if (view.rung, view.skipped) != (self.rung, self.skipped):
            self.rung, self.skipped = view.rung, view.skipped
            self.refresh()

    def count(self) -> int:
        return len(RUNG_JOBS)

    def row(self, number: int) -> Row:
        rung, job = list(RUNG_JOBS.items())[number]
        mark, note, style = "·", "", DIM
        if rung == self.rung:
            mark, note, style = "▶", "answered", Style(bold=True, reverse=True)
        elif self.rung and RUNGS.index(rung) < RUNGS.index(self.rung):
            mark, note, style = (
                ("-", "skipped", DIM) if rung in self.skipped else ("✗", "tried", PLAIN)
            )
        return f"{mark} {rung:<5} {f' {job:<19}' * (self.size.width > 35)}{note}", style


class GuessPanel(Static):
    def show(self, guess: Guess | None, width: int) -> None:
        self.display = guess is not None
        if guess is None:
            return
        self.border_title = f"Guess: {guess.odds.counter}"
        table = rivals_table(guess)
        if width < 32:  # keep the cell, its risk and the figure that decided
            table = [row[:2] + row[2:][-1:] for row in table]
        gap = 6 if width < 32 else 9
        rows = [
            Text(
                f"{row[0]:<{gap - 2}}"[:7].ljust(5) + "".join(f"{t:>{gap}}" for t in row[1:]), style
            )
            for row, style in zip(table, ["dim", "bold", *[""] * len(table)], strict=False)
        ]
        legend = Text()
        tops = [f"{top:.0%}" for top in palette.RISK_BANDS]
        for band, (glyph, colour) in enumerate(
            zip(palette.RISK_GLYPHS, palette.RISK_COLOURS, strict=True)
        ):
            words = f"≤{tops[band]}" if band < 4 else f">{tops[3]}"
            legend.append(glyph, colour).append(f"{words} ", "dim")
        self.update(Text("\n").join([*rows, legend]))


class Passage(Lines):
    """An argument: whole, or with one link picked out while it is walked."""

    shown: tuple[str, list[Line], int | None] = ("", [], None)
    rows: Sequence[Row] = ()

    def show(self, heading: str, lines: list[Line], link: int | None) -> None:
        if (heading, lines, link) != self.shown:
            self.shown = heading, lines, link
            self.on_resize()

    def on_resize(self) -> None:
        (heading, lines, link), (width, height) = self.shown, self.size

        def wrapped(text: str, start: str) -> list[str]:
            return wrap(
                text, max(width, 20), initial_indent=start, subsequent_indent=" " * len(start)
            )

        rows, top = list[Row](), 0
        for number, line in enumerate(lines):
            mark, style = ("▶ ", BOLD) if number == link else ("  ", DIM)
            mark, style = ("", PLAIN) if link is None else (mark, style)
            indent = "  " * line.depth * bool(line.clues)
            rows += [(text, style) for text in wrapped(line.text, mark + indent) or [""]]
            top = len(rows) - height if number == link else top
        if link is not None:
            heading += f" (link {link + 1} of {len(lines)})"
        elif len(rows) > height:
            rows = [(text, PLAIN) for text in wrapped(" ".join(line.text for line in lines), "")]
        if link is None and any(line.supposed for line in lines):
            heading += " (. walks through it)"
        elif link is None and len(rows) > height:
            heading += " (PgDn for more)"
        self.border_title, self.rows, self.top = Text(heading), rows, max(top, 0)
        self.refresh()

    def count(self) -> int:
        return len(self.rows)

    def row(self, number: int) -> Row:
        return self.rows[number]
