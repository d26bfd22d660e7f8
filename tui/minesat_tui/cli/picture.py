"""analyze --picture: the file's name says which drawing is wanted."""

from collections.abc import Callable
from pathlib import PurePath

from minesat.errors import BadInput
from minesat.explanations import explain_analysis, explain_proof, marks_of, picture_of
from minesat.formats import BoardFile, replacing
from minesat.solver.analysis import Analysis, Doubt
from minesat.solver.step import Proof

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
            from minesat.formats.pictures.overlay import draw_over

            lines, odds = (
                (explain_proof(answer), None)
                if isinstance(answer, Proof)
                else (explain_analysis(analysis), analysis.odds)
            )
            kind = KINDS.get(suffix, "PNG")
            data = draw_over(screenshot, analysis.position, marks_of(lines), odds, kind)
        with replacing(path, "wb") as file:
            file.write(data)

    return save
