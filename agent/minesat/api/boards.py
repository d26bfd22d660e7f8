"""The exported function that makes boards to order."""

from typing import TYPE_CHECKING

from minesat.board import Cell
from minesat.checks import positive_integer
from minesat.game import MAX_SEED, Difficulty, Game

if TYPE_CHECKING:
    from minesat.schemas.boards import BoardJson


def generate(
    level: str | None = None,
    *,
    count: int = 1,
    difficulty: Difficulty | None = None,
    seed: int | None = None,
    width: int | None = None,
    height: int | None = None,
    mines: int | None = None,
    rule: str = "modern",
    first: Cell | None = None,
) -> "list[BoardJson]":
    """Boards that need no guess, as the command prints them. Each is a `layout` for a Game."""
    from minesat.schemas import generated_json

    setup = Game(
        level,
        width=width,
        height=height,
        mines=mines,
        rule=rule,
        seed=seed,
        first=first,
        no_guess=True,
        difficulty=difficulty,
    ).setup
    count = positive_integer("count", count)
    setups = (setup._replace(seed=(setup.seed + number) & MAX_SEED) for number in range(count))
    return [generated_json(each.deal(each.first_click), each.seed) for each in setups]
