"""A person's progress on the terminal, made from its JSON."""

from textwrap import fill

from rich.text import Text

from minesat.explanations.words import plural, sentence
from minesat.schemas.progress import StatsJson, TrendJson
from minesat_tui.console import OutputConsole

BLOCKS = "▁▂▃▄▅▆▇"


def print_stats(stats: StatsJson) -> None:
    console = OutputConsole(highlight=False, soft_wrap=True)

    def say(text: str, style: str = "") -> None:
        console.print(Text(fill(text, console.width), style))

    say(" ".join(stats["summary"]))
    for level in stats["levels"]:
        console.print()
        say(sentence(", ".join(filter(None, [level["level"], level["variant"]]))), "bold")
        say(" ".join(level["summary"]))
        periods = level["periods"]
        if len(periods) > 1:
            size = plural(round(level["games"] / len(periods)), "game")
            say(
                f"Each bar is about {size}, from {periods[0]['from']} to {periods[-1]['to']}.",
                "dim",
            )
        for trend in level["trends"]:
            console.print(_charted(trend))
    if stats["drills"]:
        console.print()
        say("Drills", "bold")
        for drill in stats["drills"]:
            say(f"{sentence(drill['name'])}. {drill['summary']}")
    if stats["missed"]:
        console.print()
        say("Most often missed", "bold")
        for miss in stats["missed"]:
            name = f"{miss['times']:>5,}  {miss['name']:<28}"
            console.print(Text.assemble(name, (f"minesat drill --kind {miss['drill']}", "cyan")))


def _charted(trend: TrendJson) -> Text:
    """Its figure over all the games, and a bar for each period, scaled from least to most."""
    row = Text.assemble((f"  {trend['name']:<18}", "cyan"), f"{trend['overall']:>9}")
    known = [place for place, value in enumerate(trend["values"]) if value is not None]
    if len(known) < 2:
        return row
    least, most = (
        end(value for value in trend["values"] if value is not None) for end in (min, max)
    )
    levels = (len(BLOCKS) - 1) / (most - least or 1)
    bars = [" " if v is None else BLOCKS[round(levels * (v - least))] for v in trend["values"]]
    ends = f"{trend['labels'][known[0]]} to {trend['labels'][known[-1]]}"
    return Text.assemble(row, "  ", ("".join(2 * bar for bar in bars), "blue"), "  ", (ends, "dim"))
