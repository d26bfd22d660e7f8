"""The exported functions for a class on SAT."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from minesat.board import DIGITS, Cell, Position, surroundings_of
from minesat.board.position import require_position
from minesat.checks import integer, positive_integer, require_choice, require_type
from minesat.errors import BadInput
from minesat.game import Game
from minesat.game.layout import check_seed
from minesat.solver.components import TOTAL, constraint_at, total_of
from minesat.solver.logic.encodings import ENCODINGS, Encoding
from minesat.solver.logic.export import Formula, equations_of

if TYPE_CHECKING:
    from minesat.schemas import RaceRow
    from minesat.solver.logic.propagation import EncodingCheck


class ExactlyK(NamedTuple):
    """Exactly `mines` of the `cells` are mines."""

    cells: tuple[Cell, ...]
    mines: int
    clue: Cell | None  # None for the total


def constraints(position: Position) -> list[ExactlyK]:
    """One for each clue with hidden neighbours, and last the total. Known mines are taken off."""
    require_position(position)
    whole = surroundings_of(position)
    found = [constraint_at(whole, i) for i, symbol in enumerate(whole.cells) if symbol in DIGITS]
    found += [] if whole.mines is None else [total_of(whole)]
    return [
        ExactlyK(tuple(map(whole.cell, cells)), need, None if clue == TOTAL else whole.cell(clue))
        for clue, need, cells in found
        if cells or need
    ]


def cnf(
    position: Position,
    *,
    encoding: Encoding = "binomial",
    total: bool = True,
    assume_mine: Iterable[Cell] = (),
    assume_safe: Iterable[Cell] = (),
) -> Formula:
    """The clues as clauses, with the number of mines if it is known and `total` is left on."""
    require_position(position)
    return equations_of(position, total, assume_mine, assume_safe).as_formula(encoding)


def check_encoding(encoding: Encoding) -> "EncodingCheck":
    """Whether unit propagation finds all that follows from it. A wrong one raises BadInput."""
    from minesat.solver.logic.propagation import propagation_of

    if encoding == "native":
        raise BadInput("the native encoding has no clauses to check")
    return propagation_of(encoding)


def hard_position(family: str, scale: int, seed: int = 0) -> Position:
    """Of the family `scatter` or `pigeonhole`."""
    from minesat.puzzles import of_family

    check_seed(seed := integer("seed", seed))
    return of_family(family, integer("scale", scale), seed)


def race(
    encodings: Sequence[Encoding] | None = None,
    solvers: Sequence[str] | None = None,
    *,
    family: str | None = None,
    scales: Sequence[int] | None = None,
    count: int = 10,
    seed: int = 0,
    **board: Any,
) -> "list[RaceRow]":
    """What each solver does with each encoding, in `count` games or positions of each scale.

    The games' board is given as for a Game. Each row has the keys of the command's JSON.
    """
    from minesat.puzzles import FAMILIES
    from minesat.runs import races  # slow to import
    from minesat.schemas import race_json

    for name, several in (("encodings", encodings), ("solvers", solvers), ("scales", scales)):
        require_type(name, several, list | tuple | range | None, "a list")
    count = positive_integer("count", count)
    agents = races.agents_to_race(encodings or list(ENCODINGS), solvers or races.USUAL_SOLVERS)
    if family is None and scales is None:
        workload = races.games_workload(Game(seed=seed, **board).setup, count)
    else:
        if family is None:
            raise BadInput(f"scales need a family: {' or '.join(FAMILIES)}")
        require_choice("family", family, FAMILIES)
        if board:
            raise BadInput(f"a family makes its own boards, so it takes no {min(board)}")
        check_seed(seed := integer("seed", seed))
        sizes = [integer("scale", scale) for scale in scales or races.USUAL_SCALES[family]]
        workload = races.family_workload(family, sizes, seed, count)
    return list(map(race_json, races.race_results(agents, workload)))
