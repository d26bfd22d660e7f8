"""The argument parser. Each command's docstring is its help: a summary, then examples."""

import argparse
from functools import partial
from importlib import import_module
from typing import Any, NoReturn

from minesat import BadInput, __version__
from minesat_tui.output import terminal_width, warn

# Each command, with the options that most people need. Its help shows those first.
COMMANDS = {
    "watch": "--level --seed --no-guess --plain",
    "step": "--level --seed --mines --clipboard --blank",
    "play": "--level --no-guess --difficulty --fair --seed --resume",
    "review": "--plain --json",
    "drill": "--kind --count --own --lesson",
    "stats": "--json --csv",
    "clicks": "--step --quick",
    "web": "--port --no-browser",
    "analyze": "--mines --explain --why --clipboard --json",
    "solve": "--mines --json",
    "cnf": "--mines --to --encoding",
    "race": "--encoding --solver --family",
    "eval": "--level --games --seed --strategy --agent --out --json",
    "compare": "--level --games --seed --out --json",
    "report": "--html --table --csv --json",
    "positions": "--count --needs --level --seed --out",
    "grade": "--json",
    "generate": "--level --count --seed --hardest --puzzle",
    "convert": "--to --out",
    "completion": "",
}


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
        _put_first(command, COMMANDS[name].split())
    return parser


def _put_first(command: argparse.ArgumentParser, common: list[str]) -> None:
    """argparse has no public way to move an option between groups, or to shorten its usage."""
    first, more, *_ = groups = command._action_groups
    operands = argparse.ArgumentParser(
        prog="", add_help=False, formatter_class=command.formatter_class
    )
    operands._actions = [
        each for each in command._actions if each.required or not each.option_strings
    ]
    usage = operands.format_usage().removeprefix("usage:").split()
    command.usage = " ".join(["%(prog)s", *usage, "[options]"])
    actions = [command._option_string_actions[name] for name in common]
    for group in groups:
        group._group_actions[:] = [each for each in group._group_actions if each not in actions]
    first._group_actions += actions
    first.title, more.title = "most often needed", "more options"


def parse(arguments: list[str]) -> argparse.Namespace:
    first = arguments[0] if arguments else "--seed"
    if first.startswith("-") and first not in ("-h", "--help", "--version"):
        arguments = ["watch", *arguments]
    only = arguments[0] if arguments[0] in COMMANDS else None
    options, unknown = build_parser(only).parse_known_args(arguments)
    if unknown:
        raise BadInput(f"{only} does not take {' '.join(unknown)} (see minesat {only} --help)")
    return options
