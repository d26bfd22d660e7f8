"""A person's progress over many games."""

from minesat.processes.pool import all_cores
from minesat.progress.ledger import GAME_ENDINGS, FileFigures, entries_of, entry_of, files_under
from minesat.progress.records import Progress
