"""The one play loop: the agent steps, the engine opens, the knowledge base is told."""

from collections.abc import Iterator

from minesat.agent import Agent
from minesat.board import Cell, Position, pack
from minesat.game import Game
from minesat.solver.knowledge import KnowledgeBase
from minesat.solver.step import Step


def play(game: Game, agent: Agent, first: Cell, explain: bool = False) -> Iterator[Step]:
    """Play a game from its first click, yielding each step once it has been made."""
    layout = game.layout
    start = Step("start", layout.geometry, pack([layout.index(first)]), certain=False)
    knowledge = KnowledgeBase(layout, layout.mines, agent.count_budget)
    knowledge.tell(game.field.reveal(start.to_open))
    yield start
    yield from _carry_on(game, agent, knowledge, explain)


def resume(game: Game, agent: Agent, known: Position, explain: bool = False) -> Iterator[Step]:
    """Play on from `known`: the game's position, with any mines proved so far."""
    return _carry_on(game, agent, KnowledgeBase.of(known, agent.count_budget), explain)


def _carry_on(game: Game, agent: Agent, knowledge: KnowledgeBase, explain: bool) -> Iterator[Step]:
    steps = agent.think(knowledge, explain)
    field, tell = game.field, knowledge.tell
    while not field.over:
        step = next(steps)
        tell(field.reveal(step.to_open))
        yield step
