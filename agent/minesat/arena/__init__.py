"""Batch runs: playing, measuring, storing and comparing."""

from minesat.arena.executors import Hands
from minesat.arena.games import game_name
from minesat.arena.layouts import layouts_in
from minesat.arena.plan import MOST_SEQUENTIAL_GAMES, Arm, Plan, tightest_for
from minesat.arena.recorded import recorded_in
from minesat.arena.results import Result, Round, Unplayed
from minesat.arena.resuming import continued
from minesat.arena.rollouts import FEWEST_GAMES, Tried, cells_to_try, roll_out
from minesat.arena.running import run, summarize
from minesat.arena.settings import ON_ILLEGAL, Kind, LayoutsFile, RunSettings
from minesat.arena.store import open_store
from minesat.arena.summary import Summary
from minesat.arena.sweeps import SWEEP_FORMS, swept
from minesat.arena.thinking import Thought, thoughts
from minesat.guests.naming import guest_named, names_a_guest
from minesat.processes.pool import all_cores
