"""A real server, and a real browser on its page. Cells count from 1, as on the page."""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


def browser_path():
    named = [os.environ.get("MINESAT_BROWSER", ""), "chromium", "chromium-browser", "google-chrome"]
    return next(filter(None, map(shutil.which, named)), None)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=browser_path(), args=QUIET)
        yield browser
        browser.close()


@contextmanager
def server(*words, command=(sys.executable, "-m", "minesat")):
    """Gives the process, with the `address` that it printed."""
    line = [*command, "web", "--no-browser", "--port", "0", *map(str, words)]
    with subprocess.Popen(
        line, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as process:
        try:
            process.address = process.stdout.readline().strip()
            assert process.address, process.stderr.read()
            yield process
        finally:
            process.kill()
        assert "Traceback" not in (errors := process.stderr.read()), errors


class User:
    def __init__(self, page, address):
        self.page, self.address, self.faults = page, address, []
        page.on("pageerror", self.faults.append)
        page.set_default_timeout(60_000)

    def visit(self, job=""):
        self.page.goto(f"{self.address}#{job}" if job else self.address)
        return self.settle()

    def settle(self):
        """Until all that was asked has been answered, and drawn."""
        self.page.wait_for_function(
            """() => document.querySelector("#app").hidden
                || location.hash.includes("/") && document.querySelector("[aria-busy=false]")"""
        )
        assert not self.faults
        return self

    def text(self, name):
        return self.page.locator(f"#{name}").inner_text()

    def says(self, words, where="reading"):
        self.page.locator(f"#{where}", has_text=words).wait_for()
        return self.settle()

    def cell(self, row, column):
        return self.page.locator(f"#cell-{row}-{column}")

    def shows(self, row, column):
        return self.cell(row, column).get_attribute("aria-label").partition(": ")[2]

    def cells(self, selector):
        names = self.page.eval_on_selector_all(f"#board {selector}", "all => all.map(e => e.id)")
        return [tuple(map(int, name.split("-")[1:])) for name in names]

    def point(self, row, column):
        box = self.cell(row, column).bounding_box()
        self.page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    def click(self, row, column, button="left"):
        self.cell(row, column).click(button=button)
        return self.settle()

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
            self.settle()
        return self

    def push(self, name):
        if self.page.locator("#menu").get_by_text(name, exact=True).count():
            self.page.click("#open-menu")
        self.page.get_by_role("button", name=name, exact=True).last.click()
        return self.settle()

    def choose(self, **fields):
        """A board, on the form."""
        self.press("n")
        for name, value in fields.items():
            field = self.page.locator(f"#choices [name={name}]")
            if isinstance(value, bool):
                field.set_checked(value)
            elif name in ("rule", "topic", "difficulty"):
                field.select_option(value)
            else:
                field.fill(str(value))
        before = self.page.url
        self.page.get_by_role("button", name="Start", exact=True).click()
        self.page.wait_for_function(
            "url => location.href != url || document.querySelector('#choices p').innerText",
            arg=before,
        )
        return self.settle()

    def give(self, data, name="shot.png", how="paste"):
        """Paste or drop it: bytes as a file, and a string as text."""
        with self.page.expect_response("**/file?*"):
            self.page.evaluate(
                """([data, name, how]) => {
                    const transfer = new DataTransfer();
                    if (typeof data == "string") transfer.setData("text/plain", data);
                    else transfer.items.add(new File([new Uint8Array(data)], name));
                    document.body.dispatchEvent(how == "paste"
                        ? new ClipboardEvent(how, {clipboardData: transfer, bubbles: true})
                        : new DragEvent(how, {dataTransfer: transfer, bubbles: true}));
                }""",
                [data if isinstance(data, str) else list(data), name, how],
            )
        return self.settle()
