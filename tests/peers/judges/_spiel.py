"""What the judges that use OpenSpiel's games of the standard pack have in common."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from engine import Engine, Json, expect_same

# OpenSpiel has no type hints.
State = Any

SUITS = ["Clubs", "Diamonds", "Hearts", "Spades"]
RANKS = [*map(str, range(2, 11)), "Jack", "Queen", "King", "Ace"]


def card_names(ranks: Sequence[str], suits: Sequence[str] = SUITS) -> list[str]:
    """In the order of OpenSpiel's numbers."""
    return [f"{rank} of {suit}" for rank in ranks for suit in suits]


def shuffle(top_first: Sequence[str]) -> Json:
    return {"shuffle": list(reversed(top_first))}


def options(engine: Engine, seat: int, name: Callable[[Json], str]) -> dict[str, int]:
    """The seat's options, each by the name that is given to its move."""
    offered = engine.decision(seat)["options"]
    numbers = {name(option["move"]): number for number, option in enumerate(offered)}
    expect_same("options that differ", len(offered), len(numbers))
    return numbers


def agreed_options(
    engine: Engine, seat: int, name: Callable[[Json], str], theirs: Iterable[str]
) -> dict[str, int]:
    """The same, where only that seat is to move, and it has the moves that the peer gives it."""
    expect_same("who is to move", engine.status["waiting"], [seat])
    ours = options(engine, seat, name)
    expect_same(f"the moves of seat {seat}", sorted(ours), sorted(theirs))
    return ours


def card_of(move: Json) -> str:
    return str(move.get("card", move["action"]))


def values(view: Json, attribute: str) -> list[int]:
    return [player["attributes"][attribute] for player in view["players"]]


def expect_end(engine: Engine, scores: list[int], best: int | None) -> None:
    """Those with the `best` score win, and without one it is a draw."""
    expect_same("the game is over", engine.status["over"], True)
    expect_same("the scores", engine.status["scores"], scores)
    winners = [seat for seat, score in enumerate(scores) if score == best]
    expect_same("the winners", engine.status["winners"], winners)


def expect_only_voids_are_told(engine: Engine) -> None:
    """To be told that a card does have a suit would give it away."""
    events = engine.ask("events")["events"]
    pointed = [event["text"] for event in events if event["event"] == "told" and event["indices"]]
    expect_same("cards that were pointed out", pointed, [])
