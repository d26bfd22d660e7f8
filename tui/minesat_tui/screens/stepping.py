"""Going back and forth through the steps of a game or a position."""

import sys
from typing import ClassVar

from textual.binding import Binding, BindingType

from minesat import BadInput
from minesat.board import Cell
from minesat.solver.step import Rung
from minesat_tui.screens.board_screen import BoardScreen, S, hidden_key
from minesat_tui.screens.dialogs import Prompt
from minesat_tui.widgets.board import BoardView
from minesat_tui.widgets.log import StepLog


class SteppingScreen(BoardScreen[S]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "step(-1)", "Back"),
        Binding("right", "step(1)", "Step"),
        Binding("tab", "seek_idea(1)", "Skip", tooltip="Next step that is not trivial"),
        hidden_key("shift+tab", "seek_idea(-1)", "Previous step that is not trivial"),
        hidden_key("left_square_bracket", "step(-1)", "Back"),
        hidden_key("right_square_bracket", "step(1)", "Step"),
        hidden_key("s", "seek('sat', 'total', 'count')", "Next SAT or counting step"),
        Binding("g", "seek('guess')", "Guess", tooltip="Next guess"),
        hidden_key("home", "go(-1)", "To the start"),
        hidden_key("end", f"go({sys.maxsize})", "To the end"),
        hidden_key("colon", "choose_step", "To a step by its number"),
    ]

    def hold(self) -> None:
        """A person has taken the controls."""

    def action_step(self, by: int) -> None:
        self.hold()
        self.change(lambda: self.session.move(by))

    def action_seek(self, *rungs: Rung) -> None:
        self.hold()
        self.change(lambda: self.session.seek(*rungs))

    def action_seek_idea(self, by: int) -> None:
        self.hold()
        self.change(lambda: self.session.seek_idea(by))

    def action_go(self, index: int) -> None:
        self.hold()
        self.change(lambda: self.session.go(index))

    def action_choose_step(self) -> None:
        def go(answer: str) -> None:
            if not answer.isdecimal() or len(answer) > 9:
                raise BadInput("Give a step's number.")
            self.action_go(int(answer) - 1)

        self.app.push_screen(Prompt("Go to step", "", go))

    def action_link(self, by: int) -> None:
        self.hold()
        super().action_link(by)

    def action_toggle_solver_view(self) -> None:
        self.hold()
        super().action_toggle_solver_view()

    def place_cursor(self, cell: Cell) -> None:
        self.hold()
        super().place_cursor(cell)
        self.action_inspect()

    def on_step_log_chosen(self, event: StepLog.Chosen) -> None:
        self.action_go(event.index)

    def on_board_view_clicked(self, event: BoardView.Clicked) -> None:
        self.place_cursor(event.cell)
