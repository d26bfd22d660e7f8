"""A random look for a board, from the devices that real games use; and a board drawn in it."""

from random import Random

import numpy as np
from PIL import Image, ImageChops, ImageDraw, ImageFilter

import glyphs
from colours import (
    BLACK,
    WHITE,
    Colour,
    any_colour,
    apart,
    hued,
    ink_on,
    lightness,
    mixed,
    shade_of,
    shifted,
)
from manners import MANNERS, USUAL_HUES

COVERED = "?QF"  # Q has a question mark on it
LOST = "*Xx"  # a mine, the one that was hit, and a flag that was wrong
# How hidden cells are drawn, how open ones may then be, and how common that is.
STYLES = (
    ("bevel", ["ruled", "ruled", "ruled", "ruled", "boxed", "plain", "sunken"], 32),
    ("rounded", ["rounded", "rounded", "rounded", "plain"], 15),
    ("glossy", ["sunken", "boxed", "boxed", "rounded"], 13),
    ("embossed", ["ruled", "boxed", "boxed", "plain"], 9),
    ("boxed", ["boxed"], 11),
    ("plain", ["plain"], 13),
    ("merged", ["plain", "dashed", "dashed", "spotted"], 19),
)


def _lit(tile: Image.Image, light: np.ndarray) -> Image.Image:
    return Image.fromarray((np.asarray(tile) + light).clip(0, 255).astype(np.uint8))


class Skin:
    def __init__(self, dice: Random) -> None:
        self.dice = dice
        self.hidden_style, open_styles, _ = dice.choices(STYLES, [s[2] for s in STYLES])[0]
        self.open_style = dice.choice(open_styles)
        self.pixel_art = self.hidden_style == "bevel" and dice.random() < 0.45
        self.size = 16 if self.pixel_art else dice.choice([18, 24, 32, 32, 40, 48])
        self._choose_grounds()
        self._choose_edges()
        self._choose_signs()
        manner, share = MANNERS.get(self.hidden_style, (None, 0))
        if manner and dice.random() < share:
            manner(dice, self)
        self._sprites: dict[tuple[str, bool, int], Image.Image] = {}

    def _choose_grounds(self) -> None:
        dice, style = self.dice, self.hidden_style
        self.hidden = self.open = any_colour(dice)
        if style == "bevel" and dice.random() < 0.7:
            grey = dice.choice(
                [dice.uniform(0.7, 0.92), dice.uniform(0.7, 0.8), dice.uniform(0.2, 0.5)]
            )
            self.hidden = hued(dice.random(), dice.choice([0, 0, 0.1]), grey)
            self.open = shifted(self.hidden, dice.choice([0, 0, dice.uniform(-25, 8)]))
        elif style == "embossed":
            self.hidden = hued(dice.random(), dice.choice([0, 0, 0.2]), dice.uniform(0.3, 0.88))
            self.open = shifted(self.hidden, dice.uniform(-20, 10))
        elif style == "glossy" and dice.random() < 0.6:
            hue = dice.choice([0.6, 0.6, 0.3, dice.random()])
            self.hidden = hued(hue, dice.uniform(0.3, 0.8), dice.uniform(0.6, 1))
            self.open = hued(hue, dice.uniform(0, 0.25), dice.uniform(0.75, 0.97))
        else:
            while apart(self.hidden, self.open) < 18:
                self.open = dice.choice([any_colour(dice), shade_of(dice, self.hidden, 18, 70)])
        chequered = dice.random() < {"plain": 1, "bevel": 0.1}.get(style, 0.12)
        chequered |= style == "bevel" and self.open_style == "plain"
        most = max(min(apart(self.hidden, self.open) / 2, 20), 6)
        self.chequer = chequered * dice.uniform(4, most) * dice.choice([1, -1])
        self.hidden_chequer = self.chequer * (style == "plain") * dice.uniform(0.5, 1)
        self.flagged = self.hidden
        if dice.random() < (0.75 if style == "merged" else 0.12):
            self.flagged = dice.choice([any_colour(dice), shade_of(dice, self.open, 30, 200)])
        self.flags_on_open = style != "merged" and dice.random() < 0.08
        self.tinted = style in ("rounded", "boxed") and dice.random() < 0.4
        self.tint = dice.uniform(0.1, 0.5)

    def _choose_edges(self) -> None:
        dice, size = self.dice, self.size
        self.bevel = max(round(size * dice.uniform(0.04, 0.15)), 1)
        self.light = shifted(self.hidden, dice.uniform(20, 80))
        self.dark = shifted(self.hidden, -dice.uniform(25, 90))
        self.rule = max(round(size * dice.uniform(0.01, 0.075)), 1)
        self.line = shifted(self.open, -dice.uniform(14, 85))
        embossed, glossy = self.hidden_style == "embossed", self.hidden_style == "glossy"
        if lightness(self.open) < 45 or dice.random() < (0.8 if embossed else 0.2):
            self.line = shade_of(dice, self.open, 8, 30 if embossed else 70)
        elif dice.random() < (0.7 if glossy else 0.05):
            self.line = mixed(self.open, BLACK, dice.uniform(0.5, 0.95))
        self.shadow = dice.uniform(0.1, 0.4) * (dice.random() < (0.6 if glossy else 0.05))
        self.gap, self.radius = dice.uniform(0.015, 0.08) * size, dice.uniform(0, 0.22) * size
        self.between = dice.choice([any_colour(dice), shade_of(dice, self.open, 10, 60), WHITE])
        if self.open_style in ("plain", "spotted", "dashed"):
            self.between = self.open
        self.outlined = dice.random() < {"plain": 0.8, "glossy": 0.6}.get(self.hidden_style, 0.2)
        self.dash = dice.uniform(0.08, 0.3) * size
        self.hidden_dashes = dice.choice([0, dice.uniform(6, 30)])
        self.gloss = dice.uniform(15, 70) * glossy + dice.uniform(5, 40) * embossed
        self.gloss = self.gloss or dice.choice([0, 0, 0, dice.uniform(-15, 25)])
        # Glints, a texture or dithering, the same on every hidden cell.
        side = dice.choice([4, 7, size])
        specks = Image.frombytes("L", (side, side), dice.randbytes(side * side))
        strength = dice.uniform(0.03, 0.16) if dice.random() < (0.45 if glossy else 0.07) else 0
        self.grain = strength * (np.asarray(specks.resize((size, size)))[..., None] - 127.5)

    def _choose_signs(self) -> None:
        dice, classic = self.dice, self.hidden_style == "bevel"
        self.digits, self.flag, self.mine = (
            glyphs.digits(dice),
            glyphs.flag(dice),
            glyphs.mine(dice),
        )
        self.height = dice.uniform(0.5, 0.78) if classic else dice.uniform(0.4, 0.84)
        if not self.pixel_art and dice.random() < (0.8 if self.hidden_style == "merged" else 0.2):
            self.height = dice.uniform(0.24, 0.45)
        self.height = max(self.height, 7 / self.size)
        natural = self.digits["8"].width / self.digits["8"].height
        self.widened = dice.choice(
            [1, dice.uniform(0.7, 1.1) / natural, 1 / natural if classic else 1]
        )
        if dice.random() < 0.12:
            self.widened = dice.uniform(0.38, 0.6) / natural
        self.nudge = dice.gauss(0.01, 0.022), dice.gauss(0.01, 0.028)
        self.flag_size = dice.uniform(max(self.height * 0.8, 0.28), min(self.height + 0.25, 0.85))
        if not self.pixel_art and dice.random() < 0.15:
            self.flag_size = dice.uniform(0.28, 0.5)
        self.flag_aspect = dice.uniform(0.7, 1.05)
        scheme, one = dice.choice(["usual", "usual", "any", "one"]), ink_on(dice, self.open)
        hues = USUAL_HUES if scheme == "usual" else {}
        self.inks = {
            sign: one if scheme == "one" else ink_on(dice, self.open, hues.get(sign))
            for sign in "012345678*"
        }
        if self.flags_on_open:
            self.flagged = self.open
        self.cloth = ink_on(dice, self.flagged, dice.choice([0, 0, None]))
        self.pole = dice.choice([self.cloth, ink_on(dice, self.flagged), BLACK, BLACK, WHITE])
        if self.hidden_style == "merged" and dice.random() < 0.8:  # an icon, in one colour
            quiet = shade_of(dice, self.flagged, 35, 90)
            self.cloth = self.pole = dice.choice([quiet, ink_on(dice, self.flagged)])
            self.flag = glyphs.flag(dice, as_icon=True)
        self.dimmed = (
            shade_of(dice, self.open, 13, dice.choice([30, 70])) if dice.random() < 0.2 else None
        )
        self.shows_zeros, self.shadowed = dice.random() < 0.03, dice.random() < 0.12
        self.mines_covered, self.mines_coloured = not classic and dice.random() < 0.5, False
        self.mine_ink = dice.choice([BLACK, BLACK, BLACK, hued(0, 1, 1), any_colour(dice)])
        self.marks_hit = dice.random() < 0.8
        # What a wrong flag shows under its cross. Some games redden its ground instead.
        self.crossed = dice.choice(["mine", "mine", "flag", "nothing", "reddened"])

    def _ground(self, style: str, colour: Colour, covered: bool) -> Image.Image:
        """Drawn large, so that its edges come out smooth."""
        scale = 1 if self.pixel_art else 2
        size, rule, bevel = (scale * length for length in (self.size, self.rule, self.bevel))
        tile = Image.new("RGB", (size, size), colour)
        pen, last = ImageDraw.Draw(tile), size - 1
        if style in ("rounded", "spotted", "glossy"):
            pen.rectangle((0, 0, size, size), self.line if style == "glossy" else self.between)
            gap = scale * self.gap
            pen.rounded_rectangle((gap, gap, last - gap, last - gap), scale * self.radius, colour)
        if style == "glossy" and self.outlined:
            pen.line([(gap, last - gap), (gap, gap), (last - gap, gap)], self.light, rule)
        if style == "embossed":
            pen.rectangle((0, 0, size, size), mixed(colour, self.dark, 0.6))
            gap, radius = scale * self.gap / 2, scale * self.radius / 2
            face = gap, gap, last - 2 * gap, last - 2 * gap
            pen.rounded_rectangle(
                face, radius, colour, mixed(colour, self.light, 0.6), bevel // 2 + 1
            )
        if style == "bevel":
            pen.polygon([(0, 0), (last, 0), (0, last)], self.light)
            pen.polygon([(last, last), (last, 1), (1, last)], self.dark)
            pen.rectangle((bevel, bevel, last - bevel, last - bevel), colour)
        if style == "sunken":
            pen.line([(rule, last), (rule, rule), (last, rule)], shifted(colour, -25), 2 * rule)
        if style in ("ruled", "sunken"):
            pen.rectangle((0, 0, size, rule - 1), self.line)
            pen.rectangle((0, 0, rule - 1, size), self.line)
        if style == "boxed" or (style == "bevel" and self.outlined):
            pen.rectangle((0, 0, last, last), outline=self.line, width=max(rule // 2, 1))
        if style == "dashed" or (style == "merged" and colour == self.hidden):
            ink = shifted(colour, -self.hidden_dashes) if covered else self.line
            start, end = scale * self.dash, last - scale * self.dash
            for edge in (0, last):
                pen.line((start, edge, end, edge), ink)
                pen.line((edge, start, edge, end), ink)
        tile = tile.reduce(scale)
        if covered and self.gloss and style not in ("plain", "merged"):
            ramp = np.linspace(0.5, -0.5, self.size)
            sheen = self.gloss * (ramp[:, None] + ramp * (self.rule % 2))[..., None]
            tile = _lit(tile, sheen)
        return _lit(tile, self.grain) if covered else tile

    def _stamp(
        self, tile: Image.Image, mask: Image.Image, ink: Colour, height: float, aspect: float = 1
    ) -> None:
        tall = max(round(height * self.size), 5)
        wide = round(tall * aspect * mask.width / mask.height)
        mask = mask.resize((min(max(wide, 1), round(0.85 * self.size)), tall), Image.Resampling.BOX)
        if self.pixel_art and mask.point(lambda v: v > 200).getbbox() and self.height > 0.56:
            mask = mask.point(lambda value: min(max(5 * (value - 75), 0), 255))
        left, top = (
            round((self.size - length) / 2 + nudge * self.size)
            for length, nudge in zip(mask.size, self.nudge, strict=True)
        )
        if self.shadowed:
            tile.paste(mixed(ink, BLACK, 0.7), (left + 1, top + 1), mask.point(lambda v: v // 2))
        tile.paste(ink, (left, top), mask)

    def _background(self, symbol: str, odd: bool) -> tuple[str, Colour, bool]:
        """Its style, its colour, and whether it is drawn as a covered cell."""
        dice, is_flag = self.dice, symbol == "F" or (symbol == "x" and self.crossed != "mine")
        covered = symbol in "?Q" or (symbol in LOST and self.mines_covered)
        if covered := not self.flags_on_open if is_flag else covered:
            colour = shifted(self.flagged if is_flag else self.hidden, odd * self.hidden_chequer)
        else:
            colour = shifted(self.open, odd * self.chequer)
            if self.open_style == "spotted" and (odd or not self.chequer):
                colour = shifted(self.open, 18 if lightness(self.open) < 128 else -18)
            if self.tinted and symbol in "12345678":
                heat = hued(max(0.35 - int(symbol) / 16, 0), 0.15 + int(symbol) / 11, 1)
                colour = mixed(colour, heat, self.tint)
        if symbol in "*X" and self.mines_coloured:
            colour = hued(dice.random(), dice.uniform(0.6, 0.9), dice.uniform(0.6, 0.95))
        elif symbol == "X" and self.marks_hit:
            colour = hued(dice.gauss(0, 0.02), dice.uniform(0.55, 1), 0.95)
        elif symbol == "x" and self.crossed == "reddened":
            colour = mixed(colour, hued(0, 0.5, 1), 0.8)
        return self.hidden_style if covered else self.open_style, colour, covered

    def _sprite(self, symbol: str, odd: bool, dim: int) -> Image.Image:
        dice, (style, colour, covered) = self.dice, self._background(symbol, odd)
        tile, under = self._ground(style, colour, covered), self.crossed if symbol == "x" else ""
        if symbol in "12345678" or (symbol == "0" and self.shows_zeros):
            ink = self.inks[symbol]
            if dim and self.dimmed:
                ink = shifted(colour, lightness(self.dimmed) - lightness(self.open))
            if apart(ink, colour) < (12 if dim and self.dimmed else 35):
                ink = ink_on(dice, colour)
            self._stamp(tile, self.digits[symbol], ink, self.height, self.widened)
        if symbol == "Q":
            self._stamp(tile, self.digits["?"], ink_on(dice, colour), self.height, self.widened)
        if symbol == "F" or under in ("flag", "reddened"):
            for mask, ink in zip(self.flag[::-1], (self.pole, self.cloth), strict=True):
                self._stamp(tile, mask, ink, self.flag_size, self.flag_aspect)
        if symbol in "*X" or under == "mine":
            ink = mixed(colour, BLACK, 0.4) if self.mines_coloured else self.mine_ink
            ink = ink if apart(ink, colour) > 35 else ink_on(dice, colour)
            self._stamp(tile, self.mine, ink, min(self.flag_size + 0.1, 0.85))
        if under and under != "reddened":
            near, far, pen = 0.15 * self.size, 0.85 * self.size, ImageDraw.Draw(tile)
            ink = ink_on(dice, colour, 0 if under == "mine" else dice.choice([0, None]))
            for ends in ((near, near, far, far), (near, far, far, near)):
                pen.line(ends, ink, max(self.size // 9, 2))
        return tile

    def draw(self, symbols: np.ndarray) -> Image.Image:
        dice, size = self.dice, self.size
        board = Image.new("RGB", (size * symbols.shape[1], size * symbols.shape[0]))
        for (row, column), symbol in np.ndenumerate(symbols):
            dim = int(bool(self.dimmed) and dice.random() < 0.4)
            dim = dice.randrange(8) if symbol == "*" and self.mines_coloured else dim
            odd = bool((row + column) % 2 and (self.chequer or self.open_style == "spotted"))
            if (key := (symbol, odd, dim)) not in self._sprites:
                self._sprites[key] = self._sprite(*key)
            board.paste(self._sprites[key], (size * column, size * row))

        def mask_of(wanted: str) -> Image.Image:
            cells = Image.fromarray(np.isin(symbols, list(wanted)).astype(np.uint8) * 255)
            return cells.resize(board.size, Image.Resampling.NEAREST)

        covered = mask_of("?Q" if self.flags_on_open else COVERED)
        if self.hidden_style == "merged":  # neighbours run together, with rounded corners
            for region in (mask_of("?Q"), mask_of("F")):
                padded = ImageChops.duplicate(region)
                ImageDraw.Draw(padded).rectangle((0, 0, *(n - 1 for n in board.size)), outline=0)
                blurred = padded.filter(ImageFilter.GaussianBlur(self.gap + self.radius / 4))
                kept = blurred.point(lambda value: min(max(6 * (value - 165), 0), 255))
                board.paste(self.open, mask=ImageChops.subtract(region, kept))
        if self.shadow:
            cast = ImageChops.offset(covered, self.bevel).filter(ImageFilter.BoxBlur(self.bevel))
            board.paste(BLACK, mask=ImageChops.subtract(cast, covered, 1 / self.shadow))
        if self.hidden_style == "plain" and self.outlined:
            spread = covered.filter(ImageFilter.BoxBlur(self.rule + 1)).point(
                lambda v: 255 * (v > 9)
            )
            board.paste(shifted(self.hidden, -35), mask=ImageChops.subtract(spread, covered))
        if dice.random() < (0.75 if self.hidden_style == "glossy" else 0.08):  # light from one side
            corners = bytes(dice.choice([0, dice.randint(0, 170)]) for _ in range(6))
            light = Image.frombytes("L", (3, 2), corners).resize(
                board.size, Image.Resampling.BILINEAR
            )
            tint = np.array(dice.choice([(1, 1, 0.4), (0.6, 1, 0.8), (1, 1, 1), (1, 0.7, 0.4)]))
            glow = np.asarray(ImageChops.multiply(light, covered))[..., None] * tint
            glow = glow * (1 if self.hidden_style == "glossy" else 0.15)
            # Added light would burn the flags out, and teach that any speck may be one.
            board = ImageChops.screen(board, Image.fromarray(glow.astype(np.uint8)))
        return board
