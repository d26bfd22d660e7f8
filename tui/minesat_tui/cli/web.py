"""Open a page for playing, analysing and reviewing, served from this machine.

minesat web
minesat web shot.png
minesat web run.db --game 3
minesat web --port 9000 --no-browser
"""

from argparse import ArgumentParser, Namespace
from contextlib import ExitStack

from minesat import Agent
from minesat.formats import Reading, read_board
from minesat_tui import values
from minesat_tui.cli import options as shared
from minesat_tui.output import warn


def configure(parser: ArgumentParser) -> None:
    shared.add_file(parser, "file", nargs="?", help="a screenshot, a position, a game or a replay")
    parser.add_argument(
        "--port",
        type=values.whole_number(0, 65535),
        metavar="N",
        help="default: 8642, or any that is free",
    )
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    shared.add_density_option(parser)
    shared.add_recorded_options(parser)


def run(options: Namespace) -> None:
    from minesat.app import state_for
    from minesat_web.browser import browser_on
    from minesat_web.server import serve  # these are slow to import

    def ready(address: str) -> None:
        print(address, flush=True)
        warn("minesat: the page is at that address. Ctrl-C stops it, and your games are saved.")
        if not options.no_browser:
            while_serving.enter_context(browser_on(address))

    agent, state, while_serving = Agent(prover="sat"), None, ExitStack()
    if options.file is not None:
        board = shared.recorded_board(options.file, options) or read_board(
            shared.source_named(options.file), Reading("either", for_editing=True)
        )
        if board.position:
            board.position = board.at_density(board.position, options.density)
        else:
            shared.refuse_with(options, "a game", "density")
        state = state_for("review", board, agent)
    else:
        shared.refuse_with(options, "no FILE", "game", "agent")
    with while_serving:
        serve(agent, state, options.density, options.port, ready)
