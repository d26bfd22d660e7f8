"""Commands for going over a person's game."""

from dataclasses import replace

from minesat.app.commands.navigation import switch_to
from minesat.app.commands.stepping import go_to_move
from minesat.app.derived import engine_of
from minesat.app.start import plan_state
from minesat.app.state import (
    GameState,
    Query,
    QuizState,
    Slide,
    SlidesState,
    State,
    with_board_changed,
)
from minesat.app.view import Instruction
from minesat.coach import pace_of, question_in, slow_stretches
from minesat.explanations.words import Line, marked


def seek_mistake(state: GameState, by: int) -> State:
    """Past the last mistake comes the summary, and then the first again."""
    stops = [*engine_of(state).review.mistakes(), len(state.moves)][::by]
    return go_to_move(
        state, next((stop for stop in stops if (stop - state.index) * by > 0), stops[0])
    )


def has_slow_stretch(state: GameState) -> bool:
    return any(stretch.slow for stretch in pace_of(engine_of(state).game))


def seek_slow_stretch(state: GameState) -> State:
    """Past the last stretch comes the first again."""
    slow = slow_stretches(pace_of(engine_of(state).game))
    number = next((n for n, stretch in enumerate(slow) if stretch.move > state.index), 0)
    return replace(go_to_move(state, slow[number].move), query=Query("slow stretch", number=number))


def has_mistakes(state: GameState) -> bool:
    return state.status == "ready" and bool(engine_of(state).review.mistakes())


def can_reveal(state: GameState) -> bool:
    is_hidden = state.status == "ready" and not state.running and state.index not in state.revealed
    return is_hidden and state.index in engine_of(state).review.mistakes()


def toggle_shows_all(state: GameState) -> State:
    return with_board_changed(state, shows_all=not state.shows_all)


def reveal(state: GameState) -> State:
    return with_board_changed(state, revealed=state.revealed | {state.index})


def can_try_again(state: GameState) -> bool:
    return state.index < len(state.moves) and any(
        move.to_open for move in state.moves[: state.index]
    )


def try_again(state: GameState) -> State:
    position, cell = (
        engine_of(state).game.record.position(state.index),
        state.moves[state.index].cell,
    )
    question = replace(question_in(position, cell), names_topic=False)
    retry = QuizState(
        kind="retry", status="ready", title=state.setup.title, question=question, cursor=cell
    )
    return switch_to(state, retry)


def open_click_report(state: GameState) -> State:
    from minesat.coach.click_report import ClickReport  # slow to import

    game = engine_of(state).game
    report = ClickReport(game)
    places = report.places
    lines = [
        *map(Line, report.lines()),
        *(Line(str(place), marked("group", [place.cell])) for place in places),
    ]
    onward = "{forward} goes through those places. " if places else ""
    everywhere = marked("group", [place.cell for place in places])
    lines.append(
        Line(Instruction(onward + "{shortest_play} steps through the shortest play."), everywhere)
    )
    slides = [Slide("Your clicks", game.position, lines)]
    for number, place in enumerate(places, 1):
        slides += [
            Slide(f"Place {number} of {len(places)}: {when.lower()}", position, told)
            for when, position, told in report.explain(place)
        ]
    pages = SlidesState(
        kind="clicks",
        title=state.setup.title,
        slides=tuple(slides),
        last=len(slides) - 1,
        layout=report.layout,
        plan=report.fewest,
    )
    return switch_to(state, pages)


def open_shortest_play(state: SlidesState) -> State:
    assert state.layout is not None and state.plan is not None
    return switch_to(state, plan_state(state.title, state.layout, state.plan))
