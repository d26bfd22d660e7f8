"""The first row, with the board's status, and the last, with the commonest keys."""

from collections.abc import Sequence

from rich.segment import Segment
from rich.style import Style

from minesat.app import Offer
from minesat_tui.app.widgets.lines import PLAIN, Lines, Row

SIGNS = {"Left": "←", "Right": "→", "Up": "↑", "Down": "↓", "Enter": "⏎", "Escape": "Esc"}
KEY = Style(bold=True, color="#d9822b")


def key_sign(key: str) -> str:
    return SIGNS.get(key, key)


def _signs(keys: list[str]) -> str:
    return f"{keys[0]}-{keys[-1]}" if keys[0].isdigit() else "".join(map(key_sign, keys))


class StatusBar(Lines):
    badge, words = Segment(""), ""

    def show(self, badge: Segment, words: str) -> None:
        self.badge, self.words = badge, words
        self.redraw()

    def count(self) -> int:
        return 1

    def row(self, number: int) -> Row:
        return [self.badge, *self.plain(f" {self.words}", PLAIN, less=len(self.badge.text))]


class Footer(Lines):
    commands: Sequence[Offer] = ()

    def show(self, commands: Sequence[Offer]) -> None:
        shown = [command for command in commands if command.short and command.enabled]
        if shown != self.commands:
            self.commands = shown
            self.redraw()

    def count(self) -> int:
        return 1

    def row(self, number: int) -> Row:
        """Help and Quit come last, and others give way to them where there is no room."""
        keys: dict[str, list[str]] = {}
        for command in self.commands:
            keys.setdefault(command.short, []).append(command.keys[0])
        entries = [(own[0], _signs(own), label) for label, own in keys.items()]
        while (
            len(entries) > 2
            and sum(len(signs + label) + 2 for _, signs, label in entries)
            > self.room.width + 1  # the last space may go
        ):
            del entries[-3]
        row = []
        for key, signs, label in entries:
            click = Style.from_meta({"@click": f"app.press({key!r})"})
            row += [Segment(signs, KEY + click), Segment(f" {label} ", click)]
        return row
