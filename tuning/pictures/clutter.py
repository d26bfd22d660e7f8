"""All that a screenshot holds beside the cells: frames, counters, text, pointers and buttons."""

from random import Random
from string import ascii_letters, digits

from PIL import Image, ImageDraw, ImageFilter

import glyphs
from colours import BLACK, WHITE, Colour, any_colour, hued, ink_on, shade_of, shifted
from skins import Skin

Box = tuple[float, float, float, float]


def grown(box: Box, by: float) -> Box:
    return box[0] - by, box[1] - by, box[2] + by, box[3] + by


def rounded(pen: ImageDraw.ImageDraw, box: Box, radius: float, *colours: Colour | int) -> None:
    """In whole pixels, since Pillow fails on fractions whose corners all but meet."""
    left, top, right, bottom = map(round, box)
    most = min(right - left, bottom - top) // 2 - 2
    pen.rounded_rectangle((left, top, right, bottom), max(min(round(radius), most), 0), *colours)


def _bevelled(pen: ImageDraw.ImageDraw, box: Box, width: float, one: Colour, other: Colour) -> None:
    left, top, right, bottom = grown(box, width)
    pen.rectangle((left, top, right - 1, bottom - 1), other)
    corners = [
        (left, top),
        (right - 1, top),
        (box[2], box[1]),
        (box[0], box[3]),
        (left, bottom - 1),
    ]
    pen.polygon(corners, one)


def _write(
    dice: Random, pen: ImageDraw.ImageDraw, at: tuple[float, float], size: float, ink: Colour
) -> None:
    letters = dice.choice([ascii_letters + "    ", ascii_letters[:26] + "   ", digits + " :/"])
    lines = [
        "".join(dice.choices(letters, k=dice.randint(2, 18))) for _ in range(dice.randint(1, 3))
    ]
    font = glyphs.font_at(glyphs.any_font(dice), max(round(size / 4) * 4, 8))
    pen.text(at, "\n".join(lines), ink, font)


def scatter(
    dice: Random, image: Image.Image, area: Box, size: int, ground: Colour, count: int
) -> None:
    pen = ImageDraw.Draw(image)
    for _ in range(count):
        x, y = dice.uniform(area[0] - size, area[2]), dice.uniform(area[1] - size / 2, area[3])
        box = x, y, x + size * dice.uniform(0.5, 4), y + size * dice.uniform(0.5, 1.8)
        thing = dice.choice(["text", "text", "text", "button", "counter", "face", "icon", "rule"])
        if thing == "button":
            rounded(pen, box, dice.uniform(0, size / 3), any_colour(dice), any_colour(dice))
        if thing == "counter":
            pen.rectangle(box, BLACK)
        if thing in ("text", "button", "counter"):
            ink = hued(0, 1, 1) if thing == "counter" else ink_on(dice, ground)
            _write(dice, pen, (x + 3, y + 2), size * dice.uniform(0.3, 1.1), ink)
        if thing == "face":
            pen.ellipse((x, y, x + size, y + size), hued(0.16, 1, 1), BLACK)
        if thing == "icon":
            mask = dice.choice([glyphs.mine(dice), glyphs.flag(dice)[0]])
            side = round(size * dice.uniform(0.4, 1.3))
            image.paste(ink_on(dice, ground), (round(x), round(y)), mask.resize((side, side)))
        if thing == "rule":
            ends = dice.choice([(0, y, image.width, y), (x, 0, x, image.height)])
            pen.line(ends, shade_of(dice, ground, 10, 90), dice.randint(1, 3))


def backdrop(dice: Random, size: tuple[int, int], ground: Colour) -> Image.Image:
    image = Image.new("RGB", size, ground)
    if dice.random() < 0.2:  # a gradient, or something like a photograph
        side = dice.choice([2, 2, 5, 20])
        blotches = Image.frombytes("RGB", (side, side), dice.randbytes(3 * side * side))
        image = Image.blend(
            image, blotches.resize(size, Image.Resampling.BICUBIC), dice.random() ** 2
        )
    return image


def desktop(dice: Random, size: tuple[int, int], cell: int, ground: Colour) -> Image.Image:
    image = backdrop(dice, size, ground)
    scatter(dice, image, (0, 0, *size), cell, ground, dice.choice([0, 2, 6, 14]))
    return image


def frame(dice: Random, image: Image.Image, board: Box, skin: Skin, ground: Colour) -> None:
    """What lies round the board, which is pasted in afterwards."""
    pen, size = ImageDraw.Draw(image), skin.size
    classic = skin.hidden_style == "bevel" and dice.random() < 0.75
    panel = (
        skin.hidden if classic else dice.choice([ground, ground, any_colour(dice), skin.between])
    )
    margin = size * (
        dice.uniform(0.3, 1) if classic else dice.choice([0, 0.3, 1, 2]) * dice.random()
    )
    left, top, right, bottom = grown(board, margin)
    header = left, top - size * dice.uniform(1, 2.6), right, top
    if classic:
        _bevelled(pen, (left, header[1], right, bottom), skin.bevel, skin.light, skin.dark)
    if dice.random() < 0.7:
        bar = panel if classic or dice.random() < 0.4 else any_colour(dice)
        pen.rectangle(header, bar)
        if classic:
            _bevelled(pen, grown(header, -0.3 * size), skin.bevel, skin.dark, skin.light)
            pen.rectangle(grown(header, -0.3 * size), bar)
        scatter(dice, image, (left, header[1], right, top - size), size, bar, dice.randint(1, 5))
    pen.rectangle((left, top, right - 1, bottom - 1), panel)
    if classic:
        _bevelled(pen, board, min(size * dice.uniform(0.08, 0.26), margin), skin.dark, skin.light)
    elif dice.random() < 0.4:
        line = dice.choice([skin.line, shifted(panel, -70), any_colour(dice)])
        pen.rectangle(grown(board, dice.uniform(1, 0.2 * size)), line)


def labels(dice: Random, image: Image.Image, board: Box, size: int, ground: Colour) -> None:
    """The numbers or letters of the rows and columns, in a plain margin round the board."""
    pen, (left, top, right, bottom) = ImageDraw.Draw(image), board
    pen.rectangle(grown(board, size * dice.uniform(1.1, 2.5)), ground)
    font = glyphs.font_at(glyphs.any_font(dice), round(size * dice.uniform(0.35, 0.7)))
    ink, gap = ink_on(dice, ground), size * dice.uniform(0.35, 0.65)
    numbers = [*map(str, range(dice.choice([0, 1, 1, 1]), 40))]
    letters, sides = (
        dice.choice([numbers, numbers, ascii_letters.swapcase()]),
        dice.choice([1, 1, 2]),
    )
    for name, x in zip(letters, range(round(left), round(right), size), strict=False):
        for y in (top - gap, bottom + gap)[:sides]:
            pen.text((x + size / 2, y), name, ink, font, "mm")
    for name, y in zip(numbers, range(round(top), round(bottom), size), strict=False):
        for x in (left - gap, right + gap)[:sides]:
            pen.text((x, y + size / 2), name, ink, font, "mm")


def pointer(
    dice: Random, image: Image.Image, cover: Image.Image, at: tuple[float, float], size: int
) -> None:
    scale, (x, y) = size * dice.uniform(0.35, 1.3) / 19, at
    arrow = [(0, 0), (0, 16), (4, 12), (7, 19), (9, 18), (7, 12), (12, 12)]
    hand = [(4, 0), (6, 0), (6, 6), (14, 8), (14, 14), (12, 19), (5, 19), (0, 11), (1, 9), (4, 11)]
    shape = dice.choice([arrow, arrow, arrow, hand])
    corners = [(x + scale * across, y + scale * down) for across, down in shape]
    if dice.random() < 0.4:
        shadow = Image.new("L", image.size)
        ImageDraw.Draw(shadow).polygon([(x + 2 * scale, y + 1.5 * scale) for x, y in corners], 90)
        image.paste(BLACK, mask=shadow.filter(ImageFilter.BoxBlur(scale)))
    ImageDraw.Draw(image).polygon(corners, *dice.choice([(WHITE, BLACK)] * 2 + [(BLACK, WHITE)]))
    ImageDraw.Draw(cover).polygon(corners, 255)


def highlight(dice: Random, image: Image.Image, cell: Box) -> None:
    """A hover glow, a hint's tint, or a ring that someone drew."""
    mask, size = Image.new("L", image.size), cell[2] - cell[0]
    kind, pen = dice.choice(["glow", "tint", "tint", "ring"]), ImageDraw.Draw(mask)
    if kind == "ring":
        pen.ellipse(grown(cell, size * dice.uniform(0, 0.8)), outline=255, width=round(size / 12))
    else:
        pen.rectangle(grown(cell, -dice.choice([0, size / 8])), dice.randint(40, 150))
    if kind == "glow":
        mask = mask.filter(ImageFilter.BoxBlur(size / 6))
    image.paste(hued(dice.random(), dice.choice([0, 0.5, 1]), 1), mask=mask)


def percentage(
    dice: Random, image: Image.Image, at: tuple[float, float], size: int, ground: Colour
) -> None:
    """As other helpers write on hidden cells."""
    font = glyphs.font_at(glyphs.any_font(dice), round(size * 0.42))
    text = f"{dice.randint(10, 99)}{dice.choice(['', '%'])}"
    ImageDraw.Draw(image).text(at, text, ink_on(dice, ground), font, "mm")


def floating_button(
    dice: Random, image: Image.Image, cover: Image.Image, at: tuple[float, float], skin: Skin
) -> None:
    tall, (x, y) = skin.size * dice.uniform(0.7, 2.4), at
    slots = dice.choice([1, 2, 2, 3])
    box, radius = (x, y, x + slots * tall, y + tall), dice.choice([0, 0.2, 0.5, 0.5]) * tall
    ground, pen = dice.choice([skin.open, any_colour(dice)]), ImageDraw.Draw(image)
    rounded(pen, box, radius, ground, shade_of(dice, ground, 20, 60))
    rounded(ImageDraw.Draw(cover), box, radius, 255)
    for slot in range(slots):
        left, side = x + slot * tall, round(tall * dice.uniform(0.3, 0.55))
        if dice.random() < 0.5:
            disc = grown((left, y, left + tall, y + tall), -tall / 10)
            pen.ellipse(disc, dice.choice([skin.hidden, any_colour(dice)]))
        corner = round(left + (tall - side) / 2), round(y + (tall - side) / 2)
        ink = ink_on(dice, ground)
        for mask in dice.choice([[skin.mine], skin.flag]):
            image.paste(ink, corner, mask.resize((side, side)))


def confetti(dice: Random, image: Image.Image, board: Box, size: int) -> None:
    """As some games throw when a mine goes off."""
    pen = ImageDraw.Draw(image)
    for _ in range(dice.randint(5, 60)):
        x, y = dice.uniform(board[0], board[2]), dice.uniform(board[1], board[3])
        piece = x, y, max(size * dice.uniform(0.06, 0.2), 1)
        pen.regular_polygon(piece, 4, dice.randrange(90), hued(dice.random(), 0.8, 0.9))
