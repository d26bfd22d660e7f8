"""A race of encodings and solvers as JSON."""

from typing import TYPE_CHECKING, TypedDict

if TYPE_CHECKING:
    from minesat.runs.races import RaceResult


class RaceRow(TypedDict):
    """The figures are means, for a game or a position. Each is null if the solver does not tell."""

    encoding: str
    solver: str
    scale: int | None
    queries: float | None
    variables: float | None
    clauses: float | None
    conflicts: float | None
    decisions: float | None
    propagations: float | None
    cpu_ms: float
    gave_up: int
    stand_in: bool


def race_json(result: "RaceResult") -> RaceRow:
    return {
        "encoding": result.encoding,
        "solver": result.solver,
        "scale": result.scale,
        "queries": result.figures["queries"],
        "variables": result.figures["variables"],
        "clauses": result.figures["clauses"],
        "conflicts": result.figures["conflicts"],
        "decisions": result.figures["decisions"],
        "propagations": result.figures["propagations"],
        "cpu_ms": result.cpu_ms,
        "gave_up": result.gave_up,
        "stand_in": result.stand_in,
    }
