"""Print a position as DIMACS, OPB or SMT-LIB, for any solver or counter.

minesat cnf board.txt --assume-mine 1,3 > board.cnf
minesat cnf board.txt --assume-mine 1,3 --proof board.drup > board.cnf
minesat cnf board.txt --to opb > board.opb
"""

from argparse import ArgumentParser, Namespace

from minesat import BadInput
from minesat.formats import atomic_write
from minesat.solver import equations_of
from minesat_tui import values
from minesat_tui.cli import options as shared
from minesat_tui.progress import showing_progress


def configure(parser: ArgumentParser) -> None:
    shared.add_position_argument(parser)
    parser.add_argument(
        "--to",
        choices=("dimacs", "opb", "opb16", "smtlib"),
        default="dimacs",
        help="default: dimacs; opb16 has the header of 2016, which clasp needs",
    )
    shared.add_encoding_option(parser)
    for name in ("mine", "safe"):
        parser.add_argument(
            f"--assume-{name}",
            type=values.cell,
            action="append",
            default=[],
            metavar="R,C",
            help="add a unit clause; may be repeated",
        )
    parser.add_argument("--no-total", action="store_true", help="leave the number of mines out")
    shared.add_output(parser, "--proof", help="write a DRUP refutation of the formula")


def run(options: Namespace) -> None:
    if options.to != "dimacs":
        shared.refuse_with(options, f"--to {options.to}, which has no clauses", "encoding", "proof")
    assumed = options.assume_mine, options.assume_safe
    equations = equations_of(shared.position_of(options), not options.no_total, *assumed)
    if options.to != "dimacs":
        is_smt, short_header = options.to == "smtlib", options.to == "opb16"
        print(equations.as_smtlib() if is_smt else equations.as_opb(short_header), end="")
        return
    formula = equations.as_formula(options.encoding or "binomial")
    shared.tell_of_encoding(options.encoding)
    if options.proof:
        with showing_progress("refuting"):
            proof = formula.refutation()
        if proof is None:
            raise BadInput("--proof: the formula has a model, so there is nothing to refute")
        with atomic_write(options.proof) as file:
            file.write(proof)
    print(formula, end="")
