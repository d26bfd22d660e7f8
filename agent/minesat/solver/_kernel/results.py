"""What the kernel hands back."""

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


class Estimate(NamedTuple):
    risks: bytes  # a native double for each cell
    log_layouts: float


class Candidate(NamedTuple):
    """A cell that is safe enough to be worth looking ahead from."""

    place: int  # its index
    risk: float
    relief: float  # the losses to future coin tosses that its being safe would spare
    hidden_near: int
    interior_near: int | None  # None on the frontier
    walls: int  # 1 on an edge of the board, and 2 in a corner


class Prospects(NamedTuple):
    """What the look-ahead makes of opening a cell."""

    score: float
    progress: float  # the chance of surviving and then having a useful safe cell
    live: bool  # it can show more than one number
    gain_when_stuck: float  # what the next move adds, over the outcomes with no such safe cell
    gain_when_free: float  # and over the others


class Outcome(NamedTuple):
    """A number that a cell could show, and the position that it would leave."""

    number: int
    chance: float
    log_layouts: float
    undecided: int
    mines_left: int
    features: dict[str, float]


class Opening(NamedTuple):
    place: int
    wins: int  # the layouts won by opening that cell and then playing perfectly


class BestPlay(NamedTuple):
    layouts: int
    openings: list[Opening]  # the best, and then the safest of the others
