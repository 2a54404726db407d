"""Euchre, by OpenSpiel's `euchre`. That plays one deal, so each of our deals gets a new one.

By the published rules the maker goes alone on making trumps. The peer asks only after the dealer's
discard, so it is given those two moves in its own order.
"""

from __future__ import annotations

from collections import Counter
from random import Random

import pyspiel  # type: ignore[import-not-found]
from engine import Engine, Json, expect_same

from judges import _spiel
from judges._spiel import State

GAME = "examples/euchre"
PLANTED = [
    ("rules.evc", "return 16", "return 14"),
    ("rules.evc", "if card is a bower: return the trump suit", "if no: return the trump suit"),
    ("rules.evc", "suit other than the refused suit", "suit"),
    ("rules.evc", " and (you are not the dealer or the upcard is not empty)", ""),
    ("rules.evc", "the player following the dealer takes", "the player left of the dealer takes"),
    ("rules.evc", "gains 4 points", "gains 3 points"),
    ("rules.evc", "10 or more points", "11 or more points"),
]
REACHED: Counter[str] = Counter()

PEER = pyspiel.load_game("euchre")
CARDS = _spiel.card_names(_spiel.RANKS[-6:])
MOVES = [*CARDS, "pass", *_spiel.SUITS, "Alone", "With partner"]
PASS = MOVES.index("pass")
SEATS = 4
DEALT = 20
TARGET = 10


def play(engine: Engine, random: Random) -> None:
    totals = [0] * SEATS
    dealer = random.randrange(SEATS)
    cards = random.sample(CARDS, len(CARDS))
    engine.new(chance=[{"pick": dealer}, _spiel.shuffle(cards)])
    while max(totals) < TARGET:
        peer = dealt(cards, dealer)
        make_trumps(engine, peer, random)
        dealer = (dealer + 1) % SEATS
        cards = random.sample(CARDS, len(CARDS))
        play_tricks(engine, peer, random, _spiel.shuffle(cards))
        # The peer takes from one side what it gives to the other.
        points = [max(0, int(result)) for result in peer.returns()]
        REACHED[f"the makers get {peer.returns()[peer.declarer()]:+.0f}"] += 1
        totals = [total + more for total, more in zip(totals, points)]
        expect_same("the points", _spiel.values(engine.view(), "points"), totals)
    _spiel.expect_end(engine, totals, max(totals))
    _spiel.expect_only_voids_are_told(engine)


def dealt(cards: list[str], dealer: int) -> State:
    """The peer begins with the dealer, who gets our fourth card."""
    peer = PEER.new_initial_state()
    peer.apply_action(dealer)
    for start in range(0, DEALT, SEATS):
        *others, dealers = cards[start : start + SEATS]
        for card in [dealers, *others]:
            peer.apply_action(CARDS.index(card))
    peer.apply_action(CARDS.index(cards[DEALT]))
    return peer


def name_of(move: Json) -> str:
    if move["action"] == "order up":
        return str(move["card"]).split()[-1]
    return str(move["value"]) if move["action"] == "name" else _spiel.card_of(move)


def follow(engine: Engine, peer: State, action: int, chance: list[Json] | None = None) -> None:
    """Makes in our game the move that the peer is about to make."""
    seat, theirs = peer.current_player(), [MOVES[it] for it in peer.legal_actions()]
    ours = _spiel.agreed_options(engine, seat, name_of, theirs)
    engine.apply(seat, option=ours[MOVES[action]], chance=chance or [])


def make_trumps(engine: Engine, peer: State, random: Random) -> None:
    shyness = random.choice([0.3, 0.9])
    action = PASS
    while action == PASS:
        legal = peer.legal_actions()
        REACHED["the dealer is stuck"] += PASS not in legal
        action = PASS if PASS in legal and random.random() < shyness else random.choice(legal)
        follow(engine, peer, action)
        peer.apply_action(action)

    before_discard, discard = peer.clone(), None
    if peer.num_passes() < SEATS:
        discard = random.choice(peer.legal_actions())
        peer.apply_action(discard)
    company = random.choice(peer.legal_actions())
    REACHED["the maker goes alone"] += MOVES[company] == "Alone"
    follow(engine, peer, company)
    peer.apply_action(company)
    if discard is not None:
        follow(engine, before_discard, discard)


def play_tricks(engine: Engine, peer: State, random: Random, next_deal: Json) -> None:
    while not peer.is_terminal():
        card = random.choice(peer.legal_actions())
        REACHED["the left bower is played"] += card == peer.left_bower()
        follow(engine, peer, card, [next_deal] * peer.child(card).is_terminal())
        peer.apply_action(card)
