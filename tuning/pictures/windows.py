"""A board seen through a window: scrollbars, toolbars and borders, beside it or over it."""

from random import Random

from PIL import Image, ImageDraw, ImageOps

import clutter
from colours import Colour, any_colour, shade_of, shifted
from skins import Skin

Box = tuple[int, ...]
INWARDS = 1, 1, -1, -1  # for the left, the top, the right and the bottom
TURNS = 270, 180, 90, 0  # that bring a bar to each of them from the bottom
# How often each of FURNITURE lies at each of them: over the board, and beside it.
FURNITURE = "nothing", "scrollbar", "toolbar", "border"
OVER = (45, 8, 12, 35), (35, 3, 42, 20), (20, 55, 10, 15), (20, 42, 26, 12)
BESIDE = (65, 1, 6, 28), (55, 0, 35, 10), (58, 8, 8, 26), (55, 6, 19, 20)


def framing(dice: Random, image: Image.Image, board: Box, skin: Skin) -> tuple[Box, Box]:
    """Draws the window. Returns where the picture is cropped, and the part that is in sight."""
    size, whole = skin.size, dice.random() < 0.4
    crop, in_sight = [0, 0, *image.size], [0, 0, *image.size]
    cut = [not whole and dice.random() < (0.25, 0.5)[side // 2] for side in range(4)]
    for side in dice.sample(range(4), 4):
        inwards, opposite = INWARDS[side], (side + 2) % 4
        (kind,) = dice.choices(FURNITURE, (OVER if cut[side] else BESIDE)[side])
        if cut[side]:
            lines = dice.randint(1, 2 if abs(board[side] - board[opposite]) > 8 * size else 1)
            exact = dice.random() < (0.45 if kind in ("scrollbar", "nothing") else 0.12)
            depth = lines - (0 if exact else dice.random())
        elif (
            cut[opposite] and dice.random() < 0.75
        ):  # scrolled to its end, so with no room to spare
            depth = -dice.choice([0, dice.uniform(0, 0.4), dice.random()])
        else:
            depth = -dice.choice([0, dice.uniform(0, 0.5), dice.uniform(0, 1.5), *[9] * 2])
        room = abs(crop[side] - board[side])
        at = in_sight[side] = board[side] + inwards * max(round(depth * size), -room)
        crop[side] = at
        if kind != "nothing" and (beyond := room + inwards * (at - board[side])) > 2:
            # A window's furniture ends where the next side's begins, or runs on over the corner.
            span = dice.choice([in_sight, [0, 0, *image.size]])
            start, stop = span[1 - side % 2], span[3 - side % 2]
            bar = _furniture(dice, kind, (stop - start, beyond), skin, TURNS[side])
            crop[side] = at - inwards * bar.height
            corner = min(at, crop[side]), start
            image.paste(bar.rotate(TURNS[side], expand=True), corner[:: -1 if side % 2 else 1])
    return tuple(crop), tuple(in_sight)


def _furniture(
    dice: Random, kind: str, room: tuple[int, int], skin: Skin, turn: int
) -> Image.Image:
    """As it would lie under the board, with what is beyond it. Its text is upright once turned."""
    length, size = room[0], skin.size
    if kind == "scrollbar":
        bar = _scrollbar(dice, length, max(round(size * dice.uniform(0.2, 1.1)), 5))
    elif kind == "toolbar":
        bar = _toolbar(dice, (length, round(size * dice.uniform(0.6, 2.5))), skin, turn)
    else:
        colour = any_colour(dice)
        bar = Image.new("RGB", (length, max(round(size * dice.random() ** 2 * 0.5), 1)), colour)
        if dice.random() < 0.5:
            ImageDraw.Draw(bar).line((0, 0, length, 0), shade_of(dice, colour, 20, 120))
    further = dice.choice([0, dice.randint(1, size // 2), room[1], room[1]])
    view = clutter.desktop(dice, room[:: -1 if turn % 180 else 1], size, any_colour(dice))
    view = view.rotate(-turn, expand=True)
    view.paste(bar)
    return view.crop((0, 0, length, min(bar.height + further, room[1])))


def _toolbar(dice: Random, size: tuple[int, int], skin: Skin, turn: int) -> Image.Image:
    colour = dice.choice([skin.open, *[any_colour(dice)] * 4])
    bar, clear = Image.new("RGB", size, colour), round(skin.size * dice.uniform(0.1, 0.5))
    face = bar.crop((0, clear, *size)).rotate(turn, expand=True)
    clutter.scatter(dice, face, (0, 0, *face.size), skin.size, colour, dice.randint(0, 5))
    bar.paste(face.rotate(-turn, expand=True), (0, clear))
    if dice.random() < 0.35:
        ImageDraw.Draw(bar).line((0, 0, size[0], 0), shade_of(dice, colour, 15, 90), 2)
    return bar


def _scrollbar(dice: Random, length: int, thick: int) -> Image.Image:
    track: Colour = dice.choice([(241,) * 3, (250,) * 3, (205,) * 3, (45,) * 3, any_colour(dice)])
    ink = dice.choice([*[shade_of(dice, track, 18, 110)] * 5, shade_of(dice, track, 18, 40)])
    bar = Image.new("RGB", (length, thick), track)
    pen, arrows = ImageDraw.Draw(bar), thick * (dice.random() < 0.4 and length > 6 * thick)
    if dice.random() < 0.4:
        pen.rectangle((0, 0, length - 1, thick - 1), outline=shade_of(dice, track, 8, 60))
    long, inset = (length - 2 * arrows) * dice.uniform(0.15, 0.93), dice.choice([0, 1, thick // 3])
    start = arrows + dice.choice([0, 0, 1, dice.random()]) * (length - 2 * arrows - long)
    rim = dice.choice([ink, ink, shifted(ink, -60)])
    thumb = start, inset, start + long, thick - 1 - inset
    clutter.rounded(pen, thumb, dice.choice([0, thick]), ink, rim)
    for _ in range(2 * bool(arrows)):
        tip = [
            (0.35 * thick, thick / 2),
            (0.65 * thick, 0.25 * thick),
            (0.65 * thick, 0.75 * thick),
        ]
        ImageDraw.Draw(bar).polygon(tip, shade_of(dice, track, 70, 120))
        bar = ImageOps.mirror(bar)
    return bar
