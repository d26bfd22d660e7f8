"""What can be said of the screen's looks without a screen."""

from itertools import combinations, product
from typing import get_args

import pytest
from textual.color import Color
from textual.geometry import Size

from minesat.board import Geometry, Position
from minesat.explanations.drawing import Face, paint_of
from minesat.explanations.drawing.palette import RISK_BANDS
from minesat.explanations.words import Role
from minesat_tui.app.screens.arrangement import arrange
from minesat_tui.app.widgets.zoom import ZOOMS
from screen_user import on_screen

SHAPES = [Geometry(*size) for size in ((9, 9), (16, 16), (30, 16), (1, 1), (255, 255), (255, 1))]


def luminance(colour):
    linear = (((part + 0.055) / 1.055) ** 2.4 for part in Color.parse(colour).normalized)
    return sum(w * part for w, part in zip((0.2126, 0.7152, 0.0722), linear, strict=True)) + 0.05


@pytest.mark.parametrize("dark", [True, False])
def test_every_sign_stands_out_from_its_ground_in_grey_too(dark):
    roles, risks = [None, *get_args(Role)], [None, *RISK_BANDS]
    for symbol, role, band, odd in product("12345678?*Fs", roles, risks, (True, False)):
        if (symbol, role, band) != ("?", None, None):  # a plain hidden cell is meant to be quiet
            ink, ground = map(luminance, paint_of(Face(symbol, role, risk=band), dark, odd)[:2])
            assert max(ink / ground, ground / ink) > 3.5, (symbol, role, band)


@pytest.mark.parametrize("shape", SHAPES, ids=str)
def test_the_panels_fill_the_terminal_and_never_overlap(shape):
    for terminal in product((20, 79, 80, 100, 120, 160, 200, 300), (8, 24, 30, 36, 55, 90)):
        zoom, *regions = filter(None, arrange(Size(*terminal), shape))
        assert not any(one.overlaps(other) for one, other in combinations(regions, 2)), terminal
        assert sum(region.area for region in regions) == terminal[0] * (terminal[1] - 2), terminal
        assert zoom.columns == 2 or regions[0].size.region.contains_region(zoom.needs(shape).region)


@pytest.mark.parametrize("shape", SHAPES[:3], ids=str)
def test_a_standard_board_fits_80x24_and_fills_a_large_terminal(shape):
    small, large = arrange(Size(80, 24), shape), arrange(Size(200, 55), shape)
    assert small.board.size.region.contains_region(small.zoom.needs(shape).region)
    assert large.zoom.needs(shape).height >= 45


def test_every_column_has_a_label_of_its_own():
    for zoom, shape in product(ZOOMS, SHAPES[:3]):
        lines = range(zoom.header_rows(shape))
        labels = [tuple(zoom.column_label(shape, c, n) for n in lines) for c in range(shape.width)]
        assert len(set(labels)) == shape.width
        assert {len(text) for label in labels for text in label} == {zoom.columns}


def test_narrow_columns_are_numbered_as_on_a_ruler_in_ascii():
    expert = SHAPES[2]
    zoom = arrange(Size(80, 24), expert, ascii_only=True).zoom
    ruler = "".join(zoom.column_label(expert, column, 0) for column in range(15))
    assert ruler == " 1 . . . 5 . . . .10 . . . .15"


@on_screen("step", Position.parse("??1?\n???1\n?2??", 3), size=(3, 24))
async def test_a_terminal_with_no_room_draws_what_it_can(user):
    assert user.view.guess
    for size in ((1, 1), (2, 3), (80, 24)):
        await user.pilot.resize_terminal(*size)
        await user.settle()
    assert user.sees("Guess")
