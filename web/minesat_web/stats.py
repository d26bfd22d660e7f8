"""The routes of the page of progress. A pile is the games that are kept, or a folder's."""

import re
import time
from collections import OrderedDict
from contextlib import suppress

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from minesat import BadInput
from minesat.coach import kept_games
from minesat.progress import FileFigures, Progress, entries_of, entry_of
from minesat.wire import stats_csv, stats_json
from minesat_web.uploads import upload_in

KEPT = "kept"
MOST_PILES = 5
PATIENCE = 0.7  # seconds of reading, after which what there is so far is sent


class Piles:
    def __init__(self) -> None:
        self._sent: OrderedDict[str, list[FileFigures]] = OrderedDict()
        self._kept: dict[
            tuple[str, int], FileFigures
        ] = {}  # by a file's name, and when it was written

    def routes(self) -> list[Route]:
        return [
            Route("/stats/{pile}", self._add, methods=["POST"]),
            Route("/stats/{pile}", self._shown),
            Route("/stats/{pile}/json", lambda asked: JSONResponse(stats_json(self._whole(asked)))),
            Route("/stats/{pile}/csv", self._csv),
        ]

    async def _add(self, request: Request) -> Response:
        written = request.query_params.get("written", "")
        when = int(written) if re.fullmatch("[0-9]{1,10}", written) else time.time()
        try:
            entry = await run_in_threadpool(entry_of, await upload_in(request), when)
        except BadInput as error:
            entry = FileFigures([], [error.for_people()])
        self._sent.setdefault(request.path_params["pile"], []).append(entry)
        if len(self._sent) > MOST_PILES:
            self._sent.popitem(last=False)
        return JSONResponse(None)

    def _entries(self, request: Request, deadline: float) -> tuple[list[FileFigures], int]:
        """Those that are read by then, and how many files there are."""
        if (pile := request.path_params["pile"]) != KEPT:
            if pile not in self._sent:
                raise HTTPException(404, "that folder is no longer open")
            return self._sent[pile], len(self._sent[pile])
        files = []
        for path in kept_games():
            with suppress(FileNotFoundError):
                files.append((str(path), path.stat().st_mtime_ns))
        for file in files:
            if file not in self._kept and time.monotonic() < deadline:
                (self._kept[file],) = entries_of(file[:1])
        return [self._kept[file] for file in files if file in self._kept], len(files)

    def _whole(self, request: Request) -> Progress:
        return Progress(self._entries(request, float("inf"))[0])

    def _shown(self, request: Request) -> Response:
        entries, files = self._entries(request, time.monotonic() + PATIENCE)
        stats = stats_json(Progress(entries))
        return JSONResponse(stats | {"games": None, "read": len(entries), "files": files})

    def _csv(self, request: Request) -> Response:
        return Response(stats_csv(self._whole(request)), media_type="text/csv")
