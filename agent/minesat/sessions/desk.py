"""The application: which session is on show, and what opens the next."""

from pathlib import Path
from typing import Any, Literal

from minesat.agent import Agent
from minesat.board import Position, Rules
from minesat.checks import require_choice
from minesat.coach.shelf import KeptGame
from minesat.formats import BoardFile, Reading, Source, link_to, read_board
from minesat.game import Setup
from minesat.players import Contestant
from minesat.sessions.base import Preferences, Session
from minesat.sessions.draft import Draft
from minesat.sessions.game import GameSession, PlaySession, ReviewSession, WatchSession
from minesat.sessions.position import PositionSession
from minesat.sessions.sitting import Sitting
from minesat.terms import Setting, for_screens

Mode = Literal["watch", "step", "play", "review"]
Subject = Setup | Position | BoardFile | Session


class Desk:
    """`mode` says how a game is opened. `player` plays in the agent's stead."""

    def __init__(
        self,
        mode: Mode,
        subject: Subject,
        agent: Agent,
        *,
        player: Contestant | None = None,
        pause_on_guess: bool = False,
        kept_at: Path | None = None,
    ) -> None:
        self.mode, self.agent, self.player = mode, agent, player
        self.preferences = subject.preferences if isinstance(subject, Session) else Preferences()
        self.preferences.pause_on_guess = pause_on_guess
        self.setup = Setup(Rules.level("expert", "modern"), 0)  # of the last game
        self.sittings: list[Sitting] = []  # all that a person has moved in, and the latest
        self.previous: Session | None = None
        self._told_of_back = False
        self._show(self._session_for(subject))
        if isinstance(self.session, GameSession):
            self.session.sitting.kept = KeptGame(kept_at)
        if isinstance(subject, BoardFile) and subject.screenshot:
            self._tell_of(subject)

    def act(self, name: str, *arguments: Any, **named: Any) -> None:
        """One of the session's actions, by its name."""
        session = self.session
        require_choice("action", name, session.actions())
        for sitting in self.sittings:
            if sitting.kept.problem:
                sitting.keep()
        following = getattr(session, name)(*arguments, **named)
        if following and self.session is session:
            session.leave()
            if isinstance(following, GameSession) and following.sitting not in self.sittings:
                self._put_aside(session, following)
            self._show(following)

    @property
    def unsaved(self) -> str | None:
        """Why a game that was played here could not be saved, for as long as it is not."""
        return next(filter(None, (sitting.kept.problem for sitting in self.sittings[::-1])), None)

    def start(self, subject: Subject, agent: Agent | None = None) -> None:
        self.agent = agent or self.agent
        following = self._session_for(subject)
        self.session.leave()
        self._put_aside(self.session, following)
        self._show(following)

    def pause(self) -> None:
        """Nobody is looking, so clocks stop."""
        self.session.leave()

    def resume(self) -> None:
        self._show(self.session)

    def next_seed(self) -> None:
        if isinstance(self.session, GameSession):
            self.start(self.session.sitting.setup.next(), self.session.agent)

    def back(self) -> None:
        if self.previous:
            self.session.leave()
            previous, self.previous = self.previous, self.session
            self._show(previous)

    def open(self, source: Source) -> None:
        """Whatever was pasted or dropped. A position that is on show takes another as an edit."""
        board = read_board(source, Reading("either", for_editing=True))
        if isinstance(self.session, PositionSession) and not board.actions:
            self.session.replace_board(board)
        else:
            self.start(board)
        self._tell_of(board)

    def _put_aside(self, session: Session, following: Session) -> None:
        self.previous = session
        if session.has_own_work and not self._told_of_back:
            self._told_of_back = True
            following.notices.append("P goes back to the board that you left.")

    def _show(self, session: Session) -> None:
        self.session: Session = session.enter()
        if isinstance(session, GameSession) and session.sitting not in self.sittings:
            self.sittings = [*(old for old in self.sittings if old.has_own_work), session.sitting]

    def _session_for(self, subject: Subject) -> Session:
        if isinstance(subject, Session):
            return subject
        if isinstance(subject, Position):
            return PositionSession(Draft(subject), self.agent, self.preferences)
        if isinstance(subject, BoardFile):
            if subject.position:
                return PositionSession(Draft.of(subject), self.agent, self.preferences)
            layout = subject.layout_from(None)
            source, moves = [Setting("layout", link_to(layout))], subject.actions or ()
            subject = Setup.of_layout(layout, source, moves)._replace(name=subject.name)
        self.setup, sitting = subject, Sitting(subject, self.agent, self.player)
        if self.mode in ("watch", "step"):
            watching = WatchSession(sitting, self.preferences)
            watching.running = self.mode == "watch"
            return watching
        kind = ReviewSession if self.mode == "review" and subject.moves else PlaySession
        return kind(sitting, self.preferences, len(subject.moves))

    def _tell_of(self, board: BoardFile) -> None:
        # A position shows its own notes, and marks its doubtful cells.
        told = [board.objection] if board.objection and not (board.unsure or board.loss) else []
        if not isinstance(self.session, PositionSession):
            told += board.notes
        self.session.notices += map(for_screens, told)
