"""From an outside agent's name to a player. A new kind of agent is added here."""

import sys
from contextlib import redirect_stdout

from minesat.errors import BadInput
from minesat.players import is_external_name
from minesat.players.baselines import BASELINES
from minesat.runs.external.agent import ExternalAgent
from minesat.runs.external.object_player import ObjectPlayer, takes_batches


def external_agent_named(
    name: str, move_timeout: float | None = None, concurrency: int = 1
) -> ExternalAgent:
    if name in BASELINES:
        return ObjectPlayer(name, BASELINES[name], move_timeout)
    if not is_external_name(name):
        forms = ", ".join(["module:Class", "exec:COMMAND", *BASELINES])
        raise BadInput(f"the agent {name!r} must be given as one of {forms}")
    from minesat.runs.external.program_player import ExecPlayer  # slow to import, and seldom needed
    from minesat.runs.external.python_player import PythonPlayer

    if name.startswith("exec:"):
        return ExecPlayer(name, move_timeout)
    apart = PythonPlayer(name, move_timeout)
    if concurrency == 1 or not apart.together:
        return apart
    from minesat.runs.external.host import loaded

    apart.dismiss()
    with redirect_stdout(sys.stderr):
        maker, agent, identity = loaded(name)
    return ObjectPlayer(name, maker, move_timeout, takes_batches(agent, concurrency), identity)
