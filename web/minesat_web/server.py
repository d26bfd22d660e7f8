"""Listening on this machine alone, until it is interrupted."""

import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from secrets import token_urlsafe

import uvicorn

from minesat import Agent, BadInput
from minesat.app import State
from minesat_web.guard import LOOPBACK, Guard
from minesat_web.routes import Site

USUAL_PORT = 8642  # a browser remembers the page's settings by its port
LONGEST_REQUEST = 2**16
# Seconds for which a thread may keep the interpreter. A click changes hands several times, and
# the usual 5 ms would be paid each time while another board is being solved.
SWITCH_INTERVAL = 0.0003


def serve(
    agent: Agent,
    state: State | None,
    density: float | None,
    port: int | None,
    ready: Callable[[str], None],
) -> None:
    """`ready` is given the address to open, which shows `state` if there is one."""
    listener, token, site = _listening(port), token_urlsafe(24), Site(agent, density)
    place = f"#analyse/{site.add_tab(state)}" if state else ""
    config = uvicorn.Config(
        Guard(site.app(), token),
        lifespan="off",
        log_level="error",
        proxy_headers=False,
        ws="websockets-sansio",
        ws_max_size=LONGEST_REQUEST,
        ws_per_message_deflate=False,
        timeout_graceful_shutdown=1,
    )
    sys.setswitchinterval(SWITCH_INTERVAL)
    ready(f"http://{LOOPBACK}:{listener.getsockname()[1]}/?token={token}{place}")
    uvicorn.Server(config).run([listener])


def _listening(port: int | None) -> socket.socket:
    if port is None:
        with suppress(BadInput):
            return _listening(USUAL_PORT)
    try:
        listener = socket.create_server((LOOPBACK, port or 0))
    except OSError as error:
        why = str(error.strerror).partition(" (")[0].lower()
        raise BadInput(f"port {port} cannot be used: {why}") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
