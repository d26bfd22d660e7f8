"""The application: it holds the state, runs commands on it, saves, and gives the view."""

import time
from collections.abc import Callable
from dataclasses import replace
from datetime import datetime

from minesat.app.commands import navigation, position
from minesat.app.commands.navigation import OVERLAYS
from minesat.app.commands.table import Command, command_named, commands_of
from minesat.app.commands.ticking import solve
from minesat.app.derived import is_dealt
from minesat.app.saving import Saver, marked_if_seen, saved_text
from minesat.app.start import state_for
from minesat.app.state import GameState, Mode, PositionState, State, with_notice
from minesat.app.view import Instruction, Offer, View
from minesat.app.views import content_of
from minesat.errors import Cancelled
from minesat.formats import Reading, Source, read_board
from minesat.players import NamedPlayer


class App:
    """`mode` and `density` say how what is pasted is opened. Only one thread may use an App."""

    def __init__(self, state: State, mode: Mode = "play", density: float | None = None) -> None:
        self.state, self.mode, self.density, self.saver = state, mode, density, Saver()
        self._notices = list(state.notices)

    def run(self, name: str, *arguments: object, moment: float | None = None) -> None:
        """`moment` is when the command was given, by time.monotonic, if that was a while ago."""
        if command := command_named(name, self.state):
            self._run_first([command], arguments, moment)

    def press(self, key: str, moment: float | None = None) -> None:
        """Run the command that the key stands for on the board that is now on show."""
        commands = commands_of(self.state.kind, self.state.client)
        self._run_first([each for each in commands if key in each.keys.split()], (), moment)

    def _run_first(
        self, commands: list[Command], arguments: tuple[object, ...], moment: float | None
    ) -> None:
        if not commands:
            return
        if commands[0].pauses:
            self._apply(_paused, moment)
        if commands[0].waits:
            self.settle()
        command = next((each for each in commands if each.enabled(self.state)), None)
        if command and (run := command.run):
            self._apply(lambda state: run(state, *arguments), moment)
        elif command is None and commands[0].why_not:
            self._apply(lambda state: with_notice(state, commands[0].why_not))

    def settle(self) -> "App":
        """Finish solving the board."""
        if self.state.status == "solving":
            self._apply(solve)
        return self

    def show(self, board: State) -> None:
        self._apply(lambda state: navigation.open_board(state, board))

    def open(self, source: Source) -> None:
        """Open whatever was pasted or dropped. A position takes another position as an edit."""
        state, file = self.state, read_board(source, Reading("either", for_editing=True))
        if isinstance(state, PositionState) and not file.actions:
            file.position = file.visible(None)
        if file.position and (file.position.mines is None or file.position.total_assumed):
            file.position = file.at_density(file.position, self.density)
        board = state_for(self.mode, file, state.agent, self.player)
        if isinstance(state, PositionState) and isinstance(board, PositionState):
            edited = position.edit(replace(state, cursor_follows=True), board.draft)
            self._apply(lambda _: replace(edited, notices=board.notices))
        else:
            self.show(board)

    def _apply(self, change: Callable[[State], State], moment: float | None = None) -> None:
        """Every change of state goes through here. One that fails only pauses the board."""
        old = replace(self.state, now=moment or time.monotonic(), notices=())
        try:
            state = change(old)
        except Cancelled:
            raise
        except Exception:
            self.state = replace(_paused(old), thinking=None)  # or a failed tick would come again
            raise
        if isinstance(state, GameState) and _what_shows_mines(state) != _what_shows_mines(old):
            state = marked_if_seen(state, was_playing=old.id == state.id and old.kind == "play")
        self.state = state
        self._notices += state.notices
        self.saver.save(state)

    @property
    def games(self) -> list[GameState]:
        """Those that are open, with the latest first."""
        boards = self.state, *reversed(self.state.earlier)
        return [board for board in boards if isinstance(board, GameState)]

    @property
    def player(self) -> NamedPlayer | None:
        """The external agent that is being watched, if there is one."""
        return next((game.player for game in self.games), None)

    def view(self) -> View:
        state, problem = self.state, self.saver.problem
        game = next(
            (each for each in (state, *reversed(state.earlier)) if each.kind not in OVERLAYS), None
        )
        is_saved = (
            isinstance(game, GameState) and bool(game.autosave or game.file) and is_dealt(game)
        )
        return replace(view_of(state), is_saved=is_saved and not problem, unsaved=problem)

    def take_notices(self) -> list[str]:
        """The brief messages since this was last called."""
        notices, self._notices = self._notices, []
        return [_spelled(notice, self.state) for notice in notices]

    def export(self) -> tuple[str, str]:
        """What Save writes: a name for the file, and its text."""
        state = self.state
        if isinstance(state, GameState):
            info = state.info._replace(date=state.info.date or datetime.now().astimezone())
            name = f"minesat-{'game' if state.setup.layout else state.setup.seed}.json"
            return name, saved_text(replace(state, info=info), state.index)
        shown = (
            state.draft.position if isinstance(state, PositionState) else content_of(state).position
        )
        return "position.txt", f"{shown}\n"


def _paused(state: State) -> State:
    return replace(state, running=False) if isinstance(state, GameState) else state


def _what_shows_mines(state: State) -> object:
    """What must change for more of a game's mines to have been seen."""
    return isinstance(state, GameState) and (
        state.id,
        state.kind,
        state.status,
        state.info,
        is_dealt(state),
    )


def view_of(state: State) -> View:
    """All that is on show, with the commands on offer, and their names spelled for the client."""
    view = content_of(state)
    offers = tuple(
        Offer(
            row.name,
            row.label,
            row.about or row.label,
            row.short_if_on if row.short_if_on and row.on and row.on(state) else row.short,
            tuple(row.keys.split()),
            row.group,
            bool(row.enabled(state)),
            row.on(state) if row.on else None,
            row.run is None,
        )
        for row in commands_of(state.kind, state.client)
        if row.keys
    )
    first = next((each for each in offers if each.group == "primary" and each.enabled), None)
    offers = tuple(
        each._replace(group="menu") if each.group == "primary" and each is not first else each
        for each in offers
    )
    lines = [line._replace(text=_spelled(line.text, state)) for line in view.lines]
    return replace(
        view,
        commands=offers,
        lines=lines,
        heading=_spelled(view.heading, state),
        tip=_spelled(view.tip, state) if state.client == "terminal" else "",
    )


def _spelled(text: str, state: State) -> str:
    """The terminal names a command by its key. The page may have no keyboard, and never does."""
    if not isinstance(text, Instruction):
        return text
    rows, on_page = commands_of(state.kind, state.client), state.client == "page"
    names = {
        row.name: f"“{row.label}”" if on_page else row.keys.split()[0]
        for row in rows
        if row.keys and not (on_page and row.group == "key")
    }
    return text.format_map(names)
