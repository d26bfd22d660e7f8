"""Digits, flags and mines in many styles, as masks."""

import math
import subprocess
from functools import cache
from itertools import pairwise
from random import Random

from PIL import Image, ImageDraw, ImageFilter, ImageFont

SIZE = 60  # of a mask, which is squeezed into its cell later
# Each digit's possible strokes, through points on a grid from 00 (top left) to 88.
STROKES = {
    "0": ["10 70 81 87 78 18 07 01 10"],
    "1": ["40 48", "22 40 48", "22 40 48,08 88", "13 40 48,08 88,23 43", "20 40 48,18 78"],
    "2": [
        "00 80 84 04 08 88",
        "02 01 10 70 81 83 06 08 88",
        "01 10 70 81 83 74 14 05 08 88",
        "02 20 60 82 83 07 08 88",
    ],
    "3": [
        "00 80 88 08,24 84",
        "00 70 81 83 74 85 87 78 08,34 74",
        "01 10 70 81 83 74 85 87 78 18 07,34 74",
        "00 80 43 63 85 87 78 18 07",
    ],
    "4": ["00 04 84,80 88", "20 04 84,60 68", "68 60 05 06 86", "00 05 85,60 68", "30 05 85,62 68"],
    "5": ["80 00 04 84 88 08", "80 00 04 74 85 87 78 08", "80 00 03 63 85 86 68 18 07"],
    "6": [
        "80 00 08 88 84 04",
        "70 10 01 07 18 78 87 85 74 04",
        "60 30 03 07 18 78 87 85 74 04",
    ],
    "7": ["00 80 88", "00 80 82 47 48", "00 80 38", "02 00 80 82 45 48"],
    "8": ["00 80 88 08 00,04 84", "14 03 01 10 70 81 83 74 14 05 07 18 78 87 85 74"],
    "?": ["02 01 10 70 81 83 44 45,48 48"],
}


@cache
def fonts() -> list[list[str]]:
    """The system's, by family, so that one with many weights counts no more than the rest."""
    listing = ["fc-list", "--format", "%{family[0]}\t%{file}\n", ":lang=en:outline=true"]
    families: dict[str, list[str]] = {}
    for line in sorted(subprocess.check_output(listing, text=True).splitlines()):
        family, path = line.split("\t")
        symbolic = any(word in family for word in ("Symbol", "D05", "Z003", "Math"))
        if path.endswith(("ttf", "otf")) and not symbolic:
            families.setdefault(family, []).append(path)
    return list(families.values())


def any_font(dice: Random) -> str:
    family = dice.choice(fonts())
    upright = [path for path in family if "Italic" not in path and "Oblique" not in path]
    return dice.choice(upright if upright and dice.random() < 0.9 else family)


@cache
def font_at(path: str, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(path, size)


@cache
def _typeset(path: str, bolder: int) -> dict[str, Image.Image]:
    masks = {}
    for sign in STROKES:
        mask = Image.new("L", (2 * SIZE, 2 * SIZE))
        ImageDraw.Draw(mask).text((20, 10), sign, 255, font_at(path, SIZE), stroke_width=bolder)
        masks[sign] = mask.crop(mask.getbbox())
    return masks


def _stroked(dice: Random) -> dict[str, Image.Image]:
    thick, tall = dice.randint(6, 19), dice.uniform(0.6, 1)  # uprights may be the heavier
    nib = ImageDraw.ImageDraw.ellipse if dice.random() < 0.3 else ImageDraw.ImageDraw.rectangle
    thin, masks = min(thick * tall, 14), {}
    for sign, forms in STROKES.items():
        mask = Image.new("L", (SIZE, SIZE))
        pen, narrowed = ImageDraw.Draw(mask), dice.uniform(0.7, 1) if sign == "1" else 1
        for stroke in dice.choice(forms).split(","):
            points = [(int(x) / 8 * narrowed, int(y) / 8) for x, y in stroke.split()]
            for (x0, y0), (x1, y1) in pairwise(points):
                for step in range(21):
                    x = (x0 + (x1 - x0) * step / 20) * (SIZE - thick)
                    y = (y0 + (y1 - y0) * step / 20) * (SIZE - thin)
                    nib(pen, (x, y, x + thick - 1, y + thin - 1), 255)
        masks[sign] = mask.crop(mask.getbbox())
    return masks


def digits(dice: Random) -> dict[str, Image.Image]:
    """0 to 8 and a question mark, in one hand."""
    if dice.random() < 0.35:
        return _stroked(dice)
    return _typeset(any_font(dice), dice.choice([0, 0, 0, 1, 2]))


def flag(dice: Random, as_icon: bool = False) -> tuple[Image.Image, Image.Image]:
    """Its cloth, and its pole with the foot."""
    cloth, pole = Image.new("L", (SIZE, SIZE)), Image.new("L", (SIZE, SIZE))
    foot = dice.choice(["none", "none", "bar", "steps", "steps", "cone", "mound"])
    foot = "none" if as_icon and dice.random() < 0.8 else foot
    way = dice.choice([1, 1, -1]) if foot == "none" else dice.choice([1, -1, -1])
    x = 30 - way * (dice.uniform(12, 24) if foot == "none" else dice.uniform(-6, 18))
    near, half = x - way * dice.uniform(0, 4), dice.uniform(1.5, 4.5)
    far = min(max(x + way * dice.uniform(22, 48), 0), SIZE)
    low, middle, wave = dice.uniform(22, 40), (x + far) / 2, dice.uniform(3, 8)
    pennant = [(far, low * dice.uniform(0.4, 0.7))]
    stepped = [(middle + way * 3, 0), (middle + way * 4, wave), (far, wave), (far, low + wave)]
    stepped += [(middle + way, low + wave), (middle, low)]
    outline = dice.choice(
        [
            *[pennant] * (1 if as_icon else 4),
            *[stepped] * (4 if as_icon else 1),
            [(far, 0), (far, low)],
            [(far, 0), (far - way * 9, low / 2), (far, low)],
            [((x + middle) / 2, 0), (middle, wave), (far, 2), (far, low), (middle, low + wave)],
        ]
    )
    ImageDraw.Draw(cloth).polygon([(near, 0), *outline, (near, low)], 255)
    pen, spread = ImageDraw.Draw(pole), dice.uniform(8, 26)
    centre = dice.choice([x, (x + 30) / 2, 30]) if spread > abs(x - 30) + 4 else x
    pen.rectangle((x - half, dice.choice([0, low]), x + half, SIZE), 255)
    if foot in ("bar", "steps"):
        pen.rectangle((centre - spread, SIZE - dice.uniform(4, 13), centre + spread, SIZE), 255)
    if foot == "steps":
        pen.rectangle((centre - spread / 2, dice.uniform(40, 47), centre + spread / 2, SIZE), 255)
    if foot == "cone":
        pen.polygon(
            [(x, dice.uniform(38, 48)), (centre - spread, SIZE), (centre + spread, SIZE)], 255
        )
    if foot == "mound":
        pen.ellipse((centre - spread, dice.uniform(46, 54), centre + spread, SIZE + 8), 255)
    if dice.random() < 0.12:  # only the cloth, in the middle
        cloth, pole = cloth.crop(cloth.getbbox()).resize((SIZE, 40)), Image.new("L", (SIZE, SIZE))
        cloth = cloth.crop((0, -10, SIZE, SIZE - 10))
    tilt = dice.choice([0, 0, 0, dice.uniform(-20, 20)])
    return cloth.rotate(tilt), pole.rotate(tilt)


def dot(box: tuple[int, ...] = (8, 8, 52, 52)) -> Image.Image:
    mask = Image.new("L", (SIZE, SIZE))
    ImageDraw.Draw(mask).ellipse(box, 255)
    return mask


def mine(dice: Random) -> Image.Image:
    if dice.random() < 0.15:  # a bomb with a fuse
        mask, way = dot((4, 14, 48, 58)), dice.choice([0, 90])
        ImageDraw.Draw(mask).line((30, 32, 46, 12, 56, 8), 255, dice.randint(4, 10))
        ImageDraw.Draw(mask).ellipse((13, 23, 22, 32), dice.choice([255, 120]))
        return mask.rotate(way)
    mask = Image.new("L", (SIZE, SIZE))
    pen, spikes = ImageDraw.Draw(mask), dice.choice([0, 4, 6, 8, 8, 8, 8, 10, 12])
    radius, thick = dice.uniform(16, 24) if spikes else 28, dice.randint(3, 11)
    pen.ellipse((30 - radius, 30 - radius, 30 + radius, 30 + radius), 255)
    short = dice.uniform(radius + 2, 30)
    for number in range(spikes):
        angle, reach = 2 * math.pi * number / spikes, short if number % 2 else 30
        pen.line((30, 30, 30 + reach * math.cos(angle), 30 + reach * math.sin(angle)), 255, thick)
    if dice.random() < 0.6:  # a gleam, or a hub
        at, size = dice.choice([23, 23, 30]), dice.uniform(3, 6)
        pen.ellipse((at - size, at - size, at + size, at + size), 0)
    return mask.filter(ImageFilter.BoxBlur(dice.choice([0, 1])))
