"""Practise on positions from real games. What you miss comes back.

minesat drill
minesat drill --kind 1-2-1 --kind total --count 20 --seed 1
minesat drill --lesson 1-2C
minesat drill --own
minesat drill monday.avf tuesday.json
"""

import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from dataclasses import replace

from minesat import Agent, BadInput, OutOfBudget
from minesat.app import App, QuizState, drill_state
from minesat.coach import OWN_GAMES, TOPICS, Drill, Question, drill_summary, saved_game_files
from minesat.explanations.drawing import Scene, diagram_of_lesson, diagrams_of
from minesat.explanations.words import LESSONS, Line, marks_of, sentence
from minesat.game import Setup, drawn_seed
from minesat_tui import values
from minesat_tui.cli import games
from minesat_tui.cli import options as shared
from minesat_tui.cli.review import recaps_of
from minesat_tui.output import BAD_INPUT, DONE, warn
from minesat_tui.printing import print_board, print_diagram


def configure(parser: ArgumentParser) -> None:
    shared.add_file(parser, "files", nargs="*", help="ask about the mistakes in these games")
    parser.add_argument("--own", action="store_true", help="and in the games that you played here")
    parser.add_argument(
        "--kind",
        choices=TOPICS,
        action="append",
        help="a safe cell by one clue, several (sat) or a pattern; finishing by the total; or "
        "the best guess. It may be repeated; default: a mixture",
    )
    parser.add_argument(
        "--count", type=values.whole_number(1), metavar="N", help="questions; default: 10"
    )
    parser.add_argument(
        "--lesson", choices=LESSONS, metavar="PATTERN", help="print its lesson, and ask nothing"
    )
    parser.add_argument("--plain", action="store_true", help="ask in text, and read ROW,COLUMN")
    parser.add_argument("--ascii", action="store_true", help="draw with ASCII characters only")
    shared.add_board_options(parser, rule="modern", level="intermediate")


def run(options: Namespace) -> int | None:
    if options.lesson:
        if options.files:
            raise BadInput("--lesson asks nothing, so it takes no FILE")
        shared.note_unused(
            options, "on --lesson", "own", "kind", "count", "seed", *shared.BOARD_OPTIONS
        )
        print(f"{sentence(LESSONS[options.lesson].title)}.\n")
        print_diagram(diagram_of_lesson(LESSONS[options.lesson]))
        return DONE
    seed = drawn_seed() if options.seed is None else options.seed
    run, recaps = Setup(shared.rules_of(options), seed, options.first), recaps_of(options.files)
    if len(recaps) < len(options.files):
        return BAD_INPUT
    recaps += recaps_of(list(map(str, saved_game_files()[-OWN_GAMES:] if options.own else [])))
    drill = Drill.of(run, options.kind or (), [recap for _, recap in recaps], options.count)
    if (options.files or options.own) and not drill.own:
        kind = " of that kind" if options.kind else ""
        warn(f"minesat: note: no mistake{kind} of yours was found, so these are from other games")
    return _run_drill(drill, options)


def _run_drill(drill: Drill, options: Namespace) -> int:
    app, status = App(first := replace(drill_state(drill), agent=Agent(prover="sat"))), DONE
    if options.plain or not (sys.stdout.isatty() and sys.stdin.isatty()):
        _ask_in_text(app)
    else:
        status = games.run_screen(app, options)
    for state in (*app.state.earlier, app.state):
        if isinstance(state, QuizState) and state.id == first.id:
            print(*drill_summary(state.answers), sep="\n")
    return status


def _quiz(app: App) -> QuizState:
    state = app.settle().state
    assert isinstance(state, QuizState)
    return state


def _ask_in_text(app: App) -> None:
    print(
        f"{_quiz(app).title}. Answer ROW,COLUMN. f ROW,COLUMN flags, ? shows the answer, q stops."
    )
    for notice in app.take_notices():
        print(notice)
    while not _quiz(app).finished:
        if (question := _quiz(app).question) is None:
            raise OutOfBudget(_quiz(app).problem)
        print(f"\n{app.view().heading}")
        print_board(Scene(question.position))
        print(question.prompt, flush=True)
        while (state := _quiz(app)).question is question and not state.settled:
            if (line := sys.stdin.readline()) == "" or line.strip() == "q":
                return
            _answer(app, question, line.strip())
        if state.settled:
            if state.reply:
                _print_lines(question, state.reply.lines)
            if not (state.reply and state.reply.right):
                _print_lines(question, question.solution(state.chosen or (0, 0)))
            app.run("next_question", False)


def _answer(app: App, question: Question, typed: str) -> None:
    if typed == "?":
        app.run("solution")
        return
    flagging, typed = typed.startswith("f"), typed.removeprefix("f").strip()
    try:
        cell = values.cell(",".join(typed.replace(",", " ").split()) or typed)
    except ArgumentTypeError as error:
        warn(f"minesat: {error}")
        return
    if not question.takes(cell):
        warn(f"minesat: {typed} is not a hidden cell of this board")
        return
    app.run("click", "flag" if flagging else "open", cell)
    if flagging:
        print_board(Scene(app.view().position))
    for notice in app.take_notices():
        warn(f"minesat: {notice}")


def _print_lines(question: Question, lines: list[Line]) -> None:
    marks = marks_of(lines)
    if any(mark.role == "hit" for mark in marks.values()):
        print(lines[0].text)
        print_board(Scene(question.position, marks))
    elif question.topic == "guess":
        print(*(line.text for line in lines), sep="\n")
    else:
        for diagram in diagrams_of(question.position, lines):
            print_diagram(diagram)
