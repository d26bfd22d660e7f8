"""The Textual app: which screen is up, and the keys that work on all of them."""

import os
import threading
from argparse import ArgumentTypeError
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, ClassVar

from rich.text import Text
from textual import events
from textual.app import App, SystemCommand
from textual.binding import Binding, BindingType
from textual.filter import LineFilter
from textual.screen import Screen

from minesat import Agent, BadInput, MinesatError
from minesat.drawing import whole_key
from minesat.sessions import Cancelled, Desk, Session, Subject, View
from minesat_tui import values
from minesat_tui.app.hangup import end_with_the_terminal
from minesat_tui.app.pasting import pasted_source
from minesat_tui.app.screens.board_screen import BoardScreen
from minesat_tui.app.screens.dialogs import Prompt, TextDialog
from minesat_tui.app.screens.keys import SCREENS
from minesat_tui.app.solver_thread import Solved, SolverThread
from minesat_tui.app.widgets.palette import AsciiOnly, style_in_words
from minesat_tui.clipboard import clipboard_source
from minesat_tui.output import INTERRUPTED

LEADING_ON = (
    "take_over",
    "hand_over",
    "undo",
    "try_again",
    "play_on",
    "go_on",
    "open_lesson",
    "look_at_clicks",
    "show_plan",
)
URGENT = ("escape", "ctrl+c", "q")


class MinesatApp(App[None]):
    TITLE = "minesat"
    CSS_PATH = "app.tcss"
    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("n", "new_game", "New", tooltip="New game"),
        Binding("question_mark", "help", "Help"),
        Binding("q", "quit", "Quit"),
        Binding("e", "blank_board", "Type in a board, on a blank one", show=False),
        Binding("r", "read_clipboard", "Read a screenshot from the clipboard", show=False),
        Binding("P", "previous_board", "Back to the previous board", show=False),
        Binding("d", "toggle_dark", "Light or dark", show=False),
        Binding("ctrl+c", "interrupt", show=False, priority=True),
    ]

    def __init__(
        self,
        desk: Desk,
        ascii_only: bool = False,
        problem: str | None = None,
        inputs: Sequence[str] = (),
    ) -> None:
        """`inputs` are the files that the command read, which nothing may be saved over."""
        self.ascii_only, self.inputs = ascii_only, inputs
        self.ascii_filter = [AsciiOnly()] if ascii_only else []
        super().__init__()
        self.desk, self.problem = desk, problem
        self.board_screen = SCREENS[desk.session.kind](desk.session)
        self.solver = SolverThread(self.post_message, self.report)
        self.asked = 0  # actions so far. Only the latest needs a view
        self.turning = 0  # those under way that may bring another screen
        self.held_keys: list[events.Key] = []

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), *self.ascii_filter]

    def on_mount(self) -> None:
        self.push_screen(self.board_screen)
        if not self.is_headless and os.isatty(0) and os.name == "posix":
            threading.Thread(target=end_with_the_terminal, daemon=True).start()
        if self.problem:
            advice = "The file was left as it is. Behind this message is a new game."
            self.push_screen(
                TextDialog("That game cannot be opened", Text(f"{self.problem}\n\n{advice}"))
            )

    def on_unmount(self) -> None:
        self.solver.stop()

    def on_solved(self, message: Solved) -> None:
        message.deliver()

    def report(self, error: Exception) -> None:
        if not isinstance(error, MinesatError):
            raise error
        if not isinstance(error, Cancelled):
            self.notify(error.for_people(), severity="error", timeout=15, markup=False)

    async def on_event(self, event: events.Event) -> None:
        """Keys that come while one screen is giving way to another are for the new one."""
        held = isinstance(event, events.Key) and self.turning and event.key not in URGENT
        if held and isinstance(event, events.Key) and not event.is_forwarded:
            self.held_keys.append(event)
        else:
            await super().on_event(event)

    def act(self, session: Session, name: str, *arguments: Any, then: str | None = None) -> None:
        """Have the session do that, if it is still on show. `then` follows once that is drawn."""

        def work() -> None:
            if self.desk.session is session and name in session.actions():
                self.desk.act(name, *arguments)

        if session is self.board_screen.session:
            self.change(work, then, turns=name in LEADING_ON)

    def change(
        self, work: Callable[[], object], then: str | None = None, turns: bool = True
    ) -> None:
        """Do something to the desk on the solver's thread, and show where it then stands."""
        number = self.asked = self.asked + 1
        self.turning += turns

        def done(_: object) -> None:
            if self.board_screen.session is not self.desk.session:
                self._switch()
            self.turning -= turns
            while self.held_keys and not self.turning:
                self.simulate_key(self.held_keys.pop(0).key)

        def look() -> View | None:
            wanted = number == self.asked and shown is self.desk.session
            return shown.view() if wanted else None

        def show(view: View | None) -> None:
            if view and self.board_screen.is_mounted and shown is self.board_screen.session:
                self.board_screen.show(view)
                if then and number == self.asked:
                    self.board_screen.action_do(then)

        shown = self.board_screen.session
        self.solver.ask(work, lambda _: None)
        self.solver.ask(lambda: None, done)
        self.solver.ask(look, show)

    def _switch(self) -> None:
        session, screen = self.desk.session, self.board_screen
        if screen.session.kind == session.kind == "play" and screen.view:  # as after an undo
            screen.session = session
            screen.action_do("")
            return
        self.close_dialogs()
        self.board_screen = SCREENS[session.kind](session)
        self.switch_screen(self.board_screen)

    def close_dialogs(self) -> None:
        while len(self.screen_stack) > 2:
            self.pop_screen()

    def start(self, subject: Subject, agent: Agent | None = None) -> None:
        self.solver.cancel()
        self.change(lambda: self.desk.start(subject, agent))

    def action_next_seed(self) -> None:
        self.solver.cancel()
        self.change(self.desk.next_seed)

    def action_previous_board(self) -> None:
        self.change(self.desk.back)

    def action_new_game(self) -> None:
        from minesat_tui.app.screens.new_game import NewGame

        self.push_screen(NewGame(self.desk.setup, self.desk.agent, self.start))

    def action_blank_board(self) -> None:
        def begin(answer: str) -> None:
            try:
                self.call_later(self.start, values.blank_board(answer))
            except ArgumentTypeError as error:
                raise BadInput(str(error)) from None

        self.push_screen(Prompt("Size: WIDTHxHEIGHT, or WIDTHxHEIGHTxMINES", "30x16x99", begin))

    def on_paste(self, event: events.Paste) -> None:
        self.close_dialogs()
        self.change(lambda: self.desk.open(pasted_source(event.text)))

    def action_read_clipboard(self) -> None:
        self.change(lambda: self.desk.open(clipboard_source()))

    def action_interrupt(self) -> None:
        self.exit(return_code=INTERRUPTED)

    def _commands(self, screen: Screen[Any]) -> dict[str, list[Binding]]:
        """The screen's keys, by what they do. Help and the palette are both built from these."""
        commands: dict[str, list[Binding]] = {}
        for _, binding, _, _ in screen.active_bindings.values():
            textuals_own = binding.system or binding.action.startswith(("app.focus", "screen."))
            if binding.description and not textuals_own:
                commands.setdefault(binding.tooltip or binding.description, []).append(binding)
        return dict(sorted(commands.items(), key=lambda command: not command[1][0].show))

    def action_help(self) -> None:
        text = Text()
        for name, bindings in self._commands(self.screen).items():
            keys = " ".join(map(self.get_key_display, bindings))
            text.append(f"\n{keys:>16}  ", "bold").append(name)
        text.append("\n")
        for sign, role, meaning in whole_key():
            text.append("\n" + " " * 12).append(sign, style_in_words(role) if role else "bold")
            text.append(" " * (6 - len(sign)) + meaning)
        self.push_screen(TextDialog("Help", text))

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        if isinstance(screen, BoardScreen):
            for name, (binding, *_) in self._commands(screen).items():
                if "cursor" not in binding.action and "palette" not in binding.action:
                    press = partial(self.simulate_key, binding.key)
                    yield SystemCommand(name, f"Key: {self.get_key_display(binding)}", press)
        yield SystemCommand("Theme", "Choose a colour theme", self.action_change_theme)
