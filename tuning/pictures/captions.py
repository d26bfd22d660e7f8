"""A row of what games write round their boards: counters, timers, labels, icons and buttons."""

import cmath
import math
from random import Random
from string import ascii_letters, ascii_lowercase
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageOps

import clutter
import glyphs
from clutter import Box
from colours import BLACK, WHITE, Colour, any_colour, hued, ink_on, mixed, shade_of
from minesat.formats.pictures.lettering import CLOCK_ICON, FLAG_ICON, ICONS, MINE_ICON, OTHER_ICON

COUNTER_LABELS = "mines,mines,mines left,bombs,flags,flags left,remaining,mines remaining,flag"
OTHER_LABELS = "time,time,timer,score,level,best,moves,seconds,width,height,new game,help,easy,hard"
# The segments that each sign lights: top, upper left and right, middle, lower left and right, foot.
SEGMENTS = {
    "0": ["012456"],
    "1": ["25"],
    "2": ["02346"],
    "3": ["02356"],
    "4": ["1235"],
    "5": ["01356"],
    "6": ["013456"] * 4 + ["13456"],
    "7": ["025"] * 3 + ["0125"],
    "8": ["0123456"],
    "9": ["012356"] * 4 + ["01235"],
    "-": ["3"],
    " ": [""],
}
DINGBATS = {
    FLAG_ICON: "⚑⚐",
    MINE_ICON: "⚙✹✸✺❋",
    OTHER_ICON: "←→↺↻⇦▲▶▼◀■□●◆★☆♥♠♪☰✓✔✕✎☎✉⚠♛☺☹⌂»",
}
# Of displays, icons, numbers, words, and labelled numbers.
LAYOUTS = "d d d d did did did di id wd n n n n in in in ni inin nin l l l l w ww wn nw ll i ii"


class Thing(NamedTuple):
    image: Image.Image  # with transparency
    symbols: list[tuple[str, Box]]

    def moved(self, x: float, y: float) -> list[tuple[str, Box]]:
        return [(sign, (a + x, b + y, c + x, d + y)) for sign, (a, b, c, d) in self.symbols]


def any_number(dice: Random) -> str:
    number = dice.randrange(dice.choice([10, 100, 100, 100, 1000, 1000]))
    return dice.choice(
        [
            *[str(number)] * 6,
            *[f"{number:03}"] * 2,
            *[f"-{number % 100:0{dice.randint(1, 2)}}"] * 2,
            *[f"{number}{dice.choice(['/', '/', ' / '])}{dice.randint(5, 200)}"] * 2,
            f"{number % 60:0{dice.randint(1, 2)}}:{dice.randrange(60):02}",
            dice.choice([f"{number}.{dice.randrange(100)}", f"{number}{dice.choice('sS%m')}"]),
        ]
    )


def any_words(dice: Random) -> str:
    if dice.random() < 0.35:
        letters = dice.choice([ascii_letters, ascii_lowercase, ascii_lowercase])
        return "".join(dice.choices(letters, k=dice.randint(1, 8))) + dice.choice(
            ["", "", ":", "."]
        )
    words = dice.choice(dice.choice([COUNTER_LABELS, OTHER_LABELS]).split(","))
    cased = dice.choice([str.title, str.title, str.capitalize, str.upper, str.lower])(words)
    return cased + dice.choice(["", ":", ":"])


def written(dice: Random, text: str, path: str, size: int, ink: Colour) -> Thing:
    font = glyphs.font_at(path, size)
    mask = Image.new("L", (math.ceil(font.getlength(text)) + size // 4, round(1.5 * size)))
    pen, base = ImageDraw.Draw(mask), round(1.1 * size)
    pen.fontmode = "1" if dice.random() < 0.1 else "L"
    pen.text((0, base), text, 255, font, "ls")
    symbols = []
    for number, sign in enumerate(text):
        left, top, right, bottom = font.getbbox(sign.replace(" ", "-"), anchor="ls")
        x = font.getlength(text[:number])
        symbols.append((sign.lower(), (x + left, base + top, x + right, base + bottom)))
    return Thing(_inked(mask, ink), symbols)


def _inked(mask: Image.Image, ink: Colour) -> Image.Image:
    image = Image.new("RGBA", mask.size, ink)
    image.putalpha(mask)
    return image


def any_displayed(dice: Random) -> str:
    number, length = dice.randrange(dice.choice([20, 100, 100, 1000])), dice.choice([2, 3, 3, 3, 4])
    number = -(number % 100) if dice.random() < 0.15 else number
    return f"{number:{dice.choice(['0', '0', '0', ''])}{length}}"


def display(dice: Random, text: str, height: int, ground: Colour) -> Thing:
    """Of seven segments. Those that are not lit may show too, dimly."""
    panel = dice.choice([BLACK, BLACK, BLACK, ground, any_colour(dice)])
    ink = hued(0, 1, dice.uniform(0.75, 1))
    ink = ink if panel == BLACK and dice.random() < 0.75 else ink_on(dice, panel)
    unlit = mixed(panel, ink, dice.choice([0, dice.uniform(0.05, 0.3), dice.uniform(0.15, 0.48)]))
    wide, thick, rim = dice.uniform(25, 38), dice.uniform(4, 10.5), dice.uniform(1.5, 9)
    pitch, slit, tall = wide + dice.uniform(4, 16), dice.uniform(-0.5, 2), 60
    image = Image.new("RGB", (round(len(text) * pitch + 2 * rim), round(tall + 2 * rim)), panel)
    pen, mitred, symbols = ImageDraw.Draw(image), dice.random() < 0.5, []
    lit = {sign: dice.choice(ways) for sign, ways in SEGMENTS.items()}
    for place, sign in enumerate(text):
        x = rim + place * pitch + (pitch - wide) / 2
        for segment, corners in enumerate(_segments(wide, tall, thick, slit, mitred)):
            colour = ink if str(segment) in lit[sign] else unlit
            pen.polygon([(x + across, rim + down) for across, down in corners], colour)
        symbols += [(sign, (x, rim, x + wide, rim + tall))] * (sign != " ")
    if dice.random() < 0.15:
        lean = dice.uniform(0.04, 0.13)
        shear = 1, lean, -lean * image.height / 2, 0, 1, 0
        image = image.transform(image.size, Image.Transform.AFFINE, shear, fillcolor=panel)
    if panel != ground and dice.random() < 0.5:
        ImageDraw.Draw(image).rectangle(
            (0, 0, *image.size), None, shade_of(dice, ground, 30, 90), 2
        )
    scale = height / tall
    image = image.resize((round(image.width * scale), round(image.height * scale)))
    scaled = [
        (sign, (a * scale, b * scale, c * scale, d * scale)) for sign, (a, b, c, d) in symbols
    ]
    return Thing(image.convert("RGBA"), scaled)


def plate(dice: Random, text: str, path: str, size: int, ground: Colour) -> Thing:
    """In a plain font, on a ground of its own."""
    panel = dice.choice(
        [BLACK, BLACK, BLACK, WHITE, any_colour(dice), shade_of(dice, ground, 40, 120)]
    )
    red = panel == BLACK and dice.random() < 0.7
    ink = hued(0, 1, dice.uniform(0.75, 1)) if red else ink_on(dice, panel)
    writing = written(dice, text, path, size, ink)
    left, top, right, bottom = writing.image.getbbox() or (0, 0, 1, 1)
    x, y = (round(size * dice.uniform(0.06, most)) for most in (0.6, 0.32))
    image = Image.new("RGBA", (right - left + 2 * x, bottom - top + 2 * y))
    corner = dice.choice([0, 0, size / 5])
    clutter.rounded(ImageDraw.Draw(image), (0, 0, image.width - 1, image.height - 1), corner, panel)
    image.alpha_composite(writing.image.crop((left, top, right, bottom)), (x, y))
    return Thing(image, writing.moved(x - left, y - top))


def _segments(
    wide: float, tall: float, thick: float, slit: float, mitred: bool
) -> list[list[tuple[float, float]]]:
    """Each comes to a point in the middle of its end, or, if mitred, on the digit's outside."""

    def bar(at: float, start: float, stop: float, outside: int) -> list[tuple[float, float]]:
        half, start, stop = thick / 2, start + slit, stop - slit
        if mitred and outside:
            out, within = at + outside * half, at - outside * half
            return [
                (start - half / 2, out),
                (stop + half / 2, out),
                (stop - half, within),
                (start + half, within),
            ]
        upper = [(start, at), (start + half, at - half), (stop - half, at - half), (stop, at)]
        return [*upper, (stop - half, at + half), (start + half, at + half)]

    near, right, middle, foot = thick / 2, wide - thick / 2, tall / 2, tall - thick / 2
    upper, lower = (
        [[point[::-1] for point in bar(x, *ends, way)] for x, way in ((near, -1), (right, 1))]
        for ends in ((near, middle), (middle, foot))
    )
    top, waist, base = (bar(y, near, right, way) for y, way in ((near, -1), (middle, 0), (foot, 1)))
    return [top, *upper, waist, *lower, base]


def icon(dice: Random, signs: str, side: int, ground: Colour, ink: Colour) -> Thing:
    sign = dice.choice(signs)
    ink = dice.choice([ink, ink, ink_on(dice, ground)])
    if sign in DINGBATS and dice.random() < (0.4 if sign == OTHER_ICON else 0.15):
        mask, font = Image.new("L", (120, 120)), glyphs.font_at("DejaVuSans.ttf", 72)
        ImageDraw.Draw(mask).text((60, 60), dice.choice(DINGBATS[sign]), 255, font, "mm")
        image = _inked(ImageOps.pad(mask.crop(mask.getbbox()), (60, 60)), ink)
    elif sign == FLAG_ICON:
        cloth, pole = glyphs.flag(dice, dice.random() < 0.5)
        image = _inked(pole, ink)
        image.alpha_composite(_inked(cloth, dice.choice([ink, ink_on(dice, ground, 0)])))
    elif sign == MINE_ICON:
        image = _inked(_mine(dice), ink)
    else:
        image = (_clock if sign == CLOCK_ICON else _other_icon)(dice, ground, ink)
    if dice.random() < 0.15:  # on a badge
        badge = Image.new("RGBA", (84, 84))
        clutter.rounded(
            ImageDraw.Draw(badge),
            (0, 0, 83, 83),
            dice.choice([6, 42]),
            shade_of(dice, ground, 15, 45),
        )
        badge.alpha_composite(image, (12, 12))
        image = badge
    return Thing(image.resize((side, side)), [(sign, (0, 0.2 * side, side, 0.8 * side))])


def _mine(dice: Random) -> Image.Image:
    """With spikes or knobs, or a bomb with a fuse: a plain disc could be anything."""
    mask = glyphs.mine(dice)
    if mask.getpixel((59, 30)) and dice.random() < 0.7:
        return mask
    mask = Image.new("L", mask.size)
    pen = ImageDraw.Draw(mask)
    if dice.random() < 0.6:
        knobs, radius, turn = dice.choice([6, 8, 8, 10]), dice.uniform(4, 8), dice.choice([0, 0.5])
        pen.circle((30, 30), dice.uniform(20, 25), 255)
        pen.circle((30, 30), dice.choice([0, dice.uniform(5, 9)]), 0)
        for knob in range(knobs):
            at = cmath.rect(29 - radius, math.tau * (knob + turn) / knobs)
            pen.circle((30 + at.real, 30 + at.imag), radius, 255)
    else:
        pen.ellipse((2, 14, 47, 59), 255)
        pen.line((30, 30, 44, 15), 255, dice.randint(9, 16))
        pen.line((42, 17, 48, dice.uniform(4, 10), 58, dice.uniform(2, 12)), 255, 4)
    return mask


def _clock(dice: Random, ground: Colour, ink: Colour) -> Image.Image:
    image = Image.new("RGBA", (60, 60))
    pen, crown, thick = ImageDraw.Draw(image), dice.choice([0, 0, 8, 12]), dice.randint(3, 8)
    if dice.random() < 0.12:  # an hourglass
        pen.polygon([(12, 2), (48, 2), (12, 58), (48, 58)], dice.choice([ink, None]), ink, thick)
        return image
    face = dice.choice([None, None, WHITE, ink])
    if crown:
        pen.line((30, 0, 30, crown), ink, thick + 2)
        for knob in dice.sample(
            [(22, 2, 38, 2), (46, 16, 53, 9), (14, 16, 7, 9)], dice.randint(0, 3)
        ):
            pen.line(knob, ink, thick + 1)
    pen.ellipse((crown / 2, crown, 59 - crown / 2, 59), face, ink, thick)
    parallelism, y = ground if face == ink else ink_on(dice, WHITE) if face else ink, 30 + crown / 2
    for angle in (dice.choice([0, 0, dice.random()]), dice.random())[: dice.choice([1, 2, 2])]:
        reach, turn = dice.uniform(12, 19), math.tau * angle
        pen.line(
            (30, y, 30 + reach * math.sin(turn), y - reach * math.cos(turn)), parallelism, thick
        )
    return image


def _other_icon(dice: Random, ground: Colour, ink: Colour) -> Image.Image:
    image = Image.new("RGBA", (60, 60))
    pen, thick = ImageDraw.Draw(image), dice.randint(3, 8)
    kind = dice.choice(["face", "face", "face", "face", "bulb", "tile", "blots"])
    if kind == "face":
        face, lines = dice.choice([(hued(0.15, 1, 1), BLACK)] * 3 + [(None, ink)])
        inset = dice.choice([0, 9, 9])
        if inset:
            pen.rectangle((0, 0, 59, 59), ground, shade_of(dice, ground, 40, 100), thick // 2 + 1)
        pen.ellipse((inset, inset, 59 - inset, 59 - inset), face, lines, 3)
        for x in (20, 34):
            pen.ellipse((x, 20, x + 6, 26), lines)
        pen.arc(*dice.choice([((18, 22, 42, 43), 20, 160), ((19, 36, 41, 54), 200, 340)]), lines, 3)
    elif kind == "bulb":
        pen.ellipse((9, 0, 51, 42), dice.choice([ink, ink, None]), ink, thick)
        pen.rectangle((20, 40, 40, 50), ink)
        pen.line((23, 56, 37, 56), ink, 6)
    elif kind == "tile":
        clutter.rounded(pen, (0, 0, 59, 59), dice.choice([0, 10]), any_colour(dice), ink)
    else:
        image = Image.frombytes("RGB", (4, 4), dice.randbytes(48)).resize((60, 60)).convert("RGBA")
    return image


def any_caption(dice: Random) -> tuple[Thing, int]:
    """With the height of its digits."""
    size, ground = dice.choice([11, 12, 13, 14, 16, 20, 24, 32, 32, 40]), any_colour(dice)
    ground = (192,) * 3 if dice.random() < 0.1 else ground
    font, ink, tall = glyphs.any_font(dice), ink_on(dice, ground), round(0.72 * size)
    things = []
    for kind in dice.choice(LAYOUTS.split()):
        if kind == "d" and dice.random() < 0.35:
            things.append(plate(dice, any_displayed(dice), font, size, ground))
        elif kind == "n" and dice.random() < 0.15:
            things.append(plate(dice, any_number(dice), font, size, ground))
        elif kind == "d":
            height = max(round(tall * dice.uniform(1, 1.2)), 12)
            things.append(display(dice, any_displayed(dice), height, ground))
        elif kind == "i":
            things.append(
                icon(dice, ICONS, max(round(tall * dice.uniform(1, 2.1)), 11), ground, ink)
            )
        else:
            parts = {"n": [any_number], "w": [any_words], "l": [any_words, any_number]}[kind]
            things.append(written(dice, " ".join(part(dice) for part in parts), font, size, ink))
    gaps = [round(tall * dice.uniform(0.3, 1.4)) for _ in things]
    width = sum(thing.image.width for thing in things) + sum(gaps) + 3 * size
    image = clutter.backdrop(dice, (width, 4 * size), ground)
    pen, x, symbols = ImageDraw.Draw(image), size + gaps[-1], list[tuple[str, Box]]()
    if dice.random() < 0.3:  # a panel round them all
        rim, reach = size * dice.uniform(0.2, 0.9), size * dice.uniform(0.7, 1.3)
        panel = x - rim, 2 * size - reach, width - 2 * size + rim, 2 * size + reach
        pen.rectangle(panel, ground, shade_of(dice, ground, 30, 110), dice.randint(1, 3))
    for thing, gap in zip(things, gaps, strict=True):
        y = round(2 * size - thing.image.height / 2 + dice.gauss(0, 0.04 * size))
        if dice.random() < 0.15:  # a button, or a field
            box = clutter.grown((x, y, x + thing.image.width, y + thing.image.height), gap / 3)
            face, line = shade_of(dice, ground, 0, 30), shade_of(dice, ground, 10, 120)
            clutter.rounded(pen, box, dice.choice([0, size / 4, size]), face, line)
        image.paste(thing.image, (x, y), thing.image)
        symbols += [*thing.moved(x, y), (" ", (x + thing.image.width, 2 * size) * 2)]
        x += thing.image.width + gap
    return Thing(image, symbols), tall


def status_bar(
    dice: Random, size: tuple[int, int], flags: int, total: int
) -> tuple[Image.Image, bool]:
    """A counter and a timer, in one of the usual ways; and whether they go above the board."""
    ground, tall = any_colour(dice), round(size[1] * dice.uniform(0.25, 0.4))
    font, ink = glyphs.any_font(dice), ink_on(dice, ground)
    left, seconds, way = total - flags, dice.randrange(200), dice.choice("ddpils")
    count = f"{flags}/{total}" if way == "s" else str(left)
    time = dice.choice([str(seconds), f"{seconds:03}", f"{seconds // 60:02}:{seconds % 60:02}"])

    def text(words: str) -> Thing:
        return written(dice, words, font, round(1.2 * tall), ink)

    if way == "d":
        groups = [[display(dice, f"{n:03}", round(1.7 * tall), ground)] for n in (left, seconds)]
    elif way == "p":
        groups = [[plate(dice, f"{n:03}", font, 2 * tall, ground)] for n in (left, seconds)]
    elif way == "l":
        label = dice.choice(COUNTER_LABELS.split(",")).title()
        groups = [[text(f"{label}: {count}")], [text(f"Time: {time}")]]
    else:
        signs = (FLAG_ICON + MINE_ICON, count), (CLOCK_ICON, time)
        groups = [[icon(dice, s, round(1.4 * tall), ground, ink), text(n)] for s, n in signs]
    bar, gap = Image.new("RGB", size, ground), tall // 2
    for number, group in enumerate(groups if way in "dp" else dice.sample(groups, 2)):
        x = size[0] - sum(thing.image.width + gap for thing in group) if number else gap
        for image, _ in group:
            bar.paste(image, (x, (size[1] - image.height) // 2), image)
            x += image.width + gap
    return bar, way in "dp" or dice.random() < 0.7
