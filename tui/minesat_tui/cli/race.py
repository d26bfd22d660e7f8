"""Set encodings against solvers, and count what each solver does.

minesat race --seed 1
minesat race --family pigeonhole --scales 2,4,6,8 --solver minicard --svg curve.svg
minesat race --encoding totalizer --encoding mine:exactly --measure clauses
"""

import csv
import json
import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace

from minesat import BadInput, race
from minesat.explanations.words import csv_safe
from minesat.formats import atomic_write
from minesat.game import drawn_seed
from minesat.puzzles import FAMILIES
from minesat.schemas import RaceRow
from minesat.solver import ENCODINGS, SAT_MEASURES
from minesat_tui import values
from minesat_tui.cli import options as shared
from minesat_tui.output import warn
from minesat_tui.progress import showing_progress


def _scales(text: str) -> list[int]:
    if not re.fullmatch(r"[0-9]{1,4}(,[0-9]{1,4})*", text):
        raise ArgumentTypeError("give whole numbers with commas between, as in 4,8,12")
    return sorted(set(map(int, text.split(","))))


def configure(parser: ArgumentParser) -> None:
    shared.add_encoding_option(parser, "all of ours", "append")
    parser.add_argument(
        "--solver", action="append", metavar="NAME", help="default: glucose4, cadical195, minicard"
    )
    parser.add_argument("--family", choices=FAMILIES, help="hard positions, in place of games")
    parser.add_argument("--scales", type=_scales, metavar="N,N", help="of that family")
    parser.add_argument(
        "--count", type=values.whole_number(1), default=10, metavar="N", help="of each; default: 10"
    )
    parser.add_argument(
        "--measure",
        choices=(*SAT_MEASURES, "cpu_ms"),
        action="append",
        help="for the tables; default: conflicts for a family, and all for games",
    )
    parser.add_argument("--json", action="store_true", help="print a list of rows")
    shared.add_output(parser, "--csv", help="write those rows")
    shared.add_output(parser, "--svg", help="draw a family's curves, for the first solver")
    shared.add_board_options(parser, rule="classic")


def run(options: Namespace) -> None:
    from minesat_tui.reports import races

    if options.json and not options.svg:
        shared.note_unused(options, "on --json, which has every measure", "measure")
    rows = _rows_for(options)
    measures = options.measure or (["conflicts"] if options.family else [*SAT_MEASURES, "cpu_ms"])
    if options.csv:
        with atomic_write(options.csv) as file:
            writer = csv.DictWriter(file, rows[0], lineterminator="\n")
            writer.writeheader()
            writer.writerows(
                r | {"encoding": csv_safe(r["encoding"]), "solver": csv_safe(r["solver"])}
                for r in rows
            )
    if options.svg:
        with atomic_write(options.svg) as file:
            file.write(races.curves_svg(rows, options.family, measures[0]))
    if options.json:
        print(json.dumps(rows))
    else:
        races.print_race(rows, options.family, measures)


def _rows_for(options: Namespace) -> list[RaceRow]:
    if options.family:
        shared.refuse_with(options, "--family", *shared.BOARD_OPTIONS)
        workload = {"family": options.family, "scales": options.scales}
    elif options.scales or options.svg:
        raise BadInput("--scales and --svg need --family")
    else:
        rules = shared.rules_of(options)
        workload = {key: getattr(rules, key) for key in ("width", "height", "mines", "rule")}
        workload["first"] = options.first
    if (seed := options.seed) is None:
        warn(f"minesat: seed {(seed := drawn_seed())}")
    encodings = list(dict.fromkeys(options.encoding or ENCODINGS))
    for name in encodings:
        shared.tell_of_encoding(name)
    solvers = options.solver and list(dict.fromkeys(options.solver))
    with showing_progress("racing"):
        return race(encodings, solvers, count=options.count, seed=seed, **workload)
