"""Make the README's animation from a real game. It needs the DejaVu Sans Mono fonts."""

import asyncio
import os
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont
from rich.segment import Segment
from rich.style import Style

from minesat import Agent
from minesat.app import App, game_state
from minesat.app.start import TOUR
from minesat_tui.app.main import MinesatApp

TERMINAL = 120, 35
FONT_SIZE, ACROSS, DOWN = 15, 9, 18  # in pixels
GROUND, INK = (18, 18, 18), (224, 224, 224)


@cache
def font(bold: bool, italic: bool) -> ImageFont.FreeTypeFont:
    face = ("Bold" if bold else "") + ("Oblique" if italic else "")
    return ImageFont.truetype(f"DejaVuSansMono{'-' if face else ''}{face}.ttf", FONT_SIZE)


def painted(rows: Sequence[Iterable[Segment]], columns: int) -> Image.Image:
    image = Image.new("RGB", (ACROSS * columns, DOWN * len(rows)), GROUND)
    for y, row in enumerate(rows):
        letters = ((letter, style or Style()) for text, style, _ in row for letter in text)
        for x, (letter, style) in enumerate(letters):
            image.paste(tile(letter, style), (ACROSS * x, DOWN * y))
    return image


@cache
def tile(letter: str, style: Style) -> Image.Image:
    ink = tuple(style.color.get_truecolor()) if style.color else INK
    ground = tuple(style.bgcolor.get_truecolor()) if style.bgcolor else GROUND
    if style.dim:
        ink = tuple((2 * ours + theirs) // 3 for ours, theirs in zip(ink, ground, strict=True))
    if style.reverse:
        ink, ground = ground, ink
    image = Image.new("RGB", (ACROSS, DOWN), ground)
    pen = ImageDraw.Draw(image)
    if letter in "▀█":
        pen.rectangle((0, 0, ACROSS, DOWN // 2 - 1 if letter == "▀" else DOWN), ink)
    else:
        pen.text((0, 0), letter, ink, font(bool(style.bold), bool(style.italic)))
    if style.underline:
        pen.line((0, DOWN - 2, ACROSS, DOWN - 2), ink)
    return image


async def frames() -> list[tuple[Image.Image, float]]:
    """Each with its seconds, at the pace of `watch`."""
    core, shown = App(game_state("watch", TOUR, Agent(prover="sat"))).settle(), []
    app = MinesatApp(App(game_state("step", TOUR, Agent())))  # it only draws the views of `core`
    async with app.run_test(size=TERMINAL) as pilot:
        await pilot.pause(1)
        while (view := core.view()).delay:
            app.board_screen.show(view)
            await pilot.pause(0.1)
            shown.append(
                (painted(app.board_screen._compositor.render_strips(), TERMINAL[0]), view.delay)
            )
            core.run("tick")
    return shown


if __name__ == "__main__":
    os.environ.pop("NO_COLOR", None)
    images, seconds = zip(*asyncio.run(frames()), strict=True)
    durations = [round(1000 * each) for each in seconds]
    path = Path(__file__).with_suffix(".gif")
    sample = Image.new("RGB", (images[0].width, images[0].height * len(images)))
    for number, image in enumerate(images):
        sample.paste(image, (0, number * image.height))
    palette = sample.quantize(96, Image.Quantize.FASTOCTREE)  # one for all keeps the file small
    images = [image.quantize(palette=palette, dither=Image.Dither.NONE) for image in images]
    images[0].save(path, save_all=True, append_images=images[1:], duration=durations, loop=0)
