"""Watch the agent play, and read why each move is right.

minesat watch --seed 1
minesat watch --level beginner --seed 7 --plain
"""

import json
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from minesat import Agent, explanations
from minesat.board import Position, cell_json
from minesat.errors import BadInput, Forfeit
from minesat.explanations import rivals_lines
from minesat.explanations.review import outcome
from minesat.game import Game, Setup
from minesat.players import Contestant, Guest, play, replay_settings
from minesat.solver.step import Step
from minesat_tui import values
from minesat_tui.cli import games
from minesat_tui.cli import options as shared
from minesat_tui.cli.records import step_json
from minesat_tui.drawing import print_board
from minesat_tui.output import remark


def configure(parser: ArgumentParser) -> None:
    output = parser.add_mutually_exclusive_group()
    output.add_argument("--plain", action="store_true", help="print the steps as text")
    output.add_argument("--json", action="store_true", help="print the steps as JSON Lines")
    parser.add_argument("--pause-on-guess", action="store_true", help="stop before each guess")
    parser.add_argument("--agent", type=values.name, help=f"watch another: {shared.GUESTS}")
    shared.add_move_timeout(parser)
    games.add_game_options(parser)


def run(options: Namespace) -> int | None:
    setup, agent = games.subject_of(options), shared.agent_of(options)
    outsider = shared.player_named(options.agent, options) if options.agent else None
    try:
        return _watch(setup, agent, outsider, options)
    except Forfeit as fault:
        title = f", {setup.title}" if isinstance(setup, Setup) else ""
        raise type(fault)(f"{options.agent}{title}: ", *fault.phrase) from None
    finally:
        if isinstance(outsider, Guest):
            outsider.dismiss()


def _watch(
    setup: Setup | Position, agent: Agent, outsider: Contestant | None, options: Namespace
) -> int | None:
    on_screen = sys.stdout.isatty() and not (options.plain or options.json)
    if isinstance(setup, Position) and (outsider or not on_screen):
        name = options.example
        raise BadInput(f"{name} is a position: open it with minesat step --example {name}")
    if on_screen or isinstance(setup, Position):
        return games.open_screen("watch", setup, options, player=outsider)
    game, player = Game.of(setup), outsider or agent
    steps = play(game, player, explain=True)
    if options.json:
        if options.seed is None and not (setup.layout or options.example):
            remark(f"minesat: seed {setup.seed}")
        _print_json(game, steps)
    else:
        _print_plain(game, steps)
        print(f"Replay: {setup.command(replay_settings(player.settings()))}")
    return None


def _print_json(game: Game, steps: Iterator[Step]) -> None:
    for step in steps:
        print(json.dumps(step_json(step)))
    exploded = {"exploded": cell_json(game.exploded)} if game.exploded else {}
    print(json.dumps({"result": "won" if game.won else "lost", **exploded}))


def _print_plain(game: Game, steps: Iterator[Step]) -> None:
    print(game.setup.title)
    gambles = []
    for number, step in enumerate(steps, 1):
        first, *rest = ("  " * line.depth + line.text for line in explanations.explain_step(step))
        if step.guess:
            gambles.append((step.guess.odds, step.guess.cell))
            rest += rivals_lines(step.guess)
        print(f"{number:>4} {step.rung:<5}  {first}", *rest, sep="\n" + " " * 12)
    assert game.layout is not None
    mines = {game.layout.cell(index): "*" for index in game.layout.mine_indices}
    print()
    print_board(game.position, mines | ({game.exploded: "X"} if game.exploded else {}))
    print(f"\n{outcome(game, gambles)}")
