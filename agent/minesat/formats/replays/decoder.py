"""The child process of binary.py: a replay comes in as hex, and its moves go out as JSON."""

import faulthandler
import json
import sys
from typing import Any

PATIENCE_SECONDS = 20


def decoded(kind: str, data: bytes) -> dict[str, Any]:
    import ms_toollib

    video = getattr(ms_toollib, f"{kind.title()}Video")(raw_data=data)
    video.parse()
    video.analyse()
    video.current_time = 1e8  # or its counters read 0
    start = video.video_start_time if kind == "EVF" else 0.0
    moves = []
    for event in video.events:
        if event.useful_level:
            mouse, counts = event.event.unwrap_mouse(), event.key_dynamic_params
            cell = mouse.y // video.pix_size, mouse.x // video.pix_size
            clicks = counts.left + counts.right + counts.double
            moves.append([event.useful_level, *cell, event.time + start, clicks])
    return {
        "rows": ["".join("*" if cell == -1 else "." for cell in row) for row in video.board],
        "mode": video.mode if kind == "EVF" else 0,
        "won": video.is_completed,
        "moves": moves,
    }


if __name__ == "__main__":
    faulthandler.dump_traceback_later(PATIENCE_SECONDS, exit=True)
    print(json.dumps(decoded(sys.argv[1], bytes.fromhex(sys.stdin.read())), allow_nan=False))
