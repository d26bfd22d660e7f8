"""The one play loop. Nothing else holds both a game and a knowledge base."""

from collections.abc import Iterator
from itertools import chain

from minesat.errors import AgentFault
from minesat.game import Game
from minesat.players.player import Player
from minesat.solver.knowledge import KnowledgeBase
from minesat.solver.step import Step
from minesat.terms import Place


def play(game: Game, player: Player, explain: bool = False) -> Iterator[Step]:
    """Play on from wherever the game stands, yielding each step once it has been made."""
    while not game.over:
        knowledge, steps = _sit_down(game, player, explain)
        for step in steps:
            knowledge.tell(game.make(step.rung, step.to_open, step.to_mark))
            revision = game.revision
            if game.over and step.certain and (mine := game.exploded):
                raise AgentFault("it lost on ", Place(*mine), ", which it called certain")
            yield step
            if game.over or game.revision != revision:  # if someone else has moved, look afresh
                break
        else:
            return


def _sit_down(game: Game, player: Player, explain: bool) -> tuple[KnowledgeBase, Iterator[Step]]:
    if game.layout:
        knowledge = KnowledgeBase.of(game.position, player.count_budget)
        return knowledge, player.think(knowledge, explain)
    rules = game.setup.rules
    knowledge = KnowledgeBase(rules, rules.mines, player.count_budget)
    first = Step("start", knowledge.geometry, rules.batch([game.setup.first_click]), certain=False)
    return knowledge, chain([first], player.think(knowledge, explain))
