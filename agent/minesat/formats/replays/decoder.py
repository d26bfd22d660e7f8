"""The child process of binary.py: a replay comes in as hex, and its events go out as JSON."""

import faulthandler
import json
import os
import sys
from typing import Any

PATIENCE_SECONDS = 20


def decoded(kind: str, data: bytes, most: int) -> dict[str, Any]:
    import ms_toollib

    video = getattr(ms_toollib, f"{kind.title()}Video")(raw_data=data)
    video.parse()
    events = []
    for record in video.events:
        if record.event.is_mouse() and (mouse := record.event.unwrap_mouse()).mouse != "mv":
            cell = mouse.y // video.pix_size, mouse.x // video.pix_size
            events.append([mouse.mouse, cell, record.time])
            if len(events) > most:
                break
    return {
        "rows": ["".join("*" if cell == -1 else "." for cell in row) for row in video.board],
        "mode": video.mode,
        "won": video.is_completed,
        "played": video.start_time / 1e6,
        "events": events,
    }


if __name__ == "__main__":
    faulthandler.dump_traceback_later(PATIENCE_SECONDS, exit=True)
    replay = decoded(sys.argv[1], bytes.fromhex(sys.stdin.read()), int(sys.argv[2]))
    print(json.dumps(replay, allow_nan=False), flush=True)
    os._exit(0)  # to free a long replay's events would take as long as reading them
