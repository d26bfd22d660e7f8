"""A game with the agent at the board, with you at the board, and gone over afterwards."""

from dataclasses import replace
from functools import partial
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.screen import Screen
from textual.timer import Timer

from minesat.board import DIGITS, Cell
from minesat.explanations import Line
from minesat.explanations.hints import HINT_DEGREES, hint
from minesat.explanations.recap import scores_in_words
from minesat.puzzles.drills import question_in
from minesat.puzzles.questions import Question
from minesat_tui.screens.board_screen import ARROWS, BoardScreen, hidden_key, in_turn
from minesat_tui.screens.quiz_screens import RetryScreen
from minesat_tui.screens.stepping import SteppingScreen
from minesat_tui.sessions import GameSession, QuizSession, View
from minesat_tui.sessions.pace import SPEEDS, seconds_for
from minesat_tui.widgets.board import BoardView
from minesat_tui.widgets.panels import Figures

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

    def again(self) -> Screen[None]:
        return screen_of(self.session)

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
        *ARROWS,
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
        self.warned = False

    def begin(self) -> None:
        self.session.take_over()

    def on_unmount(self) -> None:
        self.session.stopwatch.stop()

    def mode_words(self) -> str:
        return "your move"

    def figures(self) -> Figures:
        if not (self.view and self.view.scores):
            return []
        seconds = self.session.stopwatch.seconds
        now = self.view.scores._replace(time=max(seconds, 1), clicks=self.session.clicks)
        return [("Time", f"{int(seconds)} s"), *scores_in_words(now)[1:]]

    def arrive(self, view: View) -> None:
        self.hints = 0
        if (problem := self.session.kept.problem) and not self.warned:
            self.warned = True
            self.notify(f"{problem}. S saves the game.", severity="warning", markup=False)
        if not view.at_end:
            super().arrive(replace(view, lines=[Line(CONTROLS)]))
        elif self.is_active:
            self.app.switch_screen(ReviewScreen(self.session))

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


class ReviewScreen(GameScreen, SteppingScreen[GameSession]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("m", "mistake(1)", "Mistake", tooltip="Next mistake, and then the summary"),
        hidden_key("M", "mistake(-1)", "Previous mistake"),
        Binding("t", "try_again", "Try", tooltip="Try this move again"),
        Binding("enter", "reveal", "Show", tooltip="Show the better move"),
        hidden_key("T", "play_on", "Play on from here, in a copy of the game"),
        hidden_key("u", "undo", "Undo a move, and play on"),
        hidden_key("tab", "mistake(1)", "Next mistake, and then the summary"),
        hidden_key("v", "toggle_solver_view", "Proofs as the solver sees them, or not"),
    ]

    def begin(self) -> None:
        self.session.go_over()

    def mode_words(self) -> str:
        return "review"

    def action_mistake(self, by: int) -> None:
        self.change(lambda: self.session.seek_mistake(by))

    def action_reveal(self) -> None:
        self.change(lambda: self.session.revealed.add(self.session.index))

    @in_turn
    def action_try_again(self) -> None:
        view, session = self.view, self.session
        if not (view and view.index < len(view.actions) and view.position.find(DIGITS)):
            self.notify("Go to a move first: m goes to each mistake.")
            return
        action = view.actions[view.index]
        cell = action.chorded or (action.open or action.mark)[0]

        def ask(question: Question) -> None:
            quiz = QuizSession(session.agent, view.title, replace(question, names_topic=False))
            self.app.switch_screen(RetryScreen(quiz, cell, partial(ReviewScreen, session)))

        self.minesat.solver.ask(lambda: question_in(view.position, cell), ask)

    @in_turn
    def action_play_on(self) -> None:
        if self.view and self.view.at_end:
            self.notify("The game is over: go back first, or undo with u.")
        else:
            self.minesat.start(self.session.branch(), self.session.agent, "play")

    def action_undo(self) -> None:
        self.minesat.solver.ask(self.session.undo, lambda _: None)
        self.app.switch_screen(PlayScreen(self.session, self.cursor))


def screen_of(session: GameSession) -> GameScreen:
    """The one that it was last on."""
    if session.playing:
        return PlayScreen(session)
    return ReviewScreen(session) if session.reviewing else WatchScreen(session, False)
