"""What the page and its server send each other. static/view.d.ts has the same types."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any, TypedDict
from zlib import crc32

import msgspec

from minesat.app import Choice, Command, Offer, Stage, StartSpec, View
from minesat.board import Cell, cell_json
from minesat.coach import Point, Review, Stretch, read_saved_game
from minesat.coach.progress.records import HELP_NAMES
from minesat.coach.saved_games import played_at
from minesat.errors import BadInput
from minesat.explanations.drawing import (
    GROUP_COLOURS,
    Face,
    KeyEntry,
    Scene,
    key_of,
    outlines_of,
    path_of,
)
from minesat.explanations.drawing.palette import band_of
from minesat.explanations.words import LESSONS, MEANINGS, Span, pattern_in, rivals_table, sentence
from minesat.game import Game, scores_of
from minesat.solver.step import Guess

LOST_BY = {"luck": "lost by bad luck", "mistake": "lost by a mistake", None: "unfinished"}
BROWSERS_KEYS = ("Tab", "Shift+Tab", "Ctrl+S")  # which the page leaves to the browser


class Request(msgspec.Struct, forbid_unknown_fields=True):
    """A command by its name, or a key that was pressed."""

    n: int  # counts a page's requests, and comes back as `seen`
    at: float  # seconds, by the page's own clock
    do: str = ""
    key: str = ""
    arguments: list[Any] = msgspec.field(default_factory=list, name="with")
    about: str = ""  # the part of the page beside which a problem is shown


class FaceJson(TypedDict):
    cell: list[int]
    role: str | None
    shows: str
    label: str
    letter: str
    need: int | None
    group: int | None
    risk: str | None
    band: int | None


class OutlineJson(TypedDict):
    group: int
    mines: int
    badge: tuple[float, float]
    edges: str
    links: str


class LineJson(TypedDict):
    spans: list[Span]
    depth: int
    drawn: bool


class PictureJson(TypedDict):
    id: int
    corrected: list[list[int]]


class RivalsJson(TypedDict):
    columns: list[tuple[str, str]]
    rows: list[list[str]]


class FactJson(TypedDict):
    text: str
    kind: str
    section: str
    used: bool
    lit: bool


class ClockJson(TypedDict):
    seconds: float
    rate: float


class ViewJson(TypedDict):
    kind: str
    board: str
    title: str
    index: int
    length: int
    rows: list[str]
    total: int | None
    mines_left: int | None
    cut: Sequence[str]
    picture: PictureJson | None
    cursor: list[int] | None
    focus: list[int] | None
    faces: list[FaceJson]
    outlines: list[OutlineJson]
    key: list[dict[str, Any]]
    heading: str
    lines: list[LineJson]
    line: int | None
    lesson: str | None
    stages: list[dict[str, Any]]
    knowledge: list[FactJson]
    lit: list[list[int]]
    methods: list[dict[str, Any]]
    rivals: RivalsJson | None
    chances: list[dict[str, Any]]
    pace: list[dict[str, Any]]
    figures: list[tuple[str, str]]
    clock: ClockJson | None
    ending: dict[str, Any] | None
    right: bool | None
    answers: list[bool] | None
    contents: Sequence[str]
    to_confirm: Sequence[str]
    editing: bool
    awaits_board: bool
    busy: bool
    thinking: bool
    preferences: dict[str, Any]
    commands: list[dict[str, Any]]
    is_saved: bool
    unsaved: str | None


class SavedGameJson(TypedDict):
    name: str
    played: float
    board: str
    result: str
    help: list[str]
    seconds: float | None
    solved: str


class DamagedGameJson(TypedDict):
    name: str
    problem: str | None


def request_in(text: str) -> Request:
    try:
        return msgspec.json.decode(text, type=Request)
    except (msgspec.DecodeError, RecursionError) as error:
        raise BadInput(f"that is not a request: {error}") from None


def start_spec_in(data: bytes) -> StartSpec:
    try:
        return msgspec.json.decode(data, type=StartSpec)
    except (msgspec.DecodeError, UnicodeError) as error:
        raise BadInput(f"the form cannot be used: {error}") from None


def arguments_for(command: Command, sent: list[Any]) -> list[object]:
    """Checked against the command's types, and with cells counted from 0 again."""
    if len(sent) != len(command.takes):
        raise BadInput(f"{command.name} takes {len(command.takes)} arguments, not {len(sent)}")
    try:
        values = list(map(msgspec.convert, sent, command.takes))
    except msgspec.ValidationError as error:
        whole = "give a whole number" if command.takes == (int | None,) else str(error)
        raise BadInput(f"{sent!r:.40} cannot be used: {whole}") from None
    return [(value[0] - 1, value[1] - 1) if isinstance(value, tuple) else value for value in values]


def view_json(view: View, now: float) -> ViewJson:
    scene, reading, clock = view.scene, view.reading, view.clock
    is_whole = not view.preferences.brief
    lesson = LESSONS.get(pattern_in(reading.lines)) if is_whole and view.kind != "lesson" else None
    return {
        "kind": view.kind,
        "board": view.board_id,
        "title": view.title,
        "index": view.index,
        "length": view.length,
        "rows": scene.position.rows,
        "total": view.position.mines,
        "mines_left": view.mines_left,
        "cut": view.position.cut,
        "picture": _picture_json(view),
        "cursor": cell_json(view.cursor) if view.cursor else None,
        "focus": cell_json(view.focus) if view.focus else None,
        "faces": _faces_json(scene),
        "outlines": [
            {
                "group": group % len(GROUP_COLOURS),
                "mines": mines,
                "badge": badge,
                "edges": path_of(edges),
                "links": path_of(links),
            }
            for group, mines, badge, edges, links in outlines_of(scene)
        ],
        "key": _objects(each for each in key_of(scene) if each.role) if is_whole else [],
        "heading": reading.heading,
        "lines": [
            {"spans": list(line.spans(scene.marks)), "depth": line.depth, "drawn": bool(line.marks)}
            for line in reading.lines
        ],
        "line": view.line,
        "lesson": sentence(lesson.title) if lesson else None,
        "stages": _objects(view.stages),
        "knowledge": [
            {
                "text": each.text,
                "kind": each.kind,
                "section": each.section,
                "used": each.used,
                "lit": view.is_lit(number),
            }
            for number, each in enumerate(view.knowledge)
        ],
        "lit": [*map(cell_json, view.lit_cells)],
        "methods": _objects(view.methods),
        "rivals": _rivals_json(view.rivals_of) if view.rivals_of else None,
        "chances": _objects(view.chances),
        "pace": _objects(view.pace),
        "figures": list(view.figures(now)),
        "clock": {"seconds": clock.at(now), "rate": clock.rate} if clock else None,
        "ending": view.ending._asdict() if view.ending else None,
        "right": view.right,
        "answers": None if view.answers is None else [each.right for each in view.answers],
        "contents": view.contents,
        "to_confirm": view.to_confirm,
        "editing": view.editing,
        "awaits_board": view.awaits_board,
        "busy": view.busy,
        "thinking": view.thinking,
        "preferences": asdict(view.preferences),
        "commands": _objects(
            offer._replace(keys=tuple(key for key in offer.keys if key not in BROWSERS_KEYS))
            for offer in view.commands
        ),
        "is_saved": view.is_saved,
        "unsaved": view.unsaved,
    }


def _objects(
    records: Iterable[KeyEntry | Point | Stretch | Offer | Stage | Choice],
) -> list[dict[str, Any]]:
    return [record._asdict() for record in records]


def _picture_json(view: View) -> PictureJson | None:
    if view.screenshot is None:
        return None
    return {"id": crc32(view.screenshot.data), "corrected": [*map(cell_json, view.corrected)]}


def _faces_json(scene: Scene) -> list[FaceJson]:
    """Only the cells that show more than their symbol are sent."""
    position = scene.position
    cells: Iterable[Cell] = filter(position.contains, scene.marks)
    faces = scene.faces(map(position.cell, range(position.size)) if scene.odds else cells)
    return [
        _face_json(scene, cell, face)
        for cell, face in faces.items()
        if face.role or face.risk is not None
    ]


def _face_json(scene: Scene, cell: Cell, face: Face) -> FaceJson:
    return {
        "cell": cell_json(cell),
        "role": face.role,
        "shows": face.settled,
        "label": face.label().strip(),
        "letter": face.letter,
        "need": face.need,
        "group": face.group and face.group % len(GROUP_COLOURS),
        "risk": None if face.risk is None else scene.risk_label(face.risk),
        "band": band_of(face),
    }


def _rivals_json(guess: Guess) -> RivalsJson | None:
    if not (table := rivals_table(guess)):
        return None
    header, *rows = table
    return {"columns": [(name, MEANINGS.get(name, "")) for name in header], "rows": rows}


def saved_game_json(path: Path) -> SavedGameJson | DamagedGameJson:
    """One row of the list of games."""
    try:
        game, played = Game.of(read_saved_game(path)), played_at(path)
    except (BadInput, OSError) as error:
        return {
            "name": path.name,
            "problem": error.for_screens() if isinstance(error, BadInput) else error.strerror,
        }
    layout = game.layout or game.setup.deal(game.setup.first_click)
    rules, scores = game.setup.rules, scores_of(layout, game.record, len(game.record))
    info = game.setup.full_info()
    kinds = [info.rule, info.variant]
    return {
        "name": path.name,
        "played": played,
        "board": ", ".join(filter(None, [(rules.level_name or "").title() or f"{rules}", *kinds])),
        "result": "won" if game.won else LOST_BY[Review(game).lost_by()],
        "help": [HELP_NAMES[each] for each in info.help],
        "seconds": None if scores.helped else scores.time,
        "solved": f"{scores.solved}/{scores.bbbv}",
    }
