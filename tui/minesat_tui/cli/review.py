"""Go over a game: each click judged, each mistake with the better move.

minesat review
minesat review game.avf
minesat review lost.png
minesat review run.db --game 3
minesat review monday.json tuesday.rmv --plain
"""

import json
import sys
from argparse import ArgumentParser, Namespace

from minesat import BadInput
from minesat.coach import (
    Recap,
    Review,
    pace_of,
    saved_game_files,
    scores_in_words,
    setup_of,
    slow_stretches,
    with_plain_mines,
)
from minesat.explanations.drawing import diagrams_of
from minesat.explanations.words import printable, quoted
from minesat.formats import picture_kind
from minesat.game import Game, Setup
from minesat.schemas import review_json, reviews_json
from minesat_tui.cli import games, lost_picture
from minesat_tui.cli import options as shared
from minesat_tui.output import BAD_INPUT, warn
from minesat_tui.printing import print_diagram
from minesat_tui.progress import showing_progress


def configure(parser: ArgumentParser) -> None:
    shared.add_file(
        parser, "files", nargs="*", help="saved games or replays; default: the last that you played"
    )
    output = parser.add_mutually_exclusive_group()
    output.add_argument("--plain", action="store_true", help="print the review as text")
    output.add_argument("--json", action="store_true", help="print one JSON object")
    shared.add_line_option(parser)
    parser.add_argument("--ascii", action="store_true", help="draw with ASCII characters only")
    lost_picture.add_options(parser)
    shared.add_recorded_options(parser)


def run(options: Namespace) -> int | None:
    names = options.files or [str(path) for path in saved_game_files()[-1:]]
    if not names:
        raise BadInput("give a saved game or a replay, or play one first with minesat play")
    if len(names) > 1:
        shared.refuse_with(options, "several files", "line", "hit", "mines", "cut", "game", "agent")
        return _review_several(names, options.json)
    if board := shared.recorded_board(names[0], options):
        shared.refuse_with(options, "a stored run", "line", "hit", "mines", "cut")
        shared.print_notes(board.notes)
        return _review(setup_of(board), options)
    source = shared.source_named(names[0])
    if picture_kind(source.data):
        lost_picture.review(source, options)
        return None
    shared.refuse_with(options, "anything but a screenshot", "hit", "mines", "cut")
    return _review(games.recorded_game(names[0], options.line, source), options)


def _review(setup: Setup, options: Namespace) -> int | None:
    if sys.stdout.isatty() and not (options.plain or options.json):
        return games.open_screen("review", setup, options)
    recap = recap_of(setup)
    if options.json:
        print(json.dumps(review_json(recap)))
    else:
        _print_game(recap)
    return None


def recap_of(setup: Setup) -> Recap:
    with showing_progress("reviewing"):
        return Recap(Review(Game.of(setup)))


def recaps_of(names: list[str]) -> list[tuple[str, Recap]]:
    """One file that cannot be read does not keep back the others."""
    recaps = []
    for name in names:
        try:
            recaps.append((name, recap_of(games.recorded_game(name))))
        except BadInput as error:
            warn(f"minesat: {error.for_people()}")
    return recaps


def _review_several(names: list[str], as_json: bool) -> int | None:
    from minesat.coach.progress import GameTotals, stats_of_game  # slow to import

    recaps = recaps_of(names)
    totals = GameTotals([stats_of_game(recap, name) for name, recap in recaps])
    if recaps and as_json:
        print(json.dumps(reviews_json(recaps, totals)))
    elif recaps:
        for name, recap in recaps:
            print(f"{printable(name)}: {recap.lines()[0]}")
        print("", *totals.review_lines(), sep="\n")
    return BAD_INPUT if len(recaps) < len(names) else None


def _print_game(recap: Recap) -> None:
    figures = [
        f"{name} {figure}" for name, figure in scores_in_words(recap.scores) if figure != "-"
    ]
    print(recap.game.setup.title, ", ".join(figures), "", *recap.lines(), sep="\n")
    actions = recap.game.record.actions
    for number in (n for n, verdict in recap.verdicts.items() if verdict.odds or actions[n].note):
        said, better = recap.review.judgement(number), recap.review.better(number)
        time = actions[number].time
        print(f"\nMove {number + 1}{'' if time is None else f', at {time:.2f} s'}. {said.text}")
        for line in quoted(actions[number].note):
            print("  " * (1 + line.depth) + line.text)
        if better and recap.verdicts[number].best and recap.verdicts[number].risk < 1:
            print(*(f"  {line.text}" for line in better), sep="\n")
        elif better:
            position = with_plain_mines(recap.game.record.position(number))
            for diagram in diagrams_of(position, better):
                print_diagram(diagram)
    if recap.verdicts and not any(action.note for action in actions):
        _print_clicks(recap)


def _print_clicks(recap: Recap) -> None:
    with showing_progress("counting clicks"):
        lines, places = recap.click_report.lines(), recap.click_report.places
    print("", *lines, sep="\n")
    for place in places:
        print(f"\n{place}")
        for when, position, (told, *_) in recap.click_report.explain(place):
            if any(mark.letter for mark in told.marks.values()):
                print_diagram(diagrams_of(position, [told.prefixed(f"{when}: ")])[0])
            else:
                print(f"  {when}: {told.text}")
    if slow := slow_stretches(pace_of(recap.game)):
        spans = [
            f"{each.start:.1f} to {each.end:.1f} s, from move {each.move + 1}" for each in slow
        ]
        print(f"\nUnder half of your pace: {'; '.join(spans)}.")
