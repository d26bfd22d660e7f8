"""Whether a stored run holds what a run would have written. Reports rely on it."""

import struct
from collections.abc import Callable, Mapping
from typing import Any

from minesat.arena.results import GRADED, SAT_WORK, Result
from minesat.arena.settings import Json, RunSettings
from minesat.board import MAX_SIDE

Check = Callable[[Any], bool]
LEAST_MS = -100  # some stored times were rounded to just below zero, and are read as zero


def _a(kind: type) -> Check:
    return lambda value: type(value) is kind


def _whole(least: int, most: int) -> Check:
    return lambda value: type(value) is int and least <= value <= most


def _optional(check: Check) -> Check:
    return lambda value: value is None or check(value)


def _pair(first: Check, second: Check) -> Check:
    return lambda v: type(v) is list and len(v) == 2 and first(v[0]) and second(v[1])


_SIDE = _whole(1, MAX_SIDE)
_SIZE = {"width": _SIDE, "height": _SIDE, "mines": _whole(0, MAX_SIDE**2)}
_RUN: dict[str, Check] = {
    "kind": lambda kind: kind in ("eval", "sweep", "compare"),
    "seed": _a(int),
    "adjust": _a(bool),
    "sequential": _a(bool),
    "layouts": _optional(_a(dict)),
    "version": _a(str),
    "signature": _a(str),
    "arms": lambda arms: type(arms) is list and bool(arms) and all(map(_a(dict), arms)),
}
_ARM = {"label": _a(str), "agent": _a(dict)}
_DEALT = _SIZE | {"rule": _a(str), "first": _pair(_SIDE, _SIDE)}
_FROM_FILE = dict.fromkeys(_DEALT, _a(type(None))) | {"first": _optional(_DEALT["first"])}
_SWEPT = {"what": _a(str), "value": _a(int), "label": _a(str)}
# Earlier formats lack these.
_RUN_MAY_HAVE = {
    "record": _a(bool),
    "tightest_at": _whole(1, 10**12),
    "on_illegal": _a(str),
    "move_timeout": _optional(lambda seconds: type(seconds) in (int, float)),
}
_NAMED = {
    "name": _a(str),
    "swept": _optional(lambda swept: type(swept) is dict and not _unsound(swept, _SWEPT)),
}
_SETTING = _pair(_a(str), lambda _: True)


def _unsound(found: Json, checks: Mapping[str, Check]) -> str | None:
    return next((key for key, ok in checks.items() if key not in found or not ok(found[key])), None)


def unsound_setting(settings: Any) -> str | None:
    """The name of the first that is missing or wrong."""
    if key := _unsound(settings if isinstance(settings, dict) else {}, _RUN):
        return key
    if key := _unsound(settings, {k: ok for k, ok in _RUN_MAY_HAVE.items() if k in settings}):
        return key
    layouts = settings["layouts"]
    if layouts is not None:
        checks = {"file": _a(str)} | (_SIZE if _SIZE.keys() & layouts.keys() else {})
        if "reading" in layouts:
            checks["reading"] = lambda reading: (
                type(reading) is list and all(map(_SETTING, reading))
            )
        if _unsound(layouts, checks):
            return "layouts"
    checks = _ARM | (_DEALT if layouts is None else _FROM_FILE)
    checks |= _NAMED if any(_NAMED.keys() & arm.keys() for arm in settings["arms"]) else {}
    return next(filter(None, (_unsound(arm, checks) for arm in settings["arms"])), None)


def sound_columns(settings: RunSettings) -> dict[str, str]:
    """For each column, SQL that is true of a sound row. That is far quicker than Python."""

    def whole(name: str, least: int, most: int = 2**31) -> str:
        return f"typeof({name}) = 'integer' AND {name} BETWEEN {least} AND {most}"

    def real(name: str, least: float, most: float) -> str:
        return f"typeof({name}) = 'real' AND {name} BETWEEN {least} AND {most}"

    def lost(name: str, side: int) -> str:
        most = max((settings.size_of(arm) or (MAX_SIDE, MAX_SIDE))[side] for arm in settings.arms)
        nowhere = "won = 1 OR forfeit NOT NULL AND lost_row IS NULL"
        return f"CASE WHEN {nowhere} THEN {name} IS NULL ELSE {whole(name, 1, most)} END"

    sound = {name: whole(name, 0) for name in Result._fields} | {
        "arm": whole("arm", 0, len(settings.arms) - 1),
        "seed": "seed IS NULL" if settings.layouts else whole("seed", 0, 2**63 - 1),
        "won": whole("won", 0, 1),
        "opened": real("opened", 0, 1),
        "lost_row": lost("lost_row", 1),
        "lost_column": lost("lost_column", 0),
        "cpu_ms": real("cpu_ms", LEAST_MS, 1e12),
        "adjusted": real("adjusted", -1e6, 1e6) if settings.adjust else "adjusted IS NULL",
        "risks": "typeof(risks) = 'blob' AND length(risks) = 8 * guesses",
        "forfeit": "forfeit IS NULL OR won = 0 AND forfeit IN ('illegal', 'crash', 'timeout')",
        "reason": "typeof(reason) = typeof(forfeit)",
        "wall_ms": real("wall_ms", LEAST_MS, 1e12),
        "excess_risk": real("excess_risk", 0, MAX_SIDE**2),
        "mouse_clicks": f"mouse_clicks IS NULL OR {whole('mouse_clicks', 1)}",
        "bbbv": f"CASE WHEN mouse_clicks IS NULL THEN bbbv IS NULL ELSE {whole('bbbv', 0)} END",
    }
    for name in Result._fields[SAT_WORK]:
        sound[name] = f"{name} IS NULL OR {whole(name, 0, 2**62)}"
    either = "CASE WHEN clicks IS NULL THEN {} IS NULL ELSE {} END"
    return sound | {name: either.format(name, sound[name]) for name in GRADED}


def are_risks(packed: bytes) -> bool:
    return all(0 <= risk <= 1 for (risk,) in struct.iter_unpack("<d", packed))
