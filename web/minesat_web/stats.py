"""The routes of the page of progress. It shows the saved games, or a folder that was uploaded."""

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
from minesat.coach import saved_game_files
from minesat.coach.progress import FileStats, Progress, drill_records, stats_of_file, stats_of_files
from minesat.schemas.progress import stats_csv, stats_json
from minesat_web.uploads import upload_in

SAVED = "saved"
MOST_FOLDERS = 5
PATIENCE = 0.7  # seconds of reading, after which what there is so far is sent


class UploadedFolders:
    def __init__(self) -> None:
        self._sent: OrderedDict[str, list[FileStats]] = OrderedDict()
        self._saved: dict[
            tuple[str, int], FileStats
        ] = {}  # by a file's name, and when it was written

    def routes(self) -> list[Route]:
        return [
            Route("/stats/{folder}", self._add, methods=["POST"]),
            Route("/stats/{folder}", self._shown),
            Route(
                "/stats/{folder}/json", lambda asked: JSONResponse(stats_json(self._whole(asked)))
            ),
            Route("/stats/{folder}/csv", self._csv),
        ]

    async def _add(self, request: Request) -> Response:
        written = request.query_params.get("written", "")
        when = int(written) if re.fullmatch("[0-9]{1,10}", written) else time.time()
        try:
            entry = await run_in_threadpool(stats_of_file, await upload_in(request), when)
        except BadInput as error:
            entry = FileStats([], [error.for_people()])
        self._sent.setdefault(request.path_params["folder"], []).append(entry)
        if len(self._sent) > MOST_FOLDERS:
            self._sent.popitem(last=False)
        return JSONResponse(None)

    def _entries(self, request: Request, deadline: float) -> tuple[list[FileStats], int]:
        """Those that are read by then, and how many files there are."""
        if (folder := request.path_params["folder"]) != SAVED:
            if folder not in self._sent:
                raise HTTPException(404, "that folder is no longer open")
            return self._sent[folder], len(self._sent[folder])
        files = []
        for path in saved_game_files():
            with suppress(FileNotFoundError):
                files.append((str(path), path.stat().st_mtime_ns))
        for file in files:
            if file not in self._saved and time.monotonic() < deadline:
                (self._saved[file],) = stats_of_files(file[:1])
        return [self._saved[file] for file in files if file in self._saved], len(files)

    def _whole(self, request: Request) -> Progress:
        return _progress(request, self._entries(request, float("inf"))[0])

    def _shown(self, request: Request) -> Response:
        entries, files = self._entries(request, time.monotonic() + PATIENCE)
        stats = stats_json(_progress(request, entries))
        return JSONResponse(stats | {"games": None, "read": len(entries), "files": files})

    def _csv(self, request: Request) -> Response:
        return Response(stats_csv(self._whole(request)), media_type="text/csv")


def _progress(request: Request, entries: list[FileStats]) -> Progress:
    """Drills go only with the games that were played here."""
    return Progress(entries, drill_records() if request.path_params["folder"] == SAVED else ())
