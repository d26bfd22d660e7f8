"""Who may talk to the server: only its own page, on this machine, with the token."""

from secrets import compare_digest

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

LOOPBACK = "127.0.0.1"
PUBLIC = "/static/"  # the same for everyone, and modules cannot import each other with a token
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'; form-action 'none'",
    "Referrer-Policy": "no-referrer",  # the token is in the address
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


class Guard:
    def __init__(self, app: ASGIApp, token: str) -> None:
        self._app, self._token = app, token.encode()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        app = self._app
        if refusal := self._refusal(HTTPConnection(scope)):
            app = PlainTextResponse(refusal, 403) if scope["type"] == "http" else WebSocketClose()
        await app(scope, receive, send_with_headers)

    def _refusal(self, asked: HTTPConnection) -> str | None:
        host = asked.headers.get("host", "")
        # Any port will do, since it may be forwarded. Another name may be a site's own.
        if host.partition(":")[0] not in (LOOPBACK, "localhost"):
            return f"minesat answers only at {LOOPBACK} and localhost."
        if asked.headers.get("origin", f"http://{host}") != f"http://{host}":
            return "minesat answers only its own page."
        token = asked.query_params.get("token", "").encode(errors="replace")
        if not (asked.scope["path"].startswith(PUBLIC) or compare_digest(token, self._token)):
            return "Open the whole address that minesat web printed. Its token is new each time."
        return None
