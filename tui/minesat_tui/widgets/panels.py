"""The panels of text: the ladder, a guess's rivals, and an argument."""

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.widgets import Static

from minesat.steps import RUNGS, Guess
from minesat_tui.narrate import Line
from minesat_tui.narrate.guesses import rivals_table
from minesat_tui.session import View
from minesat_tui.widgets import palette

RUNG_JOBS = {
    "clue": "one clue alone",
    "sat": "SAT on the clues",
    "total": "SAT with the total",
    "count": "model counting",
    "guess": "the strategy",
}


class LadderPanel(Static):
    def show(self, view: View, width: int) -> None:
        reached = RUNGS.index(view.rung) if view.rung else 0
        rows = []
        for rung, job in RUNG_JOBS.items():
            mark, note, style = "·", "", "dim"
            if rung == view.rung:
                mark, note, style = "▶", "answered", "bold reverse"
            elif RUNGS.index(rung) < reached:
                mark, note, style = (
                    ("-", "skipped", "dim") if rung in view.skipped else ("✗", "tried", "")
                )
            words = f"{mark} {rung:<5} {f'{job:<19}' * (width > 34)}{note}"
            rows.append(Text(words.ljust(width), style))
        self.update(Text("\n").join(rows), layout=False)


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
            words = f"<{tops[band]}" if band < 4 else f">{tops[3]}"
            legend.append(glyph, colour).append(f"{words} ", "dim")
        self.update(Text("\n").join([*rows, legend]))


class Passage(VerticalScroll, can_focus=False, inherit_bindings=False):
    """An argument: whole, or with one link picked out while it is walked."""

    def compose(self) -> ComposeResult:
        yield Static()

    def show(self, heading: str, lines: list[Line], link: int | None) -> None:
        self.border_title = Text(heading)
        rows = [Text("  " * line.depth * bool(line.clues) + line.text) for line in lines]
        cramped = len(rows) > self.size.height
        if link is not None:
            self.border_title = Text(f"{heading} (link {link + 1} of {len(lines)})")
            rows = [Text.assemble("▶ " if n == link else "  ", row) for n, row in enumerate(rows)]
            for number, row in enumerate(rows):
                row.stylize("bold" if number == link else "dim")
            rows = rows[max(link - max(self.size.height - 3, 0), 0) :]
        elif any(line.supposed for line in lines):
            self.border_title = Text(f"{heading} (. walks through it)")
        self.query_one(Static).update(Text(" " if cramped and link is None else "\n").join(rows))
        self.scroll_home(animate=False, immediate=True)
