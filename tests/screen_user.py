"""Someone at the keys of the app, and the games that the screens' tests share."""

import asyncio
import functools

from app_user import app_on
from minesat import Agent
from minesat.app import Preferences
from minesat.board import Rules
from minesat.game import Layout, Setup
from minesat.messages import Setting
from minesat_tui.app.main import MinesatApp

AGENT = Agent(prover="sat", strategy="safest")  # whose play does not change with tuning
EXPERT = Setup(Rules.level("expert", "modern"), 6)
SMALL = Setup.of_layout(
    Layout.of_rows(["*...", "....", "....", "*.*."], (0, 3)), [Setting("layout", "small")]
)


class User:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    async def settle(self):
        await self.pilot.pause()
        while self.app.is_waiting and self.app.return_code is None:
            await self.pilot.pause(0.01)
        await self.pilot.pause()

    async def press(self, keys):
        for key in keys.split():
            await self.pilot.press(key)
            await self.settle()

    async def click(self, cell, button=1):
        board = self.app.screen.board
        await self.pilot.click(board, board.corner_of(cell), button=button)
        await self.settle()

    @property
    def view(self):
        return self.app.screen.view

    @property
    def roles(self):
        return {cell: mark.role for cell, mark in self.app.screen.board.scene.marks.items()}

    @property
    def text(self):
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    def sees(self, words):
        return words in " ".join(self.text.replace("│", " ").split())


def on_screen(mode, subject, size=(80, 24), **options):
    def decorate(test):
        @functools.wraps(test, assigned=["__name__"])
        def run(tmp_path, monkeypatch):
            async def drive():
                preferences = Preferences(pause_on_guess=options.get("pause_on_guess", False))
                board = subject() if callable(subject) else subject
                core = app_on(mode, board, AGENT, options.get("player"), preferences=preferences)
                app = MinesatApp(core, options.get("ascii_only", False), options.get("problem"))
                async with app.run_test(size=size) as pilot:
                    user = User(pilot)
                    user.monkeypatch = monkeypatch
                    await user.settle()
                    await test(user)

            monkeypatch.chdir(tmp_path)
            asyncio.run(drive())

        del run.__wrapped__
        return run

    return decorate
