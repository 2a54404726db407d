"""Plays a game through `evc engine`: seat 0 takes the first option, and agents play the rest.

Usage: python3 client.py [GAME [PATH_OF_EVC]]
"""

import json
import subprocess
import sys
from typing import Any


class RefusedError(Exception):
    """The engine refused a request, which has changed nothing."""


class Engine:
    def __init__(self, game: str, program: str = "evc") -> None:
        self.process = subprocess.Popen(
            [program, "engine", "--game", game],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            encoding="utf-8",
        )

    def ask(self, request: str, **fields: object) -> Any:
        assert self.process.stdin is not None and self.process.stdout is not None
        print(json.dumps({"request": request, **fields}), file=self.process.stdin, flush=True)
        answer = json.loads(self.process.stdout.readline())
        if not answer["ok"]:
            raise RefusedError(f"{answer['error']}: {answer['message']}")
        return answer["result"]

    def close(self) -> None:
        self.process.communicate()


def play(engine: Engine, seed: int) -> Any:
    """Prints what seat 0 sees happen, and returns the last status."""
    status = engine.ask("new", seed=seed)
    told = 0
    while True:
        news = engine.ask("events", seat=0, since=told)
        told = news["next"]
        for event in news["events"]:
            print(event["text"])
        if status["over"]:
            return status
        seat, decision = status["waiting"][0], status["decision"]
        if seat == 0:
            question = engine.ask("decision", seat=0)
            print(f"{question['prompt']}: {[option['label'] for option in question['options']]}")
            status = engine.ask("apply", seat=0, decision=decision, option=0)
        else:
            status = engine.ask("agent", seat=seat, decision=decision, agent="greedy")


def main() -> None:
    engine = Engine(*(sys.argv[1:3] or ["evil-cards"]))
    try:
        status = play(engine, seed=1)
    finally:
        engine.close()
    if status["fault"]:
        sys.exit(status["fault"])


if __name__ == "__main__":
    main()
