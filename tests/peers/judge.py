"""Plays our games in lockstep with those of other engines, on the same chance and random moves.

    EVC=target/release/evc python tests/peers/judge.py --games 1000 hearts

Each module in `judges` has the folder of its `GAME`, a function `play(engine, random)` that raises
`Disagreement`, a count of the rare rules that it has `REACHED`, and `PLANTED`: changes to a rule,
each of which the judge must notice.
"""

from __future__ import annotations

import argparse
import importlib
import shutil
import sys
import tempfile
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from random import Random

from engine import Disagreement, Engine

HERE = Path(__file__).resolve().parent
NAMES = sorted(path.stem for path in (HERE / "judges").glob("[!_]*.py"))
# A planted change must be noticed within so many games.
PATIENCE = 200

Play = Callable[[Engine, Random], None]


def first_disagreement(game: Path, play: Play, seeds: range) -> str | None:
    with closing(Engine(game)) as engine:
        for seed in seeds:
            try:
                play(engine, Random(seed))
            except Disagreement as disagreement:
                return f"game {seed}: {disagreement}"
    return None


def is_noticed(game: Path, play: Play, file: str, rule: str, change: str) -> bool:
    with tempfile.TemporaryDirectory() as scratch:
        tests = shutil.ignore_patterns("tests")
        changed = Path(shutil.copytree(game, Path(scratch) / game.name, ignore=tests))
        source = (changed / file).read_text(encoding="utf-8")
        if source.count(rule) != 1:
            sys.exit(f"{game / file} does not have `{rule}` just once")
        (changed / file).write_text(source.replace(rule, change), encoding="utf-8")
        return first_disagreement(changed, play, range(PATIENCE)) is not None


def judge(name: str, seeds: range, plants: bool) -> bool:
    module = importlib.import_module(f"judges.{name}")
    game: Path = HERE.parent.parent / module.GAME
    disagreement = first_disagreement(game, module.play, seeds)
    print(f"{name}: {disagreement or f'{len(seeds)} games agree'}", flush=True)
    for case, times in sorted(module.REACHED.items()):
        print(f"{times:>9,}  {case}", flush=True)
    if disagreement or not plants:
        return not disagreement
    missed = [plant for plant in module.PLANTED if not is_noticed(game, module.play, *plant)]
    for _, rule, change in missed:
        print(f"{name}: `{change}` in place of `{rule}` goes unnoticed")
    planted = len(module.PLANTED)
    print(f"{name}: {planted - len(missed)} of {planted} planted changes are noticed", flush=True)
    return not missed


def main() -> None:
    parser = argparse.ArgumentParser(description="Judges our games by those of other engines.")
    parser.add_argument("names", nargs="*", metavar="GAME", help=f"of {', '.join(NAMES)}")
    parser.add_argument("--games", type=int, default=30)
    parser.add_argument("--first", type=int, default=0, help="the number of the first game")
    parser.add_argument("--planted", action="store_true", help="also try the planted changes")
    arguments = parser.parse_args()
    if unknown := set(arguments.names) - set(NAMES):
        parser.error(f"there is no judge of {min(unknown)}; there are {', '.join(NAMES)}")
    seeds = range(arguments.first, arguments.first + arguments.games)
    verdicts = [judge(name, seeds, arguments.planted) for name in arguments.names or NAMES]
    sys.exit(0 if all(verdicts) else 1)


if __name__ == "__main__":
    main()
