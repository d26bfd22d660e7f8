"""Every format that is read or written. A new one is a module, and a line in a table here."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from io import BytesIO

from minesat.errors import BadInput, UnsureReading
from minesat.explanations.drawing import Scene
from minesat.formats import (
    contest,
    discord,
    json_boards,
    links,
    mbf,
    metasweeper,
    pzprv3,
    replays,
    tatham,
    typed,
)
from minesat.formats.board_file import BoardFile, Reading, Screenshot
from minesat.formats.files import Source
from minesat.formats.screenshot import ANSWER_MARK, picture_kind
from minesat.messages import Setting


def _read_picture(source: Source, reading: Reading) -> BoardFile | None:
    if picture_kind(source.data) is None:
        return None
    from minesat.formats.pictures import reader

    return reader.read(source.data, reading)


# Each returns None for a file that is not of its kind, and raises for a bad one that is. What none
# of them claims is taken as a typed grid.
READERS: tuple[Callable[[Source, Reading], BoardFile | None], ...] = (
    _read_picture,
    replays.read,
    mbf.read_binary,
    json_boards.read,
    metasweeper.read,
    tatham.read,
    pzprv3.read,
    discord.read,
    links.read,
    mbf.read_hex,
)
WRITERS: dict[str, Callable[[BoardFile], bytes]] = {
    "text": typed.write_text,
    "mine": typed.write_mine,
    "mbf": mbf.write,
    "link": links.write,
}


@contextmanager
def _naming(place: str) -> Iterator[None]:
    try:
        yield
    except BadInput as error:
        raise type(error)(f"{place}: ", *error.phrase) from None


def read_board(source: Source, reading: Reading) -> BoardFile:
    with _naming(source.name):
        board = _read(source, reading)
        board.name = source.name
        if reading.line not in (None, 1) and not board.one_of_several:
            board.notes.append((Setting("line"), " has no effect: the file holds one board"))
        if reading.expect == "layout" and board.layout is None:
            raise BadInput("this is a position, which does not say where the mines are")
        if board.objection and not reading.for_editing:
            raise UnsureReading(*board.objection)
        return board


def _read(source: Source, reading: Reading) -> BoardFile:
    for read in READERS:
        if board := read(source.unfenced, reading):
            unused = dict.fromkeys(each.name for each in reading.settings() if each.name != "line")
            for name in unused:
                board.notes.append((Setting(name), " has no effect: this is not a typed grid"))
            return board
    if not source.text.strip():
        raise BadInput("it is empty")
    try:
        return contest.read(source.unfenced, reading) or typed.read(source.text, reading)
    except BadInput:
        source.require_unicode()
        raise


def read_layouts(source: Source, reading: Reading) -> Iterator[BoardFile]:
    """Every layout in JSON Lines, a JSON array or a contest's input, or the one in another file."""
    with _naming(source.name):
        records = json_boards.records_in(source.unfenced.text)
        lines = range(1, 1 + len(contest.grids_in(source.unfenced)))
    if records is None:
        readings = [replace(reading, line=line) for line in lines] or [reading]
        yield from (read_board(source, each) for each in readings)
        return
    for place, record in records.items():
        with _naming(f"{source.name}, {place}"):
            board = json_boards.read_object(json_boards.parse_json(record))
            if board.layout is None:
                raise BadInput("a layout has only * and . in its rows")
        yield board


def drawn_over(screenshot: Screenshot, scene: Scene, kind: str) -> bytes:
    """As a file of that kind, by Pillow's name for it."""
    from PIL.PngImagePlugin import PngInfo

    from minesat.explanations.drawing.overlay import draw_over  # these are slow to import
    from minesat.formats.pictures.decoding import decode

    draw_over(image := decode(screenshot.data), screenshot.box, scene)
    (text := PngInfo()).add_text("Comment", ANSWER_MARK)
    image.save(file := BytesIO(), kind, pnginfo=text, comment=ANSWER_MARK, xmp=ANSWER_MARK)
    return file.getvalue() + (ANSWER_MARK if kind == "BMP" else b"")  # which has no metadata


def as_png(screenshot: Screenshot) -> bytes:
    """Its cells and no more, as the reader saw them. A browser cannot show every kind of file."""
    from minesat.formats.pictures.decoding import decode

    image, (left, top, right, bottom) = decode(screenshot.data), screenshot.box
    cells = image.crop((round(left), round(top), round(right), round(bottom)))
    cells.save(file := BytesIO(), "PNG", compress_level=1)
    return file.getvalue()
