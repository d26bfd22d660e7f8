"""Write a board in another format.

minesat convert board.mine --to text
minesat convert layout.txt --to mbf --out board.mbf
"""

import sys
from argparse import ArgumentParser, Namespace

from minesat import BadInput
from minesat.coach import note_seen
from minesat.formats import WRITERS, Expected, atomic_write
from minesat_tui.cli import options as shared
from minesat_tui.output import BAD_INPUT


def configure(parser: ArgumentParser) -> None:
    shared.add_position_argument(parser)
    parser.add_argument("--to", choices=WRITERS, required=True, help="mbf needs a layout")
    shared.add_output(parser, "--out", help="default: standard output")


def run(options: Namespace) -> int | None:
    expected: dict[str, Expected] = {"mbf": "layout", "link": "layout if it is one"}
    board = shared.read(options, expected.get(options.to, "either"), to_edit=options.to == "text")
    board.require_sure()
    if options.first or (board.actions and options.to == "mine"):
        board.position = board.visible(options.first)
    if board.layout and options.mines not in (None, board.layout.mines):
        raise BadInput(f"--mines is {options.mines}, but the layout has {board.layout.mines}")
    if board.position:
        board.position = shared.with_options_applied(board, board.position, options)
    else:
        shared.note_unused(options, "on a layout", "left", "cut", "trust_flags")
    if options.to in ("mbf", "link") and board.layout:
        shared.note_unused(options, f"on a layout as {options.to}", "first")
    data = WRITERS[options.to](board)
    shared.print_notes(board.notes)
    if board.layout and not board.position:
        note_seen(board.layout, board.info.seed)
    if options.out:
        with atomic_write(options.out, "wb") as file:
            file.write(data)
    elif options.to == "mbf" and sys.stdout.isatty():
        raise BadInput("MBF is binary: redirect the output, or use --out")
    else:
        sys.stdout.buffer.write(data)
    return BAD_INPUT if board.objection else None
