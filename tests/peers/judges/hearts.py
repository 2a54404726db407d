"""Hearts, by OpenSpiel's `hearts`. That plays one deal, so each of our deals gets a new one."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from random import Random

import pyspiel  # type: ignore[import-not-found]
from engine import Engine, Json, expect_same

from judges import _spiel
from judges._spiel import State

GAME = "examples/hearts"
PLANTED = [
    ("rules.evc", "gains 13 points", "gains 12 points"),
    ("rules.evc", "if way is 2: pass 3", "if way is 2: pass 1"),
    ("rules.evc", "there is a costly card in any", "there is a Hearts card in any"),
    ("rules.evc", "return every card in your hand is Hearts", "return no"),
    ("rules.evc", " or every card in your hand is costly", ""),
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


@dataclass
class Deal:
    """Random play hardly ever shoots the moon, so now and then a `shooter` is helped by all."""

    number: int
    hands: list[list[int]]
    shooter: int | None

    @staticmethod
    def at_random(number: int, random: Random) -> Deal:
        """One hand may have only cards that cost points, or else the highest cards."""
        cards = random.sample(range(len(CARDS)), len(CARDS))
        lucky_seat, luck = random.randrange(SEATS), random.random()
        if luck < 0.1:
            cards.sort(key=lambda card: card not in COSTLY)
        elif luck < 0.4:
            cards.sort(key=lambda card: random.gauss(-card, 6))
        hands = [cards[start : start + 13] for start in range(0, len(cards), 13)]
        hands.insert(lucky_seat, hands.pop(0))
        return Deal(number, hands, lucky_seat if 0.1 <= luck < 0.4 else None)

    @property
    def places_passed(self) -> int:
        return PASSES[self.number % len(PASSES)]

    def our_shuffle(self) -> Json:
        """The deal moves to the left, and with it the seat that gets the first card."""
        first = self.number % SEATS
        rounds = zip(*self.hands[first:], *self.hands[:first])
        return _spiel.shuffle([CARDS[card] for cards in rounds for card in cards])

    def peer(self) -> State:
        peer = PEER.new_initial_state()
        peer.apply_action(self.places_passed)
        for cards in zip(*self.hands):
            for card in cards:
                peer.apply_action(card)
        return peer

    def pick(self, peer: State, random: Random, is_pass: bool) -> int:
        legal: list[int] = peer.legal_actions()
        if self.shooter is None:
            return random.choice(legal)
        return max(legal) if (peer.current_player() == self.shooter) != is_pass else min(legal)


def play(engine: Engine, random: Random) -> None:
    totals = [0] * SEATS
    deal = Deal.at_random(0, random)
    engine.new(chance=[deal.our_shuffle()])
    while max(totals) < TARGET:
        peer = deal.peer()
        if deal.places_passed:
            pass_cards(engine, peer, deal, random)
        next_deal = Deal.at_random(deal.number + 1, random)
        play_tricks(engine, peer, deal, random, next_deal.our_shuffle())
        points = [ALL_POINTS - int(result) for result in peer.returns()]
        REACHED["deals"] += 1
        REACHED["the moon is shot"] += sum(points) > ALL_POINTS
        totals = [total + more for total, more in zip(totals, points)]
        expect_same("the points", _spiel.values(engine.view(), "points"), totals)
        if deal.number == 0:
            _spiel.expect_only_voids_are_told(engine)
        deal = next_deal
    REACHED["a win is shared"] += totals.count(min(totals)) > 1
    _spiel.expect_end(engine, totals, min(totals))


def pass_cards(engine: Engine, peer: State, deal: Deal, random: Random) -> None:
    """The peer asks seat by seat and card by card, and we ask all for three at once."""
    passed: list[list[str]] = []
    for seat in range(SEATS):
        expect_same("who passes", engine.status["waiting"][:1], [peer.current_player()])
        ours = _spiel.options(engine, seat, _spiel.card_of)
        theirs = [CARDS[card] for card in peer.legal_actions()]
        expect_same("the cards to pass", sorted(ours), sorted(theirs))
        passed.append([])
        for _ in range(3):
            card = deal.pick(peer, random, is_pass=True)
            peer.apply_action(card)
            passed[seat].append(CARDS[card])
        engine.apply(seat, options=[ours[name] for name in passed[seat]])

    giver = random.randrange(SEATS)
    for seat, player in enumerate(engine.view(giver)["players"]):
        seen = sorted(card["card"] for card in player["zones"]["hand"] if card["card"])
        given = passed[giver] if seat == (giver + deal.places_passed) % SEATS else []
        if seat != giver:
            expect_same(f"what seat {giver} knows of the hand of seat {seat}", seen, sorted(given))


def play_tricks(engine: Engine, peer: State, deal: Deal, random: Random, next_deal: Json) -> None:
    for played in range(len(CARDS)):
        seat, legal = peer.current_player(), peer.legal_actions()
        ours = _spiel.agreed_options(engine, seat, _spiel.card_of, (CARDS[it] for it in legal))
        card = deal.pick(peer, random, is_pass=False)
        REACHED["points go to the first trick"] += played < SEATS and card in COSTLY
        leads_heart = played % SEATS == 0 and "Hearts" in CARDS[card]
        REACHED["unbroken hearts are led"] += leads_heart and not peer.hearts_broken()
        peer.apply_action(card)
        engine.apply(seat, option=ours[CARDS[card]], chance=[next_deal] * peer.is_terminal())
