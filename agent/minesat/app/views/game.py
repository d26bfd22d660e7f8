"""The views of a game: as it is played, watched and reviewed."""

from dataclasses import replace

from minesat.app.derived import Engine, at_end, engine_of
from minesat.app.state import GameState, Stopwatch
from minesat.app.view import Instruction, View
from minesat.app.views.ending import ending_view
from minesat.app.views.steps import step_view, with_agents_work
from minesat.board import DIGITS
from minesat.coach import pace_of
from minesat.explanations.words import Line, marks_of
from minesat.explanations.words.cells import explain_odds
from minesat.explanations.words.steps import explain_batch, move_in_words, quoted, tally_in_words
from minesat.game import PLAYER, Action, Scores, scores_of
from minesat.solver.analysis import odds_of

# How long a step stays on show, in seconds at a speed of 1.
TRIVIAL = 0.35  # its sentence is always the same
TO_LOOK, TO_READ_A_WORD = 1.0, 0.25  # which is 240 words a minute
HOW_TO_PLAY = {
    "terminal": Instruction(
        "Move with the arrows. {open} opens a cell, or chords on a number; {flag} flags. With the "
        "mouse, click to open and right-click to flag. Each press of {hint} gives a stronger hint."
    ),
    "page": "Click or tap a cell to open it. Right-click or press for long to flag it. "
    "Click a number to chord.",
}
PLAY_TIP = Instruction("Press {ask} to ask about the cell under the cursor, or {hint} for a hint.")
STEP_TIP = "Click a cell, or move the cursor to it, to ask about it."
GO_ON = Instruction("{forward} goes on.")
TRY_AGAIN = Instruction("Can you do better? {try_again} lets you try, and {reveal} shows how.")
ALL_SHOWN = (
    "Safe cells are green, mines are pink, and the rest have their risks{}. One figure stands for "
    "all the cells that touch no clue."
)


def game_view(state: GameState) -> View:
    engine = engine_of(state)
    if state.kind == "play":  # it has no graph, which would tell a player what is safe
        scores = _scores(state, engine)._replace(clicks=state.clicks)
        view = _bare_view(state, engine, "Your move", [Line(HOW_TO_PLAY[state.client])])
        return replace(view, scores=scores, tip=PLAY_TIP)
    if state.status == "solving":
        return _bare_view(state, engine, "Solving")
    if state.status == "stopped":
        return _bare_view(state, engine, "Stopped", [Line(state.problem), Line(GO_ON)])
    view = _watch_view(state, engine) if state.kind == "watch" else _review_view(state, engine)
    if state.kind == "watch":
        view = with_agents_work(view, state, engine.history)
        if view.ending and view.stages:
            ending, *rest = view.lines
            view = replace(view, lines=[ending, Line(tally_in_words(view.actions)), *rest])
    elif state.shows_all:
        view = _with_all_shown(view, state)
    known = len(state.moves) if state.kind == "review" else state.index
    own = [number for number, move in enumerate(state.moves) if move.by == PLAYER]
    judged = [number for number in own if number <= known and state.moves[number].to_open]
    return replace(
        view,
        chances=() if state.setup.fair else engine.chances.up_to(known, state.index),
        scores=_scores(state, engine) if own else None,
        verdicts={number: engine.review.verdict(number).label for number in judged},
        length=len(state.moves),
        tip=STEP_TIP,
    )


def _bare_view(
    state: GameState, engine: Engine, heading: str, lines: list[Line] | None = None
) -> View:
    position, moves = engine.game.record.position(state.index), state.moves[: state.index]
    return View(state.setup.title, state.index, position, heading, lines or [], moves)


def _scores(state: GameState, engine: Engine) -> Scores:
    game = engine.game
    return (
        scores_of(game.layout, game.record, state.index)
        if game.layout
        else Scores(None, 0, 0, None)
    )


def _watch_view(state: GameState, engine: Engine) -> View:
    start, end = state.index, state.index + state.batch
    if at_end(state):
        return ending_view(state, engine)
    if start == len(state.moves):
        return _bare_view(state, engine, "Stopped", [Line(GO_ON)])
    if state.batch == 1:
        view = _move_view(state, engine)
        if not (state.running and view.trivial and view.rung != "start"):
            return view
        if view.proof is None:  # a click on a cell that was proved earlier
            return replace(view, lines=[Line("", marks_of(view.lines))])
    lines = explain_batch([engine.history.step(index) for index in range(start, end)])
    steps = f"Steps {start + 1} to {end}" if state.batch > 1 else f"Step {end}"
    heading = f"{steps}: single clues"
    position, moves = engine.game.record.agents_position(start), state.moves[:end]
    return View(state.setup.title, start, position, heading, lines, moves, "clue", trivial=True)


def _review_view(state: GameState, engine: Engine) -> View:
    index, mistakes, pace = state.index, engine.review.mistakes(), pace_of(engine.game)
    if state.running:  # there is no time to read, so there are no words to find
        return replace(_bare_view(state, engine, "Playing back"), pace=pace)
    if index == len(state.moves):
        return replace(ending_view(state, engine), pace=pace)
    view = _move_view(state, engine)
    heading, (said, *better) = view.heading, view.lines
    lines = [said, *better]
    if index in mistakes:
        heading = f"Mistake {mistakes.index(index) + 1} of {len(mistakes)}, m{heading[1:]}"
        if index not in state.revealed:
            view, lines = replace(view, guess=None, odds=None), [said, Line(TRY_AGAIN)]
        elif better:  # the judgement has been read, and room is short
            lines = [*better, Line(said.text, detail=True)]
    lines[1:1] = quoted(state.moves[index].note)
    return replace(view, heading=heading, lines=lines, pace=pace)


def _move_view(state: GameState, engine: Engine) -> View:
    index, title, move = state.index, state.setup.title, state.moves[state.index]
    if move.by != PLAYER:
        return step_view(state, title, engine.history)
    lines = engine.review.explain(index, state.preferences.solver_view)
    guess = engine.review.verdict(index).best if move.open else None
    view = _bare_view(state, engine, f"Move {index + 1}: {move_in_words(move)}", lines)
    return replace(
        view, actions=state.moves[: index + 1], guess=guess, odds=guess.odds if guess else None
    )


def _with_all_shown(view: View, state: GameState) -> View:
    """The person's click stays in sight, but no other argument does."""
    if view.won or not view.position.find(DIGITS):
        return view
    odds = odds_of(view.position, state.agent)
    clicked = {c: m for c, m in marks_of(view.lines).items() if m.role in ("mistake", "hit")}
    said = [line for line in view.lines if not (line.headline or line.detail)]
    words = ALL_SHOWN.format(", as in an ordinary game" if state.setup.fair else "")
    shown = Line(words, {**explain_odds(odds, view.position).marks, **clicked})
    return replace(view, odds=odds, lines=[*(Line(line.text) for line in said), shown])


def with_timing(view: View, state: GameState) -> View:
    """With the clock, and with the time until a running game moves on."""
    speed = state.preferences.speed
    if state.kind == "play":
        mode = "your move, flag mode" if state.flag_mode else "your move"
        return replace(view, mode=mode, clock=state.stopwatch)
    if view.scores and view.scores.time is not None:
        view = replace(view, clock=Stopwatch(view.scores.time))
    if state.kind == "watch":
        mode = f"{'playing' if state.running else 'paused'} {speed:g}x"
        mode += ", to guess" if state.preferences.pause_on_guess else ""
        return replace(
            view, mode=mode, delay=_seconds_for(view) / speed if state.running else view.delay
        )
    if not state.running:
        return replace(view, mode="review", clock=paused_playback(state) or view.clock)
    wait = move_times(state.moves)[state.index + 1] - state.playback.at(state.now)
    return replace(
        view, mode=f"playing {speed:g}x", clock=state.playback, delay=max(wait / speed, 0.001)
    )


def paused_playback(state: GameState) -> Stopwatch | None:
    """Its clock, if it was paused between the last move and the one on show."""
    times, playback = move_times(state.moves)[state.index :], state.playback
    return playback if not playback.rate and times[0] < playback.seconds < max(times[:2]) else None


def move_times(moves: tuple[Action, ...]) -> list[float]:
    """The seconds at which so many moves have been made. An agent's have no time of their own."""
    times = [0.0]
    for move in moves:
        times.append(times[-1] + TRIVIAL if move.time is None else max(move.time, times[-1]))
    return times


def _seconds_for(view: View) -> float:
    if view.trivial and view.index > 1:
        return TRIVIAL
    words = sum(len((line.lettered or line.text).split()) for line in view.lines)
    return TO_LOOK + TO_READ_A_WORD * words
