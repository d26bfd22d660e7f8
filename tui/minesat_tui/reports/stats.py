"""A person's progress on the terminal, made from its JSON."""

from textwrap import fill

from rich.console import Console
from rich.text import Text

from minesat.wire import Json
from minesat.words import plural, sentence

BLOCKS = " ▁▂▃▄▅▆▇█"
ROWS, BAR_WIDTH = 2, 3


def print_stats(stats: Json) -> None:
    console = Console(highlight=False, soft_wrap=True)

    def say(text: str, style: str = "") -> None:
        console.print(Text(fill(text, console.width), style))

    say(" ".join(stats["summary"]))
    for level in stats["levels"]:
        console.print()
        say(sentence(level["level"]), "bold")
        say(" ".join(level["summary"]))
        periods = level["periods"]
        if periods[1:]:
            size = plural(round(level["games"] / len(periods)), "game")
            say(
                f"Each bar is about {size}, from {periods[0]['from']} to {periods[-1]['to']}.",
                "dim",
            )
        for trend in level["trends"]:
            console.print(*_charted(trend), sep="\n")
    if stats["missed"]:
        console.print()
        say("Most often missed", "bold")
        for miss in stats["missed"]:
            name = f"{miss['times']:>5,}  {miss['name']:<28}"
            console.print(Text.assemble(name, (f"minesat drill --kind {miss['drill']}", "cyan")))


def _charted(trend: Json) -> list[Text]:
    """Its figure over all the games, and a bar for each period, which starts from zero."""
    name = Text.assemble((f"  {trend['name']:<18}", "cyan"), f"{trend['overall']:>9}  ")
    known = [
        pair for pair in zip(trend["values"], trend["labels"], strict=True) if pair[0] is not None
    ]
    if len(trend["values"]) < 2 or not known:
        return [name[:-2]]
    most, rows = max(known)[0] or 1, []
    for row in reversed(range(ROWS)):
        bars = "".join(_bar(value, most, row) * (BAR_WIDTH - 1) + " " for value in trend["values"])
        rows.append(Text(bars, "blue"))
    ends = Text(f"{known[0][1]} to {known[-1][1]}", "dim")
    return [*(Text(" " * len(name)) + row for row in rows[:-1]), name + rows[-1] + ends]


def _bar(value: float | None, most: float, row: int) -> str:
    if value is None:
        return " "
    eighths = max(round(8 * ROWS * value / most), value > 0) - 8 * row
    return "." if value == row == 0 else BLOCKS[min(max(eighths, 0), 8)]
