"""Our own JSON: a line of layouts, and a saved game, which is such a line with its moves."""

import json
import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any, get_args

from minesat.board import Cell, Click, ClickKind, Position, cell_json, click_json, edge_names
from minesat.errors import BadInput
from minesat.formats.board_file import BoardFile, Reading
from minesat.formats.files import Source
from minesat.game import AIDS, PLAYER, Action, Game, Layout, Setup
from minesat.limits import MAX_GAMES_BYTES
from minesat.solver.step import RUNGS, written_as
from minesat.terms import CellName, Setting

FORMAT = "minesat-game"
# Version 2 gave moves "chord", "time" and "clicks". A game that needs none of version 3's keys is
# written as version 2, so that more readers can open it.
FORMAT_VERSION = 3
SINCE_VERSION_3 = frozenset(("shut", "idle", "aid", "safe", "flag", "note"))
MOST = 10**12  # seconds or clicks


def records_in(text: str) -> dict[str, str] | None:
    """The objects of JSON Lines or of a JSON array, by their places; None for other text."""
    if re.match(r"\s*\[\s*\{", text):
        return {f"board {n}": json.dumps(one) for n, one in enumerate(parse_json(text), 1)}
    if not text.lstrip().startswith("{"):
        return None
    lines = enumerate(map(str.strip, text.splitlines()), 1)
    records = {f"line {number}": line for number, line in lines if line}
    return records if next(iter(records.values())).endswith("}") else None


def read(source: Source, reading: Reading) -> BoardFile | None:
    if found := records_in(source.text):
        records = list(found.values())
    elif source.text.lstrip().startswith("{"):
        records = [source.text]
    else:
        return None
    if reading.line is None and len(records) > 1:
        raise BadInput(f"it holds {len(records)} boards: choose one with ", Setting("line"))
    board = read_object(parse_json(reading.chosen_from(records)))
    return replace(board, one_of_several=len(records) > 1)


def layout_json(layout: Layout) -> dict[str, Any]:
    return {"rows": layout.rows, "first": cell_json(layout.first) if layout.first else None}


def write_game(layout: Layout, actions: Sequence[Action]) -> str:
    moves = list(map(_move_json, actions))
    version = 2 if all(map(SINCE_VERSION_3.isdisjoint, moves)) else FORMAT_VERSION
    game = {"format": FORMAT, "version": version, **layout_json(layout), "moves": moves}
    text = json.dumps(game, separators=(",", ":")) + "\n"
    if len(text) > MAX_GAMES_BYTES:
        raise BadInput(f"the game is too long to save: the limit is {MAX_GAMES_BYTES // 2**20} MiB")
    return text


@lru_cache(4096)  # a game is written again after every click
def _move_json(action: Action) -> dict[str, Any]:
    chord = cell_json(action.chorded) if action.chorded else None
    known: dict[str, Any] = {"chord": chord, "time": action.time, "clicks": action.clicks}
    for key, batch in (("shut", action.shut), ("safe", action.cleared), ("flag", action.flagged)):
        known[key] = [cell_json(cell) for cell in action.geometry.cells_in(batch)] or None
    known |= {"idle": list(map(click_json, action.idle)) or None, "aid": action.aid}
    known["note"] = action.note
    _check_stamps(known)
    return {
        "by": written_as(action.by),
        "open": [cell_json(cell) for cell in action.open],
        "mark": [cell_json(cell) for cell in action.mark],
    } | {key: value for key, value in known.items() if value is not None}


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
    if is_game and record.get("version") not in range(1, FORMAT_VERSION + 1):
        raise BadInput(
            f"this game was saved in format {record.get('version')!r:.20}, and this minesat reads "
            f"formats up to {FORMAT_VERSION}: upgrade"
        )
    rows = record.get("rows")
    if not (isinstance(rows, list) and all(isinstance(row, str) for row in rows)):
        whose = "the saved game is damaged" if is_game else "this is some other program's JSON"
        raise BadInput(f'{whose}: ours has "rows", a list of strings')
    if not is_game and any(row.strip("*.") for row in rows) and not any("." in row for row in rows):
        return BoardFile(_position(record, rows))
    first = None if record.get("first") is None else _cell(record["first"], '"first"')
    layout = Layout.of_rows(rows, first)
    return BoardFile(None, layout, _actions(record.get("moves"), layout) if is_game else None)


def _position(record: dict[str, Any], rows: list[str]) -> Position:
    """In what `analyze` and `positions` print, "mines" is a list of cells, and not the total."""
    totals = [record[key] for key in ("mines", "total") if type(record.get(key)) is int]
    position, cut = Position.parse("\n".join(rows), next(iter(totals), None)), record.get("cut")
    position = replace(position, total_assumed=record.get("total_assumed") is True)
    if cut and not isinstance(cut, list):
        raise BadInput('"cut" must be a list of edges')
    return position.cut_at(edge_names(",".join(map(str, cut)))) if cut else position


def _actions(moves: Any, layout: Layout) -> tuple[Action, ...]:
    if not isinstance(moves, list):
        raise BadInput('the saved game is damaged: "moves" must be a list')
    game = Game.of(Setup.of_layout(layout))
    for number, move in enumerate(moves, 1):
        try:
            _make(move, game, layout)
        except BadInput as error:
            raise BadInput(f"the saved game is damaged at move {number}: ", *error.phrase) from None
    return tuple(game.record.actions)


def _make(move: Any, game: Game, layout: Layout) -> None:
    if not isinstance(move, dict) or move.get("by") not in (*RUNGS, "click", PLAYER):
        raise BadInput('"by" must be "player" or a rung')
    by, opened, marked = move["by"], _cells(move, "open"), _cells(move, "mark")
    shut, safe, flags = (_cells({key: []} | move, key) for key in ("shut", "safe", "flag"))
    if game.over:
        raise BadInput("the game was already over")
    if not opened and (not (marked or safe) or by in ("start", "guess", "click")):
        raise BadInput("it does nothing")
    _check_proved(layout, flags + (marked if by != PLAYER else []), safe)
    game.make(by, *map(layout.batch, (opened, marked, shut)))
    if game.exploded and by not in (PLAYER, "start", "guess"):
        raise BadInput(CellName(*game.exploded), " is opened as proved, but holds a mine")
    game.record.annotate(
        **_details(move, layout), cleared=layout.batch(safe), flagged=layout.batch(flags)
    )


def _check_proved(layout: Layout, mines: list[Cell], safe: list[Cell]) -> None:
    for cell in mines:
        if not layout.is_mine(cell):
            raise BadInput(CellName(*cell), " is marked as proved, but holds no mine")
    for cell in filter(layout.is_mine, safe):
        raise BadInput(CellName(*cell), " is marked as safe, but holds a mine")


def _details(move: dict[str, Any], layout: Layout) -> dict[str, Any]:
    _check_stamps(move)
    clue = None if move.get("chord") is None else _cell(move["chord"], '"chord"')
    idle = move.get("idle", [])
    if not (isinstance(idle, list) and all(map(_is_click, idle))):
        raise BadInput('"idle" must be a list of clicks')
    clicks = tuple(Click(click["do"], _cell(click.get("cell"), "a cell")) for click in idle)
    layout.batch([*filter(None, [clue]), *(click.cell for click in clicks)])
    if move.get("aid") not in (None, *AIDS):
        raise BadInput('"aid" must be "hint" or "undo"')
    if not isinstance(move.get("note"), str | None):
        raise BadInput('"note" must be text')
    stamps = {key: move.get(key) for key in ("time", "clicks", "aid", "note")}
    return stamps | {"chorded": clue, "idle": clicks}


def _is_click(value: Any) -> bool:
    return isinstance(value, dict) and value.get("do") in get_args(ClickKind)


def _cells(move: dict[str, Any], key: str) -> list[Cell]:
    if not isinstance(move.get(key), list):
        raise BadInput(f'"{key}" must be a list')
    return [_cell(cell, "a cell") for cell in move[key]]


def _check_stamps(move: dict[str, Any]) -> None:
    """As it is written, and as it is read."""
    time, clicks = move.get("time"), move.get("clicks")
    if time is not None and not (type(time) in (int, float) and 0 <= time < MOST):
        raise BadInput('"time" must be a number of seconds')
    if clicks is not None and not (type(clicks) is int and 0 <= clicks < MOST):
        raise BadInput('"clicks" must be a whole number')
