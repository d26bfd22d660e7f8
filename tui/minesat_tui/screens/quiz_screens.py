"""A position with a question: in a drill, or to try a mistake again."""

from collections.abc import Callable
from typing import ClassVar, TypeVar

from textual.binding import Binding, BindingType
from textual.screen import Screen

from minesat.board import HIDDEN, Cell
from minesat_tui.screens.board_screen import ARROWS, BoardScreen, in_turn
from minesat_tui.sessions import DrillSession, QuizSession, View
from minesat_tui.widgets.board import BoardView
from minesat_tui.widgets.panels import Figures

Q = TypeVar("Q", bound=QuizSession)


class QuizScreen(BoardScreen[Q]):
    BINDINGS: ClassVar[list[BindingType]] = [
        *ARROWS,
        Binding("enter,space", "enter", "Choose/go on"),
        Binding("i", "solution", "Answer", tooltip="Show the answer"),
    ]
    CELL_KEYS = "Any right answer counts."
    HAS_LADDER = False

    def saved_text(self) -> str:
        return f"{self.session.view().position}\n"

    def saved_name(self) -> str:
        return "position.txt"

    def go_on(self) -> None:
        raise NotImplementedError

    def follow_action(self) -> None:
        if cell := next(iter(self.board.scene.marks), self.cursor):
            self.board.follow(cell, only_if_hidden=True)

    def arrive(self, view: View) -> None:
        if self.cursor is None or not view.position.contains(self.cursor):
            self.cursor = view.position.height // 2, view.position.width // 2
        super().arrive(view)

    def shown_cursor(self) -> Cell | None:
        return None if self.session.settled else self.cursor

    def on_board_view_clicked(self, event: BoardView.Clicked) -> None:
        self.cursor = event.cell
        if not event.secondary:
            self.action_enter()

    def action_enter(self) -> None:
        self._enter(self.cursor)

    @in_turn
    def _enter(self, cell: Cell | None) -> None:
        if self.session.settled or self.session.question is None:
            self.go_on()
        elif cell and self.view and self.view.position[cell] == HIDDEN:
            self.change(lambda: self.session.choose(cell))

    def action_solution(self) -> None:
        self.change(self.session.show_solution)


class RetryScreen(QuizScreen[QuizSession]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "back", "Review")]

    def __init__(
        self, session: QuizSession, cursor: Cell, back: Callable[[], Screen[None]]
    ) -> None:
        super().__init__(session, cursor)
        self.back = back

    def again(self) -> Screen[None]:
        return self.back()

    def go_on(self) -> None:
        self.app.switch_screen(self.back())

    def action_back(self) -> None:
        self.go_on()


class DrillScreen(QuizScreen[DrillSession]):
    def begin(self) -> None:
        if self.session.question is None:
            self.session.next_question()

    def again(self) -> Screen[None]:
        return DrillScreen(self.session)

    def go_on(self) -> None:
        self.change(self.session.next_question)

    def figures(self) -> Figures:
        drill = self.session.drill
        spent = sum(seconds for *_, seconds in drill.answers)
        now = self.session.stopwatch.seconds
        return [
            ("Right", f"{drill.right} of {len(drill.answers)}"),
            ("Time", f"{now:.1f} s" if self.session.settled else f"{now:.0f} s"),
            ("In all", f"{spent + (0 if self.session.settled else now):.0f} s"),
        ]
