"""A game with the agent at the board, and with you at the board."""

from dataclasses import replace
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.timer import Timer

from minesat.board import Cell
from minesat.explanations import HINT_DEGREES, Line, hint
from minesat_tui.screens.board_screen import BoardScreen, hidden_key, in_turn
from minesat_tui.screens.stepping import SteppingScreen
from minesat_tui.sessions import GameSession, View
from minesat_tui.sessions.pace import SPEEDS, seconds_for
from minesat_tui.widgets.board import BoardView

CONTROLS = (
    "Move with the arrows. Enter opens a cell, or chords on a number; f flags. With the mouse, "
    "click to open and right-click to flag. Each press of i gives a stronger hint."
)


class GameScreen(BoardScreen[GameSession]):
    BINDINGS: ClassVar[list[BindingType]] = [hidden_key("N", "next_seed", "Next seed")]

    def saved_text(self) -> str:
        return self.session.saved()

    def saved_name(self) -> str:
        setup = self.session.setup
        return "minesat-game.json" if setup.layout else f"minesat-{setup.seed}.json"

    def action_next_seed(self) -> None:
        self.minesat.start(self.session.setup.next(), self.session.agent)


class WatchScreen(GameScreen, SteppingScreen[GameSession]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space", "toggle_running", "Run", tooltip="Run or pause"),
        Binding("t", "take_over", "Play", tooltip="Take over"),
        hidden_key("plus,equals_sign", "speed(1)", "Faster"),
        hidden_key("minus", "speed(-1)", "Slower"),
        hidden_key("p", "toggle_pause_on_guess", "Pause before each guess, or not"),
        hidden_key("u", "take_over(True)", "Undo a move, and take over"),
    ]

    def __init__(self, session: GameSession, running: bool, cursor: Cell | None = None) -> None:
        super().__init__(session, cursor)
        self.running = running
        self.timer: Timer | None = None

    def begin(self) -> None:
        self.session.hand_over()

    def mode_words(self) -> str:
        pace = f"{'playing' if self.running else 'paused'} {SPEEDS[self.minesat.speed]}x"
        return pace + ", to guess" * self.minesat.pause_on_guess

    def hold(self) -> None:
        self.running = False
        if self.timer:
            self.timer.stop()
        self.draw_status()

    def on_screen_suspend(self) -> None:
        self.hold()

    def arrive(self, view: View) -> None:
        if view.at_end or (view.guess and self.minesat.pause_on_guess):
            self.running = False
        super().arrive(view)
        if self.timer:
            self.timer.stop()
        if self.running and self.is_attached:
            delay = seconds_for(view) / SPEEDS[self.minesat.speed]
            self.timer = self.set_timer(delay, self._play_on)

    def _play_on(self) -> None:
        if self.running:
            self.change(self.session.sweep)

    def action_toggle_running(self) -> None:
        if self.running:
            self.hold()
        else:
            self.running = True
            self._play_on()

    def action_dismiss_extras(self) -> None:
        self.hold()
        super().action_dismiss_extras()

    def action_speed(self, by: int) -> None:
        self.minesat.speed = min(max(self.minesat.speed + by, 0), len(SPEEDS) - 1)
        self.draw_status()

    def action_toggle_pause_on_guess(self) -> None:
        self.minesat.pause_on_guess = not self.minesat.pause_on_guess
        self.draw_status()

    def action_take_over(self, undo: bool = False) -> None:
        if self.view and self.view.at_end and not undo:
            self.notify("The game is over: go back first, or undo with u.")
            return
        self.hold()
        if undo:
            self.minesat.solver.ask(self.session.undo, lambda _: None)
        self.app.switch_screen(PlayScreen(self.session, self.cursor))


class PlayScreen(GameScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        hidden_key("left", "cursor(0, -1)", "Cursor left"),
        hidden_key("down", "cursor(1, 0)", "Cursor down"),
        hidden_key("up", "cursor(-1, 0)", "Cursor up"),
        hidden_key("right", "cursor(0, 1)", "Cursor right"),
        Binding("enter,space", "click", "Open/chord"),
        Binding("f", "click(True)", "Flag"),
        Binding("u", "undo", "Undo"),
        Binding("i", "hint", "Hint"),
        Binding("a", "hand_over", "Agent", tooltip="Hand over to the agent"),
    ]
    CELL_KEYS = "Press w to ask about the cell under the cursor, or i for a hint."

    def __init__(self, session: GameSession, cursor: Cell | None = None) -> None:
        super().__init__(session, cursor or session.setup.first_click)
        self.hints = 0

    def begin(self) -> None:
        self.session.take_over()

    def mode_words(self) -> str:
        return "your move"

    def arrive(self, view: View) -> None:
        self.hints = 0
        if not view.at_end:
            super().arrive(replace(view, lines=[Line(CONTROLS)]))
        elif self.is_active:  # go over the game
            self.app.switch_screen(WatchScreen(self.session, running=False))

    def follow_action(self) -> None:
        if self.cursor:
            self.board.follow(self.cursor, only_if_hidden=True)

    def on_board_view_clicked(self, event: BoardView.Clicked) -> None:
        self.cursor = event.cell
        self.action_click(event.secondary)

    def action_click(self, flag: bool = False) -> None:
        if cell := self.cursor:
            self.change(lambda: self.session.click(cell, flag))

    def action_undo(self) -> None:
        self.change(self.session.undo)

    def action_hand_over(self) -> None:
        self.app.switch_screen(WatchScreen(self.session, running=True))

    def ask_again(self) -> None:
        if self.aside and self.aside[0].startswith("Hint"):
            self.hints -= 1
            self.action_hint()
        else:
            super().ask_again()

    @in_turn
    def action_hint(self) -> None:
        if view := self.view:
            degree = self.hints = min(self.hints + 1, HINT_DEGREES)
            session, heading = self.session, f"Hint {degree} of {HINT_DEGREES}"
            self.minesat.solver.ask(
                lambda: hint(view.position, session.agent, degree, session.as_solver),
                lambda lines: self.show_aside(view, heading, lines),
            )
