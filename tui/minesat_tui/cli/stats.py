"""Your progress, by level and over time.

minesat stats
minesat stats ~/replays --csv games.csv
"""

import json
from argparse import ArgumentParser, Namespace

from minesat.coach import saved_game_files
from minesat.coach.progress import Progress, all_cores, drill_records, files_under, stats_of_files
from minesat.formats import atomic_write
from minesat.schemas.progress import stats_csv, stats_json
from minesat_tui.cli import options as shared
from minesat_tui.output import BAD_INPUT, warn
from minesat_tui.progress import progress_bar


def configure(parser: ArgumentParser) -> None:
    shared.add_file(
        parser,
        "files",
        nargs="*",
        help="saved games, replays, or folders of them; default: the games that you played here",
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    shared.add_output(parser, "--csv", help="write a row for each game")


def run(options: Namespace) -> int | None:
    names = files_under(options.files) or [str(path) for path in saved_game_files()]
    entries = []
    with progress_bar(len(names)) as show:
        for entry in stats_of_files(names, all_cores()):
            entries.append(entry)
            show(len(entries), lambda: "files read")
    progress = Progress(entries, () if options.files else drill_records())
    for problem in progress.problems:
        warn(f"minesat: {problem}")
    if progress.problems and not progress.games:
        return BAD_INPUT
    if options.csv:
        with atomic_write(options.csv) as file:
            file.write(stats_csv(progress))
        warn(f"minesat: wrote {options.csv}")
    if options.json:
        print(json.dumps(stats_json(progress)))
    elif not (names or progress.drills):
        print("You have no games yet. Play one with minesat play, or give a folder of replays.")
    else:
        from minesat_tui.reports.stats import print_stats

        print_stats(stats_json(progress))
    return None
