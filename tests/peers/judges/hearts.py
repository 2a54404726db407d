"""Hearts, by OpenSpiel's `hearts`. That plays one deal, so each of our deals gets a new one."""

from __future__ import annotations

from collections import Counter
from random import Random

import pyspiel
from engine import Engine, Json, expect_same

from judges import _spiel
from judges._spiel import State

GAME = "examples/hearts"
PLANTED = [
    ("rules.evc", "gains 13 points", "gains 12 points"),
    ("rules.evc", "if way is 2: pass 3", "if way is 2: pass 1"),
    ("rules.evc", "if card is costly: set broken", "if card is Hearts: set broken"),
    ("rules.evc", " or every card in your hand is Hearts", ""),
    ("rules.evc", "return every card in your hand is costly", "return no"),
    ("rules.evc", "shooter loses 26 points", "shooter loses 25 points"),
    ("rules.evc", "100 or more points", "101 or more points"),
]
REACHED: Counter[str] = Counter()

PEER = pyspiel.load_game("hearts")
CARDS = _spiel.card_names(_spiel.RANKS)
COSTLY = {card for card, name in enumerate(CARDS) if "Hearts" in name or name == "Queen of Spades"}
SEATS = 4
ALL_POINTS = 26
TARGET = 100
# How many places to the left the cards go, in the deals by turns.
PASSES = [1, 3, 2, 0]


def play(engine: Engine, random: Random) -> None:
    totals = [0] * SEATS
    deal = 0
    hands = random_hands(random)
    engine.new(chance=[dealing(hands, deal)])
    while max(totals) < TARGET:
        peer = dealt(hands, deal)
        if PASSES[deal % len(PASSES)]:
            pass_cards(engine, peer, random)
        deal += 1
        hands = random_hands(random)
        play_tricks(engine, peer, random, totals, dealing(hands, deal))
        points = [ALL_POINTS - int(result) for result in peer.returns()]
        REACHED["deals"] += 1
        REACHED["moons"] += sum(points) > ALL_POINTS
        totals = [total + more for total, more in zip(totals, points)]
        expect_same("the points", _spiel.values(engine.view(), "points"), totals)
    _spiel.expect_end(engine, totals, min(totals))
    _spiel.expect_only_voids_are_told(engine)


def random_hands(random: Random) -> list[list[int]]:
    """Now and then one hand has only cards that cost points, or the highest cards."""
    cards = random.sample(range(len(CARDS)), len(CARDS))
    luck = random.random()
    if luck < 0.1:
        cards.sort(key=lambda card: card not in COSTLY)
    elif luck < 0.2:
        cards.sort(key=lambda card: -card // SEATS + random.randrange(3))
    hands = [cards[start : start + 13] for start in range(0, len(cards), 13)]
    return random.sample(hands, SEATS)


def dealing(hands: list[list[int]], deal: int) -> Json:
    """The deal moves to the left, and with it the seat that gets the first card."""
    first = deal % SEATS
    rounds = zip(*hands[first:], *hands[:first])
    return _spiel.shuffle([CARDS[card] for cards in rounds for card in cards])


def dealt(hands: list[list[int]], deal: int) -> State:
    peer = PEER.new_initial_state()
    peer.apply_action(PASSES[deal % len(PASSES)])
    for cards in zip(*hands):
        for card in cards:
            peer.apply_action(card)
    return peer


def pass_cards(engine: Engine, peer: State, random: Random) -> None:
    """The peer asks seat by seat, and we ask all at once."""
    for seat in range(SEATS):
        for _ in range(3):
            expect_same("who passes", engine.status["waiting"][:1], [peer.current_player()])
            ours = _spiel.options(engine, seat, _spiel.card_of)
            theirs = [CARDS[card] for card in peer.legal_actions()]
            expect_same("the cards to pass", sorted(ours), sorted(theirs))
            card = random.choice(peer.legal_actions())
            engine.apply(seat, option=ours[CARDS[card]])
            peer.apply_action(card)


def play_tricks(
    engine: Engine, peer: State, random: Random, totals: list[int], next_deal: Json
) -> None:
    for played in range(len(CARDS)):
        seat, legal = peer.current_player(), peer.legal_actions()
        if played % SEATS == 0:
            points = [total + peer.points(other) for other, total in enumerate(totals)]
            expect_same("the points so far", _spiel.values(engine.view(), "points"), points)
        ours = _spiel.agreed_options(engine, seat, _spiel.card_of, (CARDS[it] for it in legal))
        card = random.choice(legal)
        REACHED["points in the first trick"] += played < SEATS and card in COSTLY
        leads_heart = played % SEATS == 0 and "Hearts" in CARDS[card]
        REACHED["unbroken hearts led"] += leads_heart and not peer.hearts_broken()
        peer.apply_action(card)
        engine.apply(seat, option=ours[CARDS[card]], chance=[next_deal] * peer.is_terminal())
