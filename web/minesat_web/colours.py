"""The library's palette, as a style sheet."""

from minesat.board import HIDDEN
from minesat.explanations.drawing import FILLED, GROUP_COLOURS, LOST, SCHEMES, WON, Face, paint_of


def palette_css() -> str:
    light, dark = (_variables(is_dark) for is_dark in (False, True))
    variables = "".join(f"--{name}:light-dark({light[name]},{dark[name]});" for name in light)
    roles = "".join(
        f'[data-role="{role}"]{{--ink:{paint.ink};--ground:{paint.ground}}}'
        for role, paint in FILLED.items()
    )
    groups = "".join(
        f'[data-group="{number}"]{{--tone:{colour}}}' for number, colour in enumerate(GROUP_COLOURS)
    )
    return f":root{{{variables}}}@layer palette{{{roles}{groups}}}"


def _variables(dark: bool) -> dict[str, str]:
    scheme = SCHEMES[dark]
    return {
        "opened": scheme.opened,
        "hidden": scheme.hidden[dark],
        "faint": scheme.faint,
        "plain": scheme.plain,
        "mine": scheme.mine,
        "won": WON.ground,
        "lost": LOST.ground,
        "supposed": paint_of(Face(HIDDEN, "if safe"), dark).ink,
        **{role: paint_of(Face(HIDDEN, role), dark).ground for role in ("plus", "minus", "taken")},
        **{f"n{number}": ink for number, ink in enumerate(scheme.numbers, 1)},
        **{f"risk{band}": ground for band, ground in enumerate(scheme.risk_grounds)},
    }
