"""Our own JSON: layouts and positions, one to a line. A saved game is a layout with more keys."""

import json
import re
from dataclasses import replace
from typing import Any

from minesat.board import Cell, Position, edge_names
from minesat.errors import BadInput
from minesat.formats.board_file import BoardFile, Reading
from minesat.formats.files import SAVED_GAME_FORMAT, Source
from minesat.game import Layout
from minesat.messages import Setting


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
    if record.get("format") == SAVED_GAME_FORMAT:
        from minesat.formats.saved_game import read_game  # slow to import

        return read_game(record)
    rows = record.get("rows")
    if not (isinstance(rows, list) and all(isinstance(row, str) for row in rows)):
        raise BadInput('this is some other program\'s JSON: ours has "rows", a list of strings')
    if any(row.strip("*.") for row in rows) and not any("." in row for row in rows):
        return BoardFile(_position(record, rows))
    first = None if record.get("first") is None else _cell(record["first"], '"first"')
    return BoardFile(None, Layout.of_rows(rows, first))


def _position(record: dict[str, Any], rows: list[str]) -> Position:
    """In what `analyze` and `positions` print, "mines" is a list of cells, and not the total."""
    totals = [record[key] for key in ("mines", "total") if type(record.get(key)) is int]
    position = Position.parse("\n".join(rows), next(iter(totals), None))
    cut, edges, cells = (_list(record, key) for key in ("cut", "doubtful_edges", "doubtful_cells"))
    position = replace(position, total_assumed=record.get("total_assumed") is True)
    position = position.doubting(
        [_cell(cell, '"doubtful_cells"') for cell in cells], map(str, edges)
    )
    return position.cut_at(edge_names(",".join(map(str, cut))))


def _list(record: dict[str, Any], key: str) -> list[Any]:
    if not isinstance(found := record.get(key) or [], list):
        raise BadInput(f'"{key}" must be a list')
    return found
