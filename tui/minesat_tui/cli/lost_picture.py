"""review, given a screenshot of a lost game."""

import json
from argparse import ArgumentParser, Namespace
from dataclasses import replace

from minesat import BadInput
from minesat.coach import LastClick, with_plain_mines
from minesat.explanations.drawing import Scene, diagrams_of
from minesat.explanations.words import marked
from minesat.formats import Reading, Source, UnsureReading, read_board
from minesat.schemas import last_click_json
from minesat_tui import values
from minesat_tui.cli import options as shared
from minesat_tui.printing import print_board, print_diagram


def add_options(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("a screenshot of a lost game")
    group.add_argument("--hit", type=values.cell, metavar="R,C", help="the mine that was clicked")
    group.add_argument("--mines", type=values.whole_number(0), metavar="N", help="the total")
    shared.add_cut_option(group)


def review(source: Source, options: Namespace) -> None:
    shared.note_unused(options, "on a screenshot", "line")
    reading = Reading.of("position", {}, cut=options.cut or (), mines=options.mines)
    board = read_board(source, replace(reading, for_editing=True))
    if not (board.loss and board.position):
        raise BadInput(
            f"{source.name} shows no mine, so it is not lost: give it to minesat analyze"
        )
    position = board.as_told(board.position, reading, trust_flags=False)
    try:
        click = LastClick.of(position, board.loss, options.hit)
    except UnsureReading as error:
        raise BadInput(*error.phrase, ". minesat step lets you correct the picture") from None
    shared.print_notes(board.notes)
    if options.json:
        print(json.dumps(last_click_json(click)))
        return
    verdict, *rest = click.lines()
    print(verdict, "", "Just before the click (X):", sep="\n")
    print_board(Scene(position, marked("hit", [click.verdict.cell])))
    better = click.better() if click.verdict.is_mistake else []
    for diagram in diagrams_of(with_plain_mines(position), better) if better else []:
        print()
        print_diagram(diagram)
    print("", *rest, sep="\n")
