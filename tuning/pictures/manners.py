"""Skins in the manner of games that many people play. Each changes a random skin in place."""

from random import Random
from typing import TYPE_CHECKING

import glyphs
from colours import BLACK, WHITE, hued, ink_on, shade_of, shifted

if TYPE_CHECKING:
    from skins import Skin

USUAL_HUES = dict(zip("123456", (0.64, 0.33, 0, 0.7, 0, 0.5), strict=True))


def _usual_inks(dice: Random, skin: "Skin") -> None:
    skin.inks = {sign: ink_on(dice, skin.open, USUAL_HUES.get(sign)) for sign in skin.inks}


def lawn(dice: Random, skin: "Skin") -> None:
    """As Google's: a chequered field, small red flags, and mines as dots on coloured squares."""
    skin.hidden = skin.flagged = hued(dice.gauss(0.22, 0.04), dice.uniform(0.4, 0.7), 0.82)
    skin.open = hued(dice.gauss(0.08, 0.02), dice.uniform(0.15, 0.4), dice.uniform(0.8, 0.95))
    skin.chequer = dice.uniform(6, 14)
    skin.hidden_chequer = skin.chequer * dice.uniform(0.5, 1)
    skin.cloth = skin.pole = hued(dice.gauss(0.03, 0.02), 0.95, 0.95)
    skin.mine, skin.mines_coloured = glyphs.dot(), True
    _usual_inks(dice, skin)


def heat(dice: Random, skin: "Skin") -> None:
    """As GNOME's: dark digits on grounds that run from green to red, and flags in one colour."""
    skin.open = hued(0, 0, dice.uniform(0.82, 0.95))
    skin.hidden = shifted(skin.open, -dice.uniform(25, 60))
    skin.flagged = shifted(skin.hidden, -dice.uniform(0, 25))
    skin.tinted, skin.tint = True, dice.uniform(0.4, 1)
    skin.cloth = skin.pole = hued(0.5, 0.1, dice.uniform(0.1, 0.3))
    skin.inks = dict.fromkeys(skin.inks, skin.pole)
    skin.between = dice.choice([WHITE, skin.pole])


def glass(dice: Random, skin: "Skin") -> None:
    """As Windows 7's: shining blue cells that open to pale ones."""
    skin.hidden = skin.flagged = hued(dice.gauss(0.6, 0.03), dice.uniform(0.45, 0.75), 0.9)
    skin.open = hued(0.6, dice.uniform(0.08, 0.22), dice.uniform(0.8, 0.95))
    skin.light, skin.line = shifted(skin.hidden, 60), hued(0.6, 0.3, dice.uniform(0.1, 0.35))
    skin.cloth, skin.pole = hued(0, 0.9, 0.9), dice.choice([WHITE, BLACK])
    _usual_inks(dice, skin)


def night(dice: Random, skin: "Skin") -> None:
    """As phone apps': narrow bright digits on dark cells, and white flags."""
    skin.open = skin.between = hued(dice.random(), dice.uniform(0, 0.2), dice.uniform(0.04, 0.2))
    skin.hidden = skin.flagged = shifted(skin.open, dice.uniform(20, 50))
    skin.line, skin.tinted = shade_of(dice, skin.open, 10, 30), False
    skin.cloth = skin.pole = dice.choice([WHITE, ink_on(dice, skin.hidden)])
    skin.widened = dice.uniform(0.4, 0.75) * skin.digits["8"].height / skin.digits["8"].width
    _usual_inks(dice, skin)


# For a style of hidden cells: a manner, and the share of such skins that take it.
MANNERS = {
    "plain": (lawn, 0.5),
    "rounded": (heat, 0.3),
    "glossy": (glass, 0.3),
    "boxed": (night, 0.5),
}
