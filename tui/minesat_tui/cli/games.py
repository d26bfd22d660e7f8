"""What watch, step and play share: choosing the game, and opening the screen."""

import os
import shlex
import sys
from argparse import Action, ArgumentParser, Namespace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from minesat import Agent, BadInput
from minesat.board import Position
from minesat.formats import BoardFile, Reading, Source, link_to, picture_kind, read_board
from minesat.game import Setup, drawn_seed
from minesat.players import Contestant
from minesat.puzzles import no_guess_layout
from minesat.words import Setting
from minesat_tui import values
from minesat_tui.cli import options as shared
from minesat_tui.examples import example, examples
from minesat_tui.output import remark

if TYPE_CHECKING:
    from minesat.sessions import Mode, Sitting, Subject

DEALING_OPTIONS = ("level", "size", "rule", "seed", "no_guess")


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


def subject_of(options: Namespace) -> Setup | Position:
    if not options.layout:
        shared.note_unused(options, "where no file is read", *shared.READING_OPTIONS)
    if options.example:
        shared.refuse_with(options, "--example", *DEALING_OPTIONS, "mines", "first", "layout")
        return example(options.example)
    if options.layout:
        source, reading = shared.source_named(options.layout), shared.reading_of(options, "layout")
        return setup_from(read_board(source, reading), options.layout, options)
    seed = drawn_seed() if options.seed is None else options.seed
    return Setup(
        shared.rules_of(options), seed, options.first, no_guess_layout if options.no_guess else None
    )


def setup_from(board: BoardFile, name: str, options: Namespace, moves: bool = False) -> Setup:
    shared.refuse_with(options, "a layout", *DEALING_OPTIONS, "mines")
    layout = board.layout_from(options.first)
    shared.tell(board.notes)
    source = [Setting("layout", name), *shared.reading_of(options, "layout").settings()]
    if name == "-":  # standard input cannot be read again, but a link holds the whole layout
        source = [Setting("layout", link_to(layout))]
    return Setup.of_layout(layout, source, (board.actions or ()) if moves else ())


def recorded_game(name: str, line: int | None = None, source: Source | None = None) -> Setup:
    """A saved game or a replay, with its moves. `source` is its file, if that has been read."""
    source = source or shared.source_named(name)
    if picture_kind(source.data):
        raise BadInput(f"{source.name} is a screenshot: give it to minesat review by itself")
    reading = Reading("either", line=line)
    board = read_board(source, reading)
    if not (board.layout and board.actions):
        raise BadInput(f"{source.name} has no moves: give a saved game or a replay")
    shared.tell(board.notes)
    named = [Setting("layout", name), *reading.settings()]
    if name == "-":
        named = [Setting("layout", link_to(board.layout))]
    return Setup.of_layout(board.layout, named, board.actions)


def open_screen(
    mode: "Mode",
    subject: "Subject",
    options: Namespace,
    problem: str | None = None,
    player: Contestant | None = None,
    kept_at: Path | None = None,
) -> int:
    agent = shared.agent_of(options) if hasattr(options, "strategy") else Agent(prover="sat")
    if not sys.stdout.isatty():
        raise BadInput(f"{mode} needs a terminal; watch --plain and analyze --explain print text")
    if not sys.stdin.isatty():  # the board came down a pipe, and the keys must not
        try:
            os.dup2(os.open("/dev/tty", os.O_RDWR), 0)
        except OSError:
            raise BadInput(f"{mode} needs a keyboard, and there is no terminal to read") from None
    from minesat.sessions import Desk
    from minesat_tui.app.main import MinesatApp

    pause = getattr(options, "pause_on_guess", False)
    desk = Desk(mode, subject, agent, player=player, pause_on_guess=pause, kept_at=kept_at)
    app = MinesatApp(desk, options.ascii, problem, shared.inputs_of(options))
    app.run()
    for sitting in desk.sittings:
        _say_where_kept(sitting, last=sitting is desk.sittings[-1])
    return app.return_code or 0


def _say_where_kept(sitting: "Sitting", last: bool) -> None:
    sitting.keep()  # with whatever the agent has played since
    if sitting.kept.problem:
        sitting.keep(within=Path())
    if sitting.kept.problem:
        remark(f"minesat: the game could not be kept: {sitting.kept.problem}")
    elif sitting.kept.path and (last or not sitting.game.over):
        verb = "review" if sitting.game.over else "play"
        remark(f"minesat: the game is kept: minesat {verb} {shlex.quote(str(sitting.kept.path))}")
