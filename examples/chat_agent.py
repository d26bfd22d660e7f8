"""An agent that asks any chat-completions service for its moves.

It takes OPENAI_BASE_URL, OPENAI_MODEL and, if the service wants one, OPENAI_API_KEY.
"""

import json
import os
import sys
from http.client import HTTPException
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from minesat import BadInput, Move, Position, Unavailable, parse_move, prompt

ASKINGS = 3  # for one move, while the answers cannot be read
PATIENCE = 300  # seconds


class ChatAgent:
    def __init__(self, model: str | None = None) -> None:
        self.address = os.environ["OPENAI_BASE_URL"].strip().rstrip("/") + "/chat/completions"
        self.model = model or os.environ["OPENAI_MODEL"]
        self.key = os.environ.get("OPENAI_API_KEY", "").strip()
        if not (self.key.isascii() and self.key.isprintable()):  # or an error would quote it
            raise ValueError("OPENAI_API_KEY has a character that no key has")

    def decide(self, position: Position) -> Move:
        messages = [{"role": "user", "content": prompt(position)}]
        for _ in range(ASKINGS):
            said = self.ask(messages)
            try:
                talk = [message["content"] for message in messages[1:]]
                return Move(parse_move(said, position).open, note="\n".join([*talk, said]))
            except BadInput as error:
                problem = f"{error}. End with a line of the form Answer: ROW,COLUMN"
            messages += [
                {"role": "assistant", "content": said},
                {"role": "user", "content": problem},
            ]
        raise ValueError(f"no move in {ASKINGS} answers, of which the last ends {said[-150:]!r}")

    def ask(self, messages: list[dict[str, str]]) -> str:
        body = json.dumps({"model": self.model, "messages": messages}).encode()
        request = Request(self.address, body, {"Content-Type": "application/json"})
        if self.key:
            request.add_unredirected_header("Authorization", f"Bearer {self.key}")
        try:
            with urlopen(request, timeout=PATIENCE) as response:
                reply = response.read()
        except HTTPError as error:  # its body is left out, since some services quote the key
            why = f"the service answered {error.code}"
            if error.code < 500 and error.code != 429:  # this is no fault of the model's either
                print(f"{why}: check its address, the model and the key", file=sys.stderr)
            raise Unavailable(why, retry_after=error.headers.get("Retry-After")) from None
        except (OSError, HTTPException) as error:
            cause = getattr(error, "reason", type(error).__name__)
            raise Unavailable(f"the service cannot be reached: {cause}") from None
        try:
            said = str(json.loads(reply)["choices"][0]["message"]["content"] or "")
        except (ValueError, LookupError, TypeError):
            raise Unavailable("the service's reply is not a chat completion") from None
        return said.replace(self.key, "[key]") if self.key else said
