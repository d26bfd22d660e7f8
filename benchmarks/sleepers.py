"""Agents that wait half a second a move, as one behind a service would."""

import asyncio
import time

from minesat import Position, odds

WAIT = 0.5


class Sleeper:
    def decide(self, position: Position) -> tuple[int, int]:
        time.sleep(WAIT)
        return min(position.hidden(), key=odds(position).risk)


class AsyncSleeper:
    async def decide(self, position: Position) -> tuple[int, int]:
        await asyncio.sleep(WAIT)
        return min(position.hidden(), key=odds(position).risk)
