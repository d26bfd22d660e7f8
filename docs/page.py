"""Make the README's picture of the page: the review of a game in which a pattern was missed."""

import os
import runpy
import tempfile
from pathlib import Path

DOCS = Path(__file__).parent

if __name__ == "__main__":
    pages = runpy.run_path(str(DOCS.parent / "tests" / "page_user.py"))
    with (
        tempfile.TemporaryDirectory() as os.environ["XDG_DATA_HOME"],
        pages["server"]() as server,
        pages["chromium"]() as browser,
    ):
        page = browser.new_page(viewport={"width": 1280, "height": 720})
        user = pages["User"](page, server.address).visit("watch")
        user.choose(width=16, height=16, mines=40, seed=10).press("Home", ">")
        mine = user.cells("[data-role=mine]")[0]
        user.press("ArrowLeft", "t").click(*mine)
        page.mouse.move(0, 0)
        page.wait_for_timeout(500)
        page.screenshot(path=DOCS / "page.png")
