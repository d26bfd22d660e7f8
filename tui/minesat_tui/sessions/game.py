"""A game, with a player or a person at the board."""

from minesat import Agent
from minesat.board import Cell
from minesat.explanations import GameHistory, Line, Review, headline
from minesat.formats import write_game
from minesat.game import PLAYER, Game, Setup
from minesat.players import Contestant, replay_settings
from minesat_tui.sessions.base import Ending, Session, View


class GameSession(Session):
    """`agent` gives the reasons and the hints, and plays too unless another `player` is given."""

    def __init__(self, setup: Setup, agent: Agent, player: Contestant | None = None) -> None:
        super().__init__(agent)
        self.setup, self.game, self.player = setup, Game.of(setup), player or agent
        self.history = self.game_history = GameHistory(self.game, self.player, agent)
        self.review = Review(self.game_history)
        self.playing = False

    def take_over(self) -> None:
        self.playing = True

    def hand_over(self) -> None:
        self.playing = False
        self.go(self.index)

    def click(self, cell: Cell, flag: bool = False) -> None:
        if self.game_history.click(self.index, cell, flag):
            self.has_own_work = True
            self.index += 1

    def undo(self) -> None:
        self.index = max(self.index - 1, 0)
        self.game_history.rewind(self.index)

    def saved(self) -> str:
        layout = self.game.layout or self.setup.deal(self.setup.first_click)
        return write_game(layout, self.game.record.actions[: self.index if self.playing else None])

    def view(self) -> View:
        record, index, title = self.game.record, self.index, self.setup.title
        if self.game.over and index == len(record):
            return self._ending()
        position, actions = record.position(index), tuple(record.actions[: index + 1])
        if self.playing or index == len(actions):
            heading = "Your move" if self.playing else "Stopped (Right goes on)"
            return View(title, index, position, heading, [], actions[:index])
        action = actions[index]
        if action.by != PLAYER:
            return self._agent_step(title, self.review.kinds())
        lines, guess = self.review.explain(index), None
        if action.open and (verdict := self.review.verdict(index)).kind == "forced":
            guess = verdict.analysis.guess
        heading = f"Step {index + 1}: you {headline(action)}"
        return View(
            title,
            index,
            position,
            heading,
            lines,
            actions,
            guess=guess,
            verdicts=self.review.kinds(),
        )

    def _ending(self) -> View:
        game, lines, verdicts = self.game, self.review.summary(), self.review.kinds()
        assert game.layout is not None
        command = self.setup.command(replay_settings(self.player.settings()), game.layout.first)
        if verdicts:
            lines[-1] = Line(f"{lines[-1].text} Left goes back over them.")
        own = any(action.by == PLAYER for action in game.record.actions) or self.setup.moves
        lines.append(Line(f"{'The agent on this board' if own else 'Replay'}: {command}"))
        mines = [game.layout.cell(index) for index in game.layout.mine_indices]
        return View(
            self.setup.title,
            self.index,
            game.position,
            "Won" if game.won else "Lost",
            lines,
            tuple(game.record.actions),
            at_end=True,
            ending=Ending(mines, game.exploded),
            verdicts=verdicts,
        )
