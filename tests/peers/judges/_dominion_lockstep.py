"""Keeps our game of Dominion at the same decision as the peer's.

Our game must be given a shuffle with the move that leads to it, and the peer shuffles only after
that move. So an answer is held back until the peer asks its next question.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from engine import Engine, Json, expect_same


@dataclass(frozen=True)
class Question:
    """A decision, in a form that does not tell cards of one name apart."""

    seat: int
    options: tuple[str, ...]
    fewest: int
    most: int
    is_order: bool

    @staticmethod
    def of(
        seat: int, names: Iterable[str], fewest: int = 1, most: int = 1, is_order: bool = False
    ) -> Question:
        counts = Counter(names)
        options = sorted(name for name, count in counts.items() for _ in range(min(count, most)))
        size = len(options)
        return Question(seat, tuple(options), min(fewest, size), min(most, size), is_order)

    @property
    def is_forced(self) -> bool:
        """Both games skip some decisions that have one outcome, but not the same ones."""
        takes_all = self.most == len(self.options) and not self.is_order
        return self.fewest == self.most and (takes_all or len(set(self.options)) == 1)


def name_of(option: Json) -> str:
    move = option["move"]
    if move["action"] in ("play", "spend", "buy"):
        return f"{move['action']} {move['card']}"
    return str(move.get("card", move.get("value", move["action"])))


def picks_of(decision: Json) -> list[tuple[str, int]]:
    """The name and the number of each option, as often as it can be picked."""
    return [
        (name_of(option), number)
        for number, option in enumerate(decision["options"])
        if name_of(option) != "done"
        for _ in range(option.get("times", 1))
    ]


def question_of(decision: Json) -> Question:
    names = [name for name, _ in picks_of(decision)]
    may_decline = any(name_of(option) == "done" for option in decision["options"])
    several = decision.get("several", {"fewest": 0 if may_decline else 1, "most": 1})
    return Question.of(decision["seat"], names, **several)


class Lockstep:
    def __init__(self, engine: Engine, players: int, kingdom: list[str]) -> None:
        self.engine = engine
        self.players = players
        self.chance: list[Json] = [{"card": name} for name in kingdom]
        self.held_back: tuple[Json, list[str]] | None = None

    def shuffled(self, names: list[str]) -> None:
        if len(names) > 1:
            self.chance.append({"shuffle": names})

    def answer(self, decision: Json, names: list[str]) -> None:
        self.held_back = decision, names

    def catch_up(self) -> dict[int, Json]:
        """Plays on to the next real decisions, and gives them by seat."""
        if self.held_back:
            self._apply(*self.held_back, chance=self.chance)
        else:
            self.engine.new(players=self.players, chance=self.chance)
        self.chance = []
        while True:
            decisions = {seat: self.engine.decision(seat) for seat in self.engine.status["waiting"]}
            for decision in decisions.values():
                question = question_of(decision)
                if question.is_forced:
                    self._apply(decision, list(question.options[: question.most]))
                    break
            else:
                expect_same("shuffles not yet made", self.engine.status.get("scripted", 0), 0)
                return decisions

    def _apply(self, decision: Json, names: list[str], **fields: Any) -> None:
        picks = picks_of(decision)
        numbers = []
        for name in names:
            pick = next(pick for pick in picks if pick[0] == name)
            picks.remove(pick)
            numbers.append(pick[1])
        if "several" in decision:
            self.engine.apply(decision["seat"], options=numbers, **fields)
        else:
            all_names = [name_of(option) for option in decision["options"]]
            number = numbers[0] if numbers else all_names.index("done")
            self.engine.apply(decision["seat"], option=number, **fields)
