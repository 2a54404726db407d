"""Answers pyminion's questions at random, and puts each to our game as well."""

from __future__ import annotations

import math
from random import Random
from typing import Any

from engine import Disagreement, expect_same
from pyminion.core import Action, Card
from pyminion.expansions.base import (
    copper,
    curse,
    estate,
    gold,
    library,
    mine,
    moneylender,
    remodel,
    sentry,
    silver,
)
from pyminion.expansions.intrigue import baron, diplomat, masquerade, patrol, replace, swindler

from judges._dominion_lockstep import Lockstep, Question, question_of
from judges._dominion_peer import KINGDOM_CARDS, REACHED, NothingMore, Seat, Table
from judges._dominion_state import compare_state, compare_turn

# Our labels for the peer's options, in its order.
OPTIONS = {
    "Courtier": ["+1 Action", "+1 Buy", "+3 Coins", "Gain a Gold"],
    "Lurker": ["Trash an Action from the Supply", "Gain an Action from the Trash"],
    "Minion": ["+2 Coins", "Draw a new hand and attack"],
    "Nobles": ["+3 Cards", "+2 Actions"],
    "Pawn": ["+1 Card", "+1 Action", "+1 Buy", "+1 Coin"],
    "Steward": ["+2 Cards", "+2 Coins", "Trash 2 cards"],
    "Torturer": ["Discard 2 cards", "Gain a Curse"],
}
# A view costs as much as several moves, so the state is compared at only some of the decisions.
SHARE_OF_STATES = 0.1
# In the middle of these the peer has yet to move cards that we have moved.
MOVE_LATE = (library, mine, remodel, replace, sentry)
# Of these, the ones that trash a card only after the gain has been chosen.
TRASH_LATE = (mine, remodel, replace)


class Decider:
    game: Table

    def __init__(self, lockstep: Lockstep, random: Random) -> None:
        self.lockstep = lockstep
        self.random = random
        # How much this game's players prefer Treasures, and dear cards.
        self.greed = random.choice([1, 10, 40])
        self.taste = random.choice([1.5, 4, 4])
        # An answer that we take in one decision, and the peer in two.
        self.planned: list[Card] = []
        self.planned_buy: tuple[list[Card], Card | None] | None = None
        self.passers: list[Seat] = []

    # ---- The turn ----

    def action_phase_decision(self, cards: list[Action], player: Seat, _game: Table) -> Card | None:
        plays = {f"play {card.name}": card for card in cards}
        # Cards that give Actions are preferred, for long turns.
        weights = {name: 40.0 if card.actions else 8.0 for name, card in plays.items()}
        return plays.get(self._choose(player, weights | {"end actions": 1.0}))

    def treasure_phase_decision(self, cards: list[Card], player: Seat, game: Table) -> list[Card]:
        """We play Treasures and buy in one phase, so the first buy is chosen here."""
        stacks = game.supply.avaliable_cards()
        affordable = [c for c in stacks if c.get_cost(player, game) <= player.state.money]
        buys = self._buys(affordable)
        plays = {f"spend {card.name}": [card] for card in cards} | {"spend all": list(cards)}
        weights = {name: 2 * sum(buys.values()) for name in plays} | buys
        weights["spend all"] *= 6
        move = self._choose(player, weights)
        if move in plays:
            return plays[move]
        self.planned_buy = affordable, next((c for c in stacks if move == f"buy {c.name}"), None)
        return []

    def buy_phase_decision(self, valid_cards: list[Card], player: Seat, game: Table) -> Card | None:
        if self.planned_buy:
            (offered, card), self.planned_buy = self.planned_buy, None
            expect_same("the cards that can be bought", offered, valid_cards)
            return card
        move = self._choose(player, self._buys(valid_cards))
        return next((card for card in valid_cards if move == f"buy {card.name}"), None)

    def _buys(self, cards: list[Card]) -> dict[str, float]:
        return {f"buy {card.name}": self._appeal(card) for card in cards} | {"end turn": 1.0}

    def _appeal(self, card: Card) -> float:
        """Buyers without any sense would seldom own a dear card, and never the last Province."""
        if card in (copper, curse, estate):
            return 0.2
        liking = self.greed if card in (silver, gold) else 1 if card in KINGDOM_CARDS else 0.3
        return liking * math.pow(self.taste, card._cost)

    # ---- The cards' questions ----

    def binary_decision(self, card: Card, player: Seat, **_: Any) -> bool:
        if card is diplomat:
            return True  # It has been picked among the reactions.
        if card is moneylender:
            return bool(self.pick(player, [copper], 0, 1))
        if card is masquerade:
            self.planned = self.pick(player, player.hand.cards, 0, 1)
            return bool(self.planned)
        if card is sentry:
            # Unless they are switched, the card that was drawn first goes back on top.
            return self._order(player, self.planned) == self.planned
        return self._choose(player, {"yes": 1, "no": 1}) == "yes"

    def multiple_option_decision(
        self,
        card: Card,
        options: list[str],
        player: Seat,
        game: Table,
        num_choices: int = 1,
        unique: bool = True,
    ) -> list[int]:
        if card is baron:
            estates = [held for held in player.hand.cards if held.name == "Estate"]
            return [0 if self.pick(player, estates, 0, 1) else 1]
        labels = OPTIONS[card.name]
        picks = self._ask(Question.of(player.number, labels, num_choices, num_choices))
        return sorted(labels.index(label) for label in picks)

    def discard_decision(
        self,
        card: Card,
        valid_cards: list[Card],
        player: Seat,
        min_num_discard: int = 0,
        max_num_discard: int = -1,
        **_: Any,
    ) -> list[Card]:
        most = len(valid_cards) if max_num_discard < 0 else max_num_discard
        if card is sentry:
            self.planned = list(valid_cards)
        return self.pick(player, valid_cards, min_num_discard, most)

    def trash_decision(
        self,
        card: Card,
        valid_cards: list[Card],
        player: Seat,
        min_num_trash: int,
        max_num_trash: int,
        **_: Any,
    ) -> list[Card]:
        if card is not masquerade:
            self.planned = self._insist(player, valid_cards, min_num_trash, max_num_trash)
        return self.planned

    def gain_decision(
        self, card: Card, valid_cards: list[Card], player: Seat, **_: Any
    ) -> list[Card]:
        if not valid_cards and card in TRASH_LATE:
            player.trash(self.planned[0], self.game.trash)
        gained = self._insist(player, valid_cards, 1, 1)
        if card is swindler:
            # Fault: its Swindler leaves the gained card in the supply too.
            self.game.supply.gain_card(gained[0])
        return gained

    def topdeck_decision(
        self,
        card: Card,
        valid_cards: list[Card],
        player: Seat,
        min_num_topdeck: int,
        max_num_topdeck: int,
        **_: Any,
    ) -> list[Card]:
        if card is patrol:
            return self._order(player, valid_cards)
        return self._insist(player, valid_cards, min_num_topdeck, max_num_topdeck)

    def deck_position_decision(self, player: Seat, num_deck_cards: int, **_: Any) -> int:
        above = self._choose(player, {str(cards): 1 for cards in range(num_deck_cards + 1)})
        return num_deck_cards - int(above)

    def reveal_decision(self, valid_cards: list[Card], player: Seat, **_: Any) -> list[Card]:
        return self.pick(player, valid_cards, 1, 1)

    def pass_decision(self, valid_cards: list[Card], **_: Any) -> list[Card]:
        # Fault: it has the active player choose for everybody.
        passer = next(seat for seat in self.game.seats if seat.hand.cards is valid_cards)
        REACHED["a Masquerade passes over a player"] += any(not s.hand for s in self.game.seats)
        later = self.game.players[self.game.players.index(passer) + 1 :]
        self.passers = [s for s in self.game.seats if s in later and len(set(s.hand.cards)) > 1]
        passed = self.pick(passer, valid_cards, 1, 1)
        self.passers = []
        return passed

    def name_card_decision(self, valid_cards: list[Card], player: Seat, **_: Any) -> list[Card]:
        named = self.pick(player, valid_cards, 1, 1)
        if not player.can_draw:
            # Fault: its Wishing Well fails without a deck.
            raise NothingMore
        return named

    def multi_play_decision(self, valid_cards: list[Card], player: Seat, **_: Any) -> Card:
        # Fault: its Throne Room must play a card, as in the first edition.
        picks = self.pick(player, valid_cards, 0, 1)
        if not picks:
            raise NothingMore
        return picks[0]

    # ---- Asking both games ----

    def shuffle(self, cards: list[Card]) -> None:
        self.random.shuffle(cards)
        self.lockstep.shuffled(names(cards))

    def pick(self, player: Seat, cards: list[Card], fewest: int, most: int) -> list[Card]:
        return self._cards(cards, Question.of(player.number, names(cards), fewest, most))

    def _insist(self, player: Seat, cards: list[Card], fewest: int, most: int) -> list[Card]:
        if fewest and not cards:
            # Fault: its cards fail where there is nothing to trash, gain or put back.
            REACHED["there is nothing to choose"] += 1
            raise NothingMore
        return self.pick(player, cards, fewest, most)

    def _order(self, player: Seat, cards: list[Card]) -> list[Card]:
        size = len(cards)
        return self._cards(cards, Question.of(player.number, names(cards), size, size, True))

    def _cards(self, cards: list[Card], question: Question) -> list[Card]:
        by_name = {card.name: card for card in cards}
        return [by_name[name] for name in self._ask(question)]

    def _choose(self, player: Seat, weights: dict[str, float]) -> str:
        answer = self.random.choices(list(weights), list(weights.values()))
        return self._ask(Question.of(player.number, list(weights)), answer)[0]

    def _ask(self, question: Question, answer: list[str] | None = None) -> list[str]:
        if answer is None:
            sizes = range(question.fewest, question.most + 1)
            [size] = self.random.choices(sizes, [3 if size else 1 for size in sizes])
            answer = self.random.sample(question.options, size)
        if not question.is_forced:
            self._put_to_our_game(question, answer)
        return answer

    def _put_to_our_game(self, question: Question, answer: list[str]) -> None:
        card, seat = self.game.resolving, question.seat
        try:
            decisions = self.lockstep.catch_up()
            seats = sorted([seat, *(passer.number for passer in self.passers)])
            expect_same("the seats that decide", sorted(decisions), seats)
            expect_same("the decision", question_of(decisions[seat]), question)
            if self.random.random() < SHARE_OF_STATES and card not in MOVE_LATE:
                view = self.lockstep.engine.view(seat)
                compare_turn(view, self.game)
                compare_state(view, seat, self.game)
        except Disagreement as disagreement:
            raise Disagreement(f"{card or 'the turn'}: {disagreement}") from None
        self.lockstep.answer(decisions[seat], answer)


def names(cards: list[Card]) -> list[str]:
    return [card.name for card in cards]
