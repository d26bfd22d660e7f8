"""The application, used with no screen."""

from dataclasses import replace

from minesat import Agent
from minesat.app import App, drill_state, state_for
from minesat.app.derived import engine_of
from minesat.coach import Drill
from minesat.schemas.views import view_json


def app_on(mode, subject, agent=None, player=None, **fields):
    if isinstance(subject, Drill):
        return App(replace(drill_state(subject), **fields))
    return App(replace(state_for(mode, subject, agent or Agent(), player), **fields), mode)


def after(app, *commands):
    """Each command is a name, or a tuple of a name and its arguments. Gives the solved view."""
    for command in commands:
        app.run(*((command,) if isinstance(command, str) else command))
    return app.settle().view()


def sent(app):
    return view_json(after(app), 0.0)


def game_in(app):
    return engine_of(app.state).game
