"""How fast a person cleared the board, from one stretch of the game to the next."""

from bisect import bisect_right
from itertools import groupby
from math import ceil
from typing import NamedTuple

from minesat.board import DIGITS, cell_name
from minesat.coach.lessons import TOPICS, lesson_in
from minesat.explanations.words import Line, marked
from minesat.game import PLAYER, Game, solved_by_move

MOST_STRETCHES, SHORTEST_STRETCH = 30, 1.0  # seconds
SLOW = 0.5  # of the speed over the whole game


class Stretch(NamedTuple):
    start: float  # seconds
    end: float
    move: int  # that was next to be made at its start
    speed: float  # 3BV a second
    slow: bool


def pace_of(game: Game) -> tuple[Stretch, ...]:
    """In stretches of one length. A game has none unless a person made and timed all its moves."""
    times = [a.time for a in game.record.actions if a.by == PLAYER and a.time is not None]
    if not (game.layout and len(times) == len(game.record) and times == sorted(times)):
        return ()
    if (count := min(int(times[-1] / SHORTEST_STRETCH), MOST_STRETCHES)) < 2:
        return ()
    length, solved = times[-1] / count, [0] * count
    for time, part in zip(times, solved_by_move(game.layout, game.record), strict=True):
        solved[min(max(ceil(time / length) - 1, 0), count - 1)] += part
    slowly = SLOW * sum(solved) / count
    return tuple(
        Stretch(
            n * length,
            (n + 1) * length,
            bisect_right(times, n * length),
            part / length,
            part < slowly,
        )
        for n, part in enumerate(solved)
    )


def slow_stretches(pace: tuple[Stretch, ...]) -> list[Stretch]:
    """Those that follow one another are joined."""
    runs = [list(run) for slow, run in groupby(pace, lambda stretch: stretch.slow) if slow]
    return [run[0]._replace(end=run[-1].end, speed=_mean_speed(run)) for run in runs]


def _mean_speed(stretches: list[Stretch]) -> float:
    return sum(stretch.speed for stretch in stretches) / len(stretches)


def explain_stretch(game: Game, stretch: Stretch) -> list[Line]:
    said = (
        f"From {stretch.start:.1f} to {stretch.end:.1f} s you cleared {stretch.speed:.1f} 3BV a "
        f"second, against {_mean_speed(list(pace_of(game))):.1f} over the game."
    )
    position = game.record.position(stretch.move)
    if not position.find(DIGITS):
        return [Line(said)]
    if (lesson := lesson_in(position, game.record.actions[stretch.move].cell)) is None:
        return [Line(f"{said} As it began, a guess was due.")]
    waiting = f"As it began, {TOPICS[lesson.topic]} gave {cell_name(lesson.cell)}."
    return [Line(f"{said} {waiting}", marked("safe", [lesson.cell])), *lesson.lines()]
