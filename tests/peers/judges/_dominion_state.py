"""Compares what one seat sees of our game of Dominion with the peer's state."""

from __future__ import annotations

from collections import Counter

from engine import Json, expect_same
from pyminion.core import Card

from judges._dominion_peer import Table


def compare_state(view: Json, viewer: int, game: Table) -> None:
    shared = view["shared"]["zones"]
    supply = [card for pile in game.supply.piles for card in pile.cards]
    compare_open("the supply", shared["supply"], supply)
    compare_open("the trash", shared["trash"], game.trash.cards)
    for seat, player in zip(game.seats, view["players"], strict=True):
        zones, whose = player["zones"], f"seat {seat.number}'s"
        compare_private = compare_open if seat.number == viewer else compare_known
        compare_private(f"{whose} hand", zones["hand"], seat.hand.cards)
        compare_private(f"{whose} discard pile", zones["discard"], seat.discard_pile.cards)
        compare_open(f"{whose} cards in play", zones["play area"], seat.playmat.cards)
        compare_deck(f"{whose} deck", zones["deck"], seat.deck.cards)


def compare_turn(view: Json, game: Table) -> None:
    expect_same("the active seat", view["active"], game.active.number)
    for seat, player in zip(game.seats, view["players"], strict=True):
        ours = [player["attributes"][counter] for counter in ("actions", "buys", "coins")]
        theirs = [seat.state.actions, seat.state.buys, seat.state.money]
        expect_same(f"seat {seat.number}'s actions, buys and coins", ours, theirs)


def compare_open(what: str, ours: list[Json], theirs: list[Card]) -> None:
    expect_same(what, Counter(c["card"] for c in ours), Counter(c.name for c in theirs))


def compare_known(what: str, ours: list[Json], theirs: list[Card]) -> None:
    expect_same(f"the size of {what}", len(ours), len(theirs))
    known = Counter(card["card"] for card in ours if card["card"])
    expect_same(f"what is known of {what}", known, known & Counter(c.name for c in theirs))


def compare_deck(what: str, ours: list[Json], theirs: list[Card]) -> None:
    expect_same(f"the size of {what}", len(ours), len(theirs))
    for place, (our_card, their_card) in enumerate(zip(ours, theirs, strict=True), 1):
        if our_card["card"]:
            expect_same(f"place {place} of {what}", our_card["card"], their_card.name)
