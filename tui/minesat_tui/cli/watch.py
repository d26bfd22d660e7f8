"""Watch the agent play, and read why each move is right.

minesat watch --seed 1
minesat watch --level beginner --seed 7 --plain
"""

import json
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from minesat import Agent, BadInput, Step, Unavailable
from minesat.board import Position
from minesat.coach import note_seen
from minesat.explanations.drawing import scene_of_game
from minesat.explanations.words import explain_step, outcome, rivals_lines, tally_in_words
from minesat.game import Game, Setup
from minesat.players import ExternalPlayer, Forfeit, NamedPlayer, play, repeats, replay_settings
from minesat.schemas import ending_json, step_json
from minesat_tui import values
from minesat_tui.cli import games
from minesat_tui.cli import options as shared
from minesat_tui.output import warn
from minesat_tui.printing import print_board


def configure(parser: ArgumentParser) -> None:
    output = parser.add_mutually_exclusive_group()
    output.add_argument("--plain", action="store_true", help="print the steps as text")
    output.add_argument("--json", action="store_true", help="print the steps as JSON Lines")
    parser.add_argument("--pause-on-guess", action="store_true", help="stop before each guess")
    parser.add_argument(
        "--agent", type=values.name, help=f"watch another: {shared.EXTERNAL_AGENTS}"
    )
    shared.add_timeout_options(parser)
    games.add_game_options(parser)


def run(options: Namespace) -> int | None:
    setup, agent = games.subject_of(options), shared.agent_of(options)
    if options.agent:
        shared.refuse_with(options, "--agent", "style")
    else:
        shared.note_unused(options, "without --agent", "move_timeout", "retries")
    outsider = shared.player_named(options.agent, options) if options.agent else None
    try:
        return _watch(setup, agent, outsider, options)
    except (Forfeit, Unavailable) as fault:
        title = f", {setup.title}" if isinstance(setup, Setup) else ""
        raise type(fault)(f"{options.agent}{title}: ", *fault.phrase) from None
    finally:
        if isinstance(outsider, ExternalPlayer):
            outsider.dismiss()


def _watch(
    setup: Setup | Position, agent: Agent, outsider: NamedPlayer | None, options: Namespace
) -> int | None:
    on_screen = sys.stdout.isatty() and not (options.plain or options.json)
    if isinstance(setup, Position) and (outsider or not on_screen):
        name = options.example
        raise BadInput(f"{name} is a position: open it with minesat step --example {name}")
    if on_screen or isinstance(setup, Position):
        from minesat.app import first_watched  # slow to import

        if isinstance(setup, Setup) and options.seed is None and not (options.example or outsider):
            setup = first_watched(setup)
        return games.open_screen("watch", setup, options, player=outsider)
    shared.note_unused(options, "on text", "pause_on_guess")
    if outsider:
        shared.note_unused(options, "on the text of --agent's game", *shared.AGENT_OPTIONS)
    game, player = Game.of(setup), outsider or agent
    note_seen(setup.deal(setup.first_click), setup.full_info().seed)
    steps = play(game, player, explain=True)
    if options.json:
        if options.seed is None and not (setup.layout or options.example):
            warn(f"minesat: seed {setup.seed}")
        _print_json(game, steps, agent.style == "efficient")
    else:
        _print_plain(game, steps)
        if not outsider:
            print(tally_in_words(game.record.actions))
        again = "Replay" if repeats(player.settings()) else "The agent on this board"
        print(f"{again}: {setup.command(replay_settings(player.settings()))}")
    return None


def _print_json(game: Game, steps: Iterator[Step], with_clicks: bool) -> None:
    for step in steps:
        print(json.dumps(step_json(step, with_clicks)))
    print(json.dumps(ending_json(game)))


def _print_plain(game: Game, steps: Iterator[Step]) -> None:
    print(game.setup.title)
    guess_risks = []
    for number, step in enumerate(steps, 1):
        first, *rest = ("  " * line.depth + line.text for line in explain_step(step))
        if step.guess:
            guess_risks.append((step.guess.odds, step.guess.risk))
            rest += rivals_lines(step.guess)
        print(f"{number:>4} {step.rung:<5}  {first}", *rest, sep="\n" + " " * 12)
    print()
    print_board(scene_of_game(game))
    print(f"\n{outcome(game, guess_risks)}")
