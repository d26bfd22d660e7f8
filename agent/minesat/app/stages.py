"""The agent's stages, with a tally of the steps that each has made."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from minesat.board import FLAG, HIDDEN, Position
from minesat.explanations.words.steps import STAGES, steps_by_stage
from minesat.solver.methods import Methods
from minesat.solver.step import Rung

JUMPS = {"sat": "next_sat", "total": "next_total", "count": "next_count"}  # by a stage's rung


class Stage(NamedTuple):
    name: str
    steps: int  # so far, with the one on show
    state: Literal["answered", "tried", "skipped", ""]
    note: str  # why it is not in use
    command: str  # that goes to its next step


def stages_of(
    made_by: Iterable[str], rung: Rung | None, position: Position, methods: Methods
) -> tuple[Stage, ...]:
    """`made_by` has the rung of each step so far. `rung` is that of the step on show."""
    tally, stages = steps_by_stage(made_by), []
    answering = next((n for n, rungs in enumerate(STAGES.values()) if rung in rungs), -1)
    for number, (name, rungs) in enumerate(STAGES.items()):
        note = _why_unused(rungs[0], position, methods)
        stage = Stage(name, tally[name], "", note, JUMPS.get(rungs[0], ""))
        if number == answering:
            stage = stage._replace(state="answered", note="")
        elif number < answering:
            stage = stage._replace(state="skipped" if note else "tried")
        stages.append(stage)
    return tuple(stages)


def _why_unused(rung: Rung, position: Position, methods: Methods) -> str:
    if rung in ("sat", "total") and methods.prover == "count":
        return "left to counting"
    if rung != "total":
        return ""
    if position.mines is None:
        return "no total"
    undecided = position.cells.count(HIDDEN) + position.cells.count(FLAG)
    in_use = methods.gives_sat_the_total(position.size, undecided)
    return "" if in_use else f"unused until {methods.endgame_cells(position.size):,} cells are left"
