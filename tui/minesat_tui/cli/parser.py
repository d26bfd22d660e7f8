"""The argument parser. Each command's docstring is its help: a summary, then examples."""

import argparse
from functools import partial
from importlib import import_module
from typing import Any, NoReturn

from minesat import BadInput, __version__
from minesat_tui.output import terminal_width, warn

COMMANDS = (
    *(
        "watch",
        "step",
        "play",
        "review",
        "drill",
        "stats",
        "clicks",
        "web",
        "analyze",
        "solve",
        "cnf",
        "race",
    ),
    *("eval", "compare", "report", "positions", "grade", "generate", "convert", "completion"),
)


class _Store(argparse.Action):
    """As argparse's own, which lets a repeated option override the first without a word."""

    given: object = None

    def __call__(
        self, _: object, options: argparse.Namespace, value: object, name: Any = None
    ) -> None:
        if self.given not in (None, value):
            warn(f"minesat: note: {name} is given twice, and only the last is used")
        self.given = value
        setattr(options, self.dest, value)


class Parser(argparse.ArgumentParser):
    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        for action in (None, "store"):
            self.register("action", action, _Store)

    def error(self, message: str) -> NoReturn:
        raise BadInput(f"{message} (see {self.prog} --help)")


def build_parser(only: str | None = None) -> Parser:
    width = terminal_width() - 2
    parser = Parser(
        formatter_class=partial(argparse.HelpFormatter, width=width),
        prog="minesat",
        description="A Minesweeper agent that shows why each move is right.",
        epilog="With no command, minesat watches a game. Cells are ROW,COLUMN from 1.",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"minesat {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name in [only] if only else COMMANDS:
        module = import_module(f"minesat_tui.cli.{name}")
        summary, _, examples = (module.__doc__ or "").partition("\n\n")
        command = commands.add_parser(
            name,
            help=summary,
            description=summary,
            epilog="\n  ".join(["examples:", *examples.splitlines()]),
            formatter_class=partial(argparse.RawDescriptionHelpFormatter, width=width),
            allow_abbrev=False,
        )
        module.configure(command)
        command.set_defaults(run=module.run)
    return parser


def parse(arguments: list[str]) -> argparse.Namespace:
    first = arguments[0] if arguments else "--seed"
    if first.startswith("-") and first not in ("-h", "--help", "--version"):
        arguments = ["watch", *arguments]
    only = arguments[0] if arguments[0] in COMMANDS else None
    options, unknown = build_parser(only).parse_known_args(arguments)
    if unknown:
        raise BadInput(f"{only} does not take {' '.join(unknown)} (see minesat {only} --help)")
    return options
