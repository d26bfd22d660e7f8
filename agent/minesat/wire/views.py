"""A session's view as JSON, for a client in another process."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING
from zlib import crc32

from minesat.board import LEVELS, Cell, cell_json
from minesat.coach import TOPICS, kept_game
from minesat.drawing import Face, Scene, key_of
from minesat.drawing.palette import band_of
from minesat.errors import BadInput
from minesat.game import Game, scores_of
from minesat.solver.step import Guess
from minesat.wire.reasoning import Json
from minesat.words import LESSONS, MEANINGS, rivals_table, sentence
from minesat.words.lines import pattern_in

if TYPE_CHECKING:
    from minesat.sessions import Session, View


def view_json(session: "Session") -> Json:
    view, preferences = session.view(), session.preferences
    scene, (heading, lines), clock = view.scene, view.reading, session.clock(view)
    lesson = LESSONS.get(pattern_in(lines))
    return {
        "kind": session.kind,
        "title": view.title,
        "index": view.index,
        "length": view.length,
        "rows": scene.position.rows,
        "total": view.position.mines,
        "mines_left": view.mines_left,
        "cut": view.position.cut,
        "picture": _picture_json(view),
        "cursor": view.cursor and cell_json(view.cursor),
        "focus": view.focus and cell_json(view.focus),
        "faces": _faces_json(scene),
        "key": [entry._asdict() for entry in key_of(scene) if entry.role],
        "heading": heading,
        "lines": [
            {"spans": list(line.spans(scene.marks)), "depth": line.depth, "drawn": bool(line.marks)}
            for line in lines
        ],
        "link": view.link,
        "lesson": lesson and sentence(lesson.title),
        "ladder": view.ladder if view.rung else [],
        "rivals": view.guess and _rivals_json(view.guess),
        "course": [point._asdict() for point in view.course],
        "pace": [stretch._asdict() for stretch in view.pace],
        "figures": list(session.figures(view)),
        "clock": clock and clock._asdict(),
        "won": view.won,
        "running": session.running,
        "delay": view.delay,
        "speed": preferences.speed,
        "as_solver": preferences.as_solver,
        "pause_on_guess": preferences.pause_on_guess,
        "notices": view.notices,
    }


def _picture_json(view: "View") -> Json | None:
    if view.screenshot is None:
        return None
    corrected = [*map(cell_json, view.corrected)]
    return {"id": crc32(view.screenshot.data), "corrected": corrected}


def _faces_json(scene: Scene) -> list[Json]:
    """Of the cells that show more than their symbol."""
    position = scene.position
    cells: Iterable[Cell] = filter(position.contains, scene.marks)
    faces = scene.faces(map(position.cell, range(position.size)) if scene.odds else cells)
    return [
        _face_json(scene, cell, face)
        for cell, face in faces.items()
        if face.role or face.risk is not None
    ]


def _face_json(scene: Scene, cell: Cell, face: Face) -> Json:
    return {
        "cell": cell_json(cell),
        "role": face.role,
        "shows": face.settled,
        "label": face.label().strip(),
        "letter": face.letter,
        "need": face.need,
        "risk": None if face.risk is None else scene.risk_label(face.risk),
        "band": band_of(face),
    }


def _rivals_json(guess: Guess) -> Json | None:
    if not (table := rivals_table(guess)):
        return None
    header, *rows = table
    return {"columns": [[name, MEANINGS.get(name, "")] for name in header], "rows": rows}


def choices_json() -> Json:
    """What a form may offer."""
    return {"levels": LEVELS, "topics": TOPICS}


def kept_json(path: Path) -> Json:
    """One line of the shelf."""
    try:
        game, played = Game.of(kept_game(path)), path.stat().st_mtime
    except (BadInput, OSError) as error:
        problem = error.for_people() if isinstance(error, BadInput) else error.strerror
        return {"name": path.name, "problem": problem}
    assert game.layout is not None
    rules, scores = game.setup.rules, scores_of(game.layout, game.record, len(game.record))
    return {
        "name": path.name,
        "played": played,
        "board": f"{(rules.level_name or '').title()} {rules}".strip(),
        "result": "won" if game.won else "lost" if game.over else "unfinished",
        "helped": scores.helped,
        "seconds": None if scores.helped else scores.time,
        "solved": f"{scores.solved}/{scores.bbbv}",
    }
