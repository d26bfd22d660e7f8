"""The process in which a `module:Class` agent lives. python_player.py starts it and asks it."""

import ast
import hashlib
import importlib
import inspect
import json
import os
import re
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from minesat.board import Position
from minesat.errors import BadInput, Forfeit, Unavailable, described
from minesat.players.usage import Usage
from minesat.runs.external.agent import parts_of, run_settings_of, seconds_in
from minesat.runs.external.object_player import ObjectPlayer, takes_batches

WORDS = {"true": True, "false": False, "null": None}


def value_of(text: str) -> Any:
    """A Python literal, or else the text itself."""
    with suppress(ValueError, SyntaxError, TypeError):
        return ast.literal_eval(text)
    return WORDS.get(text, text)


def loaded(name: str) -> tuple[Callable[[], Any], Any, dict[str, Any]]:
    """What makes the agent afresh for each game, one that it made, and its identity for a run."""
    path, options = parts_of(name)
    if not (found := re.fullmatch(r"([^:,]+):([^:,]+)", path)):
        raise BadInput("must be given as module:Class, with any options as ,key=value")
    keywords = {key: value_of(value) for key, value in options.items()}
    sys.path.append(os.getcwd())
    maker: Any = None
    try:
        module = importlib.import_module(found[1])
        maker = getattr(module, found[2])
        unused = [maker(**keywords)]
    except (Exception, SystemExit) as error:
        needed = ". Name a class with a decide method" if inspect.isfunction(maker) else ""
        raise BadInput(f"cannot be loaded: {described(error)}{needed}") from None
    if not (hasattr(unused[0], "decide") or hasattr(unused[0], "decide_batch")):
        raise BadInput("has no decide method")
    source = Path(getattr(module, "__file__", None) or "")
    digest = hashlib.sha256(source.read_bytes() if source.is_file() else b"").hexdigest()[:12]
    identity = {"digest": digest, **run_settings_of(unused[0])}
    return lambda: unused.pop() if unused else maker(**keywords), unused[0], identity


def answer_to(request: dict[str, Any], player: ObjectPlayer) -> dict[str, Any]:
    try:
        if request["call"] == "decide":
            return vars(player.decide(Position(*request["position"])))
        if request["call"] == "start":
            player.start(0, request["random"])
        else:
            player.finish(request["won"])
    except Forfeit as fault:
        return {"fault": fault.kind, "why": str(fault)}
    except Unavailable as outage:
        wait = seconds_in(outage.retry_after)
        return {"error": str(outage), "retry_after": wait, "permanent": bool(outage.permanent)}
    return {}


def serve(name: str) -> None:
    # Whatever the agent or its libraries print goes to standard error, clear of our lines.
    with open(os.dup(0)) as requests, open(os.dup(1), "w", buffering=1) as answers:
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        requests.readline()
        try:
            maker, agent, identity = loaded(name)
        except BadInput as error:
            print(json.dumps({"why": str(error)}), file=answers)
            return
        decide = getattr(agent, "decide", None)
        together = hasattr(agent, "decide_batch") or inspect.iscoroutinefunction(decide)
        print(json.dumps({"identity": identity, "together": together}), file=answers)
        player = ObjectPlayer(name, maker, None, takes_batches(agent, 1))
        del agent, decide  # it is let go when its game ends, as the later ones are
        for line in requests:
            player.usage = usage = Usage()
            answer = answer_to(json.loads(line), player)
            if usage.input_tokens is not None:
                answer = answer | {"tokens": [usage.input_tokens, usage.output_tokens]}
            print(json.dumps(answer), file=answers)


if __name__ == "__main__":
    serve(sys.argv[1])
