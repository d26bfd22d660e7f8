"""What watch, step and play share: choosing the game, and opening the screen."""

import os
import shlex
import sys
from argparse import Action, ArgumentParser, Namespace
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from minesat import Agent, BadInput
from minesat.board import Position
from minesat.coach import is_unfinished, setup_of
from minesat.explanations.words import Setting
from minesat.formats import BoardFile, Reading, Source, link_to, picture_kind, read_board
from minesat.game import DIFFICULTIES, Setup, drawn_seed
from minesat.players import NamedPlayer
from minesat.puzzles import dealt_as
from minesat_tui import values
from minesat_tui.cli import options as shared
from minesat_tui.examples import example, examples
from minesat_tui.output import warn

if TYPE_CHECKING:
    from minesat.app import App, Mode, State, Subject

DEALING_OPTIONS = ("level", "size", "rule", "seed", "no_guess", "difficulty")


class _Example(Action):
    def __call__(self, parser: ArgumentParser, options: Namespace, name: object, *_: Any) -> None:
        if name == "?":
            print(*(f"{name:<18}{each.why}" for name, each in examples().items()), sep="\n")
            parser.exit()
        options.example = name


def add_game_options(parser: ArgumentParser) -> None:
    shared.add_board_options(parser, rule="modern")
    group = parser.add_argument_group("game")
    group.add_argument("--no-guess", action="store_true", help="deal a board that needs no guess")
    group.add_argument(
        "--difficulty", choices=DIFFICULTIES, help="no guess, and reasoning of just this grade"
    )
    group.add_argument(
        "--fair", action="store_true", help="a forced guess is safe, and a needless one loses"
    )
    shared.add_file(group, "--layout", help="play this layout: a file, a share link or a game ID")
    group.add_argument(
        "--example",
        action=_Example,
        type=values.name,
        metavar="NAME",
        help="a named game; ? lists them",
    )
    group.add_argument("--ascii", action="store_true", help="draw with ASCII characters only")
    shared.add_agent_options(parser, prover="sat")
    shared.add_reading_options(parser)


def with_rules(setup: Setup, options: Namespace) -> Setup:
    """With the rules that hold however the board came to be."""
    skip_trivial = setup.skip_trivial or getattr(options, "skip_trivial", False)
    return setup._replace(fair=setup.fair or options.fair, skip_trivial=skip_trivial)


def subject_of(options: Namespace) -> Setup | Position:
    if not options.layout:
        shared.note_unused(options, "where no file is read", *shared.READING_OPTIONS)
    if options.example:
        shared.refuse_with(options, "--example", *DEALING_OPTIONS, "mines", "first", "layout")
        subject = example(options.example)
        return with_rules(subject, options) if isinstance(subject, Setup) else subject
    if options.layout:
        source, reading = shared.source_named(options.layout), shared.reading_of(options, "layout")
        return setup_from(read_board(source, reading), options.layout, options)
    seed = drawn_seed() if options.seed is None else options.seed
    setup = with_rules(Setup(shared.rules_of(options), seed, options.first), options)
    return dealt_as(setup, options.difficulty or ("no-guess" if options.no_guess else "random"))


def setup_from(board: BoardFile, name: str, options: Namespace, moves: bool = False) -> Setup:
    shared.refuse_with(options, "a layout", *DEALING_OPTIONS, "mines")
    board.layout = board.layout_from(options.first)
    shared.print_notes(board.notes)
    source = [Setting("layout", name), *shared.reading_of(options, "layout").settings()]
    if name == "-":  # standard input cannot be read again, but a link holds the whole layout
        source = [Setting("layout", link_to(board.layout))]
    if moves and board.actions:
        shared.refuse_with(options, "a saved game", "fair", "skip_trivial")
    setup = setup_of(board, *source) if moves else Setup.of_layout(board.layout, source)
    return with_rules(setup, options)


def recorded_game(name: str, line: int | None = None, source: Source | None = None) -> Setup:
    """A saved game or a replay, with its moves. `source` is its file, if that has been read."""
    source = source or shared.source_named(name)
    if picture_kind(source.data):
        raise BadInput(f"{source.name} is a screenshot: give it to minesat review by itself")
    reading = Reading("either", line=line)
    board = read_board(source, reading)
    if not (board.layout and board.actions):
        raise BadInput(f"{source.name} has no moves: give a saved game or a replay")
    shared.print_notes(board.notes)
    named = [Setting("layout", name), *reading.settings()]
    if name == "-":
        named = [Setting("layout", link_to(board.layout))]
    return setup_of(board, *named)


def open_screen(
    mode: "Mode",
    subject: "Subject",
    options: Namespace,
    problem: str | None = None,
    player: NamedPlayer | None = None,
    file: Path | None = None,
) -> int:
    """`file` is in the games folder, and is written to as the game goes on."""
    from minesat.app import App, Preferences, game_state, state_for  # slow to import

    agent = shared.agent_of(options) if hasattr(options, "strategy") else Agent(prover="sat")
    if isinstance(subject, Setup):
        state: State = game_state(mode, subject, agent, player, file)
    else:
        state = state_for(mode, subject, agent, player)
    preferences = Preferences(pause_on_guess=getattr(options, "pause_on_guess", False))
    app = App(replace(state, preferences=preferences), mode, getattr(options, "density", None))
    return run_screen(app, options, problem)


def run_screen(app: "App", options: Namespace, problem: str | None = None) -> int:
    if not sys.stdout.isatty():
        raise BadInput(
            f"{app.mode} needs a terminal; watch --plain and analyze --explain print text"
        )
    if not sys.stdin.isatty():  # the board came down a pipe, and the keys must not
        try:
            os.dup2(os.open("/dev/tty", os.O_RDWR), 0)
        except OSError:
            raise BadInput(
                f"{app.mode} needs a keyboard, and there is no terminal to read"
            ) from None
    from minesat_tui.app.main import MinesatApp

    if os.environ.get("NO_COLOR"):  # a headline goes by colours, and the whole argument by letters
        app.run("prefer", replace(app.state.preferences, whole_argument=True))
    screen = MinesatApp(app, options.ascii, problem, shared.inputs_of(options))
    screen.run()
    _say_where_saved(app)
    return screen.return_code or 0


def _say_where_saved(app: "App") -> None:
    """The last game is named, and any that are unfinished."""
    app.saver.rescue(Path())
    files = [file for _, file in app.saver.games.values()]
    for file in files:
        if file.problem:
            warn(f"minesat: the game could not be saved: {file.problem}")
        elif file.path and ((unfinished := is_unfinished(file.path)) or file is files[-1]):
            verb = "play" if unfinished else "review"
            warn(f"minesat: the game is saved: minesat {verb} {shlex.quote(str(file.path))}")
