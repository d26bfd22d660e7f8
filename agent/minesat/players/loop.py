"""The one play loop. Nothing else holds both a game and a knowledge base."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain

from minesat.errors import AgentFault, Forfeit, IllegalMove
from minesat.game import Game
from minesat.messages import CellName
from minesat.players.player import ExternalPlayer, Player
from minesat.solver.knowledge import KnowledgeBase
from minesat.solver.step import EfficientStep, NotedStep, Step


def play(game: Game, player: Player, explain: bool = False) -> Iterator[Step]:
    """Play on from wherever the game stands, yielding each step once it has been made."""
    steps = play_moves(game, player, explain)
    return _hosted(game, player, steps) if isinstance(player, ExternalPlayer) else steps


def _hosted(game: Game, external: ExternalPlayer, steps: Iterator[Step]) -> Iterator[Step]:
    finished = False
    try:
        external.start(1, game.setup.players_seed)
        for step in steps:
            if game.over:  # now, since nobody need ask for more after the last step
                finished = True
                external.finish(game.won)
            yield step
    except Forfeit:
        if not finished:
            with suppress(Forfeit):
                external.finish(False)
        raise


def play_moves(game: Game, player: Player, explain: bool = False) -> Iterator[Step]:
    """As `play`, for a caller that itself tells an outside agent of the start and the end."""
    while not game.over:
        knowledge, steps = _ensure_started(game, player, explain)
        tell, make = knowledge.tell, game.make
        for step in steps:
            tell(make(step.rung, step.to_open, step.to_mark))
            if type(step) is not Step:
                _keep_details(step, game)
            revision = game.revision
            if game.over and step.certain and (mine := game.exploded):
                fault = IllegalMove if isinstance(player, ExternalPlayer) else AgentFault
                raise fault("it lost on ", CellName(*mine), ", which it called certain")
            yield step
            if game.over or game.revision != revision:  # if someone else has moved, look afresh
                break
        else:
            return


def _keep_details(step: Step, game: Game) -> None:
    if isinstance(step, EfficientStep):
        game.record.note_efficient_step(step.chord, step.to_clear, step.to_flag)
    elif isinstance(step, NotedStep):
        game.record.annotate(note=step.note)


def _ensure_started(
    game: Game, player: Player, explain: bool
) -> tuple[KnowledgeBase, Iterator[Step]]:
    if game.layout:
        knowledge = KnowledgeBase.of(game.position, player.count_budget)
        knowledge.flags = game.record.flags(len(game.record))
        return knowledge, player.think(knowledge, explain)
    rules = game.setup.rules
    knowledge = KnowledgeBase(rules, rules.mines, player.count_budget)
    geometry, click = knowledge.geometry, knowledge.geometry.batch([game.setup.first_click])
    first = Step("start", geometry, click, certain=False, rules=rules)
    return knowledge, chain([first], player.think(knowledge, explain))
