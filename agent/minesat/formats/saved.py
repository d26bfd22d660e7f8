"""Our own JSON: a line of layouts, and a saved game, which is such a line with its moves."""

import json
from collections.abc import Sequence
from typing import Any

from minesat.board import Cell, Position, cell_json, cell_name
from minesat.errors import BadInput
from minesat.formats.board_file import BoardFile
from minesat.game import Game, Layout
from minesat.history import Action
from minesat.solver.step import RUNGS

FORMAT = "minesat-game"
FORMAT_VERSION = 1


def layout_json(layout: Layout) -> dict[str, Any]:
    return {"rows": layout.rows, "first": cell_json(layout.first) if layout.first else None}


def write_game(layout: Layout, actions: Sequence[Action]) -> str:
    moves = [
        {
            "by": action.rung or "player",
            "open": [cell_json(cell) for cell in action.open],
            "mark": [cell_json(cell) for cell in action.mark],
        }
        for action in actions
    ]
    game = {"format": FORMAT, "version": FORMAT_VERSION, **layout_json(layout), "moves": moves}
    return json.dumps(game, separators=(",", ":")) + "\n"


def parse_json(text: str) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        reason = error.msg.lower().removesuffix(" at").removesuffix(" starting")
        raise BadInput(f"damaged JSON at character {error.pos + 1}: {reason}") from None
    except (ValueError, RecursionError):
        raise BadInput("damaged JSON: a number is too long, or lists nest too deeply") from None


def _cell(value: Any, what: str) -> Cell:
    if not (isinstance(value, list) and [type(part) for part in value] == [int, int]):
        raise BadInput(f"{what} must be [row, column], not {value!r:.40}")
    return value[0] - 1, value[1] - 1


def read_object(record: Any) -> BoardFile:
    if not isinstance(record, dict):
        raise BadInput('expected an object such as {"rows": ["..*", "..."], "first": [1, 1]}')
    is_game = record.get("format") == FORMAT
    if is_game and record.get("version") != FORMAT_VERSION:
        raise BadInput(
            f"this game was saved in format {record.get('version')!r:.20}, and this minesat reads "
            f"format {FORMAT_VERSION}: upgrade"
        )
    rows = record.get("rows")
    if not (isinstance(rows, list) and all(isinstance(row, str) for row in rows)):
        raise BadInput('"rows" must be a list of strings')
    if not is_game and any("?" in row for row in rows):
        total = record.get("mines", record.get("total"))
        return BoardFile(Position.parse("\n".join(rows), total if type(total) is int else None))
    first = None if record.get("first") is None else _cell(record["first"], '"first"')
    layout = Layout.of_rows(rows, first)
    return BoardFile(None, layout, _actions(record.get("moves"), layout) if is_game else None)


def _actions(moves: Any, layout: Layout) -> tuple[Action, ...]:
    if not isinstance(moves, list):
        raise BadInput('the saved game is damaged: "moves" must be a list')
    game, actions = Game(layout), []
    for number, move in enumerate(moves, 1):
        try:
            actions.append(_action(move, game))
        except BadInput as error:
            raise BadInput(f"the saved game is damaged at move {number}: ", *error.phrase) from None
    return tuple(actions)


def _action(move: Any, game: Game) -> Action:
    if not isinstance(move, dict) or move.get("by") not in (*RUNGS, "player"):
        raise BadInput('"by" must be "player" or a rung')
    if not all(isinstance(move.get(key), list) for key in ("open", "mark")):
        raise BadInput('"open" and "mark" must be lists')
    opened, marked = (tuple(_cell(c, "a cell") for c in move[key]) for key in ("open", "mark"))
    action = Action(None if move["by"] == "player" else move["by"], opened, marked)
    if game.over:
        raise BadInput("the game was already over")
    if not opened and (not marked or action.rung in ("start", "guess")):
        raise BadInput("it does nothing")
    for cell in marked:
        if not game.layout.is_mine(cell) and action.rung:
            raise BadInput(f"{cell_name(cell)} is marked as proved, but holds no mine")
    game.open(opened)
    if game.exploded and action.rung not in (None, "start", "guess"):
        raise BadInput(f"{cell_name(game.exploded)} is opened as proved, but holds a mine")
    return action
