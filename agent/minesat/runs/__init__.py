"""Batch runs: a RunSpec goes in, and a Report comes out. Guesses are played out here too."""

from minesat.processes.pool import all_cores
from minesat.runs.external.agent import ExternalAgent
from minesat.runs.external.naming import external_agent_named
from minesat.runs.games import game_name
from minesat.runs.joining import JoinedRuns
from minesat.runs.recorded_game import recorded_in
from minesat.runs.report import (
    ArmReport,
    ComparisonReport,
    DifferenceReport,
    Rate,
    Report,
    report_of,
)
from minesat.runs.results import (
    SAT_COLUMNS,
    USAGE_COLUMNS,
    Result,
    Round,
    Unplayed,
    sat_work_in,
    usage_in,
)
from minesat.runs.rollouts import FEWEST_GAMES, CellResult, cells_to_try
from minesat.runs.running import add_stored
from minesat.runs.settings import ON_ILLEGAL, ArmSettings, RunSettings
from minesat.runs.spec import MOST_SEQUENTIAL_GAMES, Run, RunSpec, open_run, stage_agents
from minesat.runs.store import open_store
from minesat.runs.summary import Summary
from minesat.runs.sweeps import SWEEP_FORMS, starting_mines
from minesat.runs.thinking import Thought, roll_out, thoughts
