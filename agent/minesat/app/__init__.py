"""The application, with no screen: state is plain data, a command makes the next state, and a
view is a function of the state. Start with state.py, and then commands/table.py.
"""

from minesat.app.app import App
from minesat.app.commands.table import COMMANDS, Command, command_named
from minesat.app.methods import Choice, chosen_agent
from minesat.app.stages import Stage
from minesat.app.start import (
    StartSpec,
    Subject,
    drill_state,
    first_watched,
    game_state,
    plan_state,
    start_state,
    state_for,
)
from minesat.app.state import GameState, Mode, PositionState, Preferences, QuizState, State
from minesat.app.view import Ending, Figures, Offer, View
