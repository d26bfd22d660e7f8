"""One game at the board, which may be watched, played and reviewed by turns."""

from pathlib import Path
from typing import Literal

from minesat.agent import Agent
from minesat.board import DIGITS, Cell, Click
from minesat.coach.course import Course
from minesat.coach.history import GameHistory
from minesat.coach.review import Review
from minesat.coach.shelf import KeptGame
from minesat.formats import write_game
from minesat.game import Aid, Game, Scores, Setup, scores_of
from minesat.players import Contestant, replay_settings
from minesat.sessions.stopwatch import Stopwatch

# On a clue, all but a plain flag chord.
Button = Literal["open", "flag", "chord", "flag or chord"]


class Sitting:
    """`agent` gives the reasons and the hints, and plays too unless another `player` is given."""

    def __init__(self, setup: Setup, agent: Agent, player: Contestant | None = None) -> None:
        self.setup = setup
        self.game = Game.of(setup)
        self.agent = agent
        self.player = player or agent
        self.history = GameHistory(self.game, self.player, agent)
        self.review = Review(self.game)
        self.course = Course(self.history, self.review)
        self.kept, self.stopwatch, self.clicks = KeptGame(), Stopwatch(), 0
        self.has_own_work = False
        self._idle: list[Click] = []  # since the last move
        self._aid: Aid | None = None  # that no move yet tells of

    def click(self, index: int, cell: Cell, button: Button, moment: float | None = None) -> bool:
        """In the position before move `index`. Returns whether that made a move."""
        record, was_over = self.game.record, self.game.over
        is_clue, went_back = record.position(index)[cell] in DIGITS, index < len(record)
        if is_clue and button == "flag":  # it is the start of a chord with both buttons
            return False
        self.clicks += 1
        if (button == "chord" and not is_clue) or not self.history.click(
            index, cell, "flag" in button
        ):
            self._idle.append(Click("chord" if is_clue or button == "chord" else "open", cell))
            return False
        self.kept = KeptGame() if was_over else self.kept
        earlier = max((move.time or 0 for move in record.actions), default=0)
        self.game.stamp(max(round(self.stopwatch.seconds_at(moment), 3), earlier), self.clicks)
        record.annotate(idle=tuple(self._idle), aid="undo" if went_back else self._aid)
        self._idle, self._aid = [], None
        if self.game.layout:  # the clock runs from the first cell opened
            self.stopwatch.start(moment)
        self.has_own_work = True
        self.keep()
        return True

    def rewind(self, index: int) -> None:
        if self.game.over:  # it stays on the shelf as it ended, and what follows is another game
            self.kept = KeptGame()
        taken_back = index < len(self.game.record)
        self.history.rewind(index)
        if taken_back:
            self.note_aid("undo")

    def note_aid(self, aid: Aid) -> None:
        """It keeps the game out of the person's records."""
        if len(self.game.record):
            self.game.record.annotate(aid=aid)
            self.keep()
        elif aid == "undo":  # a hint before the first click tells nothing
            self._aid = aid

    def keep(self, within: Path | None = None) -> None:
        if self.has_own_work and self.game.layout:
            self.kept.write(write_game(self.game.layout, self.game.record.actions), within)

    def scores(self, index: int) -> Scores:
        layout = self.game.layout
        return scores_of(layout, self.game.record, index) if layout else Scores(None, 0, 0, None)

    def replay_command(self) -> str:
        first = self.game.layout.first if self.game.layout else None
        return self.setup.command(replay_settings(self.player.settings()), first)
