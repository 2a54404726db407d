"""A game in `evc engine`, as the judges need it."""

from __future__ import annotations

import json
import os
import subprocess
from pathlib import Path
from typing import Any

Json = dict[str, Any]


class Disagreement(Exception):
    """Our game and its peer differ."""


def expect_same(what: str, ours: object, theirs: object) -> None:
    if ours != theirs:
        raise Disagreement(f"{what}: we have {ours!r}, and the peer has {theirs!r}")


class Engine:
    """One process, which plays one game after another."""

    def __init__(self, game: Path) -> None:
        command = [os.environ.get("EVC", "evc"), "engine", "--game", str(game)]
        self.process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8"
        )
        self.status: Json = {}

    def close(self) -> None:
        self.process.communicate()

    def ask(self, request: str, **fields: object) -> Any:
        assert self.process.stdin and self.process.stdout
        print(json.dumps({"request": request, **fields}), file=self.process.stdin, flush=True)
        line = self.process.stdout.readline()
        if not line:
            raise RuntimeError("the engine has stopped; does the game compile?")
        answer = json.loads(line)
        if not answer["ok"]:
            raise Disagreement(f"`{request}` is refused: {answer['message']}")
        return answer["result"]

    def new(self, **fields: object) -> None:
        self._advance("new", **fields)

    def apply(self, seat: int, **fields: object) -> None:
        self._advance("apply", seat=seat, decision=self.status["decision"], **fields)

    def decision(self, seat: int) -> Json:
        """The seat must have one."""
        decision: Json | None = self.ask("decision", seat=seat)
        if decision is None:
            raise Disagreement(
                f"seat {seat} is to decide, and we wait for {self.status['waiting']}"
            )
        return decision

    def view(self, seat: int | None = None) -> Json:
        view: Json = self.ask("view", seat=seat)
        return view

    def _advance(self, request: str, **fields: object) -> None:
        self.status = self.ask(request, **fields)
        if self.status["fault"]:
            raise Disagreement(f"our game is faulty: {self.status['fault']}")
