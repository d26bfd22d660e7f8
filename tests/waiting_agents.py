"""Agents that wait, fail and roll their own dice."""

import asyncio
import os
import random
import time
from pathlib import Path

from minesat import Move, Unavailable, odds


def safest(position):
    return min(position.hidden(), key=odds(position).risk)


class Plain:
    def decide(self, position):
        return safest(position)


class Dicey:
    def decide(self, position):
        row, column = random.SystemRandom().choice(position.hidden())
        return Move(((row, column),), note=f"I like [red]{row + 1},{column + 1}\nvery much")


class Uneven:
    """Its games end in an order of their own."""

    def start(self, random):
        self.wait = random % 5 / 1000

    def decide(self, position):
        time.sleep(self.wait)
        return safest(position)


class Async:
    async def decide(self, position):
        print("this is no JSON")
        await asyncio.sleep(0.001)
        return safest(position)


class Batched:
    def decide_batch(self, positions):
        with Path("batches").open("a") as log:
            print(len(positions), file=log)
        return list(map(safest, positions))


class Flaky:
    """While there is a file named down, it fails in one game of three, once well into it."""

    def start(self, random):
        self.fails, self.moves = random % 3 == 0, 0

    def decide(self, position):
        self.moves += 1
        if self.fails and self.moves > 2 and os.path.exists("down"):
            raise Unavailable("the service is down")
        return safest(position)


class Stuck:
    """While there is a file named stuck, it never ends the game with that number."""

    def __init__(self, on):
        self.on = on

    def start(self, random):
        while random == self.on and os.path.exists("stuck"):
            time.sleep(0.05)
        self.random = random

    def decide(self, position):
        return safest(position)

    def finish(self, won):
        with Path("finished").open("a") as log:
            print(self.random, file=log)
