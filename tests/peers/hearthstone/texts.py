"""Holds our text tools against the printed texts of the Classic set, which it reads from the
`hearthstone` package. It prints counts, and with `--show` the texts that fall short."""

from __future__ import annotations

import argparse
import csv
import json
import os
import random
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from faults import KINDS, planted
from hearthstone import cardxml  # type: ignore[import-untyped]

Json = dict[str, Any]
Row = tuple[str, str]

GAME = Path(__file__).parent
SEED = 17
# The findings that are right, by card.
TRUE_SLIPS = {
    # No full stop, which the other texts with Enrage have.
    "Amani Berserker": "end-punctuation",
    "Grommash Hellscream": "end-punctuation",
    "Raging Worgen": "end-punctuation",
    "Tauren Warrior": "end-punctuation",
    # A space before the full stop, and a tribe without its capital.
    "Gruul": "spacing",
    "Murloc Warleader": "card-name",
    # They do not say that chance picks.
    "Lightwell": "text-mismatch",
    "Ysera": "text-mismatch",
    # They do not say that they give another card when they can do nothing else.
    "Mindgames": "text-mismatch",
    "Sense Demons": "text-mismatch",
    "Wild Growth": "text-mismatch",
}


@dataclass(frozen=True)
class Count:
    """How many texts are so, of how many, and the bounds on their share."""

    title: str
    hits: int
    total: int
    shown: list[str]
    least: float = 0
    most: float = 1

    def is_met(self) -> bool:
        return self.total > 0 and self.least <= self.hits / self.total <= self.most


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--half", choices=["tuned", "held"], help="a seeded half of the cards")
    parser.add_argument("--show", action="store_true", help="print the texts that fall short")
    arguments = parser.parse_args()
    printed = printed_texts(arguments.half)
    forms: dict[str, Callable[[str], str]] = {"With markup": marked, "Plain, on one line": plain}
    is_well = True
    for title, form in forms.items():
        print(title)
        rows = [(name, form(text)) for name, text in printed]
        for count in [*checked(rows), generated(rows), *suggested(rows)]:
            verdict = "" if count.is_met() else "  FALLS SHORT"
            print(f"  {count.title}: {count.hits} of {count.total}{verdict}")
            for line in count.shown if arguments.show else []:
                print("      " + line.replace("\n", " / "))
            is_well &= count.is_met()
    return 0 if is_well else 1


def printed_texts(half: str | None) -> list[Row]:
    cards = cardxml.load()[0].values()
    classic = [c for c in cards if c.collectible and c.card_set.name == "VANILLA"]
    rows = sorted((card.name, card.description) for card in classic if card.description)
    random.Random(SEED).shuffle(rows)
    middle = len(rows) // 2
    return sorted({"tuned": rows[:middle], "held": rows[middle:], None: rows}[half])


def marked(text: str) -> str:
    """In our markup. A line break stays after a keyword or a sentence; the others only wrap."""
    text = re.sub(r"\[x\]|[$#]", "", text).replace("_", " ").replace("\u00a0", " ")
    text = re.sub(r"(?<![.>])\s*\n\s*", " ", text)
    return re.sub(r" *\n *", "\n", re.sub(r"<(/?[bi])>", r"[\1]", text)).strip()


def plain(text: str) -> str:
    return " ".join(re.sub(r"\[/?[bi]\]", "", marked(text)).split())


def checked(rows: list[Row]) -> Iterator[Count]:
    found = findings(rows)
    false = [
        f"{name}: {text} <- {it['code']}: {it['message']}"
        for (name, text), own in zip(rows, found, strict=True)
        for it in [it for it in own if TRUE_SLIPS.get(name) != it["code"]][:1]
    ]
    yield Count("Draw a finding that is no true slip", len(false), len(rows), false, most=0.03)

    unread = [
        f"{name}: {text} <- {it['message']}"
        for (name, text), own in zip(rows, findings(rows, "--warn", "text-unread"), strict=True)
        for it in own
        if it["code"] == "text-unread"
    ]
    yield Count("Cannot be followed", len(unread), len(rows), unread)

    # A text that is reported as it stands would be caught with any fault in it.
    clean = [row for row, own in zip(rows, found, strict=True) if not has_a_mismatch(own)]
    faults = [(kind, (name, wrong)) for name, text in clean for kind, wrong in planted(text)]
    caught = [has_a_mismatch(own) for own in findings([row for _, row in faults])]
    for kind in KINDS:
        own = [(row, hit) for (k, row), hit in zip(faults, caught, strict=True) if k == kind]
        missed = [f"{name}: {text}" for (name, text), hit in own if not hit]
        yield Count(f"Faults of {kind} caught", len(own) - len(missed), len(own), missed, 0.95)


def has_a_mismatch(found: list[Json]) -> bool:
    return any(finding["code"] == "text-mismatch" for finding in found)


def generated(rows: list[Row]) -> Count:
    ours = {card["name"]: card["text"] for card in evc("cards", "--json")}
    differing = [
        f"{name}: {text} <> {ours[name]}"
        for name, text in rows
        if plain(text).replace(" ", "") != plain(ours[name]).replace(" ", "")
    ]
    return Count("Equal the generated text", len(rows) - len(differing), len(rows), differing, 0.6)


def suggested(rows: list[Row]) -> Iterator[Count]:
    answers = list(zip(rows, with_table(rows, "suggest", "--json"), strict=True))
    none = [f"{n}: {text} <- {it['reason']}" for (n, text), it in answers if it["reason"]]
    wrong = [
        f"{name}: {text} -> {it['abilities']}"
        for (name, text), it in answers
        if it["abilities"] is not None and not it["unchanged"]
    ]
    right = len(rows) - len(none) - len(wrong)
    yield Count("Suggestions right", right, len(rows), none, least=0.6)
    yield Count("Suggestions wrong", len(wrong), len(rows), wrong, most=0.02)


def findings(rows: list[Row], *options: str) -> list[list[Json]]:
    """Those of each row."""
    row_at_line = [at for at, (_, text) in enumerate(rows) for _ in range(text.count("\n") + 1)]
    found: list[list[Json]] = [[] for _ in rows]
    for finding in with_table(rows, "check", "--format", "json", *options):
        if finding["file"].endswith(".csv"):
            found[row_at_line[finding["line"] - 2]].append(finding)
    return found


def with_table(rows: list[Row], command: str, *options: str) -> list[Json]:
    with tempfile.TemporaryDirectory() as folder:
        table = Path(folder) / "texts.csv"
        with table.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([("name", "text"), *rows])
        return evc(command, str(table), *options)


def evc(*arguments: str) -> list[Json]:
    command = [os.environ.get("EVC", "evc"), *arguments, "--game", str(GAME)]
    output = subprocess.run(command, check=False, stdout=subprocess.PIPE, encoding="utf-8")
    answer: list[Json] = json.loads(output.stdout)
    return answer


if __name__ == "__main__":
    sys.exit(main())
