"""The panels beside the board: the stages, a person's score, and a guess's rivals."""

from collections.abc import Sequence
from textwrap import wrap

from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from textual.widgets import Static

from minesat import Guess
from minesat.app import Figures, Stage, View
from minesat.explanations.words import MEANINGS, Role, rivals_table
from minesat_tui.app.widgets.lines import BOLD, DIM, PLAIN, Lines, Row
from minesat_tui.app.widgets.palette import style_in_words

STAGE_SIGNS = {"answered": "▶", "tried": "↓"}
STAGE_STYLES = {"answered": Style(bold=True, reverse=True), "tried": PLAIN}


class StagesPanel(Lines):
    stages: Sequence[tuple[Stage, str]] = ()  # each with its key

    def show(self, view: View) -> None:
        stages = [(stage, view.key_for(stage.command) or "") for stage in view.stages]
        if stages != self.stages:
            self.stages = stages
            self.refresh()

    def count(self) -> int:
        return len(self.stages)

    def row(self, number: int) -> Row:
        (name, steps, state, note, _), key = self.stages[number]
        sign, width = STAGE_SIGNS.get(state, " "), self.size.width
        text = f"{sign}{f'{name} ({key})' if key else name:<18}{steps:>4} {note or state}"
        if width < 32:
            text = f"{sign}{name}{steps:>{max(width - len(name) - 1, 0)}}"
        return self.plain(text, STAGE_STYLES.get(state, DIM))


class ScorePanel(Lines):
    figures: Figures = ()

    def show(self, figures: Figures) -> None:
        if figures != self.figures:
            self.figures, self.border_title = figures, "Score"
            self.refresh()

    def count(self) -> int:
        return len(self.figures)

    def row(self, number: int) -> Row:
        name, figure = self.figures[number]
        room = min(self.size.width - 1, 22) - len(name)
        return [Segment(name, DIM), Segment(figure.rjust(room), BOLD)]


class GuessPanel(Static):
    def show(self, guess: Guess | None, width: int) -> int:
        """Returns the number of rows that it takes."""
        table = rivals_table(guess) if guess else []
        self.display = bool(table)
        if not (guess and table):
            return 0
        self.border_title = f"Guess: {guess.odds.counter}"
        if width < 32:  # keep the letter, the risk and the figure that decided
            keep = [0, 1, 2, 4] if width >= 23 or len(table[0]) < 4 else [0, 2, 4]
            table = [[row[min(n, len(row) - 1)] for n in keep[: len(row)]] for row in table]
        if table[0][1] != "cell":  # nothing would say which cell a row with no letter is for
            table = [table[0], *(row for row in table[1:] if row[0])]
        rows = _rivals_rows(table)
        meanings = [f"{name}: {MEANINGS[name]}" for name in table[0] if name in MEANINGS]
        rows += [Text(row, "dim") for meaning in meanings for row in wrap(meaning, max(width, 1))]
        self.update(Text("\n").join(rows))
        return 1 + len(rows)


def _rivals_rows(table: list[list[str]]) -> list[Text]:
    widths, rows = [max(map(len, column)) + 1 for column in zip(*table, strict=True)], list[Text]()
    for letter, *figures in table:
        rest = "".join(text.rjust(size) for text, size in zip(figures, widths[1:], strict=True))
        role: Role = "guess" if letter == "A" else "rival" if letter.isalpha() else "toss"
        marked = style_in_words(role) if letter else ""
        style = "dim" if not rows else "bold" if letter == "A" else ""
        rows.append(Text.assemble((letter or " ", marked), (rest, style)))
    return rows
