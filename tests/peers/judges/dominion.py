"""Dominion, by pyminion.

The peer breaks the published rules in several places. Each is corrected and marked `Fault`, in
`_dominion_peer` or `_dominion_decider`.
"""

from __future__ import annotations

from random import Random

from engine import Engine, expect_same
from pyminion.core import Card
from pyminion.expansions.base import gardens, moat, throne_room
from pyminion.expansions.intrigue import bridge, diplomat, duke

from judges._dominion_decider import Decider
from judges._dominion_lockstep import Lockstep
from judges._dominion_peer import KINGDOM_CARDS, REACHED, Seat, Stalemate, Table
from judges._dominion_state import compare_state

GAME = "tests/peers/dominion"
PLANTED = [
    ("rules.evc", "empty piles is at least 3", "empty piles is at least 4"),
    ("rules.evc", "  ties go to the fewest turns\n", ""),
    ("rules.evc", "= not you bought a card this turn", "= your buys is above 0"),
    ("rules/supply.evc", "10 * (number of seats - 1)", "10 * number of seats"),
    ("rules/piles.evc", "  require who's deck is empty\n", "  require count of who's deck < 2\n"),
    ("rules/playing.evc", "  for each enemy: set their shield to nothing\n", ""),
    ("cards/base.evc", "trash up to 4 cards", "trash up to 3 cards"),
    ("cards/base.evc", '"Silver", only once:', '"Silver":'),
    ("cards/base.evc", "cards you own / 10", "cards you own / 9"),
    ("cards/base.evc", ' among them not named "Copper"', " among them"),
    ("cards/intrigue.evc", "each card has -1 cost", "each action has -1 cost"),
    ("cards/intrigue.evc", "you have played 3 actions", "you have played 2 actions"),
    ("cards/intrigue.evc", "you may: discard 2 chosen", "you may: discard 1 chosen"),
    ("cards/intrigue.evc", "each victory or curse among them", "each victory among them"),
]
# These change what other cards do, so they come up more often than the rest.
MEDDLERS: list[Card] = [throne_room, bridge, moat, diplomat]


def play(engine: Engine, random: Random) -> None:
    players = random.randint(2, 4)
    kingdom = draw_kingdom(random)
    lockstep = Lockstep(engine, players, [card.name for card in kingdom])
    decider = Decider(lockstep, random)
    seats = [Seat(number, decider) for number in range(players)]
    game = decider.game = Table(seats, kingdom)
    for seat in seats:
        seat.game = game

    try:
        winners = game.play().winners
    except Stalemate:
        expect_same("the seats that decide in a stalemate", list(lockstep.catch_up()), [])
        REACHED["the limit on rounds ends a stalemate"] += 1
        return

    expect_same("the seats that decide at the end", list(lockstep.catch_up()), [])
    for seat in seats:
        compare_state(engine.view(seat.number), seat.number, game)
    scores = [seat.get_victory_points() for seat in seats]
    expect_same("the scores", engine.status["scores"], scores)
    expect_same("the winners", engine.status["winners"], [s.number for s in seats if s in winners])

    for card in kingdom:
        if card in (duke, gardens):
            REACHED[f"scores of {card.name}"] += sum(seat.get_card_count(card) for seat in seats)
        else:
            REACHED[f"plays of {card.name}"] += 0  # One that is never played is listed too.
    REACHED[f"{players} players"] += 1
    REACHED["fewer turns break a tie"] += scores.count(max(scores)) > len(winners)
    REACHED["a win is shared"] += len(winners) > 1
    REACHED["the Provinces run out"] += game.supply.pile_length("Province") == 0


def draw_kingdom(random: Random) -> list[Card]:
    favoured = [card for card in MEDDLERS if random.random() < 0.3]
    others = [card for card in KINGDOM_CARDS if card not in favoured]
    return favoured + random.sample(others, 10 - len(favoured))
