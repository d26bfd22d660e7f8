"""The fewest clicks that clear a layout, with the clicks that do it.

minesat clicks game.avf
minesat clicks game.avf --step
minesat clicks boards.jsonl --quick --json
"""

import json
import sys
from argparse import ArgumentParser, Namespace
from textwrap import fill

from minesat import BadInput, fewest_clicks
from minesat.coach import note_seen
from minesat.explanations.words import plan_in_words
from minesat.formats import MAX_GAMES_BYTES, read_board, read_layouts
from minesat.game import Setup
from minesat.schemas import plan_json
from minesat_tui.cli import games
from minesat_tui.cli import options as shared
from minesat_tui.output import terminal_width
from minesat_tui.progress import showing_progress


def configure(parser: ArgumentParser) -> None:
    shared.add_file(parser, "file", help="a layout, JSON Lines of them, a saved game or a replay")
    parser.add_argument("--quick", action="store_true", help="a good plan, with no proof")
    output = parser.add_mutually_exclusive_group()
    output.add_argument("--json", action="store_true", help="print a JSON object for each board")
    output.add_argument("--step", action="store_true", help="step through the plan on the board")
    parser.add_argument("--ascii", action="store_true", help="draw with ASCII characters only")
    shared.add_reading_options(parser)


def run(options: Namespace) -> int | None:
    if options.step and not sys.stdout.isatty():
        raise BadInput("--step needs a terminal; without it, clicks prints the play")
    source = shared.source_named(options.file, MAX_GAMES_BYTES)
    reading = shared.reading_of(options, "layout")
    one = options.line or options.step
    boards = [read_board(source, reading)] if one else list(read_layouts(source, reading))
    for number, board in enumerate(boards, 1):
        shared.print_notes(board.notes)
        layout = board.required_layout("a plan")
        note_seen(layout, board.info.seed)
        with showing_progress(f"planning board {number} of {len(boards)}"):
            plan = fewest_clicks(layout, quick=options.quick)
        if options.step:
            from minesat.app import App, plan_state

            title = Setup.of_layout(layout)._replace(name=source.name).title
            return games.run_screen(App(plan_state(title, layout, plan), "step"), options)
        if options.json:
            print(json.dumps(plan_json(plan)), flush=True)
        elif len(boards) > 1:
            print(f"Board {number}: {plan_in_words(plan)}", flush=True)
        else:
            clicks = "  ".join(str(click).replace(" ", "_") for click in plan.moves)
            print(plan_in_words(plan), fill(clicks, terminal_width()).replace("_", " "), sep="\n")
    return None
