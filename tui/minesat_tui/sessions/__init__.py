"""What is on screen, apart from how it is drawn. Only the solver thread changes a session."""

from minesat_tui.sessions.base import Session, View
from minesat_tui.sessions.game import GameSession
from minesat_tui.sessions.position import Draft, PositionSession
from minesat_tui.sessions.quiz import DrillSession, QuizSession

__all__ = [
    "Draft",
    "DrillSession",
    "GameSession",
    "PositionSession",
    "QuizSession",
    "Session",
    "View",
]
