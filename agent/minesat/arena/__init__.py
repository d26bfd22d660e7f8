"""Batch runs: playing, measuring, storing and comparing."""

from minesat.arena.executors import all_cores
from minesat.arena.games import Result
from minesat.arena.plan import Arm, Json, Kind, Plan
from minesat.arena.running import run, summarize
from minesat.arena.store import open_store
from minesat.arena.summary import Summary

__all__ = [
    "Arm",
    "Json",
    "Kind",
    "Plan",
    "Result",
    "Summary",
    "all_cores",
    "open_store",
    "run",
    "summarize",
]
