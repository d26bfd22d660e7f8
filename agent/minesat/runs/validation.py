"""Whether a stored run's games hold what a run would have written. Reports rely on it."""

import struct

from minesat.board import MAX_SIDE
from minesat.runs.results import SAT_COLUMNS, USAGE_COLUMNS, Result
from minesat.runs.settings import RunSettings

LEAST_MS = -100  # some stored times were rounded to just below zero, and are read as zero
GRADED = (
    "wall_ms",
    "clicks",
    "needless",
    "mine_clicks",
    "excess_risk",
    "missed_clue",
    "missed_sat",
    "missed_total",
)


def column_checks(settings: RunSettings) -> dict[str, str]:
    """For each column, SQL that is true of a valid row. That is far quicker than Python."""

    def whole(name: str, least: int, most: int = 2**31) -> str:
        return f"typeof({name}) = 'integer' AND {name} BETWEEN {least} AND {most}"

    def real(name: str, least: float, most: float) -> str:
        return f"typeof({name}) = 'real' AND {name} BETWEEN {least} AND {most}"

    def lost(name: str, side: str) -> str:
        most = max(getattr(settings.sized(arm), side) or MAX_SIDE for arm in settings.arms)
        nowhere = "won = 1 OR forfeit NOT NULL AND lost_row IS NULL"
        return f"CASE WHEN {nowhere} THEN {name} IS NULL ELSE {whole(name, 1, most)} END"

    checks = {name: whole(name, 0) for name in Result._fields} | {
        "arm": whole("arm", 0, len(settings.arms) - 1),
        "seed": "seed IS NULL" if settings.layouts else whole("seed", 0, 2**63 - 1),
        "won": whole("won", 0, 1),
        "opened": real("opened", 0, 1),
        "lost_row": lost("lost_row", "height"),
        "lost_column": lost("lost_column", "width"),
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
    for name in (*SAT_COLUMNS, *USAGE_COLUMNS):
        checks[name] = f"{name} IS NULL OR {whole(name, 0, 2**62)}"
    for name in ("needed_sat", "needed_total"):
        checks[name] = f"{name} IS NULL OR {whole(name, 0, 1)}"
    either = "CASE WHEN clicks IS NULL THEN {} IS NULL ELSE {} END"
    return checks | {name: either.format(name, checks[name]) for name in GRADED}


def are_risks(packed: bytes) -> bool:
    return all(0 <= risk <= 1 for (risk,) in struct.iter_unpack("<d", packed))
