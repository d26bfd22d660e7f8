"""Write keys.md from the table of commands: python docs/keys.py"""

from pathlib import Path

from minesat.app import COMMANDS

INTRODUCTION = """# Keys

The terminal and [the page](page.md) have the same keys, and `?` lists those of the board on show.
The page leaves Tab and Ctrl+S to the browser. `docs/keys.py` writes this file from the commands.
"""
SECTIONS = {
    "On every board": "watch play review position drill",
    "With a cursor that the arrows move": "play position drill",
    "In a game or a position": "watch play review position",
    "Watching, reviewing and stepping": "watch review position",
    "Watching and reviewing": "watch review",
    "Watching": "watch",
    "Playing": "play",
    "Reviewing": "review",
    "Editing a position": "position",
    "Drills": "drill",
}


def rows_of(kind: str) -> dict[str, str]:
    """What each command does, with its keys."""
    keys: dict[str, list[str]] = {}
    for row in (row for row in COMMANDS if kind in row.kinds.split() and row.keys):
        only = f" ({row.client} only)" if row.client else ""
        keys.setdefault((row.about or row.label) + only, []).extend(row.keys.split())
    return {
        about: " ".join(f"`{key}`" for key in dict.fromkeys(own)) for about, own in keys.items()
    }


def page() -> str:
    text, listed = INTRODUCTION, set[tuple[str, str, str]]()
    for title, names in SECTIONS.items():
        first, *others = kinds = names.split()
        text += f"\n## {title}\n\n| Keys | Command |\n| --- | --- |\n"
        for about, keys in rows_of(first).items():
            if (first, about, keys) not in listed and all(
                rows_of(k).get(about) == keys for k in others
            ):
                listed |= {(kind, about, keys) for kind in kinds}
                text += f"| {keys} | {about} |\n"
    return text


if __name__ == "__main__":
    Path(__file__).with_suffix(".md").write_text(page(), encoding="utf-8")
