"""A person's progress over many games."""

from minesat.coach.progress.drill_log import drill_records
from minesat.coach.progress.game_stats import (
    GAME_ENDINGS,
    FileStats,
    files_under,
    stats_of_file,
    stats_of_files,
    stats_of_game,
)
from minesat.coach.progress.records import GameTotals, Progress
from minesat.processes.pool import all_cores
