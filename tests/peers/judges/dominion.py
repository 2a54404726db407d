"""Judges Dominion by pyminion. Its faults are marked in `_dominion_peer` and `_dominion_decider`."""

from __future__ import annotations

import random as peer_random
from random import Random

from engine import Engine, expect_same

from ._dominion_decider import Decider
from ._dominion_lockstep import Lockstep
from ._dominion_peer import KINGDOM_CARDS, REACHED, Seat, Table
from ._dominion_state import compare_state

GAME = "tests/peers/dominion"
PLANTED = []


def play(engine: Engine, random: Random) -> None:
    players = random.randint(2, 4)
    kingdom = random.sample(KINGDOM_CARDS, 10)
    peer_random.seed(random.getrandbits(64))
    lockstep = Lockstep(engine, players, [card.name for card in kingdom])
    decider = Decider(lockstep, random)
    seats = [Seat(number, decider, lockstep.shuffled) for number in range(players)]
    game = decider.game = Table(seats, kingdom)
    for seat in seats:
        seat.game = game

    winners = game.play().winners

    expect_same("the seats that decide at the end", list(lockstep.catch_up()), [])
    for seat in seats:
        compare_state(engine.view(seat.number), seat.number, game)
    scores = [seat.get_victory_points() for seat in seats]
    expect_same("the scores", engine.status["scores"], scores)
    expect_same("the winners", engine.status["winners"], [s.number for s in seats if s in winners])

    REACHED[f"{players} players"] += 1
    REACHED["fewer turns break a tie"] += scores.count(max(scores)) > len(winners)
    REACHED["a win is shared"] += len(winners) > 1
    REACHED["the Provinces run out"] += game.supply.pile_length("Province") == 0
