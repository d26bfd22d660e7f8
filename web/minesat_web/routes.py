"""What the server answers. No route takes a path or a command."""

import json
import mimetypes
from collections import OrderedDict
from pathlib import Path
from secrets import token_hex

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection, Request
from starlette.responses import FileResponse, JSONResponse, PlainTextResponse, Response
from starlette.routing import Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.websockets import WebSocket

from minesat import Agent, BadInput, MinesatError
from minesat.coach import kept_games
from minesat.formats import as_png
from minesat.progress import GAME_ENDINGS
from minesat.sessions import Choices, Desk, PositionSession, desk_for
from minesat.wire import arguments_for, choices_json, kept_json
from minesat_web.colours import palette_css
from minesat_web.link import PageLink
from minesat_web.stats import Piles
from minesat_web.table import GameTable, problem_with
from minesat_web.uploads import upload_in

STATIC = Path(__file__).with_name("static")
# The Windows registry often has other types for these, which a browser then refuses.
CONTENT_TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
}
MOST_TABLES = 50  # beyond that, those that no page has shown for longest are closed
SHELF_PAGE = 50
NO_SUCH_TABLE = 4404  # a socket's closing code


class Site:
    def __init__(self, agent: Agent) -> None:
        self._agent = agent
        self._tables: OrderedDict[str, GameTable] = OrderedDict()

    def app(self) -> Starlette:
        for ending, kind in CONTENT_TYPES.items():
            mimetypes.add_type(kind, ending)
        routes = [
            Route("/", lambda _: FileResponse(STATIC / "index.html")),
            Route("/static/palette.css", lambda _: Response(palette_css(), media_type="text/css")),
            Mount("/static", StaticFiles(directory=STATIC)),
            Route("/choices", lambda _: JSONResponse(choices_json() | {"endings": GAME_ENDINGS})),
            Route("/shelf/{page:int}", self._shelf),
            *Piles().routes(),
            Route("/tables/{job}", self._start, methods=["POST"]),
            Route("/tables/{table}/file", self._open, methods=["POST"]),
            Route("/tables/{table}/file", self._saved),
            Route("/tables/{table}/picture", self._picture),
            WebSocketRoute("/tables/{table}", self._converse),
        ]
        return Starlette(routes=routes, exception_handlers={MinesatError: _refused})

    def lay(self, desk: Desk) -> str:
        """Returns the new table's name."""
        idle = [name for name, table in self._tables.items() if not table.pages]
        for name in idle[: max(len(self._tables) + 1 - MOST_TABLES, 0)]:
            self._tables.pop(name).close()
        self._tables[name := token_hex(4)] = GameTable(desk)
        return name

    def _table(self, asked: HTTPConnection) -> GameTable:
        if (name := asked.path_params["table"]) not in self._tables:
            raise HTTPException(404, "that board is no longer open")
        self._tables.move_to_end(name)
        return self._tables[name]

    async def _start(self, request: Request) -> Response:
        try:
            sent = json.loads((await upload_in(request, "the form")).data)
        except (ValueError, RecursionError):
            raise BadInput("the form is not JSON") from None
        choices = Choices(**arguments_for(Choices, sent).arguments)
        desk = await run_in_threadpool(desk_for, request.path_params["job"], choices, self._agent)
        return JSONResponse(self.lay(desk))

    async def _converse(self, socket: WebSocket) -> None:
        await socket.accept()
        if socket.path_params["table"] in self._tables:
            await PageLink(socket, self._table(socket)).run()
        else:
            await socket.close(NO_SUCH_TABLE)

    async def _open(self, request: Request) -> Response:
        table, source = self._table(request), await upload_in(request)
        table.stop()
        await table.answer(lambda: table.desk.open(source))
        return JSONResponse(None)

    async def _saved(self, request: Request) -> Response:
        table = self._table(request)
        name, text = await table.answer(lambda: table.desk.session.saved())
        return PlainTextResponse(
            text, headers={"Content-Disposition": f"attachment; filename={name}"}
        )

    def _picture(self, request: Request) -> Response:
        session = self._table(request).desk.session
        if not (isinstance(session, PositionSession) and session.draft.screenshot):
            raise HTTPException(404, "this board has no picture")
        return Response(as_png(session.draft.screenshot), media_type="image/png")

    def _shelf(self, request: Request) -> Response:
        paths = kept_games()[::-1][request.path_params["page"] * SHELF_PAGE :]
        games = [*map(kept_json, paths[:SHELF_PAGE])]
        return JSONResponse({"games": games, "more": len(paths) > SHELF_PAGE})


def _refused(_: Request, error: Exception) -> Response:
    return PlainTextResponse(problem_with(error).encode(errors="replace"), 400)
