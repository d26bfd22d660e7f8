"""Options that several commands share, and what they turn into."""

import os
import sys
from argparse import ArgumentParser, ArgumentTypeError, BooleanOptionalAction, Namespace
from contextlib import suppress
from dataclasses import fields, replace
from functools import cache
from itertools import combinations
from typing import Any

from minesat import Agent, BadInput, check_encoding
from minesat.board import FIRST_CLICK_RULES, LEVELS, USUAL_DENSITY, Position, Rules, edge_names
from minesat.explanations.words import Phrase, Setting, for_people, shell_words
from minesat.formats import (
    MAX_FILE_BYTES,
    STORED_RUN_START,
    SYMBOL_SETTINGS,
    BoardFile,
    Expected,
    Reading,
    Source,
    read_board,
    read_source,
    require_replaceable,
)
from minesat.game import MAX_SEED
from minesat.players import NamedPlayer
from minesat.solver import COUNTERS, ENCODINGS, PROVERS, STRATEGIES, STYLES
from minesat_tui import values
from minesat_tui.clipboard import clipboard_source
from minesat_tui.output import warn
from minesat_tui.values import cell, size, whole_number

COMPLETE_FILES = {"bash": "_shtab_compgen_files", "zsh": "_files", "tcsh": "f"}
INPUT_OPTIONS = ("file", "files", "runs", "layout", "layouts", "agent", "agents", "solver")
READING_OPTIONS = (*SYMBOL_SETTINGS, "header", "line")
BOARD_OPTIONS = ("level", "size", "mines", "rule", "first")


def add_file(parser: Any, *names: str, **options: Any) -> None:
    parser.add_argument(
        *names, **{"metavar": "FILE", "type": values.name} | options
    ).complete = COMPLETE_FILES


def add_output(parser: Any, *names: str, **options: Any) -> None:
    """A file that the command writes."""
    add_file(parser, *names, **options)
    parser.set_defaults(outputs=[*(parser.get_default("outputs") or ()), names[0].lstrip("-")])


def inputs_of(options: Namespace) -> list[str]:
    """The files that the command may read. Any word of an agent's command may be one."""
    names: list[str] = []
    for option in INPUT_OPTIONS:
        given = getattr(options, option, None) or []
        for name in given if isinstance(given, list) else [given]:
            with suppress(ValueError):  # an unclosed quote, which the agent will be refused for
                names += shell_words(name[5:]) if name.startswith("exec:") else [name]
    return names


def check_outputs(options: Namespace) -> None:
    """Before any work is done."""
    paths = [path for name in getattr(options, "outputs", ()) if (path := getattr(options, name))]
    for path in paths:
        require_replaceable(path, inputs_of(options))
    paths += filter(None, [getattr(options, "store", None)])
    for path, other in combinations(paths, 2):
        if os.path.realpath(path) == os.path.realpath(other):
            raise BadInput(
                f"two outputs would overwrite each other in {path}: name different files"
            )


def add_board_options(parser: ArgumentParser, rule: str, level: str = "expert") -> None:
    group = parser.add_argument_group("board")
    either = group.add_mutually_exclusive_group()
    either.add_argument("--level", choices=LEVELS, help=f"default: {level}")
    either.add_argument("--size", type=size, metavar="WxH", help="a custom board, with --mines")
    group.add_argument("--mines", type=whole_number(0), metavar="N", help="the number of mines")
    group.add_argument(
        "--rule",
        choices=FIRST_CLICK_RULES,
        help=f"the first click is safe (classic) or opens a zero (modern); default: {rule}",
    )
    group.add_argument("--seed", type=whole_number(0, MAX_SEED), metavar="N", help="default: drawn")
    group.add_argument("--first", type=cell, metavar="R,C", help="the first click")
    parser.set_defaults(usual_rule=rule, usual_level=level)


def rules_of(options: Namespace) -> Rules:
    width, height, mines = LEVELS[options.level or options.usual_level]
    if options.size:
        width, height = options.size
        Rules(width, height, 0)
        if options.mines is None:
            raise BadInput("--size needs --mines")
    mines = mines if options.mines is None else options.mines
    rules = Rules(width, height, mines, options.rule or options.usual_rule)
    rules.kept_clear(options.first or rules.first_click)
    return rules


def refuse_with(options: Namespace, what: str, *names: str) -> None:
    for name in names:
        value = getattr(options, name, None)
        if value is not None and value is not False:
            raise BadInput(f"--{name.replace('_', '-')} cannot be used with {what}")


def note_unused(options: Namespace, why: str, *names: str) -> None:
    for name in names:
        value = getattr(options, name, None)
        if value is not None and (value is not False or name in ("header", "recheck")):
            option = Setting(name, value is not False).for_people()
            warn(f"minesat: note: {option} has no effect {why}")


class _Encodings(list[str]):
    """Ours are listed, for help and completion. A user's own is let through too."""

    def __contains__(self, name: object) -> bool:
        return super().__contains__(name) or ":" in str(name)


def add_encoding_option(parser: Any, usual: str = "binomial", action: str = "store") -> None:
    parser.add_argument(
        "--encoding",
        action=action,
        choices=_Encodings(ENCODINGS),
        help=f"of 'exactly k', or your own as MODULE:FUNCTION; default: {usual}",
    )


@cache
def tell_of_encoding(name: str | None) -> None:
    if name and ":" in name:
        warn(f"minesat: {check_encoding(name)}")


def add_agent_options(parser: ArgumentParser, prover: str, plays: bool = True) -> None:
    group = parser.add_argument_group("agent")
    if plays:
        group.add_argument(
            "--style", choices=STYLES, help="efficient flags and chords, to save clicks"
        )
    group.add_argument(
        "--strategy",
        choices=STRATEGIES,
        help="how to guess, once all that can be proved has been: even random proves first; "
        "default: lookahead in games, and deep for one position",
    )
    group.add_argument("--prover", choices=PROVERS, help=f"what proves cells; default: {prover}")
    add_encoding_option(group)
    group.add_argument("--solver", metavar="NAME", help="a PySAT solver, or a DIMACS solver's path")
    group.add_argument("--counter", choices=COUNTERS, help="what gives the odds; default: auto")
    number: dict[str, Any] = {"type": whole_number(0), "metavar": "N"}
    group.add_argument("--count-budget", **number, help="exact work allowed for one component")
    group.add_argument("--endgame", **number, help="undecided cells at which SAT takes the total")
    group.add_argument("--epsilon", type=float, help="ApproxMC's tolerance; default: 0.8")
    group.add_argument("--delta", type=float, help="its chance of missing that; default: 0.2")
    group.add_argument("--counter-seed", **number, help="for its hashing; default: 1")
    parser.set_defaults(usual_prover=prover, style=None)


AGENT_OPTIONS = tuple(field.name for field in fields(Agent))


def agent_of(options: Namespace) -> Agent:
    given = {name: value for name in AGENT_OPTIONS if (value := getattr(options, name)) is not None}
    if options.usual_prover == "sat":
        given.setdefault("prover", "sat")
    agent = Agent(**given)
    tell_of_encoding(options.encoding)
    return agent


EXTERNAL_AGENTS = "MODULE:CLASS[,KEY=VALUE...], exec:COMMAND, blind, single-clue or no-total"


def add_timeout_options(parser: Any) -> None:
    parser.add_argument(
        "--move-timeout", type=values.seconds, metavar="S", help="for an agent of your own"
    )
    parser.add_argument(
        "--retries",
        type=whole_number(0),
        metavar="N",
        help="of a move, while its service is down; default: 8",
    )


def player_named(name: str, options: Namespace) -> NamedPlayer:
    from minesat.runs import external_agent_named  # slow to import

    external = external_agent_named(
        name, options.move_timeout, getattr(options, "concurrency", None) or 1
    )
    external.retries = external.retries if options.retries is None else options.retries
    return external


def add_reading_options(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("reading a file")
    meanings = {
        "hidden": "a hidden cell",
        "zero": "a zero",
        "flag": "a flag",
        "mine": "a known mine",
        "wall": "a wall: no clue, and no mine",
    }
    for name, meaning in meanings.items():
        group.add_argument(
            f"--{name}", action="append", metavar="S", help=f"the symbol S is {meaning}"
        )
    group.add_argument("--header", action=BooleanOptionalAction, help="the first line is a header")
    add_line_option(group)


def add_line_option(parser: Any) -> None:
    parser.add_argument(
        "--line", type=whole_number(1), metavar="N", help="which board, where a file has several"
    )


def add_recorded_options(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("a run that was stored with --record")
    group.add_argument("--game", type=whole_number(1), metavar="N", help="which of its games")
    group.add_argument("--agent", help="whose, where it has several: a label, or a number from 1")


def recorded_board(name: str, options: Namespace) -> BoardFile | None:
    """None for a file that is no stored run."""
    if options.game is None:
        refuse_with(options, "anything but a stored run's --game", "agent")
        if is_database(name):
            raise BadInput(f"{name} is a stored run: choose one of its games with --game")
        return None
    from minesat.runs import recorded_in  # slow to import

    return recorded_in(name, options.game, options.agent)


def is_database(name: str) -> bool:
    with suppress(OSError):
        if os.path.isfile(name):
            with open(name, "rb") as file:
                return file.read(len(STORED_RUN_START)) == STORED_RUN_START
    return False


def add_left_option(parser: ArgumentParser) -> None:
    parser.add_argument("--left", type=int, metavar="N", help="what the game's counter shows")


def add_density_option(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--density",
        type=float,
        metavar="P",
        help=f"with no total, the share of cells that are mines; default: {USUAL_DENSITY}",
    )


def add_cut_option(parser: Any) -> None:
    parser.add_argument(
        "--cut",
        type=_edges,
        action="extend",
        metavar="EDGES",
        help="the board goes on beyond these: top,bottom,left,right, all or none",
    )


def _edges(text: str) -> tuple[str, ...]:
    try:
        return tuple(edge_names(text or "''"))
    except BadInput as error:
        raise ArgumentTypeError(error.for_people()) from None


def add_source(parser: ArgumentParser, what: str) -> None:
    add_file(parser, "file", nargs="?", help=what)
    parser.add_argument("--clipboard", action="store_true", help="read a screenshot from there")


def add_position_argument(parser: ArgumentParser) -> None:
    add_source(parser, "a board file, a screenshot, - for standard input, a link or a game ID")
    parser.add_argument("--mines", type=whole_number(0), metavar="N", help="the total, with flags")
    add_left_option(parser)
    parser.add_argument("--first", type=cell, metavar="R,C", help="for a layout, the first click")
    parser.add_argument("--trust-flags", action="store_true", help="take flags as known mines")
    add_cut_option(parser)
    add_reading_options(parser)


def reading_of(options: Namespace, expect: Expected) -> Reading:
    symbols = {name: getattr(options, name) or [] for name in SYMBOL_SETTINGS}
    cut, mines = getattr(options, "cut", None) or (), getattr(options, "mines", None)
    return Reading.of(
        expect, symbols, options.header, options.line, cut, mines, getattr(options, "left", None)
    )


def source_named(name: str, limit: int = MAX_FILE_BYTES) -> Source:
    if name == "-" and sys.stdin.isatty():
        warn("minesat: paste a board, then press Ctrl-D")
    return read_source(name, limit)


def source_of(options: Namespace) -> Source:
    if options.clipboard and options.file is not None:
        raise BadInput("--clipboard stands in for FILE, so give only one of them")
    if options.clipboard:
        return clipboard_source()
    if options.file is None:
        raise BadInput("a FILE is required, or --clipboard for a screenshot that was copied")
    return source_named(options.file)


def read(options: Namespace, expect: Expected, to_edit: bool = False) -> BoardFile:
    """With `to_edit`, a screenshot whose clues clash is given as it was read."""
    board = read_board(source_of(options), replace(reading_of(options, expect), for_editing=True))
    if board.objection and to_edit and not board.loss:
        board.notes.append(board.objection)
    elif board.objection:
        advice = (
            "To learn whether it was luck or a mistake, give it to minesat review"
            if board.loss
            else "To see it and edit it, open it with minesat step"
        )
        raise BadInput(f"{board.name}: ", *board.objection, f". {advice}")
    return board


def print_notes(notes: list[Phrase]) -> None:
    for note in notes:
        warn(f"minesat: note: {for_people(note)}")


def with_options_applied(board: BoardFile, position: Position, options: Namespace) -> Position:
    position = board.as_told(position, reading_of(options, "position"), options.trust_flags)
    return board.at_density(position, getattr(options, "density", None))


def board_of(options: Namespace) -> tuple[BoardFile, Position]:
    board = read(options, "position")
    position = with_options_applied(board, board.visible(options.first), options)
    board.note_doubts(position)
    print_notes(board.notes)
    return board, position


def position_of(options: Namespace) -> Position:
    return board_of(options)[1]
