"""Step through a game, a saved game, or the deductions of a position that you can edit.

minesat step --seed 1
minesat step board.txt --mines 99
minesat step --clipboard
minesat step --blank --size 20x12
"""

import sys
from argparse import ArgumentParser, Namespace
from dataclasses import replace

from minesat import BadInput
from minesat.board import LEVELS, Geometry, Position, check_size
from minesat.formats import SAVED_GAME_START, read_board
from minesat_tui.cli import games
from minesat_tui.cli import options as shared
from minesat_tui.output import BAD_INPUT, warn


def configure(parser: ArgumentParser) -> None:
    shared.add_source(parser, "a position, a screenshot, a layout or a saved game")
    parser.add_argument("--trust-flags", action="store_true", help="take flags as known mines")
    parser.add_argument("--blank", action="store_true", help="type a position in, on a blank board")
    shared.add_cut_option(parser)
    shared.add_left_option(parser)
    shared.add_density_option(parser)
    games.add_game_options(parser)


def _blank_board(options: Namespace) -> Position:
    shared.refuse_with(
        options,
        "--blank",
        "seed",
        "no_guess",
        "difficulty",
        "fair",
        "rule",
        "first",
        "layout",
        "example",
    )
    shared.refuse_with(options, "--blank", "clipboard", "left")
    shared.note_unused(options, "on --blank", "trust_flags", *shared.READING_OPTIONS)
    if options.file is not None:
        raise BadInput("--blank starts from an empty board, so it takes no FILE")
    width, height, usual = LEVELS[options.level or "expert"]
    width, height = options.size or (width, height)
    check_size(width, height)
    mines = (
        usual if (options.mines, options.size, options.density) == (None,) * 3 else options.mines
    )
    blank = Position.blank(Geometry(width, height), mines)
    return blank.cut_at(options.cut or ()).at_density(options.density)


def run(options: Namespace) -> int:
    if options.blank:
        return games.open_screen("step", _blank_board(options), options)
    if options.file is None and not options.clipboard:
        shared.refuse_with(options, "a game", "cut", "left", "density")
        shared.note_unused(options, "on a game", "trust_flags")
        return games.open_screen("step", games.subject_of(options), options)
    shared.refuse_with(options, "a FILE", *games.DEALING_OPTIONS, "layout", "example")
    source = shared.source_of(options)
    try:
        board = read_board(source, replace(shared.reading_of(options, "either"), for_editing=True))
    except BadInput as error:
        if not (source.data.startswith(SAVED_GAME_START) and sys.stdout.isatty()):
            raise
        warn(f"minesat: {error.for_people()}")
        games.open_screen("step", games.subject_of(options), options, problem=error.for_people())
        return BAD_INPUT
    if board.position:
        board.position = shared.with_options_applied(board, board.visible(options.first), options)
        shared.print_notes(board.notes)
        return games.open_screen("step", board, options)
    shared.refuse_with(options, "a layout", "cut", "left", "density")
    shared.note_unused(options, "on a layout", "trust_flags")
    return games.open_screen("step", games.setup_from(board, options.file, options, True), options)
