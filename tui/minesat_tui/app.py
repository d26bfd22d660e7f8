"""The Textual app: which screen is up, and the keys that work on all of them."""

from argparse import ArgumentTypeError
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, ClassVar

from rich.text import Text
from textual import events
from textual.app import App, SystemCommand
from textual.binding import Binding, BindingType
from textual.filter import LineFilter
from textual.screen import Screen

from minesat import Agent, BadInput, MinesatError
from minesat.board import Position, Rules
from minesat.errors import Cancelled
from minesat.formats import BoardFile, Reading, Source, link_to, read_board
from minesat.game import Setup
from minesat.players import Contestant
from minesat.terms import Setting, for_people
from minesat_tui import values
from minesat_tui.clipboard import clipboard_source
from minesat_tui.output import INTERRUPTED
from minesat_tui.pasting import pasted_source
from minesat_tui.screens.board_screen import BoardScreen
from minesat_tui.screens.dialogs import Prompt, TextDialog
from minesat_tui.screens.game_screens import PlayScreen, ReviewScreen, WatchScreen
from minesat_tui.screens.host import Mode
from minesat_tui.screens.position_screen import PositionScreen
from minesat_tui.screens.quiz_screens import DrillScreen
from minesat_tui.sessions import Draft, DrillSession, GameSession, PositionSession
from minesat_tui.sessions.pace import USUAL_SPEED
from minesat_tui.solver_thread import Solved, SolverThread
from minesat_tui.widgets.legend import OF_BOARDS, OF_GUESSES, OF_PROOFS, legend
from minesat_tui.widgets.palette import AsciiOnly, style_in_words

Subject = Setup | Position | BoardFile | DrillSession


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
        mode: Mode,
        subject: Subject,
        agent: Agent,
        ascii_only: bool = False,
        pause_on_guess: bool = False,
        problem: str | None = None,
        player: Contestant | None = None,
        reading: Reading | None = None,
        kept_at: Path | None = None,
    ) -> None:
        self.ascii_only = ascii_only
        self.ascii_filter = [AsciiOnly()] if ascii_only else []
        super().__init__()
        self.use, self.subject, self.agent, self.problem = mode, subject, agent, problem
        self.player = player  # in place of the agent
        # The next screenshot is likely to be cropped as the first was.
        cut, uncut = (reading.cut, reading.uncut) if reading else ((), False)
        self.reading = Reading("either", cut=cut, uncut=uncut, for_editing=True)
        self.pause_on_guess, self.speed = pause_on_guess, USUAL_SPEED
        self.previous: Callable[[], Screen[None]] | None = None
        self.games: list[GameSession] = []  # all that a person has moved in, and the latest
        self.kept_at = kept_at  # the first game's file, where it is one that we keep
        self.solver = SolverThread(self.post_message, self.report)

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), *self.ascii_filter]

    def on_mount(self) -> None:
        self.push_screen(self._screen_for(self.subject, self.agent))
        if isinstance(self.subject, BoardFile) and self.subject.screenshot:
            self._tell_of(self.subject)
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
        if isinstance(self.screen, WatchScreen):
            self.screen.hold()
        if not isinstance(error, Cancelled):
            self.notify(error.for_people(), severity="error", timeout=15, markup=False)

    def start(self, subject: Subject, agent: Agent, mode: Mode | None = None) -> None:
        self.solver.cancel()
        if isinstance(self.screen, BoardScreen):
            self.previous = self.screen.again
            if self.screen.session.has_own_work or isinstance(self.screen, ReviewScreen):
                self.notify("P goes back to the board that you left.")
        self.subject, self.agent, self.use = subject, agent, mode or self.use
        self.switch_screen(self._screen_for(subject, agent))

    def action_previous_board(self) -> None:
        if self.previous and isinstance(self.screen, BoardScreen):
            again, self.previous = self.previous, self.screen.again
            self.switch_screen(again())

    def _screen_for(self, subject: Subject, agent: Agent) -> Screen[None]:
        if isinstance(subject, DrillSession):
            return DrillScreen(subject)
        if isinstance(subject, BoardFile):
            return PositionScreen(PositionSession(Draft.of(subject, subject.visible(None)), agent))
        if isinstance(subject, Position):
            return PositionScreen(PositionSession(Draft(subject), agent))
        session = GameSession(subject, agent, self.player)
        session.kept.path, self.kept_at = self.kept_at, None
        self.games = [*(game for game in self.games if game.has_own_work), session]
        if self.use in ("watch", "step"):
            return WatchScreen(session, self.use == "watch")
        session.index = len(session.game.record)
        return (
            ReviewScreen(session) if self.use == "review" and subject.moves else PlayScreen(session)
        )

    def action_new_game(self) -> None:
        from minesat_tui.screens.new_game import NewGame

        usual = Setup(Rules.level("expert", "modern"), 0)
        last = self.subject if isinstance(self.subject, Setup) else usual
        self.push_screen(NewGame(last, self.agent, self.start))

    def action_blank_board(self) -> None:
        def begin(answer: str) -> None:
            try:
                self.call_later(self.start, values.blank_board(answer), self.agent)
            except ArgumentTypeError as error:
                raise BadInput(str(error)) from None

        self.push_screen(Prompt("Size: WIDTHxHEIGHT, or WIDTHxHEIGHTxMINES", "30x16x99", begin))

    def on_paste(self, event: events.Paste) -> None:
        self._open(lambda: pasted_source(event.text))

    def action_read_clipboard(self) -> None:
        self._open(clipboard_source)

    def _open(self, source: Callable[[], Source]) -> None:
        while len(self.screen_stack) > 2:  # whatever dialog is up
            self.pop_screen()
        self.solver.ask(lambda: read_board(source(), self.reading), self._show)

    def _show(self, board: BoardFile) -> None:
        screen = self.screen
        if isinstance(screen, PositionScreen):
            screen.replace_board(screen.session.drafts[-1].followed_by(board))
        elif board.position:
            self.start(board, self.agent)
        else:
            layout = board.layout_from(None)
            source = [Setting("layout", link_to(layout))]
            self.start(Setup.of_layout(layout, source, board.actions or ()), self.agent)
        self._tell_of(board)

    def _tell_of(self, board: BoardFile) -> None:
        if board.objection and not board.unsure:  # those cells are marked on the board
            self.notify(for_people(board.objection), severity="warning", markup=False)
        for note in board.notes:
            # A screenshot's total and cut edges are in the title, and a toast would hide the words.
            if not (board.screenshot and any(isinstance(part, Setting) for part in note)):
                self.notify(for_people(note), markup=False)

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
        for (sign, role), (meaning, _) in legend(OF_PROOFS + OF_GUESSES + OF_BOARDS):
            text.append("\n" + " " * 12).append(sign, style_in_words(role) if role else "bold")
            text.append(meaning)
        self.push_screen(TextDialog("Help", text))

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        if isinstance(screen, BoardScreen):
            for name, (binding, *_) in self._commands(screen).items():
                if "cursor" not in binding.action and "palette" not in binding.action:
                    press = partial(self.simulate_key, binding.key)
                    yield SystemCommand(name, f"Key: {self.get_key_display(binding)}", press)
        yield SystemCommand("Theme", "Choose a colour theme", self.action_change_theme)
