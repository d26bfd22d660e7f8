"""Random colours, as designers choose them: mostly greys and quiet tints."""

from colorsys import hsv_to_rgb
from random import Random

Colour = tuple[int, ...]
BLACK, WHITE = (0, 0, 0), (255, 255, 255)


def hued(hue: float, saturation: float, value: float) -> Colour:
    return tuple(round(255 * part) for part in hsv_to_rgb(hue % 1, saturation, value))


def any_colour(dice: Random) -> Colour:
    saturation = dice.choice([0, 0, dice.uniform(0, 0.25), dice.random()])
    value = dice.choice([dice.uniform(0.05, 0.35), dice.uniform(0.65, 1), dice.random()])
    return hued(dice.random(), saturation, value)


def mixed(one: Colour, other: Colour, share: float) -> Colour:
    return tuple(round(a + (b - a) * share) for a, b in zip(one, other, strict=True))


def shifted(colour: Colour, by: float) -> Colour:
    return tuple(min(max(round(part + by), 0), 255) for part in colour)


def lightness(colour: Colour) -> float:
    return 0.3 * colour[0] + 0.59 * colour[1] + 0.11 * colour[2]


def apart(one: Colour, other: Colour) -> float:
    """A change of hue counts for less, as it does after JPEG."""
    most = max(abs(a - b) for a, b in zip(one, other, strict=True))
    return max(abs(lightness(one) - lightness(other)), most / 2)


def shade_of(dice: Random, colour: Colour, least: float, most: float) -> Colour:
    """Lighter or darker, whichever there is room for."""
    by = dice.uniform(least, most)
    ways = [way for way in (-by, by) if 0 <= lightness(colour) + way <= 255]
    return shifted(colour, dice.choice(ways or [by if lightness(colour) < 128 else -by]))


def ink_on(dice: Random, ground: Colour, hue: float | None = None) -> Colour:
    for _ in range(30):
        tint = dice.random() if hue is None else dice.gauss(hue, 0.03)
        saturation = dice.choice([0, 1, 1, dice.random()]) if hue is None else dice.uniform(0.4, 1)
        ink = hued(tint, saturation, dice.choice([1, dice.random(), dice.random()]))
        if apart(ink, ground) > 50:
            return ink
    return BLACK if lightness(ground) > 128 else WHITE
