"""An agent that asks any chat-completions service for its moves. It needs the chat extra.

It takes OPENAI_BASE_URL, OPENAI_MODEL and, if the service wants one, OPENAI_API_KEY.
"""

import os
import time
from contextlib import suppress
from email.utils import parsedate_to_datetime
from functools import cache
from typing import Any, NamedTuple

from minesat import BadInput, Move, Position, Unavailable, count_tokens, parse_move, prompt

try:
    import openai
except ImportError:
    raise ImportError("the chat agent needs the chat extra: pip install '.[chat]'") from None

ASKINGS = 3  # for one move, while the answers cannot be read
PATIENCE = 300  # seconds
PASSING = (408, 409, 425, 429)  # statuses below 500 that may not come again
TOO_LONG = ("context_length", "context length", "context window", "context size", "too long")
FINISHED = ("stop", "eos", "end_turn", None)  # any other answer was cut off


class Reply(NamedTuple):
    text: str
    reasoning: str
    finish: str | None


class ChatAgent:
    def __init__(self, model: str | None = None, **settings: Any) -> None:
        """The `settings`, such as temperature, go into each request as they are."""
        self.address = required("OPENAI_BASE_URL")  # or the library would choose a service
        self.model = str(model or required("OPENAI_MODEL"))
        self.settings = settings
        self.key = os.environ.get("OPENAI_API_KEY", "").strip()
        if not (self.key.isascii() and self.key.isprintable()):  # or an error would quote it
            raise ValueError("OPENAI_API_KEY has a character that no key has")

    @property
    def run_settings(self) -> dict[str, Any]:
        """A run stores these, and refuses to resume with others."""
        return {"model": self.model, **self.settings}

    def decide(self, position: Position) -> Move:
        messages, talk = [{"role": "user", "content": prompt(position)}], []
        for _ in range(ASKINGS):
            text, reasoning, finish = self.ask(messages)
            talk += [f"<think>{reasoning}</think>", text] if reasoning else [text]
            problem = f"The answer was cut off ({finish}), so be brief"
            if finish in FINISHED:
                try:
                    return Move(parse_move(text, position).open, note="\n".join(talk))
                except BadInput as error:
                    problem = str(error)
            talk.append(f"{problem}. End with a line of the form Answer: ROW,COLUMN")
            messages += [
                {"role": "assistant", "content": text or "(nothing)"},
                {"role": "user", "content": talk[-1]},
            ]
        raise ValueError(f"no move in {ASKINGS} answers. {problem}. It ends {text[-100:]!r}")

    def ask(self, messages: list[Any]) -> Reply:
        completions = client(self.address, self.key).chat.completions.with_raw_response
        headers = {} if self.key else {"Authorization": openai.omit}
        try:
            body = completions.create(
                model=self.model, messages=messages, extra_body=self.settings, extra_headers=headers
            ).http_response.json()
            if usage := body.get("usage"):
                count_tokens(usage.get("prompt_tokens") or 0, usage.get("completion_tokens") or 0)
            choice = (body.get("choices") or [{}])[0]
            error = body.get("error") or choice.get("error")
            if not error and choice.get("finish_reason") != "error":
                return Reply(
                    *map(self.without_key, parts_of(choice["message"])), choice.get("finish_reason")
                )
            status, wait = 200, None
        except openai.APIStatusError as refusal:
            status, error, wait = (
                refusal.status_code,
                refusal.body,
                wait_in(refusal.response.headers),
            )
        except openai.APIConnectionError as failure:
            cause = type(failure.__cause__ or failure).__name__
            raise Unavailable(f"the service cannot be reached: {cause}") from None
        except (ValueError, LookupError, TypeError, AttributeError):
            raise Unavailable("the service's reply is not a chat completion") from None
        raise self.failure(status, error, wait)

    def failure(self, status: int, error: Any, wait: float | None) -> Exception:
        """A provider's failure can come inside a 200, with its own status as its code."""
        error = error if isinstance(error, dict) else {"message": error}
        said = self.without_key(str(error.get("message") or "it failed while answering"))
        why = f"the service answered {status}: {' '.join(said.split())[:200]}"
        kind = f"{error.get('code')} {error.get('type')} {said}".lower()
        if status == 200 and str(error.get("code")).isdigit():
            status = int(error["code"])
        if status in (400, 413) and any(words in kind for words in TOO_LONG):
            return ValueError(why)  # the model's own answers have filled its context
        permanent = "insufficient_quota" in kind or (300 <= status < 500 and status not in PASSING)
        return Unavailable(why, retry_after=wait, permanent=permanent)

    def without_key(self, text: str) -> str:
        return text.replace(self.key, "[key]") if self.key else text


def required(name: str) -> str:
    if not (value := os.environ.get(name, "").strip()):
        raise ValueError(f"{name} is not set")
    return value


@cache  # an agent is made for each game, and a client is slow to make
def client(address: str, key: str) -> openai.OpenAI:
    """The run does the retrying, and so can count it."""
    return openai.OpenAI(base_url=address, api_key=key or "none", max_retries=0, timeout=PATIENCE)


def parts_of(message: dict[str, Any]) -> tuple[str, str]:
    """The answer, and the reasoning, in which no move is ever looked for."""
    content = message.get("content") or ""
    thought = [message.get("reasoning") or message.get("reasoning_content")]
    if isinstance(content, list):
        thought += [part.get(part["type"]) for part in content if part["type"] != "text"]
        content = "\n".join(part["text"] for part in content if part["type"] == "text")
    return content, "\n".join(map(text_of, filter(None, thought)))


def text_of(thought: Any) -> str:
    return (
        "".join(part.get("text", "") for part in thought)
        if isinstance(thought, list)
        else str(thought)
    )


def wait_in(headers: Any) -> float | None:
    """The seconds for which the service asks to be left alone."""
    with suppress(KeyError, ValueError):
        return float(headers["retry-after-ms"]) / 1000
    with suppress(KeyError, ValueError):
        return float(headers["retry-after"])
    with suppress(KeyError, ValueError):
        return parsedate_to_datetime(headers["retry-after"]).timestamp() - time.time()
    return None
