"""Leduc hold'em, by OpenSpiel's `leduc_poker`."""

from __future__ import annotations

from collections import Counter
from random import Random

import pyspiel  # type: ignore[import-not-found]
from engine import Engine, Json, expect_same

from judges import _spiel
from judges._spiel import State

GAME = "examples/leduc"
PLANTED = [
    ("rules.evc", "raise limit = 2", "raise limit = 3"),
    ("rules.evc", "return 4", "return 3"),
    ("rules.evc", "return 100", "return 0"),
    ("rules.evc", "each player antes 1", "each player antes 2"),
    ("rules.evc", "if no player is sitting out: reveal", "reveal"),
    ("rules.evc", "  ties are drawn\n", ""),
]
REACHED: Counter[str] = Counter()

PEER = pyspiel.load_game("leduc_poker")
CARDS = _spiel.card_names(["Jack", "Queen", "King"], ["Hearts", "Spades"])
# The peer calls a check a call.
MOVES = ["fold", "call", "raise"]


def play(engine: Engine, random: Random) -> None:
    cards = random.sample(CARDS, len(CARDS))
    engine.new(chance=[_spiel.shuffle(cards)])
    peer = PEER.new_initial_state()
    deck = iter(cards)
    last_move = ""
    while not peer.is_terminal():
        if peer.is_chance_node():
            peer.apply_action(CARDS.index(next(deck)))
            continue
        seat, legal = peer.current_player(), peer.legal_actions()
        expect_same_table(engine.view(seat), peer, seat)
        ours = _spiel.agreed_options(engine, seat, name_of, (MOVES[it] for it in legal))
        REACHED["limits on raises"] += "raise" not in ours
        last_move = random.choice(sorted(ours))
        engine.apply(seat, option=ours[last_move])
        peer.apply_action(MOVES.index(last_move))

    shown = [None, None] if last_move == "fold" else cards[:2]
    expect_same("the hands that are shown", hands(engine.view()), shown)
    chips = [int(money) for money in peer.money()]
    is_split = chips[0] == chips[1]
    REACHED["folds" if last_move == "fold" else "split pots" if is_split else "showdowns won"] += 1
    _spiel.expect_end(engine, chips, None if is_split else max(chips))


def name_of(move: Json) -> str:
    return "call" if move["action"] == "check" else str(move["action"])


def hands(view: Json) -> list[str | None]:
    return [card["card"] for player in view["players"] for card in player["zones"]["hand"]]


def expect_same_table(view: Json, peer: State, seat: int) -> None:
    expect_same("the chips", _spiel.values(view, "chips"), peer.money())
    expect_same("the pot", view["shared"]["attributes"]["pot"], peer.pot())
    seen = [CARDS[peer.private_card(seat)] if holder == seat else None for holder in range(2)]
    expect_same("the hands", hands(view), seen)
    board = [card["card"] for card in view["shared"]["zones"]["board"]]
    expect_same("the board", board, [CARDS[peer.public_card()]] if peer.round() == 2 else [])
