"""Watch the agent play, and read why each move is right.

minesat watch --seed 1
minesat watch --level beginner --seed 7 --plain
"""

import json
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from dataclasses import replace

from minesat import Agent, explanations
from minesat.board import Position, cell_json
from minesat.errors import BadInput
from minesat.explanations.guesses import rivals_lines
from minesat.game import Game
from minesat.history import Action
from minesat.play import play
from minesat.solver.step import Step
from minesat_tui.cli import games, remark
from minesat_tui.cli import options as shared
from minesat_tui.cli.records import step_json
from minesat_tui.drawing import print_board
from minesat_tui.game_setup import Setup


def configure(parser: ArgumentParser) -> None:
    output = parser.add_mutually_exclusive_group()
    output.add_argument("--plain", action="store_true", help="print the steps as text")
    output.add_argument("--json", action="store_true", help="print the steps as JSON Lines")
    parser.add_argument("--pause-on-guess", action="store_true", help="stop before each guess")
    parser.add_argument("--agent", metavar="MODULE:CLASS", help="watch an agent of your own")
    games.add_game_options(parser)


def run(options: Namespace) -> int | None:
    setup, agent = games.subject_of(options), shared.agent_of(options)
    on_screen = sys.stdout.isatty() and not (options.plain or options.json)
    if on_screen and not options.agent:
        return games.open_screen("watch", setup, options)
    if isinstance(setup, Position):
        raise BadInput(f"{options.example} is a position: open it with minesat step --example")
    first = setup.first or setup.rules.first_click
    game = Game(setup.deal(first))
    steps = play(game, agent, first, explain=True)
    if options.agent:
        from minesat.arena.outside import OutsideAgent, Referee

        steps = Referee(OutsideAgent.named(options.agent)).play(game, first)
    if on_screen:
        actions = tuple(map(Action.of, steps))
        return games.open_screen("watch", replace(setup, actions=actions), options)
    if options.agent:
        steps = _with_evidence(steps, game, agent)
    if options.json:
        _print_json(
            setup,
            game,
            steps,
            seed_drawn=options.seed is None and not (setup.layout or options.example),
        )
    else:
        _print_plain(setup, game, steps)
        own = f" --agent {options.agent}" if options.agent else ""
        print(f"Replay: {setup.command(agent)}{own}")
    return None


def _with_evidence(steps: Iterator[Step], game: Game, agent: Agent) -> Iterator[Step]:
    from minesat.coach import evidence_for

    before = game.position()
    for step in steps:
        yield (step if step.guess else evidence_for(Action.of(step), before, agent))
        before = game.position()


def _print_json(setup: Setup, game: Game, steps: Iterator[Step], seed_drawn: bool) -> None:
    if seed_drawn:
        remark(f"minesat: seed {setup.seed}")
    for step in steps:
        print(json.dumps(step_json(step)))
    exploded = {"exploded": cell_json(game.exploded)} if game.exploded else {}
    print(json.dumps({"result": "won" if game.won else "lost", **exploded}))


def _print_plain(setup: Setup, game: Game, steps: Iterator[Step]) -> None:
    print(setup.title)
    risks = []
    for number, step in enumerate(steps, 1):
        first, *rest = ("  " * line.depth + line.text for line in explanations.explain_step(step))
        if step.guess:
            risks.append(step.guess.risk)
            rest += rivals_lines(step.guess)
        print(f"{number:>4} {step.rung:<5}  {first}", *rest, sep="\n" + " " * 12)
    mines = {game.layout.cell(index): "*" for index in game.layout.mine_indices}
    print()
    print_board(game.position(), mines | ({game.exploded: "X"} if game.exploded else {}))
    print(f"\n{explanations.outcome(game, risks)}")
