"""The dialog that chooses the agent's methods."""

from collections.abc import Callable, Sequence

from textual.app import ComposeResult
from textual.containers import Grid, Vertical
from textual.widgets import Button, Label, Select

from minesat.app import Choice
from minesat_tui.app.screens.dialogs import Dialog, select_of


class MethodsDialog(Dialog):
    def __init__(self, choices: Sequence[Choice], accept: Callable[[dict[str, str]], None]) -> None:
        super().__init__()
        self.choices, self.accept = choices, accept

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog") as box:
            box.border_title = "Answer this position by other methods"
            box.border_subtitle = "Enter opens a list, Tab moves on, Esc cancels"
            with Grid(id="methods"):
                for name, about, value, options in self.choices:
                    yield Label(f"{name.title()}: {about}")
                    yield select_of(options, value, name)
            yield Label(id="problem")
            yield Button("Answer again", variant="primary", compact=True)

    def on_button_pressed(self) -> None:
        chosen = {str(field.id): str(field.value) for field in self.query(Select)}
        self.attempt(lambda: self.accept(chosen))
