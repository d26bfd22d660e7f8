"""A game: with the agent at the board, with a person at the board, and gone over afterwards."""

from dataclasses import replace

from minesat.board import DIGITS, Cell, Position
from minesat.coach.drills import question_in
from minesat.coach.hints import HINT_DEGREES, hint
from minesat.coach.history import GameHistory
from minesat.coach.pace import explain_stretch, pace_of, slow_stretches
from minesat.coach.recap import Recap, scores_in_words
from minesat.drawing.scene import scene_of_game
from minesat.formats import write_game
from minesat.game import PLAYER, Action
from minesat.players import repeats
from minesat.sessions.base import Preferences, Session, action
from minesat.sessions.clicks import ClicksSession
from minesat.sessions.guessing import GuessingSession
from minesat.sessions.playback import Playback
from minesat.sessions.quiz import RetrySession
from minesat.sessions.sitting import Button, Sitting
from minesat.sessions.stepping import HistorySession
from minesat.sessions.stopwatch import Stopwatch
from minesat.sessions.view import Aside, Clock, Figures, View
from minesat.words import Line
from minesat.words.steps import explain_wave, headline, quoted

LONGEST_WAVE = 40  # steps
SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 16)
WAVE, CHORD, PATTERN, LONG_PROOF, GUESS = (
    0.35,
    2.0,
    3.5,
    6.0,
    5.0,
)  # seconds on show, at a speed of 1
TRY_AGAIN = "Can you do better? t tries again, and Enter shows the better move."
GAME_OVER = "The game is over: go back first, or undo with u."


class GameSession(HistorySession):
    def __init__(
        self, sitting: Sitting, preferences: Preferences, index: int = 0, cursor: Cell | None = None
    ) -> None:
        super().__init__(sitting.agent, preferences, cursor)
        self.sitting, self.index, self.record = sitting, index, sitting.game.record

    @property
    def history(self) -> GameHistory:
        return self.sitting.history

    @property
    def has_own_work(self) -> bool:
        return self.sitting.has_own_work or self.kind == "review"

    @property
    def position(self) -> Position:
        return self.record.position(self.index)

    @property
    def at_end(self) -> bool:
        return self.sitting.game.over and self.index == len(self.record)

    def saved(self) -> tuple[str, str]:
        setup = self.sitting.setup
        layout = self.sitting.game.layout or setup.deal(setup.first_click)
        moves = self.record.actions[: self.index if self.kind == "play" else None]
        return f"minesat-{'game' if setup.layout else setup.seed}.json", write_game(layout, moves)

    @action("moves")
    def undo(self) -> "PlaySession":
        """Take back the move before this one, and play on from there."""
        self.index = max(self.index - 1, 0)
        self.sitting.rewind(self.index)
        return PlaySession(self.sitting, self.preferences, self.index, self.cursor)


class SteppedGame(GameSession, GuessingSession):
    """What watching and reviewing share."""

    def _rung_of(self, move: Action) -> str:
        own = move.by == PLAYER and move.open
        return (
            "guess"
            if own and self.sitting.review.verdict(self.index).odds
            else super()._rung_of(move)
        )

    def _own_guess(self) -> Cell | None:
        moves = self.record.actions[self.index :][:1]
        own = moves and moves[0].by == PLAYER and moves[0].open
        return self.sitting.review.verdict(self.index).cell if own else None

    def _decorated(self, view: View, up_to: int) -> View:
        """With the scores, if a person has moved, and the chance of winning as far as that move."""
        sitting, own = self.sitting, any(move.by == PLAYER for move in self.record.actions)
        course, scores = (
            sitting.course.up_to(up_to, self.index),
            sitting.scores(self.index) if own else None,
        )
        labels = sitting.review.labels()
        return replace(view, course=course, scores=scores, verdicts=labels, length=len(self.record))

    def _step_view(self) -> View:
        index, review, title = self.index, self.sitting.review, self.sitting.setup.title
        move = self.record.actions[index]
        if move.by != PLAYER:
            return self._agent_step(title, self.history)
        lines = review.explain(index, self.preferences.as_solver)
        guess = review.verdict(index).best if move.open else None
        heading = f"Move {index + 1}: {headline(move)}"
        moves = tuple(self.record.actions[: index + 1])
        return View(
            title,
            index,
            self.position,
            heading,
            lines,
            moves,
            guess=guess,
            odds=guess.odds if guess else None,
        )

    def _ending(self) -> View:
        sitting, game, recap = self.sitting, self.sitting.game, Recap(self.sitting.review)
        ending, *details = recap.lines()
        if recap.verdicts and self.kind == "review":
            ending += " m goes to each mistake," if recap.mistakes else " Left goes back over it,"
            ending += " and E looks at your clicks."
        if game.over and self.preferences.technical:
            own = recap.verdicts or sitting.setup.moves
            exact = not own and repeats(sitting.player.settings())
            details.append(
                f"{'Replay' if exact else 'The agent on this board'}: {sitting.replay_command()}"
            )
        lines = [Line(ending, scene_of_game(game).marks), *map(Line, details)]
        moves = tuple(self.record.actions)
        view = View(
            sitting.setup.title, self.index, game.position, recap.result.title(), lines, moves
        )
        return replace(view, at_end=game.over, won=game.won if game.over else None)

    @action("sets")
    def toggle_running(self) -> None:
        self.running = not self.running
        self.tick()

    @action("looks")
    def pause(self) -> None:
        """As any action that looks or moves does."""

    @action("sets")
    def change_speed(self, by: int) -> None:
        number = SPEEDS.index(self.preferences.speed) + by
        self.preferences.speed = SPEEDS[min(max(number, 0), len(SPEEDS) - 1)]


class WatchSession(SteppedGame):
    kind = "watch"
    _wave = 1  # the steps from `index` on that are shown together
    _begun = False

    def _go(self, index: int) -> None:
        self._wave, self._begun = 1, True
        super()._go(index)

    def _board_view(self) -> View:
        running, self.running = self.running, False  # which it stays if anything goes wrong
        if not self._begun:
            self._go(self.index)
        view = self._decorated(self._plain_view(), self.index)
        self.sitting.keep()  # with the agent's moves, if a person began it
        self.running = running and not (
            view.at_end or (view.guess and self.preferences.pause_on_guess)
        )
        return view

    def _plain_view(self) -> View:
        start, end, title = self.index, self.index + self._wave, self.sitting.setup.title
        moves = tuple(self.record.actions[:end])
        if self.at_end:
            return self._ending()
        if start == len(self.record):
            return View(title, start, self.position, "Stopped (Right goes on)", [], moves)
        if self._wave == 1:
            return self._step_view()
        lines = explain_wave([self.history.step(index) for index in range(start, end)])
        heading = f"Steps {start + 1} to {end}: single clues"
        position = self.record.agents_position(start)
        return View(title, start, position, heading, lines, moves, rung="clue", trivial=True)

    def view(self) -> View:
        view, preferences = super().view(), self.preferences
        mode = f"{'playing' if self.running else 'paused'} {preferences.speed}x"
        mode += ", to guess" if preferences.pause_on_guess else ""
        delay = _seconds_for(view) / preferences.speed if self.running else view.delay
        return replace(view, mode=mode, delay=delay)

    @action("sets")
    def tick(self) -> None:
        """If it is running: on to the next step, and if that is trivial, all that go with it."""
        if not self.running:
            super().tick()
            return
        self.step(self._wave)
        position, end, history = self.position, self.index, self.history
        while end < min(len(self.record), self.index + LONGEST_WAVE):
            simple = self.record.actions[end].by != PLAYER and self._is_trivial(end)
            proof = history.step(end).proof if simple else None
            if proof is None or any(position[clue] not in DIGITS for clue in proof.clues):
                break  # a wave has only clues that are already on the board
            end += 1
            if end == len(self.record) and not history.finished:
                history.advance()
        self._wave, self.running = max(end - self.index, 1), True

    @action("sets")
    def toggle_pause_on_guess(self) -> None:
        self.preferences.pause_on_guess = not self.preferences.pause_on_guess

    @action("looks")
    def take_over(self) -> "PlaySession | None":
        if self.at_end:
            self.notices.append(GAME_OVER)
            return None
        return PlaySession(self.sitting, self.preferences, self.index, self.cursor)


def _seconds_for(view: View) -> float:
    if view.guess:
        return GUESS
    if view.proof is None or view.trivial:
        return WAVE if view.trivial or view.rung else CHORD
    return LONG_PROOF if len(view.proof.constraints) > 3 or view.proof.uses_total else PATTERN


class PlaySession(GameSession):
    """It has no graph, which would tell a player what is safe."""

    kind = "play"
    _hints = 0  # asked for in this position

    def enter(self) -> Session:
        sitting, scores = self.sitting, self.sitting.scores(self.index)
        if self.at_end:
            return ReviewSession(sitting, self.preferences, self.index)
        self.cursor = self.cursor or sitting.setup.first_click
        sitting.clicks = max(sitting.clicks, scores.clicks or 0)
        sitting.stopwatch = Stopwatch(max(sitting.stopwatch.seconds, scores.time or 0))
        if sitting.game.layout:  # the clock runs from the first cell opened
            sitting.stopwatch.start()
        return super().enter()

    def leave(self) -> None:
        self.sitting.stopwatch.stop()

    def _board_view(self) -> View:
        sitting, moves = self.sitting, tuple(self.record.actions[: self.index])
        view = View(sitting.setup.title, self.index, self.position, "Your move", [], moves)
        return replace(view, scores=sitting.scores(self.index), mode="your move")

    def clock(self, view: View) -> Clock:
        return Clock(self.sitting.stopwatch.seconds, self.sitting.stopwatch.running)

    def figures(self, view: View) -> Figures:
        seconds, scores = self.sitting.stopwatch.seconds, view.scores
        assert scores is not None
        now = scores._replace(time=max(seconds, 1), clicks=self.sitting.clicks)
        return [("Time", f"{int(seconds)} s"), *scores_in_words(now)[1:]]

    @action("moves")
    def click(
        self, button: Button = "open", cell: Cell | None = None, moment: float | None = None
    ) -> "ReviewSession | None":
        """On that cell, or the one under the cursor. `moment` is when, if it was a while ago."""
        self.point(cell or self.cursor or self.sitting.setup.first_click)
        assert self.cursor is not None
        self._hints = 0
        self.index += self.sitting.click(self.index, self.cursor, button, moment)
        return ReviewSession(self.sitting, self.preferences, self.index) if self.at_end else None

    @action("looks")
    def hint(self) -> None:
        """Each is stronger than the last."""
        self.sitting.note_aid("hint")
        degree = self._hints = min(self._hints + 1, HINT_DEGREES)
        heading, preferences = f"Hint {degree} of {HINT_DEGREES}", self.preferences
        self._ask(
            lambda: Aside(heading, hint(self.position, self.agent, degree, preferences.as_solver))
        )

    @action("sets")
    def ask(self) -> None:
        self.sitting.note_aid("hint")
        super().ask()

    @action("sets")
    def peek(self, cell: Cell | None = None) -> None:
        """A passing pointer tells a player nothing."""

    def knowledge(self) -> list[str]:
        self.sitting.note_aid("hint")
        return super().knowledge()

    @action("looks")
    def hand_over(self) -> WatchSession:
        watching = WatchSession(self.sitting, self.preferences, self.index)
        watching.running = True
        return watching


class ReviewSession(SteppedGame):
    kind = "review"

    def __init__(self, sitting: Sitting, preferences: Preferences, index: int) -> None:
        super().__init__(sitting, preferences, index)
        self._revealed: set[int] = set()  # the mistakes whose better move has been asked for
        self._playback: Playback | None = None
        self._pace = pace_of(sitting.game)

    def _go(self, index: int) -> None:
        self.index = max(min(index, len(self.record)), 0)  # the agent does not play on

    def _board_view(self) -> View:
        index, review = self.index, self.sitting.review
        if self.running:  # there is no time to read, so there are no words to find
            moves = tuple(self.record.actions[:index])
            view = View(self.sitting.setup.title, index, self.position, "Playing back", [], moves)
            return self._decorated(view, len(self.record))
        view = self._ending() if index == len(self.record) else self._step_view()
        if index in (mistakes := review.mistakes()):
            heading = f"Mistake {mistakes.index(index) + 1} of {len(mistakes)}, m{view.heading[1:]}"
            said, *better = view.lines
            if index not in self._revealed:
                view = replace(view, lines=[said, Line(TRY_AGAIN)], guess=None, odds=None)
            elif better:  # the judgement has been read, and room is short
                view = replace(view, lines=[*better, Line(said.text)])
            view = replace(view, heading=heading)
        if index < len(self.record) and (note := quoted(self.record.actions[index].note)):
            view = replace(view, lines=[*view.lines[:1], *note, *view.lines[1:]])
        return replace(self._decorated(view, len(self.record)), mode="review")

    def view(self) -> View:
        if self._playback and not self.running:
            self._playback = self._board = None
        view = replace(super().view(), pace=self._pace)
        if not self._playback:
            return view
        delay = self._playback.seconds_until(self.index)
        return replace(view, mode=f"playing {self.preferences.speed}x", delay=delay)

    def clock(self, view: View) -> Clock | None:
        playback = self._playback
        return Clock(playback.seconds, playback.speed) if playback else super().clock(view)

    @action("sets")
    def toggle_running(self) -> None:
        """Play the game back in its own time, from here or else from the start."""
        running = not self.running
        self.go(0 if running and self.index == len(self.record) else self.index)
        self.running, self.cursor = running, None
        self._playback = Playback(self.record.actions, self.index) if running else None
        self.tick()

    @action("sets")
    def change_speed(self, by: int) -> None:
        super().change_speed(by)
        self.tick()

    @action("sets")
    def tick(self) -> None:
        if not (self.running and self._playback):
            super().tick()
            return
        self.go(self._playback.moves_made(self.preferences.speed))
        self.running = self.index < len(self.record)
        if self.running and self.index:
            move = self.record.actions[self.index - 1]
            self.cursor = move.cell
        else:
            self.cursor = None

    @action("moves")
    def seek_mistake(self, by: int) -> None:
        """Past the last comes the summary, and then the first again."""
        stops = [*self.sitting.review.mistakes(), len(self.record)][:: 1 if by > 0 else -1]
        self._go(next((stop for stop in stops if (stop - self.index) * by > 0), stops[0]))

    @action("moves")
    def seek_slow(self) -> None:
        """To the next slow stretch. Past the last comes the first again."""
        slow = slow_stretches(self._pace)
        if not slow:
            self.notices.append(
                f"This game has no {'slow stretch' if self._pace else 'pace'} to show."
            )
            return
        stretch = next((each for each in slow if each.move > self.index), slow[0])
        self._go(stretch.move)
        heading = f"Slow stretch {slow.index(stretch) + 1} of {len(slow)}"
        self._ask(lambda: Aside(heading, explain_stretch(self.sitting.game, stretch)))

    @action("looks")
    def look_at_clicks(self) -> ClicksSession:
        return ClicksSession(self.sitting.game, self)

    @action("moves")
    def reveal(self) -> None:
        self._revealed.add(self.index)

    @action("looks")
    def try_again(self) -> Session | None:
        if self.index == len(self.record) or not self.position.find(DIGITS):
            self.notices.append("Go to a move first: m goes to each mistake.")
            return None
        move = self.record.actions[self.index]
        cell = move.cell
        question = replace(question_in(self.position, cell), names_topic=False)
        return RetrySession(self, self.sitting.setup.title, question, cell)

    @action("looks")
    def play_on(self) -> PlaySession | None:
        """From here, in a copy of the game."""
        if self.at_end:
            self.notices.append(GAME_OVER)
            return None
        setup = self.sitting.setup._replace(moves=tuple(self.record.actions[: self.index]))
        copy = Sitting(setup, self.agent, self.sitting.player)
        copy.note_aid("undo")
        return PlaySession(copy, self.preferences, self.index)
