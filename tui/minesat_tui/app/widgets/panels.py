"""The panels beside the board: the stages, a person's score, and a guess's rivals."""

from collections.abc import Sequence
from textwrap import wrap

from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from textual.geometry import Size
from textual.widgets import Static

from minesat import Guess
from minesat.app import Figures, Stage, View
from minesat.explanations.words import MEANINGS, Role, rivals_table
from minesat_tui.app.widgets.lines import BOLD, DIM, PLAIN, Lines, Row
from minesat_tui.app.widgets.palette import style_in_words

KEYED_WIDTH = 24  # from which a stage has its key beside it
STAGE_SIGNS = {"answered": "▶", "tried": "↓"}
STAGE_WORDS = {"answered": "made the step", "tried": "found nothing"}
STAGE_STYLES = {"answered": Style(bold=True, reverse=True), "tried": PLAIN}


class StagesPanel(Lines):
    stages: Sequence[tuple[Stage, str]] = ()  # each with its key
    rows: Sequence[tuple[str, Style]] = ()

    def show(self, view: View) -> None:
        stages = [(stage, view.key_for(stage.command) or "") for stage in view.stages]
        if stages != self.stages:
            self.stages = stages
            self.on_resize()

    def on_resize(self) -> None:
        """Where it is narrow, the keys go in its title, and a note on rows of its own."""
        width, rows = max(self.size.width, 17), []
        for (name, steps, state, note, _), key in self.stages:
            sign, style = STAGE_SIGNS.get(state, " "), STAGE_STYLES.get(state, DIM)
            name = f"{name} ({key})" if key and width >= KEYED_WIDTH else name
            text = f"{sign}{name}{steps:>{max(min(width, 24) - len(name) - 1, 0)}}"
            rows.append((f"{text}  {STAGE_WORDS.get(state, '')}" if width >= 39 else text, style))
            if note:
                rows += [(f" {row}", DIM) for row in wrap(note, width - 1)]
        keys = " ".join(key for _, key in self.stages if key)
        self.rows = rows
        self.redraw(f"Stages ({keys})" if keys and width < KEYED_WIDTH else "Stages")

    def count(self) -> int:
        return len(self.rows)

    def row(self, number: int) -> Row:
        return self.plain(*self.rows[number])


class ScorePanel(Lines):
    figures: Figures = ()

    def show(self, figures: Figures) -> None:
        if figures != self.figures:
            self.figures = figures
            self.redraw("Score")

    def count(self) -> int:
        return len(self.figures)

    def row(self, number: int) -> Row:
        name, figure = self.figures[number]
        room = min(self.room.width - 1, 22) - len(name)
        return [Segment(name, DIM), Segment(figure.rjust(room), BOLD)]


class GuessPanel(Static):
    def show(self, guess: Guess | None, room: Size) -> int:
        """Returns the number of rows that it takes."""
        width, table = room.width, rivals_table(guess) if guess else []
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
        for meaning in (wrap(meaning, max(width, 1)) for meaning in meanings):
            if len(rows) + len(meaning) < room.height:
                rows += [Text(row, "dim") for row in meaning]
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
