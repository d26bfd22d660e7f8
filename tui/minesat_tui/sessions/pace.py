"""How long each kind of step stays on screen while a game is watched."""

from minesat_tui.sessions.base import View

SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 16)
USUAL_SPEED = SPEEDS.index(1)
# Seconds, at a speed of 1.
WAVE, PATTERN, LONG_PROOF, GUESS = 0.35, 3.5, 6.0, 5.0


def seconds_for(view: View) -> float:
    if view.guess:
        return GUESS
    if view.proof is None or view.trivial:
        return WAVE
    long = len(view.proof.constraints) > 3 or view.proof.uses_total
    return LONG_PROOF if long else PATTERN
