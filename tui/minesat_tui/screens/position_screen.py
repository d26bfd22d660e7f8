"""A position from elsewhere: its deductions, and an editor whose analysis follows each change."""

from collections.abc import Callable
from dataclasses import replace
from typing import ClassVar

from textual.binding import Binding, BindingType

from minesat import BadInput
from minesat.board import DIGITS, FLAG, HIDDEN, MINE, WALL, Cell
from minesat.explanations import marks_of
from minesat_tui.screens.board_screen import hidden_key, in_turn
from minesat_tui.screens.dialogs import Prompt
from minesat_tui.screens.stepping import SteppingScreen
from minesat_tui.sessions import Draft, PositionSession, View
from minesat_tui.sessions.position import OVERVIEW


class PositionScreen(SteppingScreen[PositionSession]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "cursor(0, -1)", "Move", key_display="←↓↑→", tooltip="Cursor left"),
        hidden_key("down", "cursor(1, 0)", "Cursor down"),
        hidden_key("up", "cursor(-1, 0)", "Cursor up"),
        hidden_key("right", "cursor(0, 1)", "Cursor right"),
        Binding("right_square_bracket", "step(1)", "Step"),
        hidden_key("g", "seek('guess')", "To where a guess is due"),
        Binding("0", "type('0')", "Type", key_display="0-8", tooltip="Type a clue"),
        *(Binding(digit, f"type('{digit}')", show=False) for digit in DIGITS[1:]),
        hidden_key("space", f"type('{HIDDEN}')", "Type a hidden cell"),
        hidden_key("f", f"type('{FLAG}')", "Type a flag"),
        hidden_key("asterisk", f"type('{MINE}')", "Type a known mine"),
        hidden_key("slash", f"type('{WALL}')", "Type a wall"),
        hidden_key("enter", "next_row", "To the next row; or keep a doubtful cell as it was read"),
        hidden_key("a", "accept_reading", "Keep all doubtful cells as they were read"),
        hidden_key("backspace", "rub_out", "Go back a cell, and hide it"),
        hidden_key("delete", f"set('{HIDDEN}')", "Hide the cell"),
        Binding("m", "total", "Total", tooltip="Set the number of mines"),
        Binding("z", "undo", "Undo", tooltip="Undo an edit"),
    ]

    CELL_KEYS = "Move to a cell to ask about it, or type over it. Paste to replace the board."

    def __init__(self, session: PositionSession) -> None:
        super().__init__(session, cursor=(0, 0))
        self.edits_asked = 0
        self.typed_a_row = False  # and so the cursor has already gone on to the next
        self.leading = True  # the cursor goes to whatever stands in the way of an answer

    @property
    def checking(self) -> bool:
        return bool(self.session.drafts[-1].unsure)

    def edit(self, edited: Callable[[Draft], Draft]) -> None:
        self.edits_asked += 1
        session, number = self.session, self.edits_asked

        def work() -> None:
            session.edit(edited(session.drafts[-1]))
            if number == self.edits_asked:
                session.restart()

        self.change(work)

    def arrive(self, view: View) -> None:
        if self.cursor and not view.position.contains(self.cursor):
            self.cursor = 0, 0
        if (self.leading or self.checking) and view.lines:
            marks = {} if view.odds else marks_of(view.lines)
            self.cursor = next(filter(view.position.contains, marks), self.cursor)
            self.leading = self.checking
        super().arrive(view)

    def replace_board(self, draft: Draft) -> None:
        """As one more edit, which can be undone."""
        self.leading = True
        self.edit(lambda _: draft)

    def follow_action(self) -> None:
        if self.view and self.view.index == OVERVIEW and self.cursor:
            self.board.follow(self.cursor, only_if_hidden=True)
        else:
            super().follow_action()

    def place_cursor(self, cell: Cell) -> None:
        self.typed_a_row = False
        super().place_cursor(cell)

    def begin(self) -> None:
        self.session.restart()

    def again(self) -> "PositionScreen":
        return PositionScreen(self.session)

    def saved_text(self) -> str:
        return f"{self.session.position}\n"

    def saved_name(self) -> str:
        return "position.txt"

    def action_set(self, symbol: str) -> None:
        if cell := self.cursor:
            self.edit(lambda draft: draft.with_cell(cell, symbol))

    def action_type(self, symbol: str) -> None:
        if self.checking:
            self._answer_doubt(symbol)
        else:
            self.leading = False
            self.action_set(symbol)
            self._move_along(1)

    @in_turn
    def _answer_doubt(self, symbol: str | None) -> None:
        """None keeps the cell as it is."""
        if self.cursor:
            self.action_set(symbol or self.session.position[self.cursor])

    def action_accept_reading(self) -> None:
        if self.checking:
            self.edit(lambda draft: draft._replace(unsure=()))

    def action_rub_out(self) -> None:
        self._move_along(-1)
        self.action_set(HIDDEN)

    def action_next_row(self) -> None:
        if self.checking:
            self._answer_doubt(None)
            return
        board = self.session.position
        if self.cursor and not self.typed_a_row:
            self.cursor = min(self.cursor[0] + 1, board.height - 1), 0
        self.typed_a_row = False
        self.follow_action()
        self.draw()

    def _move_along(self, by: int) -> None:
        """In reading order, as in a text."""
        board = self.session.position
        if self.cursor and board.contains(self.cursor):
            self.cursor = board.cell(min(max(board.index(self.cursor) + by, 0), board.size - 1))
            self.typed_a_row = by > 0 and self.cursor[1] == 0

    def action_total(self) -> None:
        session, total = self.session, self.session.position.mines

        def set_total(answer: str) -> None:
            if answer and not (answer.isdecimal() and len(answer) < 9):
                raise BadInput("Give a whole number, or nothing if the total is unknown.")
            edited = replace(session.position, mines=int(answer) if answer else None)
            self.edit(lambda draft: draft._replace(position=edited, total_assumed=False))

        self.app.push_screen(Prompt("Mines in all", "" if total is None else str(total), set_total))

    def action_undo(self) -> None:
        self.change(self.session.undo)
