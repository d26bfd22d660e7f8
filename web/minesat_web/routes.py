"""What the server answers. No route takes a path or a command."""

import mimetypes
from asyncio import wrap_future
from collections import OrderedDict
from dataclasses import replace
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

from minesat import Agent, MinesatError
from minesat.app import App, PositionState, State, start_state
from minesat.board import LEVELS
from minesat.coach import TOPICS, delete_saved_game, saved_game_files, without_copies
from minesat.coach.progress import GAME_ENDINGS
from minesat.formats import as_png
from minesat.schemas.views import saved_game_json, start_spec_in
from minesat.worker import Worker
from minesat_web.colours import palette_css
from minesat_web.connection import Connection, problem_with
from minesat_web.stats import UploadedFolders
from minesat_web.uploads import upload_in

STATIC = Path(__file__).with_name("static")
# The Windows registry often has other types for these, which a browser then refuses.
CONTENT_TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
}
MOST_TABS = 50  # beyond that, those that no page has shown for longest are closed
GAMES_A_PAGE = 50
NO_SUCH_TAB = 4404  # a socket's closing code
CHOICES = {"levels": LEVELS, "topics": TOPICS, "endings": GAME_ENDINGS}  # that a form may offer


class Site:
    """A tab is an App with its worker. Several pages may show one tab."""

    def __init__(self, agent: Agent, density: float | None) -> None:
        self._agent, self._density = agent, density
        self._tabs: OrderedDict[str, Worker] = OrderedDict()

    def app(self) -> Starlette:
        for ending, kind in CONTENT_TYPES.items():
            mimetypes.add_type(kind, ending)
        routes = [
            Route("/", lambda _: FileResponse(STATIC / "index.html")),
            Route("/static/palette.css", lambda _: Response(palette_css(), media_type="text/css")),
            Mount("/static", StaticFiles(directory=STATIC)),
            Route("/choices", lambda _: JSONResponse(CHOICES)),
            Route("/games/{page:int}", self._games),
            Route("/games", self._delete_game, methods=["DELETE"]),
            *UploadedFolders().routes(),
            Route("/tabs", self._start, methods=["POST"]),
            Route("/tabs/{tab}/file", self._open, methods=["POST"]),
            Route("/tabs/{tab}/file", self._export),
            Route("/tabs/{tab}/picture", self._picture),
            WebSocketRoute("/tabs/{tab}", self._connect),
        ]
        return Starlette(routes=routes, exception_handlers={MinesatError: _refused})

    def add_tab(self, state: State) -> str:
        """Returns the new tab's name."""
        idle = [name for name, worker in self._tabs.items() if not worker.listeners]
        for name in idle[: max(len(self._tabs) + 1 - MOST_TABS, 0)]:
            self._tabs.pop(name).close()
        app = App(replace(state, client="page"), "review", self._density)
        self._tabs[name := token_hex(4)] = Worker(app)
        return name

    def _worker(self, asked: HTTPConnection) -> Worker:
        if (name := asked.path_params["tab"]) not in self._tabs:
            raise HTTPException(404, "that board is no longer open")
        self._tabs.move_to_end(name)
        return self._tabs[name]

    async def _start(self, request: Request) -> Response:
        spec = start_spec_in((await upload_in(request, "the form")).data)
        return JSONResponse(self.add_tab(await run_in_threadpool(start_state, spec, self._agent)))

    async def _connect(self, socket: WebSocket) -> None:
        await socket.accept()
        if socket.path_params["tab"] in self._tabs:
            await Connection(socket, self._worker(socket)).run()
        else:
            await socket.close(NO_SUCH_TAB)

    async def _open(self, request: Request) -> Response:
        worker, source = self._worker(request), await upload_in(request)
        worker.interrupt()
        await wrap_future(worker.submit(lambda app: app.open(source)))
        return JSONResponse(None)

    async def _export(self, request: Request) -> Response:
        name, text = await wrap_future(self._worker(request).submit(App.export))
        return PlainTextResponse(
            text, headers={"Content-Disposition": f"attachment; filename={name}"}
        )

    def _picture(self, request: Request) -> Response:
        state = self._worker(request).app.state
        if not (isinstance(state, PositionState) and state.draft.screenshot):
            raise HTTPException(404, "this board has no picture")
        return Response(as_png(state.draft.screenshot), media_type="image/png")

    def _delete_game(self, request: Request) -> Response:
        delete_saved_game(request.query_params.get("name", ""))
        return JSONResponse(None)

    def _games(self, request: Request) -> Response:
        paths = without_copies(saved_game_files())[::-1][
            request.path_params["page"] * GAMES_A_PAGE :
        ]
        games = [*map(saved_game_json, paths[:GAMES_A_PAGE])]
        return JSONResponse({"games": games, "more": len(paths) > GAMES_A_PAGE})


def _refused(_: Request, error: Exception) -> Response:
    return PlainTextResponse(problem_with(error).encode(errors="replace"), 400)
