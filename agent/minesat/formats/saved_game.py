"""Saved games: the format, its reader and writer, and the upgrade of its older versions."""

import json
from collections.abc import Iterable, Sequence
from datetime import datetime
from functools import lru_cache
from typing import Annotated, Any, Literal, TypeVar

import msgspec
from msgspec import Meta, Struct

from minesat.board import FIRST_CLICK_RULES, Cell, Click, ClickKind
from minesat.checks import require_choice
from minesat.errors import BadInput
from minesat.formats.board_file import BoardFile
from minesat.formats.files import SAVED_GAME_FORMAT
from minesat.game import PLAYER, Action, Game, GameInfo, Help, Layout, Setup
from minesat.game.layout import check_seed
from minesat.game.setup import NO_INFO, BoardKind
from minesat.limits import MAX_GAMES_BYTES
from minesat.messages import CellName
from minesat.solver.step import Rung

VERSION = 4
T = TypeVar("T")
Cells = tuple[Cell, ...]  # counted from 1


class SavedClick(Struct):
    do: ClickKind
    cell: Cell


class SavedMove(Struct, omit_defaults=True):
    by: Literal["player"] | Rung
    open: Cells
    mark: Cells
    chord: Cell | None = None
    time: Annotated[float, Meta(ge=0, lt=10**12)] | None = None
    clicks: Annotated[int, Meta(ge=0, lt=10**12)] | None = None
    shut: Cells = ()
    safe: Cells = ()
    flag: Cells = ()
    idle: tuple[SavedClick, ...] = ()
    note: str | None = None


class SavedGame(Struct, omit_defaults=True, kw_only=True):
    format: str
    version: int
    id: Annotated[str, Meta(pattern=r"\A[\w-]{1,64}\Z")] | None = None
    date: datetime | None = None
    rule: str | None = None
    kind: BoardKind | None = None
    seed: int | None = None
    help: tuple[Help, ...] = ()
    shown: Annotated[int, Meta(ge=0)] | None = None
    fair: bool = False
    skip_trivial: bool = False
    rows: list[str]
    first: Cell | None = None
    moves: list[Any]  # each is checked as a SavedMove, so that an error can give its number


def write_game(layout: Layout, moves: Sequence[Action], info: GameInfo = NO_INFO) -> str:
    first = layout.first and _shifted([layout.first], 1)[0]
    game = SavedGame(
        format=SAVED_GAME_FORMAT,
        version=VERSION,
        rows=layout.rows,
        first=first,
        moves=[],
        **info._asdict(),
    )
    record = msgspec.to_builtins(game) | {"moves": list(map(_move_json, moves))}
    text = json.dumps(record, separators=(",", ":")) + "\n"
    if len(text) > MAX_GAMES_BYTES:
        raise BadInput(f"the game is too long to save: the limit is {MAX_GAMES_BYTES // 2**20} MiB")
    return text


@lru_cache(4096)  # a game is written again after every click
def _move_json(move: Action) -> Any:
    batches = {"open": move.to_open, "mark": move.to_mark, "shut": move.shut}
    batches |= {"safe": move.cleared, "flag": move.flagged}
    record = {
        "by": move.by,
        "chord": move.chorded and _shifted([move.chorded], 1)[0],
        "time": move.time,
        "clicks": move.clicks,
        "idle": [SavedClick(do, *_shifted([cell], 1)) for do, cell in move.idle],
        "note": move.note,
        **{key: _shifted(move.geometry.cells_in(batch), 1) for key, batch in batches.items()},
    }
    return msgspec.to_builtins(_checked(record, SavedMove))  # so that it can be read back


def read_game(record: dict[str, Any]) -> BoardFile:
    if record.get("version") not in range(1, VERSION + 1):
        raise BadInput(
            f"this game was saved in format {record.get('version')!r:.20}, and this minesat reads "
            f"formats up to {VERSION}: upgrade"
        )
    place = ""
    try:
        saved = _checked(_upgraded(record), SavedGame)
        layout = Layout.of_rows(saved.rows, saved.first and _shifted([saved.first], -1)[0])
        info = _info_of(saved)
        # The last layout of a fair game fits all its moves, so none is judged again.
        game = Game.of(Setup.of_layout(layout, info=info._replace(fair=False)))
        for number, move in enumerate(saved.moves, 1):
            place = f" at move {number}"
            _make(_checked(move, SavedMove), game, layout)
    except BadInput as error:
        raise BadInput(f"the saved game is damaged{place}: ", *error.phrase) from None
    return BoardFile(None, layout, tuple(game.record.actions), info=info)


def _upgraded(record: dict[str, Any]) -> dict[str, Any]:
    """Each version only added keys, but version 3 noted a hint or an undo on a move, as `aid`."""
    if record["version"] == VERSION or not isinstance(record.get("moves"), list):
        return record
    aids = (move.get("aid") for move in record["moves"] if isinstance(move, dict))
    return record | {"version": VERSION, "help": sorted({str(aid) for aid in aids if aid})}


def _info_of(saved: SavedGame) -> GameInfo:
    if saved.rule is not None:
        require_choice("rule", saved.rule, FIRST_CLICK_RULES)
    if saved.seed is not None:
        check_seed(saved.seed)
    if (saved.shown or 0) > len(saved.moves):
        raise BadInput(f'"shown" is {saved.shown}, but it has {len(saved.moves)} moves')
    return GameInfo._make(getattr(saved, name) for name in GameInfo._fields)


def _make(move: SavedMove, game: Game, layout: Layout) -> None:
    opened, marked, shut, safe, flags = (
        _shifted(cells, -1) for cells in (move.open, move.mark, move.shut, move.safe, move.flag)
    )
    if game.over:
        raise BadInput("the game was already over")
    if not opened and (not (marked or safe) or move.by in ("start", "guess", "click")):
        raise BadInput("it does nothing")
    _check_proved(layout, flags + (marked if move.by != PLAYER else ()), safe)
    game.make(move.by, *map(layout.batch, (opened, marked, shut)))
    if game.exploded and move.by not in (PLAYER, "start", "guess"):
        raise BadInput(CellName(*game.exploded), " is opened as proved, but holds a mine")
    chorded = move.chord and _shifted([move.chord], -1)[0]
    idle = tuple(Click(click.do, *_shifted([click.cell], -1)) for click in move.idle)
    layout.batch([*filter(None, [chorded]), *(click.cell for click in idle)])  # all on the board
    game.record.annotate(
        chorded=chorded,
        time=move.time,
        clicks=move.clicks,
        idle=idle,
        note=move.note,
        cleared=layout.batch(safe),
        flagged=layout.batch(flags),
    )


def _check_proved(layout: Layout, mines: Cells, safe: Cells) -> None:
    for cell in mines:
        if not layout.is_mine(cell):
            raise BadInput(CellName(*cell), " is marked as proved, but holds no mine")
    for cell in filter(layout.is_mine, safe):
        raise BadInput(CellName(*cell), " is marked as safe, but holds a mine")


def _shifted(cells: Iterable[Cell], by: int) -> Cells:
    return tuple((row + by, column + by) for row, column in cells)


def _checked(record: object, kind: type[T]) -> T:
    try:
        return msgspec.convert(record, kind)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise BadInput(str(error)[:200]) from None
