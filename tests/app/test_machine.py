"""Random commands on every kind of board, with what must hold after each."""

import json
import re
import shutil
import string
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import get_args

from hypothesis import HealthCheck, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

import minesat as library
from app_user import app_on
from minesat import BadInput, Position
from minesat.app import COMMANDS, GameState, Preferences, derived, views
from minesat.app.commands.game import Button
from minesat.app.commands.navigation import OVERLAYS
from minesat.app.commands.table import commands_of
from minesat.app.state import Kind
from minesat.app.view import Instruction
from minesat.board import Cell, Rules
from minesat.coach import Drill, saved_games
from minesat.formats import Source
from minesat.game import Setup
from minesat.schemas.views import ViewJson, view_json
from minesat_tui.app.main import MinesatApp
from screen_user import AGENT

STATIC = Path(__file__).parents[2] / "web/minesat_web/static"
POSITION = Position.parse("??1???\n???1??\n?2????\n??????\n??????", 5)
TEXTS = {"type": "012?F*/", "set_cut": ["none", "top,left"], "toggle_cut": ["top"]}
TEXTS["confirm"] = ["the board is whole", "1,3 shows 1"]
MAY_BE_REFUSED = ("name_hit", "set_total", "set_counter", "outcomes_of", "think")
KINDS_SEEN = set()


def untimed(sent):
    """A comparison of counters gives the time that each took."""
    return re.sub(r" *[\d.e+]+ m?s\b", "", json.dumps(sent, allow_nan=False))


class Person(RuleBasedStateMachine):
    @initialize(random=st.randoms(use_true_random=True))
    def begin(self, random):
        shutil.rmtree(saved_games.games_folder().parent, ignore_errors=True)
        game = Setup(Rules(6, 5, 6), random.randrange(100))
        position = random.choice([POSITION, POSITION.doubting([(0, 2), (4, 0)], ["top"])])
        subject = random.choice(
            [game, game, game, position, Drill.of(game, ["clue", "sat"], [], 2)]
        )
        mode, client = random.choice(["play", "play", "watch"]), random.choice(["terminal", "page"])
        self.app, self.random = app_on(mode, subject, AGENT, client=client), random
        if self.app.state.kind == "play" and random.random() < 0.6:  # then it begins in its review
            while self.app.state.kind == "play":
                self.app.run("click", "open", (random.randrange(5), random.randrange(6)))
            for name in random.choice([(), ("back",), ("back", "try_again"), ("clicks",)]):
                self.app.run(name)

    def argument(self, name, kind):
        position, choose = self.app.view().position, self.random.choice
        cell = position.cell(self.random.randrange(position.size))
        if kind is str:
            return choose(TEXTS[name])
        if name == "set_methods":
            return choose([{"solver": "minisat22"}, {"counter": "enumerate"}, {"strategy": "deep"}])
        if kind is Preferences:
            return Preferences(choose([True, False]), choose([0.5, 16]))
        return choose(
            {Cell: [cell], Cell | None: [cell, None], Button: get_args(Button)}.get(kind, range(9))
        )

    @rule()
    def run_a_command(self):
        state = self.app.state
        rows = [row for row in commands_of(state.kind, state.client) if row.run]
        row = self.random.choice(
            rows
            + [row for row in rows if row.group == "button" or row.name in ("click", "tick")] * 4
        )
        with suppress(*[BadInput] if row.name in MAY_BE_REFUSED else []):
            if row.name == "revisit":
                board = self.random.choice([state, *state.earlier])
                self.app.run("revisit", board.id, self.random.choice(get_args(Kind)))
            elif row.keys and self.random.random() < 0.3:
                with suppress(*[BadInput] if row.keys in ("H", "i") else []):
                    self.app.press(self.random.choice(row.keys.split()))
            else:
                self.app.run(row.name, *(self.argument(row.name, kind) for kind in row.takes))
        if self.random.random() < 0.01:
            self.app.open(Source("pasted", str(POSITION).encode()))
        KINDS_SEEN.add(self.app.state.kind)

    @invariant()
    def a_view_changes_nothing_and_needs_no_memo(self):
        state, files = replace(self.app.state), self.files()
        sent = view_json(self.app.view(), state.now)
        views._board_view.cache_clear()
        assert untimed(view_json(self.app.view(), state.now)) == untimed(sent)
        if self.random.random() < 0.1:
            derived._engine.cache_clear()
            derived._findings.cache_clear()
            views._board_view.cache_clear()
            assert self.app.view().position == views.content_of(state).position
            assert view_json(self.app.view(), state.now)["rows"] == sent["rows"]
        assert self.app.state == state and self.files() == files

    def files(self):
        return {path: path.read_bytes() for path in saved_games.games_folder().parent.rglob("*.*")}

    @invariant()
    def what_is_saved_is_what_was_shown(self):
        state, view = self.app.state, self.app.view()
        if not isinstance(state, GameState):
            assert state.kind in OVERLAYS or not view.is_saved
            return
        games = [library.load(path) for path in saved_games.saved_game_files()]
        own = [game for game in games if game.setup.info.id == state.info.id]
        assert len(own) == view.is_saved
        assert view.is_saved or not any(m.by == "player" and m.to_open for m in state.moves)
        for game in own:
            assert view.ending or game.record.position(view.index).cells == view.position.cells
            assert game.setup.info.help == state.info.help and len(game.record) == state.played
            assert state.kind != "play" or game.position == view.position

    @invariant()
    def every_command_that_a_sentence_names_can_be_used(self):
        bare, offers = views.content_of(self.app.state), self.app.view().commands
        texts = [
            bare.heading,
            bare.tip,
            *(line.text for line in bare.reading.lines),
            *self.app.state.notices,
        ]
        for text in (text for text in texts if isinstance(text, Instruction)):
            named = {name for _, name, _, _ in string.Formatter().parse(text) if name}
            assert named <= {offer.name for offer in offers if offer.enabled}, text
        assert not any("{" in notice for notice in self.app.take_notices())
        assert self.app.state.client == "terminal" or "--" not in " ".join(texts)


def test_any_commands_in_any_order():
    effort = settings(
        max_examples=60,
        stateful_step_count=60,
        deadline=None,
        database=None,
        suppress_health_check=list(HealthCheck),
        phases=["generate"],
    )
    run_state_machine_as_test(seed(1)(Person), settings=effort)
    assert set(get_args(Kind)) == KINDS_SEEN


def test_a_key_or_a_name_stands_for_one_command_on_each_board():
    shared = {"Escape", "Enter", "Space", "i"}  # by commands of which one at a time is enabled
    for kind in get_args(Kind):
        for client in ("terminal", "page"):
            rows = commands_of(kind, client)
            keys = [key for row in rows for key in row.keys.split() if key not in shared]
            assert len(set(keys)) == len(keys) and len({row.name for row in rows}) == len(rows)


def test_both_clients_have_their_own_commands_and_send_only_known_ones():
    scripts = "".join(path.read_text() for path in STATIC.glob("*.js"))
    for row in (row for row in COMMANDS if row.run is None):
        assert row.client == "page" or hasattr(MinesatApp, f"action_{row.name}")
        assert row.client == "terminal" or re.search(
            rf"LOCAL_COMMANDS\.{row.name} =|  {row.name}: \(", scripts
        )
    assert set(re.findall(r'(?:act\(|do: )"(\w+)"', scripts)) <= {row.name for row in COMMANDS}


def test_the_page_s_types_have_the_keys_that_are_sent():
    body = re.search(
        r"interface View \{\n(.*?)\n\}", (STATIC / "view.d.ts").read_text(), re.DOTALL
    )[1]
    assert set(re.findall(r"^  (\w+):", body, re.MULTILINE)) == set(ViewJson.__annotations__)
