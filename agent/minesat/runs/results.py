"""One game of a run."""

from operator import attrgetter
from typing import NamedTuple

from minesat.solver.logic.work import SAT_MEASURES
from minesat.solver.step import RUNGS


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
    forfeit: str | None  # illegal, crash or timeout, if that is how it was lost
    reason: str | None  # the same in words
    wall_ms: float | None
    clicks: int | None  # the cells that the agent chose; None in a game that was not graded
    needless: int  # this and the next five are as in Grades
    mine_clicks: int
    excess_risk: float
    missed_clue: int
    missed_sat: int
    missed_total: int
    mouse_clicks: int | None = None  # these two are for the efficient style
    bbbv: int | None = None
    sat_queries: int | None = None  # these are for a SAT prover, where its solver tells them
    sat_variables: int | None = None
    sat_clauses: int | None = None
    sat_conflicts: int | None = None
    sat_decisions: int | None = None
    sat_propagations: int | None = None
    checked_steps: int = 0  # an external agent's clicks that were found to be safe
    needed_sat: int | None = None  # 1 if some cell was safe only by clues together
    needed_total: int | None = None  # or only with the total. Both are for our plain style
    retries: int | None = None  # these are for an external agent, and the tokens if it tells them
    input_tokens: int | None = None
    output_tokens: int | None = None


class Outage(NamedTuple):
    """A game that was left unplayed, because its agent was unavailable."""

    game: int
    arm: int
    reason: str


class Unplayed(NamedTuple):
    """A round with an outage. It is left out for every arm, so that they share their boards."""

    outages: list[Outage]


Round = list[Result] | Unplayed  # a game of every arm

USAGE_COLUMNS = ("retries", "input_tokens", "output_tokens")
COUNTED_RUNGS = tuple(rung for rung in RUNGS if rung != "click")
SAT_COLUMNS = tuple(f"sat_{measure}" for measure in SAT_MEASURES)
steps_in = attrgetter(*(f"{rung}_steps" for rung in COUNTED_RUNGS))
usage_in = attrgetter(*USAGE_COLUMNS)
sat_work_in = attrgetter(*SAT_COLUMNS)
