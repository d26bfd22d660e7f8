"""Screenshots that are drawn here, read back."""

import random
import struct
import subprocess
import sys
import zlib
from dataclasses import replace
from itertools import product
from pathlib import Path

import pytest
from PIL import ExifTags, Image, ImageDraw, ImageFilter, ImageFont, ImageGrab

import minesat as library
from minesat import BadInput, Game, Position
from minesat.formats import Reading, Source, read_board
from screenshots import LOOKS, SIDE, cells_of, desktop_of, game_under_way, saved, scaled, window_of

BEGINNER = game_under_way(seed=3)
EXPERT = game_under_way("expert")


def read(picture, **settings):
    data = picture if isinstance(picture, bytes) else saved(picture)
    return read_board(Source("shot", data), Reading(**settings))


def notes_of(board):
    return " ".join(part for note in board.notes for part in note if isinstance(part, str))


@pytest.mark.parametrize("look", LOOKS)
@pytest.mark.parametrize("pitch", [14.3, 24, 57.5])
def test_a_whole_board_is_read_in_any_look_and_at_any_scale(look, pitch):
    position = game_under_way("intermediate", seed=round(pitch))
    found = read(saved(window_of(position, look, pitch), "JPEG", quality=80)).position
    assert (found.rows, found.mines) == (position.rows, position.mines)


def test_every_digit_is_read():
    rows = ["FFF2F3FFF", "F8F44F6F?", "FFFFF4F??", "4F7FF?5F?", "2FFF4?F??", "?4F?3????"]
    position = Position.parse("\n".join(rows), 40)
    assert read(window_of(position), for_editing=True).position.rows == rows


def test_a_board_is_found_on_a_desktop_and_the_larger_of_two_is_taken():
    windows = (window_of(EXPERT, pitch=17), (611, 303)), (window_of(BEGINNER, "lawn"), (90, 80))
    board = read(desktop_of((1366, 768), *windows).filter(ImageFilter.GaussianBlur(0.5)))
    assert board.position.rows == EXPERT.rows and "2 boards" in notes_of(board)


@pytest.mark.parametrize("leading", [24, 28])
def test_a_board_typed_out_beside_the_game_is_not_taken_for_it(leading):
    typed = Image.new("RGB", (220, 20 + 16 * leading), "white")
    pen, font = ImageDraw.Draw(typed), ImageFont.load_default(18)
    for row, column in product(range(16), range(14)):
        pen.text((12 + 14 * column, 10 + leading * row), EXPERT[row, column], "blue", font)
    windows = (window_of(BEGINNER, pitch=40), (10, 10)), (typed, (470, 40))
    assert read(saved(desktop_of((720, 560), *windows), "JPEG")).position == BEGINNER


def turned_with_a_tag(image):
    tags = Image.Exif()
    tags[0x0112] = 6
    return saved(image.rotate(90, expand=True), "JPEG", exif=tags, quality=90)


def with_a_clear_margin(image):
    clear = Image.new("RGBA", (image.width + 60, image.height + 60))
    clear.paste(image, (30, 30))
    return saved(clear)


def in_deep_grey(image):
    return saved(image.convert("L").convert("I").point(lambda value: value * 257).convert("I;16"))


@pytest.mark.parametrize(
    "save",
    [
        *(lambda image, kind=kind: saved(image, kind) for kind in ("GIF", "BMP", "WEBP", "TIFF")),
        lambda image: saved(image.convert("CMYK"), "JPEG"),
        lambda image: saved(image.convert("L")),
        lambda image: saved(image.quantize(32), transparency=31),
        turned_with_a_tag,
        with_a_clear_margin,
        in_deep_grey,
    ],
)
def test_however_it_is_saved(save):
    assert read(save(window_of(BEGINNER, pitch=32))).position == BEGINNER


@pytest.mark.parametrize("seed", range(12))
def test_nothing_is_called_certain_in_a_crop_that_the_whole_board_denies(seed):
    dice, look = random.Random(seed), list(LOOKS)[seed % 4]
    position = game_under_way("expert", seed=10 * seed, share=0.6)
    top, left = dice.randint(1, 5), dice.randint(1, 15)
    height, width = dice.choice([(9, 9), (8, 8), (7, 12)])
    spare = dice.choice([0, 0.2, 0.45])
    box = left - spare, top - spare, left + width + spare, top + height + spare
    crop = cells_of(position, look).crop([round(SIDE * edge) for edge in box])
    found = read(scaled(crop, 0.5), for_editing=True).position
    assert found.rows == [row[left : left + width] for row in position.rows[top : top + height]]
    assert found.sure.cut == ("top", "bottom", "left", "right")


def test_a_corner_keeps_its_own_edges_and_a_bare_board_can_be_called_whole():
    corner = window_of(EXPERT, pitch=32).crop((0, 0, 32 * 11 + 12, 32 * 11 + 12))
    assert read(corner).position.cut == ("bottom", "right")
    large = read(scaled(cells_of(EXPERT), 0.25)).position
    assert (large.size, large.cut, large.mines) == (480, (), 99)
    bare = scaled(cells_of(BEGINNER), 0.5)
    assert len(read(bare).position.doubtful_edges) == 4 and not read(bare).position.cut
    assert read(bare, uncut=True).position == BEGINNER.with_total(10, assumed=True)
    assert not read(bare, mines=10).position.doubtful_edges


def misdrawn():
    """The first 1 is drawn as an 8."""
    cell = BEGINNER.find("1")[0]
    return window_of(BEGINNER.changed({cell: "8"})), f"{cell[0] + 1},{cell[1] + 1}"


@pytest.mark.parametrize("command", ["analyze", "convert --to link", "solve", "cnf"])
def test_an_impossible_reading_is_refused_with_its_cells(minesat, command):
    picture, name = misdrawn()
    status, out, err = minesat(f"{command} BOARD", board=saved(picture))
    assert (status, out) == (2, "") and f"clues at {name}." in err and "minesat step" in err


def with_the_pointer_on(position, row, column):
    picture, (x, y) = window_of(position, pitch=32), (32 * column + 48, 32 * row + 112)
    arrow = [(-8, -12), (-8, 12), (-2, 7), (2, 16), (6, 14), (3, 6), (10, 6)]
    ImageDraw.Draw(picture).polygon([(x + a, y + b) for a, b in arrow], "white", "black")
    return picture


def test_the_pointer_on_a_hidden_cell_changes_nothing():
    assert read(with_the_pointer_on(EXPERT, *EXPERT.find("?")[9])).position == EXPERT


def test_a_clue_under_the_pointer_is_in_doubt_and_the_answer_says_so(minesat):
    position = Position(9, 9, "?" * 81, 10).changed({(1, 1): "1", (4, 4): "2", (4, 5): "3"})
    picture = with_the_pointer_on(position, 4, 4)
    assert read(picture).position.doubtful_cells == ((4, 4),)
    status, out, _ = minesat("analyze BOARD", board=saved(picture))
    assert status == 0 and "The risks assume that 5,5 is hidden, but" in out


def test_the_usual_total_is_owned_up_to_with_what_rests_on_it(minesat):
    games = (Game("beginner", seed=seed, rule="modern") for seed in range(1000))
    steps = (step for game in games for step in library.Agent().steps(game))
    position = next(step.proof for step in steps if step.proof and step.proof.uses_total).position
    position = position.swapped("*", "F").swapped("s", "?")
    picture = window_of(position)
    ImageDraw.Draw(picture).rectangle((0, 24, picture.width, 62), "#c0c0c0")  # over the counter
    record = minesat("analyze BOARD --json", board=saved(picture)).json
    with_total, alone = library.odds(position), library.odds(replace(position, mines=None))
    resting = {*with_total.safe, *with_total.mines} - {*alone.safe, *alone.mines}
    assert resting and record["rest_on_total"] == [[r + 1, c + 1] for r, c in sorted(resting)]
    assert record["total_assumed"] and record["rows"] == position.rows
    assert (record["safe"], record["guess"]["reason"]) == ([], "assumed")
    assert record["guess"]["cell"] in record["rest_on_total"]
    _, out, err = minesat("analyze BOARD")
    assert "taken to be 10" in err and "As read:" in out and "Safe (o): none" in out
    assert "is safe if there are 10 mines" in out.splitlines()[0]
    for again in ("convert BOARD --to text", "analyze BOARD --json"):
        Path("again").write_text(minesat(again).out)
        assert minesat("analyze again --json").json == record
    assert not minesat("analyze BOARD --mines 10 --json").json["total_assumed"]
    status, _, err = minesat("analyze BOARD --mines 70")
    assert status == 2 and "cannot have 70 mines" in err


def test_a_usual_total_that_does_not_fit_is_dropped():
    picture = window_of(game_under_way(width=9, height=9, mines=20, share=0.65))
    ImageDraw.Draw(picture).rectangle((0, 24, picture.width, 62), "#c0c0c0")  # over the counter
    board = read(picture)
    assert board.position.mines is None and "do not fit" in notes_of(board)


def test_finished_games_are_recognised():
    game = Game("beginner", seed=6, rule="modern")
    list(library.Agent().steps(game))
    assert game.won and "won" in notes_of(read(window_of(game.position.swapped("*", "?"))))
    assert "won" not in notes_of(read(window_of(BEGINNER)))
    with pytest.raises(BadInput, match="this game is over"):
        read(window_of(EXPERT.swapped("F", "*")))


def calendar():
    image = Image.new("RGB", (420, 330), "white")
    pen = ImageDraw.Draw(image)
    for day in range(31):
        x, y = 35 + day % 7 * 50, 40 + day // 7 * 50
        pen.rectangle((x, y, x + 50, y + 50), outline="gray")
        pen.text((x + 25, y + 25), str(day + 1), "black", ImageFont.load_default(24), "mm")
    return image


@pytest.mark.parametrize(
    "picture",
    [
        Image.new("RGB", (1, 1)),
        Image.new("RGB", (3000, 2), "gray"),
        Image.new("RGB", (640, 480), "silver"),
        Image.frombytes("RGB", (300, 300), random.Random(1).randbytes(270_000)),
        desktop_of((900, 600)),
        cells_of(Position.parse("????????\n" * 8), "lawn")
        .convert("L")
        .point(lambda v: 255 * (v > 172)),
        calendar(),
    ],
)
def test_a_picture_with_no_board_is_refused(picture):
    with pytest.raises(BadInput, match="no board was found"):
        read(picture)


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "GIF", "BMP", "WEBP"])
def test_a_damaged_picture_is_refused(kind):
    data = saved(window_of(BEGINNER), kind)
    for length in (24, len(data) // 2):
        with pytest.raises(BadInput, match=f"this {kind} picture is damaged"):
            read(data[:length])


@pytest.mark.parametrize("side", [6_400, 12_000, 100_000])
def test_too_many_pixels_are_refused_from_the_header_alone(side):
    data, header = saved(Image.new("1", (1, 1))), b"IHDR" + struct.pack(">IIBxxxx", side, side, 1)
    with pytest.raises(BadInput, match="over the limit of 40 million pixels"):
        read(data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:])


def test_a_kind_that_is_not_read_is_named_and_a_picture_is_no_layout(minesat):
    assert "HEIC" in minesat("analyze BOARD", board=b"\0\0\0\x18ftypheic" + bytes(99)).err
    status, _, err = minesat("watch --plain --layout BOARD", board=saved(window_of(BEGINNER)))
    assert status == 2 and "does not say where the mines are" in err


def test_a_picture_may_be_larger_than_any_other_file(tmp_path):
    desktop_of((1600, 1000), (window_of(BEGINNER), (700, 300))).save(path := tmp_path / "shot.bmp")
    with pytest.warns(UserWarning, match="taken to be 10|the counter"):
        assert path.stat().st_size > 4 * 2**20 and library.read(path) == BEGINNER


def test_the_answer_is_drawn_over_the_screenshot(minesat):
    picture = window_of(EXPERT)
    record = minesat("analyze BOARD --json --picture out.png", board=saved(picture)).json
    drawn = Image.open("out.png")

    def colour(image, cell):
        return image.getpixel((24 * cell[1] + 4, 24 * (cell[0] + 2) + 19))

    assert drawn.size == picture.size and drawn.getpixel((5, 5)) == picture.getpixel((5, 5))
    greens = [colour(drawn, cell) for cell in record["safe"]]
    assert greens and all(green > red + 80 for red, green, _ in greens)
    opened = [(row + 1, column + 1) for row, column in EXPERT.find("0123")]
    assert all(colour(drawn, cell) == colour(picture, cell) for cell in opened)
    assert minesat("analyze BOARD --picture out.svg").status == 0
    assert Path("out.svg").read_text().startswith("<svg")
    status, _, err = minesat("analyze BOARD --picture other.png", board="1?\n??")
    assert status == 2 and ".svg" in err and not Path("other.png").exists()


def test_the_clipboard_stands_in_for_a_file(minesat, monkeypatch):
    monkeypatch.setattr(ImageGrab, "grabclipboard", lambda: window_of(BEGINNER))
    assert minesat("convert --clipboard --to text").out == f"{BEGINNER}\n"
    assert "only one" in minesat("analyze BOARD --clipboard").err
    assert "FILE is required" in minesat("analyze").err
    monkeypatch.setattr(ImageGrab, "grabclipboard", lambda: None)
    assert "no picture on the clipboard" in minesat("analyze --clipboard").err


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux needs a program for it")
def test_a_missing_clipboard_is_explained(minesat, monkeypatch):
    monkeypatch.setenv("PATH", "")
    status, _, err = minesat("analyze --clipboard")
    assert status == 2 and "xclip" in err


def test_a_typed_board_loads_no_picture_library(tmp_path):
    (tmp_path / "board").write_text("1?\n??")
    program = "from minesat_tui.cli import main; main(['analyze', 'board']); import sys; "
    program += "sys.exit('PIL' in sys.modules or 'numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program], cwd=tmp_path).returncode == 0


def test_a_picture_on_the_clipboard_is_turned_as_its_exif_says(minesat, monkeypatch):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    window_of(BEGINNER).rotate(90, expand=True).save("turned.png", exif=exif)
    monkeypatch.setattr(ImageGrab, "grabclipboard", lambda: Image.open("turned.png"))
    assert minesat("convert --clipboard --to text").out == f"{BEGINNER}\n"
