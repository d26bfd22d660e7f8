"""One game of a run."""

from typing import NamedTuple


class Result(NamedTuple):
    """The fields are the columns of a stored run."""

    game: int  # from 0
    arm: int
    seed: int | None  # None for a board from a file
    won: int
    guesses: int
    estimated: int  # guesses made on estimated odds
    opened: float  # the fraction of the safe cells
    lost_row: int | None  # from 1
    lost_column: int | None
    cpu_ms: float
    adjusted: float | None
    checked: int  # 1 if it was also played on the SAT ladder
    risks: bytes  # of each guess, as little-endian doubles
    start_steps: int
    clue_steps: int
    sat_steps: int
    total_steps: int
    count_steps: int
    guess_steps: int
    # Format 1 ends here. Its games have None for the rest.
    forfeit: str | None  # illegal, crash or timeout, if that is how it was lost
    reason: str | None  # the same in words
    wall_ms: float | None
    clicks: int | None  # the cells that the agent chose, after the first click
    needless: int  # this and the rest are as in Grades, and mean nothing without `clicks`
    mine_clicks: int
    excess_risk: float
    missed_clue: int
    missed_sat: int
    missed_total: int
    # Format 2 ends here.
    mouse_clicks: int | None = None  # these two are for the efficient style
    bbbv: int | None = None
    sat_queries: int | None = None  # these are for a SAT prover, where its solver tells them
    sat_variables: int | None = None
    sat_clauses: int | None = None
    sat_conflicts: int | None = None
    sat_decisions: int | None = None
    sat_propagations: int | None = None


class Outage(NamedTuple):
    """A game that was left unplayed, because its agent was unavailable."""

    game: int
    arm: int
    reason: str


class Unplayed(NamedTuple):
    """A round with an outage. It is left out for every arm, so that they share their boards."""

    outages: list[Outage]


Round = list[Result] | Unplayed  # a game of every arm

STEPS = slice(Result._fields.index("start_steps"), Result._fields.index("forfeit"))
_FORMAT_2_ENDS = Result._fields.index("mouse_clicks")
ADDED_BY_FORMAT = {
    2: Result._fields[STEPS.stop : _FORMAT_2_ENDS],
    3: Result._fields[_FORMAT_2_ENDS:],
}
SAT_WORK = slice(Result._fields.index("sat_queries"), None)
GRADED = ADDED_BY_FORMAT[2][2:]
