"""A game, with a player or a person at the board."""

from dataclasses import replace
from pathlib import Path

from minesat import Agent
from minesat.board import DIGITS, FLAG, Cell
from minesat.explanations import Line, explain_wave, headline, marked
from minesat.explanations.course import Course
from minesat.explanations.history import GameHistory
from minesat.explanations.recap import Recap
from minesat.explanations.review import Review
from minesat.formats import write_game
from minesat.game import PLAYER, Action, Game, Scores, Setup, scores_of
from minesat.players import Contestant, replay_settings
from minesat.solver.step import Rung
from minesat_tui.sessions.base import Session, View
from minesat_tui.sessions.stopwatch import Stopwatch
from minesat_tui.shelf import KeptGame

LONGEST_WAVE = 40  # steps
TRY_AGAIN = "Can you do better? t tries again, and Enter shows the better move."


class GameSession(Session):
    """`agent` gives the reasons and the hints, and plays too unless another `player` is given."""

    def __init__(self, setup: Setup, agent: Agent, player: Contestant | None = None) -> None:
        super().__init__(agent)
        self.setup, self.game, self.player = setup, Game.of(setup), player or agent
        self.history = self.game_history = GameHistory(self.game, self.player, agent)
        self.review = Review(self.game)
        self.course = Course(self.game_history, self.review)
        self.kept, self.stopwatch, self.clicks = KeptGame(), Stopwatch(), 0
        self.playing = self.reviewing = False
        self.revealed: set[int] = set()  # in a review, the mistakes whose better move was asked for
        self.wave = 1  # the steps from `index` on that are shown together

    def go(self, index: int) -> None:
        self.wave = 1
        if self.reviewing:  # the agent does not play on
            self.index = max(min(index, len(self.game.record)), 0)
        else:
            super().go(index)

    def seek(self, *rungs: Rung) -> None:
        """A person's guesses are guesses too."""

        def is_wanted(action: Action) -> bool:
            if action.by == PLAYER and action.open and "guess" in rungs:
                return self.review.verdict(self.index).odds is not None
            return action.by in rungs

        self._seek(1, is_wanted)

    def seek_mistake(self, by: int) -> None:
        """Past the last comes the summary, and then the first again."""
        stops = [*self.review.mistakes(), len(self.game.record)][::by]
        self.go(next((stop for stop in stops if (stop - self.index) * by > 0), stops[0]))

    @property
    def at_mistake(self) -> bool:
        actions = self.game.record.actions[self.index : self.index + 1]
        own = any(action.by == PLAYER and action.open for action in actions)
        return own and self.review.verdict(self.index).is_mistake

    def sweep(self) -> None:
        """Past what is shown, to the next step; and if that is trivial, all that go with it.

        Those are the trivial steps that follow, as long as their clues are already on the board.
        """
        self.move(self.wave)
        history, record = self.game_history, self.game.record
        position, end = record.position(self.index), self.index
        while (
            end < min(len(record), self.index + LONGEST_WAVE) and record.actions[end].by != PLAYER
        ):
            proof = history.step(end).proof if self._is_trivial(end) else None
            if proof is None or any(position[clue] not in DIGITS for clue in proof.clues):
                break
            end += 1
            if end == len(record) and not history.finished:
                history.advance()
        self.wave = max(end - self.index, 1)

    def take_over(self) -> None:
        self.playing, self.reviewing, self.wave = True, False, 1
        if scores := self._scores():
            self.clicks = max(self.clicks, scores.clicks or 0)
            self.stopwatch = Stopwatch(max(self.stopwatch.seconds, scores.time or 0))
        self._set_stopwatch()

    def hand_over(self) -> None:
        self.playing = self.reviewing = False
        self.go(self.index)

    def go_over(self) -> None:
        self.playing, self.reviewing, self.wave = False, True, 1

    def click(self, cell: Cell, flag: bool = False) -> None:
        self.clicks, was_over = self.clicks + 1, self.game.over
        if self.game_history.click(self.index, cell, flag):
            self.kept = KeptGame() if was_over else self.kept
            self.game.stamp(round(self.stopwatch.seconds, 3), self.clicks)
            self.has_own_work = True
            self.index += 1
            self._set_stopwatch()
            self.keep()

    def undo(self) -> None:
        if self.game.over:  # it stays on the shelf as it ended, and what follows is another game
            self.kept = KeptGame()
        self.index = max(self.index - 1, 0)
        self.game_history.rewind(self.index)
        self.revealed.clear()
        self._set_stopwatch()
        self.keep()

    def _set_stopwatch(self) -> None:
        """It runs from the first cell opened to the last."""
        ended = self.game.over and self.index == len(self.game.record)
        if self.playing and self.game.layout and not ended:
            self.stopwatch.start()
        else:
            self.stopwatch.stop()

    def keep(self, within: Path | None = None) -> None:
        if self.has_own_work and self.game.layout:
            self.kept.write(write_game(self.game.layout, self.game.record.actions), within)

    def branch(self) -> Setup:
        """The game as far as here, to play on from without touching this one."""
        return self.setup._replace(moves=tuple(self.game.record.actions[: self.index]))

    def saved(self) -> str:
        layout = self.game.layout or self.setup.deal(self.setup.first_click)
        return write_game(layout, self.game.record.actions[: self.index if self.playing else None])

    def view(self) -> View:
        view, record = self._view(), self.game.record
        if self.playing or any(action.by == PLAYER for action in record.actions):
            view = replace(view, scores=self._scores() or Scores(None, 0, 0, None))
        if self.playing and not view.at_end:  # the graph would tell a player what is safe
            return view
        return replace(
            view, course=self.course.up_to(len(record) if self.reviewing else self.index)
        )

    def _scores(self) -> Scores | None:
        layout = self.game.layout
        return scores_of(layout, self.game.record, self.index) if layout else None

    def _view(self) -> View:
        record, index, title = self.game.record, self.index, self.setup.title
        if index == len(record) and (self.game.over or self.reviewing):
            return self._ending()
        position, actions = record.position(index), tuple(record.actions[: index + 1])
        if self.playing or index == len(actions):
            heading = "Your move" if self.playing else "Stopped (Right goes on)"
            return View(title, index, position, heading, [], actions[:index])
        if self.wave > 1:
            return self._wave_of_steps()
        if actions[index].by != PLAYER:
            return self._agent_step(title, self.review.labels())
        return self._own_step()

    def _own_step(self) -> View:
        index, record, review = self.index, self.game.record, self.review
        action, heading, guess = record.actions[index], f"Move {index + 1}", None
        coaching = self.reviewing and self.at_mistake
        if coaching:
            mistakes = review.mistakes()
            heading = f"Mistake {mistakes.index(index) + 1} of {len(mistakes)}, move {index + 1}"
        if coaching and index not in self.revealed:
            lines = [review.judgement(index), Line(TRY_AGAIN)]
        else:
            lines = review.explain(index, self.as_solver)
            if coaching:  # the judgement has been read, and room is short
                lines = [*lines[1:], Line(lines[0].text)] if lines[1:] else lines
            guess = review.verdict(index).best if action.open else None
        return View(
            self.setup.title,
            index,
            record.position(index),
            f"{heading}: {headline(action)}",
            lines,
            tuple(record.actions[: index + 1]),
            guess=guess,
            odds=guess.odds if guess else None,
            verdicts=review.labels(),
        )

    def _wave_of_steps(self) -> View:
        start, end, record = self.index, self.index + self.wave, self.game.record
        return View(
            self.setup.title,
            start,
            record.position(start),
            f"Steps {start + 1} to {end}: single clues",
            explain_wave([self.game_history.step(index) for index in range(start, end)]),
            tuple(record.actions[:end]),
            rung="clue",
            trivial=True,
            verdicts=self.review.labels(),
        )

    def _ending(self) -> View:
        game, recap = self.game, Recap(self.review)
        ending, *details = recap.lines()
        if recap.verdicts and self.reviewing:
            ending += " m goes to each mistake." if recap.mistakes else " Left goes back over it."
        marks, lines = {}, list(map(Line, details))
        if game.layout and game.over:
            marks = marked("wrong", game.position.find(FLAG))
            marks |= marked("known mine", map(game.layout.cell, game.layout.mine_indices))
            marks |= marked("hit", [game.exploded] if game.exploded else [])
            command = self.setup.command(replay_settings(self.player.settings()), game.layout.first)
            own = recap.verdicts or self.setup.moves
            lines.append(Line(f"{'The agent on this board' if own else 'Replay'}: {command}"))
        return View(
            self.setup.title,
            self.index,
            game.position,
            recap.result.title(),
            [Line(ending, marks), *lines],
            tuple(game.record.actions),
            at_end=game.over,
            won=game.won if game.over else None,
            verdicts=self.review.labels(),
        )
