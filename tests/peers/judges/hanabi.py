"""Hanabi for 2 to 5 players, against OpenSpiel's, which is the Hanabi Learning Environment."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from random import Random
from typing import Any

import pyspiel  # type: ignore[import-not-found]
from engine import Engine, Json, expect_same

GAME = "tests/peers/hanabi"
PLANTED = [
    ("rules.evc", "if rank of card is 5: raise", "if rank of card is 4: raise"),
    ("rules.evc", "only if the hints is below 8", "only if the hints is below 9"),
    ("rules.evc", "number of seats is at most 3", "number of seats is at most 4"),
    ("rules.evc", "closing turns is number of seats", "closing turns is number of seats - 1"),
    ("rules.evc", "applause is 25", "applause is 26"),
    ("rules.evc", "if the fuses is 0: return 0", "if the fuses is 0: return 1"),
    ("rules.evc", "seen by all but its holder", "seen by its holder"),
    ("rules.evc", "hand have rank number", "hand have rank number or more"),
]
REACHED: Counter[str] = Counter()

COLOURS = {"R": "Red", "Y": "Yellow", "G": "Green", "W": "White", "B": "Blue"}
RANKS = range(1, 6)
PACK = [f"{colour} {rank}" for colour in COLOURS.values() for rank in "1112233445"]

# What is done, to which place or seat, and for a hint what is named.
Move = tuple[str, int, object]


@dataclass
class Table:
    """What one seat sees. A card of its own is the colours and the ranks that it may have."""

    hints: int
    fuses: int
    deck: int
    sky: list[str]
    discard: list[str]
    hands: list[list[object]]


def play(engine: Engine, random: Random) -> None:
    players = random.randint(2, 5)
    care = random.choice([0.0, 0.8, 0.95, 1.0])
    deck = random.sample(PACK, len(PACK))
    peer = pyspiel.load_game("hanabi", {"players": players}).new_initial_state()
    engine.new(players=players, seed=0, chance=[{"shuffle": deck}])
    deal(peer, deck)
    while not peer.is_terminal():
        seat = peer.current_player()
        expect_same("the seats to move", engine.status["waiting"], [seat])
        compare_tables(engine, peer, players)
        moves = peer_moves(peer, players)
        move = pick(random, care, list(moves), peer_table(peer, None), seat)
        make(engine, seat, move, list(moves))
        peer.apply_action(moves[move])
        deal(peer, deck)
    compare_tables(engine, peer, players)
    compare_results(engine, peer, players)


def deal(peer: Any, deck: list[str]) -> None:
    while peer.is_chance_node():
        colour, rank = deck.pop().split()
        peer.apply_action(peer.string_to_action(f"(Deal {colour[0]}{rank})"))


def peer_moves(peer: Any, players: int) -> dict[Move, int]:
    moves: dict[Move, int] = {}
    for action in peer.legal_actions():
        words = peer.action_to_string(action).strip("()").split()
        if words[0] != "Reveal":
            moves[words[0].lower(), int(words[1]), None] = action
            continue
        friend = (peer.current_player() + int(words[2])) % players
        if words[3] == "color":
            moves["name a colour to", friend, COLOURS[words[4]]] = action
        else:
            moves["name a rank to", friend, int(words[4])] = action
    return moves


def pick(random: Random, care: float, moves: list[Move], table: Table, seat: int) -> Move:
    """A careful move peeks at the hand, since random play burns the fuses within a few turns."""
    if random.random() >= care:
        return random.choice(moves)
    heights = {colour: int(rank) for colour, rank in map(str.split, table.sky)}

    def merit(move: Move) -> int:
        action, place, named = move
        if named:
            return 2
        card = str(table.hands[seat][place])
        colour, rank = card.split()
        steps_ahead = int(rank) - heights.get(colour, 0)
        if action == "play":
            return 4 if steps_ahead == 1 else -1
        if steps_ahead < 1:
            return 3
        return 1 if table.discard.count(card) + 1 < PACK.count(card) else 0

    return max(random.sample(moves, len(moves)), key=merit)


def make(engine: Engine, seat: int, move: Move, legal: list[Move]) -> None:
    """A hint is two decisions to us: for whom and of what sort, and then what is named."""
    offered = [option["move"] for option in engine.decision(seat)["options"]]
    expect_same("the cards that a decision names", [one for one in offered if "card" in one], [])
    starts = [(one["action"], one.get("index", one["player"])) for one in offered]
    expect_same("the moves", sorted(starts), sorted({one[:2] for one in legal}))
    engine.apply(seat, option=starts.index(move[:2]))
    if move[2]:
        values = [option["move"]["value"] for option in engine.decision(seat)["options"]]
        expect_same("the hints", values, [one[2] for one in legal if one[:2] == move[:2]])
        engine.apply(seat, option=values.index(move[2]))


def compare_tables(engine: Engine, peer: Any, players: int) -> None:
    for seat in range(players):
        expect_same(f"the table of seat {seat}", our_table(engine, seat), peer_table(peer, seat))


def our_table(engine: Engine, seat: int) -> Table:
    view = engine.view(seat)
    counters, zones = view["shared"]["attributes"], view["shared"]["zones"]
    expect_same("the cards seen in the deck", [card for card in zones["deck"] if card["card"]], [])
    return Table(
        hints=counters["hints"],
        fuses=counters["fuses"],
        deck=len(zones["deck"]),
        sky=sorted(card["card"] for card in zones["sky"]),
        discard=sorted(card["card"] for card in zones["discard"]),
        hands=[
            [card["card"] or possibilities(card) for card in player["zones"]["hand"]]
            for player in view["players"]
        ],
    )


def possibilities(card: Json) -> set[object]:
    values: dict[str, set[object]] = {"colour": set(COLOURS.values()), "rank": set(RANKS)}
    for fact in card.get("facts", []):
        if fact["relation"] == "is":
            values[fact["attribute"]] &= {fact["value"]}
        else:
            values[fact["attribute"]] -= {fact["value"]}
    return values["colour"] | values["rank"]


def peer_table(peer: Any, seat: int | None) -> Table:
    """With no seat, all hands are open."""
    lines = str(peer).splitlines()
    fields = dict(line.split(":") for line in lines if ":" in line)
    hands: list[list[object]] = [[]]
    for line in lines:
        if line == "-----":
            hands.append([])
        elif "||" in line and len(hands) - 1 == seat:
            letters = line.split("|")[-1]
            hands[-1].append({COLOURS.get(letter) or int(letter) for letter in letters})
        elif "||" in line:
            hands[-1].append(name_of(line[:2]))
    return Table(
        hints=int(fields["Info tokens"]),
        fuses=int(fields["Life tokens"]),
        deck=int(fields["Deck size"]),
        sky=sorted(name_of(top) for top in fields["Fireworks"].split() if top[1] != "0"),
        discard=sorted(map(name_of, fields["Discards"].split())),
        hands=hands,
    )


def name_of(code: str) -> str:
    return f"{COLOURS[code[0]]} {code[1]}"


def compare_results(engine: Engine, peer: Any, players: int) -> None:
    is_lost = peer_table(peer, None).fuses == 0
    expect_same("whether the game is over", engine.status["over"], True)
    expect_same("the scores", engine.status["scores"], peer.returns())
    expect_same("whether all have lost", engine.status["lost"], is_lost)
    expect_same("the winners", engine.status["winners"], [] if is_lost else list(range(players)))
    ending = "no fuse" if is_lost else "25 points" if peer.returns()[0] == 25 else "the last turn"
    REACHED[f"{ending} with {players} players"] += 1
