"""Batch runs: playing, measuring, storing and comparing."""

from minesat.arena.executors import all_cores
from minesat.arena.games import game_name
from minesat.arena.plan import ON_ILLEGAL, Arm, Json, Kind, Plan, Swept
from minesat.arena.results import Result
from minesat.arena.resuming import continued
from minesat.arena.running import run, summarize
from minesat.arena.statistics import TIGHTEST_AT
from minesat.arena.store import open_store
from minesat.arena.summary import Summary, named_arms

__all__ = [
    "ON_ILLEGAL",
    "TIGHTEST_AT",
    "Arm",
    "Json",
    "Kind",
    "Plan",
    "Result",
    "Summary",
    "Swept",
    "all_cores",
    "continued",
    "game_name",
    "named_arms",
    "open_store",
    "run",
    "summarize",
]
