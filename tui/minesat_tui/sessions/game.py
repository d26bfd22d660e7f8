"""A game, with a player or a person at the board."""

from dataclasses import replace

from minesat import Agent
from minesat.board import DIGITS, FLAG, Cell
from minesat.explanations import Course, GameHistory, Line, Review, explain_wave, headline, marked
from minesat.formats import write_game
from minesat.game import PLAYER, Game, Setup
from minesat.players import Contestant, replay_settings
from minesat_tui.sessions.base import Session, View

LONGEST_WAVE = 40  # steps


class GameSession(Session):
    """`agent` gives the reasons and the hints, and plays too unless another `player` is given."""

    def __init__(self, setup: Setup, agent: Agent, player: Contestant | None = None) -> None:
        super().__init__(agent)
        self.setup, self.game, self.player = setup, Game.of(setup), player or agent
        self.history = self.game_history = GameHistory(self.game, self.player, agent)
        self.review = Review(self.game_history)
        self.course = Course(self.game_history)
        self.playing = False
        self.wave = 1  # the steps from `index` on that are shown together

    def go(self, index: int) -> None:
        self.wave = 1
        super().go(index)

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
        self.playing, self.wave = True, 1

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
        view = self._view()
        if self.playing and not view.at_end:  # it would tell a player what is safe
            return view
        return replace(view, course=self.course.up_to(self.index))

    def _view(self) -> View:
        record, index, title = self.game.record, self.index, self.setup.title
        if self.game.over and index == len(record):
            return self._ending()
        position, actions = record.position(index), tuple(record.actions[: index + 1])
        if self.playing or index == len(actions):
            heading = "Your move" if self.playing else "Stopped (Right goes on)"
            return View(title, index, position, heading, [], actions[:index])
        action = actions[index]
        if self.wave > 1:
            return self._wave_of_steps()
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
            odds=guess.odds if guess else None,
            verdicts=self.review.kinds(),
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
        marks = marked("wrong", game.position.find(FLAG))
        marks |= marked("known mine", map(game.layout.cell, game.layout.mine_indices))
        marks |= marked("hit", [game.exploded] if game.exploded else [])
        lines[0] = lines[0]._replace(marks=marks)
        return View(
            self.setup.title,
            self.index,
            game.position,
            "Won" if game.won else "Lost",
            lines,
            tuple(game.record.actions),
            at_end=True,
            won=game.won,
            verdicts=verdicts,
        )
