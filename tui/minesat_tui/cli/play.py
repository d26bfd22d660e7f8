"""Play yourself, with the agent as coach.

minesat play --level beginner
minesat play --no-guess
"""

from argparse import ArgumentParser, Namespace

from minesat_tui.cli import games


def configure(parser: ArgumentParser) -> None:
    games.add_game_options(parser)


def run(options: Namespace) -> int:
    return games.open_screen("play", games.subject_of(options), options)
