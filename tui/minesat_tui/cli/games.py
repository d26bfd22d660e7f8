"""What watch, step and play share: choosing the game, and opening the screen."""

import os
import sys
from argparse import ArgumentParser, Namespace
from typing import Literal

from minesat.board import Position
from minesat.errors import BadInput
from minesat.formats import BoardFile, link_to, read_board
from minesat.game import Setup, drawn_seed
from minesat.players import Contestant
from minesat.puzzles import no_guess_layout
from minesat.terms import Setting
from minesat_tui import values
from minesat_tui.cli import options as shared
from minesat_tui.examples import example

DEALING_OPTIONS = ("level", "size", "rule", "seed", "no_guess")


def add_game_options(parser: ArgumentParser) -> None:
    shared.add_board_options(parser, rule="modern")
    group = parser.add_argument_group("game")
    group.add_argument("--no-guess", action="store_true", help="deal a board that needs no guess")
    shared.add_file(group, "--layout", help="play this layout: a file, a share link or a game ID")
    group.add_argument(
        "--example", type=values.name, metavar="NAME", help="a named game; ? lists them"
    )
    group.add_argument("--ascii", action="store_true", help="draw with ASCII characters only")
    shared.add_agent_options(parser, prover="sat")
    shared.add_reading_options(parser)


def subject_of(options: Namespace) -> Setup | Position:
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
    shared.tell_notes(board)
    source = [Setting("layout", name), *shared.reading_of(options, "layout").settings()]
    if name == "-":  # standard input cannot be read again, but a link holds the whole layout
        source = [Setting("layout", link_to(layout))]
    return Setup.of_layout(layout, source, (board.actions or ()) if moves else ())


def open_screen(
    mode: Literal["watch", "step", "play"],
    subject: Setup | Position | BoardFile,
    options: Namespace,
    problem: str | None = None,
    player: Contestant | None = None,
) -> int:
    agent = shared.agent_of(options)
    if not sys.stdout.isatty():
        raise BadInput(f"{mode} needs a terminal; watch --plain and analyze --explain print text")
    if not sys.stdin.isatty():  # the board came down a pipe, and the keys must not
        try:
            os.dup2(os.open("/dev/tty", os.O_RDWR), 0)
        except OSError:
            raise BadInput(f"{mode} needs a keyboard, and there is no terminal to read") from None
    from minesat_tui.app import MinesatApp

    pause = getattr(options, "pause_on_guess", False)
    app = MinesatApp(
        mode,
        subject,
        agent,
        options.ascii,
        pause,
        problem,
        player,
        shared.reading_of(options, "either"),
    )
    app.run()
    return app.return_code or 0
