"""Print a tab-completion script for your shell.

minesat completion bash > minesat.bash
"""

from argparse import ArgumentParser, Namespace


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("shell", choices=("bash", "zsh", "tcsh"))


def run(options: Namespace) -> None:
    import shtab

    from minesat_tui.cli.parser import build_parser

    print(shtab.complete(build_parser(), options.shell))
