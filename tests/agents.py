"""Outside agents for the tests, as a class and as a program. Each misbehaves in game 2."""

import json
import os
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path
from random import Random

SLEEPER = [sys.executable, "-c", "import time; time.sleep(600)"]


def burn(seconds):
    until = time.thread_time() + seconds
    while time.thread_time() < until:
        pass


def misbehave(fault):
    if fault in ("hang", "segfault"):  # with a child that has left the process group
        subprocess.Popen(SLEEPER, start_new_session=True)
    if fault == "hang":
        Path("hanging").touch()
        time.sleep(600)
    elif fault == "segfault":
        os.kill(os.getpid(), signal.SIGSEGV)
    elif fault == "exit":
        print("out of \x1b[31mideas", file=sys.stderr, flush=True)
        os._exit(3)
    elif fault == "nonsense":
        print("thinking...", flush=True)
        time.sleep(600)
    while fault in ("flood", "chatter", "noise"):
        text = {"flood": "x", "chatter": '{"open": [[9, 9]]}\n', "noise": "hm\n"}[fault]
        (sys.stderr if fault == "noise" else sys.stdout).write(text * 10_000)


def hidden_in(rows):
    return [(r, c) for r, row in enumerate(rows) for c, symbol in enumerate(row) if symbol == "?"]


class Dicey:
    def __init__(self, fault=None, when=None, weights=None, log=None):
        self.fault, self.when, self.log = fault, when, log
        self.weights = int(Path(weights).read_text()) if weights else 0

    def start(self, random):
        self.random, self.dice = random, Random(random + self.weights)

    def decide(self, position):
        if self.random == self.when:
            misbehave(self.fault)
            if self.fault == "illegal":
                return (0, 0)
        return self.dice.choice(hidden_in(position.rows))

    def finish(self, won):
        if self.log:
            with open(self.log, "a") as file:
                print(self.random, won, file=file)


class Busy(Dicey):
    """20 ms of CPU in a thread, 20 in a child, and 50 asleep, for each game."""

    def start(self, random):
        super().start(random)
        thread = threading.Thread(target=burn, args=[0.02])
        thread.start()
        if not (child := os.fork()):
            burn(0.02)
            os._exit(0)
        os.waitpid(child, 0)
        thread.join()
        time.sleep(0.05)


if __name__ == "__main__":
    fault, dice = sys.argv[1], None
    for line in sys.stdin:
        with open("heard.jsonl", "a") as heard:
            heard.write(line)
        request = json.loads(line)
        if "result" in request:
            dice = None
            continue
        dice = dice or Random(request["random"])
        row, column = dice.choice(hidden_in(request["rows"]))
        if request["game"] == 2:
            misbehave(fault)
            row, column = (0, 0) if fault == "illegal" else (row, column)
        print(json.dumps({"open": [[row + 1, column + 1]]}), flush=True)
