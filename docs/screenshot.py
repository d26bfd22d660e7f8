"""Make the README's picture from a real game."""

import asyncio
import os
import re
from pathlib import Path

from minesat import Agent
from minesat_tui.app import MinesatApp
from minesat_tui.examples import example


async def picture() -> str:
    app = MinesatApp("step", example("safest-is-wrong"), Agent(prover="sat"))
    async with app.run_test(size=(132, 25)) as pilot:
        await pilot.press("g")
        while app.solver.pending:
            await pilot.pause(0.05)
        await pilot.pause(0.5)
        return app.export_screenshot(title="minesat step --example safest-is-wrong")


if __name__ == "__main__":
    os.environ.pop("NO_COLOR", None)
    svg = re.sub(r"@font-face \{.*?\}", "", asyncio.run(picture()), flags=re.DOTALL)
    Path(__file__).with_suffix(".svg").write_text(svg)
