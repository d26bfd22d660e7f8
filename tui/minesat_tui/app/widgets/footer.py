"""The last row, with the keys of the commonest commands."""

from collections.abc import Sequence

from rich.segment import Segment
from rich.style import Style

from minesat.app import Offer
from minesat_tui.app.widgets.lines import Lines, Row

SIGNS = {"Left": "←", "Right": "→", "Up": "↑", "Down": "↓", "Enter": "⏎", "Escape": "Esc"}
KEY = Style(bold=True, color="#d9822b")


def key_sign(key: str) -> str:
    return SIGNS.get(key, key)


class Footer(Lines):
    commands: Sequence[Offer] = ()

    def show(self, commands: Sequence[Offer]) -> None:
        shown = [command for command in commands if command.short and command.enabled]
        if shown != self.commands:
            self.commands = shown
            self.refresh()

    def count(self) -> int:
        return 1

    def row(self, number: int) -> Row:
        """Help and Quit come last, and others give way to them where there is no room."""
        pairs = [(command.keys[0], command.short) for command in self.commands]
        while (
            len(pairs) > 2
            and sum(len(key_sign(key) + label) + 2 for key, label in pairs) > self.size.width
        ):
            del pairs[-3]
        row = []
        for key, label in pairs:
            click = Style.from_meta({"@click": f"app.press({key!r})"})
            row += [Segment(key_sign(key), KEY + click), Segment(f" {label} ", click)]
        return row
