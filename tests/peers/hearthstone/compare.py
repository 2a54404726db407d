"""Compares our Classic set with Blizzard's card data, and measures how long its cards are."""

from __future__ import annotations

import json
import os
import re
import statistics
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from hearthstone import cardxml  # type: ignore[import-untyped]

Json = dict[str, Any]

GAME = Path(__file__).parent
MOST_MEDIAN_LINES = 5
# All that it does is to shorten the turn timer.
LEFT_BLANK = {"Nozdormu"}


@dataclass(frozen=True)
class Facts:
    """What is printed on a card, but for its name and text."""

    kind: str
    cost: int
    attack: int
    health: int
    durability: int
    card_class: str
    race: str | None
    # Only cards that go into decks are compared by it.
    rarity: str | None


def main() -> int:
    ours = load_ours()
    theirs = list(cardxml.load()[0].values())
    classic = {c.name: c for c in theirs if c.collectible and c.card_set.name == "VANILLA"}
    collectible = {c["name"]: c for c in ours if c["collectible"] and c["kind"] != "hero"}
    others = [card for card in ours if card["name"] not in collectible]

    lengths = [c["end_line"] - c["line"] + 1 for c in collectible.values() if c["behaviour"]]
    median = statistics.median(lengths)
    print(f"{len(collectible)} collectible cards, and {len(others)} heroes, powers and tokens")
    print(f"{len(lengths)} have behaviour: median {median:g} lines, longest {max(lengths)}")

    faults = [*compare_collectible(collectible, classic), *compare_others(others, theirs)]
    faults += [f"{name} has no test" for name in untested(ours)]
    if median > MOST_MEDIAN_LINES:
        faults.append(f"the median is above {MOST_MEDIAN_LINES} lines")
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


def load_ours() -> list[Json]:
    """The set, without the cards that its tests make up."""
    command = [os.environ.get("EVC", "evc"), "cards", "--game", str(GAME), "--json"]
    listing = subprocess.run(command, check=True, stdout=subprocess.PIPE, encoding="utf-8")
    cards: list[Json] = json.loads(listing.stdout)
    return [c for c in cards if c["collectible"] or Path(c["file"]).parent.name != "tests"]


def compare_collectible(ours: dict[str, Json], theirs: dict[str, Any]) -> Iterator[str]:
    for name in sorted(theirs.keys() - ours.keys()):
        yield f"{name} is missing"
    for name in sorted(ours.keys() - theirs.keys()):
        yield f"{name} is not a Classic card"
    for name in sorted(ours.keys() & theirs.keys()):
        our_card, their_card = ours[name], theirs[name]
        expected = their_facts(their_card, with_rarity=True)
        if our_facts(our_card) != expected:
            yield f"{name}: we have {our_facts(our_card)}, and the data has {expected}"
        if name not in LEFT_BLANK and bool(our_card["behaviour"]) != bool(their_card.description):
            yield f"{name}: it should have behaviour exactly if it has a text"


def compare_others(ours: list[Json], theirs: list[Any]) -> Iterator[str]:
    """The data files many of Classic's tokens under other sets, so any namesake will do."""
    for card in ours:
        name = card.get("printed_name", card["name"])
        namesakes = {their_facts(c, with_rarity=False) for c in theirs if c.name == name}
        if our_facts(card) not in namesakes:
            yield f"{card['name']}: no card of that name is {our_facts(card)}"


def untested(cards: list[Json]) -> Iterator[str]:
    """A card's test begins with its name, and plays or uses it."""
    sources = "\n".join(path.read_text("utf-8") for path in GAME.glob("tests/*.evc"))
    tests = re.findall(r'^test "(.*)" \{\n((?:  .*\n)*)', sources, re.MULTILINE)
    for card in cards:
        name = card["name"]
        move = re.compile(f'you choose to (play|use) "{re.escape(name)}"')
        tested = any(title.startswith(f"{name} ") and move.search(body) for title, body in tests)
        if card["behaviour"] and not tested:
            yield name


def our_facts(card: Json) -> Facts:
    printed = card["attributes"]
    return Facts(
        kind="spell" if "secret" in card["kind"] else card["kind"],
        cost=printed.get("cost", 0),
        attack=printed.get("attack", 0),
        health=printed.get("health", 0),
        durability=printed.get("durability", 0),
        card_class=" ".join(printed["class"]),
        race=" ".join(printed.get("tribe", [])) or None,
        rarity=printed.get("rarity"),
    )


def their_facts(card: Any, *, with_rarity: bool) -> Facts:
    # The data keeps a weapon's durability as its health.
    is_weapon = card.type.name == "WEAPON"
    return Facts(
        kind=card.type.name.removeprefix("HERO_").lower(),
        cost=card.cost,
        attack=card.atk,
        health=0 if is_weapon else card.health,
        durability=card.health if is_weapon else 0,
        card_class=card.card_class.name,
        race=card.race.name.replace("MECHANICAL", "MECH") if card.race else None,
        rarity=card.rarity.name.lower() if with_rarity else None,
    )


if __name__ == "__main__":
    sys.exit(main())
