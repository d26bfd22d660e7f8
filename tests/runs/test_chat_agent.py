"""examples/chat_agent.py, against a stand-in for a service."""

import json
import time
from email.utils import formatdate
from pathlib import Path

import pytest

import minesat as library
from chat_service import KEY, chat_service, completion
from minesat import Position, Unavailable

pytest.importorskip("openai")
AGENT = "--agent examples.chat_agent:ChatAgent"
BOARD = "--level beginner --seed 1 --json --workers 1"
POSITION = Position.parse("???\n11?", 1)


@pytest.fixture
def service(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2])
    with chat_service(monkeypatch) as running:
        yield running


@pytest.fixture
def agent(service):
    from examples.chat_agent import ChatAgent

    return ChatAgent


def test_from_a_troubled_service_to_a_reviewed_loss(minesat, service):
    line = f"eval {AGENT} {BOARD} --games 6 --concurrency 2"
    line += " --out run.db --record --no-recheck --on-illegal lose --label small"
    service.trouble, service.down = 0.15, True
    down = minesat(f"{line} --retries 0")
    assert (down.status, json.loads(down.out)["outages"]) == (2, 6)
    assert "leaves out 6 unplayed games" in minesat("report run.db --table md").err
    service.down, service.answered, service.script = False, [], [(429, {}, {"Retry-After": "0"})]
    done = minesat(f"{line} --retries 30")
    assert (done.json["games"], done.json["outages"], done.json["illegal"]) == (6, 0, 0)
    answers = done.json["input_tokens"] // 100
    assert done.json["output_tokens"] == 7 * answers
    assert 0 < done.json["retries"] == len(service.answered) - answers
    assert "Input tokens" in minesat("report run.db").out
    review = minesat(done.json["telling_losses"][0]["review"].removeprefix("minesat "), "--plain")
    assert "It said: " in review.out and "\x1b" not in review.out
    assert KEY not in done.out + done.err + review.out
    assert KEY.encode() not in Path("run.db").read_bytes()


@pytest.mark.parametrize(
    "failed",
    [
        completion("Answer: 1,1", "error"),
        {
            "choices": [
                {"error": {"code": 502, "message": "upstream"}, "message": {"content": "1,1"}}
            ]
        },
        {"error": {"message": "overloaded"}},
        {"choices": []},
        [],
    ],
)
def test_a_failure_inside_a_200_is_an_outage_and_no_loss(agent, service, failed):
    service.script = [(200, failed)]
    with pytest.raises(Unavailable) as raised:
        agent().decide(POSITION)
    assert not raised.value.permanent


@pytest.mark.parametrize(
    "unfinished",
    [
        completion("I will open 1,1 unless", "length"),
        completion(None, reasoning="Answer: 1,1"),
        completion("", reasoning_content="Answer: 1,1"),
        completion([{"type": "thinking", "thinking": [{"type": "text", "text": "Answer: 1,1"}]}]),
        completion("<think>Answer: 1,1"),
    ],
)
def test_neither_a_cut_answer_nor_a_thought_is_played(agent, service, unfinished):
    parts = [{"type": "thinking", "thinking": "or 1,2"}, {"type": "text", "text": "Answer: 1,3"}]
    service.script = [(200, unfinished), (200, completion(parts))]
    move = agent().decide(POSITION)
    assert move.open == ((0, 2),) and "1,1" in move.note and "<think>or 1,2</think>" in move.note


@pytest.mark.parametrize(
    ("status", "error"),
    [
        (401, {"message": f"bad key {KEY}"}),
        (429, {"code": "insufficient_quota", "message": "bad balance"}),
        (404, {"message": "bad model"}),
        (200, {"code": 402, "message": "bad credit"}),
    ],
)
def test_an_error_that_cannot_recover_stops_the_run_at_once(minesat, service, status, error):
    service.script = [(status, {"error": error})] * 9
    done = minesat(f"eval {AGENT} {BOARD} --games 5 --on-illegal lose")
    assert done.status == 2 and f"answered {status}: bad" in done.err and KEY not in done.err
    assert len(service.asked) == 1


def test_a_context_that_is_too_long_is_the_model_s_loss(agent, service):
    service.script = [(400, {"error": {"code": "context_length_exceeded", "message": "long"}})]
    found = library.evaluate(agent, "beginner", games=1, seed=1, on_illegal="lose")
    assert (found.crashes, found.outages) == (1, 0)


def test_a_wait_is_read_in_each_of_its_forms(agent, service):
    later = formatdate(time.time() + 200, usegmt=True)
    for headers in ({"retry-after-ms": "200000"}, {"Retry-After": "200"}, {"Retry-After": later}):
        service.script = [(429, {}, headers)]
        with pytest.raises(Unavailable) as raised:
            agent().decide(POSITION)
        assert 100 < raised.value.retry_after <= 200


def test_the_model_and_its_settings_are_sent_stored_and_insisted_on(
    minesat, agent, service, monkeypatch
):
    line = f"eval {AGENT},temperature=0.5,top_k=3 {BOARD} --games 1 --out run.db --no-recheck"
    settings = {"model": "small", "temperature": 0.5, "top_k": 3}
    assert minesat(line).json["agent"]["settings"] == settings
    assert settings.items() <= service.asked[0].items()
    library.evaluate(agent, "beginner", games=1, seed=1, out="own.db", recheck=False)
    monkeypatch.setenv("OPENAI_MODEL", "large")
    refused = minesat(line)
    assert refused.status == 2 and "'small'" in refused.err and "'large'" in refused.err
    with pytest.raises(library.BadInput, match="large"):
        library.evaluate(agent, "beginner", games=1, seed=1, out="own.db", recheck=False)


@pytest.mark.parametrize("address", [None, " "])
def test_with_no_address_no_client_is_made(agent, monkeypatch, address):
    monkeypatch.setattr("openai.OpenAI", None)
    monkeypatch.setenv("OPENAI_BASE_URL", address or "")
    if address is None:
        monkeypatch.delenv("OPENAI_BASE_URL")
    with pytest.raises(ValueError, match="OPENAI_BASE_URL is not set"):
        agent()
