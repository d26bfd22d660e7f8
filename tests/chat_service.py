"""A stand-in for a chat-completions service, on this machine. Its model reads the prompt."""

import json
import random
import re
import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from minesat import Position, odds

KEY = "sk-test-0123456789"


def reply_to(prompt, dice):
    """It takes the least risk, but one time in six a cell at random."""
    rows = [row.replace(" ", "") for row in re.findall(r"^ *\d+: (.*)$", prompt, re.MULTILINE)]
    position = Position.parse("\n".join(rows), int(re.search(r"It has (\d+) mine", prompt)[1]))
    hidden = position.hidden()
    row, column = (
        dice.choice(hidden) if dice.random() < 1 / 6 else min(hidden, key=odds(position).risk)
    )
    aside = "{},{}".format(*(part + 1 for part in hidden[0]))
    musing = f"I looked at {aside} first, with the key {KEY}.\n<b>\x1b[31m</b>"
    return f"{musing}\n**Answer:** ({row + 1}, {column + 1})"


def completion(content, finish="stop", **more):
    choice = {"message": {"content": content, **more}, "finish_reason": finish}
    return {"choices": [choice], "usage": {"prompt_tokens": 100, "completion_tokens": 7}}


class Service(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self, trouble=0.0, delay=0.0, most_at_once=100):
        super().__init__(("127.0.0.1", 0), Handler)
        self.trouble, self.delay, self.room = trouble, delay, threading.Semaphore(most_at_once)
        self.dice, self.answered, self.down = random.Random(1), [], False
        self.asked, self.script = [], []  # each a status, a body and any headers, to be sent first


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        asked, service = (
            json.loads(self.rfile.read(int(self.headers["Content-Length"]))),
            self.server,
        )
        service.asked.append(asked)
        if service.script:
            status, body, *headers = service.script.pop(0)
            return self.send(status, json.dumps(body), *headers)
        if self.headers["Authorization"] != f"Bearer {KEY}":
            return self.send(401, f"bad key {self.headers['Authorization']}")
        if service.down:
            return self.send(503, "down")
        if not service.room.acquire(blocking=False):
            return self.send(429, "too many", {"Retry-After": "0.01"})
        time.sleep(service.delay)
        service.room.release()
        first_try = len(asked["messages"]) == 1
        kind = service.dice.randrange(3) if service.dice.random() < service.trouble else None
        if kind in (0, 1):
            return self.send(*[(500, "sorry"), (200, "<html>a proxy's page</html>")][kind])
        said = reply_to(asked["messages"][0]["content"], service.dice)
        said = "Bananas." if kind == 2 and first_try else said
        return self.send(200, json.dumps(completion(said)))

    def send(self, status, text, headers=None):
        self.server.answered.append(status)
        self.send_response(status)
        for name, value in (headers or {}).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(text.encode())

    def log_message(self, *_):
        pass


@contextmanager
def chat_service(monkeypatch, **options):
    with Service(**options) as service:
        threading.Thread(target=service.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.setenv("OPENAI_BASE_URL", f"http://127.0.0.1:{service.server_port}/v1/")
        monkeypatch.setenv("OPENAI_MODEL", "small")
        monkeypatch.setenv("OPENAI_API_KEY", KEY)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield service
        service.shutdown()
