"""How much a book of openings could gain: think long about the positions that recur the most.

python tuning/openings.py openings.jsonl --positions 10 --games 1500000

Each position's result is added to the file when it is done, so the same command resumes.
"""

import argparse
import json
from collections import Counter
from pathlib import Path

from minesat import Agent, Game, Position, analyze
from minesat.board import HIDDEN, Cell, Rules, cell_name
from minesat.players import play
from minesat.runs.thinking import thoughts

EXPERT = Rules.level("expert")
SURVEYED = 30_000  # classic Expert games, in which the positions are counted
MOST_OPENED = 40  # cells; later positions seldom recur
FAR_OFF = [(0, 29), (15, 0), (15, 29), (0, 15), (8, 0), (8, 15)]  # corners, edges and the middle


def commonest(count: int) -> list[tuple[Position, float]]:
    """Each with the share of games that come to it."""
    seen, agent = Counter[Position](), Agent()
    for seed in range(SURVEYED):
        for step in play(game := Game(seed=seed), agent):
            if EXPERT.size - EXPERT.mines - game.safe_left > MOST_OPENED:
                break
            if step.guess:
                seen[step.guess.odds.position] += 1
    return [(position, times / SURVEYED) for position, times in seen.most_common(count)]


def studied(position: Position, share: float, games: int, seed: int, workers: int) -> dict:
    named: list[Cell] = [cell for cell in FAR_OFF if position[cell] == HIDDEN]
    for thought in thoughts(  # noqa: B007, for the last is wanted
        analyze(position), Agent(), named, games=games, seed=seed, workers=workers
    ):
        pass
    clues = " ".join(f"{cell_name(c)}={position[c]}" for c in position.find("012345678"))
    # A cell may have been played more often beside the leader than beside the agent's guess.
    behind = {rival.cell: rival.behind for rival in thought.guess.rivals}
    ahead = next(one.lead.high for one in thought.tried if one.cell == thought.guess.cell)
    leads = {
        cell_name(cell): [lead.value, min(lead.high, ahead - behind[cell].low), games]
        for cell, _, lead, games in thought.tried
    }
    leader = cell_name(thought.guess.cell)
    return {"clues": clues, "share": share, "leader": leader, "leads": leads}


def report(results: list[dict]) -> None:
    print("| Clues | Games that reach it | The agent's guess | Leader | Its lead | At most |")
    print("| --- | --- | --- | --- | --- | --- |")
    gain = bound = 0.0
    for result in results:
        share, leads, leader = result["share"], result["leads"], result["leader"]
        lead, most = 100 * leads[leader][0], 100 * max(high for _, high, _ in leads.values())
        gain, bound = gain + share * lead, bound + share * most
        figures = f"{share:.1%} | {next(iter(leads))} | {leader} | {lead:+.2f} | {most:+.2f}"
        print(f"| {result['clues']} | {figures} |")
    print(f"\nOver all games the leaders gain {gain:.3f} points, and a book {bound:.3f} at most.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--positions", type=int, default=10)
    parser.add_argument("--games", type=int, default=1_500_000, help="over all the positions")
    parser.add_argument("--seed", type=int, default=9201)
    parser.add_argument("--workers", type=int, default=1)
    options = parser.parse_args()
    options.file.touch()
    results = [json.loads(line) for line in options.file.read_text().splitlines()]
    positions = commonest(options.positions) if len(results) < options.positions else []
    # This share of the games makes the sum of the margins, each times its position's share, least.
    weights = [share ** (2 / 3) for _, share in positions]
    for number, (position, share) in list(enumerate(positions))[len(results) :]:
        games = round(options.games * weights[number] / sum(weights))
        results.append(studied(position, share, games, options.seed + number, options.workers))
        with options.file.open("a") as file:
            print(json.dumps(results[-1]), file=file)
    report(results)
