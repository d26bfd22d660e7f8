"""Small dialogs: to ask for a line, to save a file, to show text."""

import os
from collections.abc import Callable, Iterable, Sequence
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical, VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Input, Label, Select, Static

from minesat import MinesatError
from minesat.formats import SAVED_GAME_START, atomic_write, require_replaceable


def select_of(options: Iterable[str], value: str, name: str) -> Select[str]:
    shown = [(Text(option), option) for option in options]  # a solver's path is no markup
    return Select(shown, value=value, allow_blank=False, compact=True, id=name)


class Dialog(ModalScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "dismiss", "Close"),
        Binding("q", "app.quit", "Quit"),
    ]

    accepted = False

    def attempt(self, action: Callable[[], None]) -> None:
        """Close, unless the action is refused: then say why, and keep what was typed."""
        if self.accepted or not self.is_active:  # keys can come faster than it closes
            return
        try:
            action()
        except MinesatError as error:
            self.query_one("#problem", Label).update(Text(error.for_people()))
        else:
            self.accepted = True
            self.dismiss()


class Prompt(Dialog):
    def __init__(self, question: str, value: str, accept: Callable[[str], None]) -> None:
        super().__init__()
        self.question, self.value, self.accept = question, value, accept

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog") as box:
            box.border_title, box.border_subtitle = self.question, "Enter accepts, Esc cancels"
            yield Input(self.value, compact=True)
            yield Label(id="problem")

    def on_input_submitted(self, event: Input.Submitted) -> None:
        self.attempt(lambda: self.accept(event.value.strip()))


class SaveAs(Prompt):
    def __init__(self, question: str, name: str, text: str, inputs: Sequence[str]) -> None:
        super().__init__(question, name, self._write)
        self.text, self.inputs = text, inputs
        self.warned_of: str | None = None

    def _write(self, answer: str) -> None:
        path = os.path.expanduser(answer)
        is_game = self.text.encode().startswith(SAVED_GAME_START)
        require_replaceable(path, self.inputs, is_game)
        if os.path.isfile(path) and path != self.warned_of:
            self.warned_of = path
            raise MinesatError("That file exists. Press Enter again to replace it.")
        with atomic_write(path, saved_game=is_game) as file:
            file.write(self.text)
        self.notify(f"Wrote {path}", markup=False)


class TextDialog(Dialog):
    def __init__(self, heading: str, text: Text) -> None:
        super().__init__()
        self.heading, self.text = heading, text

    def compose(self) -> ComposeResult:
        with VerticalScroll(classes="dialog reading") as box:
            box.border_title, box.border_subtitle = self.heading, "Esc closes"
            yield Static(self.text)
