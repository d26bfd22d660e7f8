"""Practise on positions from real games. What you miss comes back.

minesat drill
minesat drill --kind 1-2-1 --kind total --count 20 --seed 1
minesat drill --lesson 1-2C
minesat drill --own
minesat drill monday.avf tuesday.json
"""

import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace

from minesat import BadInput
from minesat.coach import OWN_GAMES, TOPICS, Question, kept_games, own_questions
from minesat.drawing import Scene, diagram_of_lesson, diagrams_of
from minesat.game import Setup, drawn_seed
from minesat.sessions import DrillSession
from minesat.words import LESSONS, Line, marks_of, sentence
from minesat_tui import values
from minesat_tui.cli import games
from minesat_tui.cli import options as shared
from minesat_tui.cli.review import recaps_of
from minesat_tui.output import BAD_INPUT, DONE, remark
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
    setup, own = Setup(shared.rules_of(options), seed, options.first), _own_questions(options)
    if own is None:
        return BAD_INPUT
    session = DrillSession.of(setup, options.kind or (), own, options.count)
    if options.plain or not (sys.stdout.isatty() and sys.stdin.isatty()):
        _ask_in_text(session)
        status = DONE
    else:
        status = games.open_screen("play", session, options)
    print(*session.drill.summary(), sep="\n")
    return status


def _own_questions(options: Namespace) -> list[Question] | None:
    """None if a file was refused."""
    kept = [str(path) for path in kept_games()[-OWN_GAMES:]] if options.own else []
    named = recaps_of(options.files)
    if len(named) < len(options.files):
        return None
    own = [question for _, recap in named + recaps_of(kept) for question in own_questions(recap)]
    own = [q for q in dict.fromkeys(own) if not options.kind or q.topic in options.kind]
    if (options.files or options.own) and not own:
        kind = " of that kind" if options.kind else ""
        remark(f"minesat: note: no mistake{kind} of yours was found, so these are from other games")
    return own


def _ask_in_text(session: DrillSession) -> None:
    print(f"{session.title}. Answer ROW,COLUMN. f ROW,COLUMN flags, ? shows the answer, q stops.")
    for notice in session.view().notices:
        print(notice)
    while not session.finished:
        question = session.question
        print(f"\n{session.view().heading}")
        print_board(Scene(question.position))
        print(question.prompt, flush=True)
        while session.question is question and not session.settled:
            if (line := sys.stdin.readline()) == "" or line.strip() == "q":
                return
            _answer(session, question, line.strip())
        if session.settled:
            if session.reply:
                _print_lines(question, session.reply.lines)
            if not (session.reply and session.reply.right):
                _print_lines(question, question.solution(session.answer or (0, 0)))
            session.go_on()


def _answer(session: DrillSession, question: Question, typed: str) -> None:
    if typed == "?":
        session.show_solution()
        return
    flagging, typed = typed.startswith("f"), typed.removeprefix("f").strip()
    try:
        cell = values.cell(",".join(typed.replace(",", " ").split()) or typed)
    except ArgumentTypeError as error:
        remark(f"minesat: {error}")
        return
    if not question.takes(cell):
        remark(f"minesat: {typed} is not a hidden cell of this board")
    elif flagging:
        session.flag(cell)
        print_board(Scene(session.position))
    else:
        session.choose(cell)
        for notice in session.view().notices:
            remark(f"minesat: {notice}")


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
