"""analyze --picture: the file's name says which drawing is wanted."""

from collections.abc import Callable
from pathlib import PurePath

from minesat import Analysis, BadInput, Doubt, Proof
from minesat.explanations.drawing import picture_of, scene_of_answer
from minesat.formats import BoardFile, atomic_write, drawn_over

KINDS = {
    ".png": "PNG",
    ".jpg": "JPEG",
    ".jpeg": "JPEG",
    ".gif": "GIF",
    ".bmp": "BMP",
    ".webp": "WEBP",
}


def picture_saver(path: str, board: BoardFile) -> Callable[[Analysis, Proof | Doubt | None], None]:
    """A name that cannot be met is refused here, before any work is done."""
    suffix, screenshot = PurePath(path).suffix.lower(), board.screenshot
    if suffix in KINDS and not screenshot:
        raise BadInput(f"--picture {path}: with no screenshot to draw over, name a .svg file")

    def save(analysis: Analysis, answer: Proof | Doubt | None) -> None:
        if not screenshot or suffix == ".svg":
            data = f"{picture_of(answer or analysis)}\n".encode()
        else:
            scene = scene_of_answer(analysis, answer)
            data = drawn_over(screenshot, scene, KINDS.get(suffix, "PNG"))
        with atomic_write(path, "wb") as file:
            file.write(data)

    return save
