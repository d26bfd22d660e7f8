"""Telling one kind of link from another. Nothing is ever fetched."""

import re
from urllib.parse import unquote

from minesat.errors import BadInput
from minesat.formats import layout_link, position_links
from minesat.formats.board_file import BoardFile, Reading
from minesat.formats.files import ADDRESS, Source
from minesat.messages import CellName, Setting


def read(source: Source, reading: Reading) -> BoardFile | None:
    words = source.text.split(maxsplit=1)
    if len(words) != 1:
        return None
    link = unquote(words[0].strip("<>")).replace("&amp;", "&")
    fields = dict(re.findall(r"(?:^|[?&;])([a-z]+)=([^&;#?]*)", link, re.ASCII))
    has_layout = bool(fields.keys() & {"b", "m"})
    if "analysis" in fields and not (has_layout and reading.expect == "layout"):
        return position_links.read_jsminesweeper(fields["analysis"])
    if has_layout:
        return BoardFile(layout=layout_link.layout_of(fields.get("b", ""), fields.get("m", "")))
    if fields.keys() >= {"w", "board"}:
        return position_links.read_minesweepr(fields)
    if puzzle := re.search(r"(?:^|/)(?:p|p\.html)\?([a-z]+)(?:_edit|_play)?/(.*)", link):
        if puzzle[1] != "mines":
            raise BadInput(f"this link is to a puzzle of {puzzle[1]:.30}, not of mines")
        return position_links.read_puzzlink(puzzle[2])
    if ADDRESS.match(link):
        raise BadInput(
            "this is a link that minesat cannot read: it takes those of LlamaSweeper, "
            "JSMinesweeper, minesweepr, puzz.link and Tatham's Mines, with the board in them"
        )
    return None


def write(board: BoardFile) -> bytes:
    """The query alone, to be put after the tool's address."""
    if board.position and not board.layout:
        board.require_no_doubt("a link")
        board.note_mines_as_flags()
        return f"{position_links.position_link(board.position)}\n".encode()
    if board.layout and board.layout.first:
        click = Setting("first", CellName(*board.layout.first))
        board.notes.append(("a link cannot hold the first click: give it as ", click))
    return f"{layout_link.link_to(board.required_layout('link'))}\n".encode()
