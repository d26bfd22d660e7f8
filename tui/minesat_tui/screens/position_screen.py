"""A position from elsewhere: its deductions, and an editor whose analysis follows each change."""

from dataclasses import replace
from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType

from minesat import BadInput
from minesat.board import DIGITS, FLAG, HIDDEN, MINE, WALL
from minesat.formats import Reading, Source, read_board
from minesat.terms import for_people
from minesat_tui.screens.board_screen import hidden_key
from minesat_tui.screens.dialogs import Prompt
from minesat_tui.screens.stepping import SteppingScreen
from minesat_tui.sessions import PositionSession


class PositionScreen(SteppingScreen[PositionSession]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("h", "cursor(0, -1)", "Move", key_display="hjkl", tooltip="Cursor left"),
        Binding("0", "set('0')", "Set", key_display="0-8", tooltip="Set the cell to a clue"),
        *(Binding(digit, f"set('{digit}')", show=False) for digit in DIGITS[1:]),
        hidden_key("backspace,delete", f"set('{HIDDEN}')", "Hide the cell"),
        hidden_key("f", f"set('{FLAG}')", "Flag the cell"),
        hidden_key("asterisk", f"set('{MINE}')", "Make the cell a known mine"),
        hidden_key("slash", f"set('{WALL}')", "Make the cell a wall"),
        Binding("m", "total", "Total", tooltip="Set the number of mines"),
        Binding("z", "undo", "Undo", tooltip="Undo an edit"),
    ]

    CELL_KEYS = (
        "Click a cell, or use h j k l, to ask about it or edit it. Paste to replace the board."
    )

    def __init__(self, session: PositionSession) -> None:
        super().__init__(session, cursor=(0, 0))

    def on_paste(self, event: events.Paste) -> None:
        session, source = (
            self.session,
            Source("the pasted text", event.text.encode(errors="replace")),
        )
        try:
            board = read_board(source, Reading())
            position = board.amended(board.visible(None), None, False, session.edits[-1].cut)
        except BadInput as error:
            self.minesat.report(error)
            return
        for note in board.notes:
            self.notify(for_people(note), markup=False)
        self.change(lambda: session.edit(position))

    def begin(self) -> None:
        self.session.restart()

    def saved_text(self) -> str:
        return f"{self.session.edits[-1]}\n"

    def saved_name(self) -> str:
        return "position.txt"

    def action_set(self, symbol: str) -> None:
        cell, session = self.cursor, self.session
        if cell:
            self.change(lambda: session.edit(session.edits[-1].changed({cell: symbol})))

    def action_total(self) -> None:
        session, total = self.session, self.session.edits[-1].mines

        def set_total(answer: str) -> None:
            if answer and not (answer.isdecimal() and len(answer) < 9):
                raise BadInput("Give a whole number, or nothing if the total is unknown.")
            edited = replace(session.edits[-1], mines=int(answer) if answer else None)
            self.change(lambda: session.edit(edited))

        self.app.push_screen(Prompt("Mines in all", "" if total is None else str(total), set_total))

    def action_undo(self) -> None:
        self.change(self.session.undo)
