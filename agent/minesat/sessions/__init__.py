"""What a person is doing, with no screen: its state, its named actions, and the view that results.

A client turns a key or a click into an action, and draws the view. Start with base.py.
"""

from minesat.errors import Cancelled
from minesat.limits import cancelled_by, checkpoint
from minesat.sessions.base import Preferences, Session
from minesat.sessions.clicks import PlanSession
from minesat.sessions.desk import Desk, Mode, Subject
from minesat.sessions.draft import Draft
from minesat.sessions.game import SPEEDS, GameSession
from minesat.sessions.position import OVERVIEW, PositionSession
from minesat.sessions.quiz import DrillSession, QuizSession
from minesat.sessions.sitting import Sitting
from minesat.sessions.starting import Choices, desk_for
from minesat.sessions.stepping import HistorySession
from minesat.sessions.view import RUNG_JOBS, Figures, View
