"""What the kernel hands back."""

from array import array
from typing import NamedTuple


class Constraint(NamedTuple):
    """A clue that still needs `need` mines among the undecided `cells`."""

    clue: int
    need: int
    cells: tuple[int, ...]


class Layer(NamedTuple):
    """One box of a component's sweep. The first layer starts at node 0; the last has one target."""

    cells: tuple[int, ...]
    edges: bytes  # native ints, three to an edge: source, target, mines


class Weighted(NamedTuple):
    risks: "array[float]"  # for each cell; NaN in a component that is over budget
    log_weight: float
    complete: bool  # no component is over budget


class NumberShown(NamedTuple):
    """A number that a cell could show, and the position that it would leave."""

    number: int
    chance: float
    features: dict[str, float]


class Opening(NamedTuple):
    place: int
    wins: int  # the layouts won by opening that cell and then playing perfectly


class BestPlay(NamedTuple):
    layouts: int
    openings: list[Opening]  # the best, and then the safest of the others
