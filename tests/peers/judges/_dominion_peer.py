"""pyminion 0.4.0, corrected where it breaks the published rules.

Its cards run as they are. Each correction is marked `Fault`, here and in the decider.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Protocol

from pyminion.core import AbstractDeck, Card, CardType, Deck, Pile
from pyminion.exceptions import EmptyPile
from pyminion.expansions.base import bandit, base_set, copper, library, merchant, moat, silver
from pyminion.expansions.intrigue import courtier, diplomat, intrigue_set, mining_village, swindler
from pyminion.game import Game
from pyminion.player import Player

KINGDOM_CARDS: list[Card] = base_set + intrigue_set
# How often each card was played, and each rare rule was reached.
REACHED: Counter[str] = Counter()


class NothingMore(Exception):
    """Ends a card where the peer would insist on a choice that need not or cannot be made."""


class Chooser(Protocol):
    def pick(self, player: Seat, cards: list[Card], fewest: int, most: int) -> list[Card]: ...

    def shuffle(self, cards: list[Card]) -> None: ...


class SharedChanceDeck(Deck):
    def __init__(self, chooser: Chooser) -> None:
        super().__init__()
        self.chooser = chooser

    def shuffle(self) -> None:
        self.chooser.shuffle(self.cards)


class Stalemate(Exception):
    """Players who have trashed all their money may play for ever. Our game stops, as a draw."""

    ROUNDS = 1000


class Table(Game):
    def __init__(self, seats: list[Seat], kingdom: list[Card]) -> None:
        super().__init__(
            list(seats), [KINGDOM_CARDS], kingdom, random_order=False, log_stdout=False
        )
        self.seats = seats
        self.active = seats[0]
        self.resolving: Card | None = None

    def _create_kingdom_piles(self) -> list[Pile]:
        # Fault: its Victory piles in the kingdom have 10 cards, and not 8 or 12.
        size = 8 if len(self.seats) == 2 else 12
        return [
            Pile([pile.cards[0]] * size) if CardType.Victory in pile.cards[0].type else pile
            for pile in super()._create_kingdom_piles()
        ]


class Seat(Player):
    game: Table

    def __init__(self, number: int, decider: Any) -> None:
        super().__init__(decider, player_id=str(number))
        self.number = number
        self.chooser: Chooser = decider
        self.deck = SharedChanceDeck(decider)
        self.set_aside = AbstractDeck()
        self.merchants_played = 0

    @property
    def can_draw(self) -> bool:
        return bool(self.deck.cards or self.discard_pile.cards)

    def start_turn(self) -> None:
        if self.turns == Stalemate.ROUNDS:
            raise Stalemate
        super().start_turn()
        self.game.active = self
        self.merchants_played = 0

    def play(self, target_card: Any, game: Game, generic_play: bool = True) -> None:
        # The card is paid for and in play before anybody reacts to it.
        target_card.generic_play(self)
        self.exact_play(target_card, game, generic_play=False)

    def exact_play(self, card: Card, game: Game, generic_play: bool = True) -> None:
        if card is silver and silver not in self.playmat.cards:
            # Fault: it counts the Merchants in play, so one that is played twice pays once.
            missed = self.merchants_played - self.playmat.cards.count(merchant)
            self.state.money += missed
            REACHED["a Merchant pays twice"] += missed
        with self._resolving(card):
            super().exact_play(card, game, generic_play)

    def multi_play(self, card: Card, game: Game, state: Any, generic_play: bool = True) -> Any:
        REACHED["a trashed Mining Village is played again"] += card is mining_village and bool(
            state
        )
        with self._resolving(card):
            state = super().multi_play(card, game, state, generic_play)
        return state

    def is_attacked(self, player: Player, attack_card: Card, game: Game) -> bool:
        # Those who are safe have been taken out of the game's players for this card.
        return True

    def draw(
        self, num_cards: int = 1, destination: AbstractDeck | None = None, silent: bool = False
    ) -> None:
        super().draw(num_cards, destination, silent)
        if destination is None:
            return
        if self.game.resolving is library:
            self.set_aside = destination
        if self.game.resolving is bandit:
            self._choose_loot(destination)

    def _choose_loot(self, revealed: AbstractDeck) -> None:
        # Fault: its Bandit chooses for the victim. We leave it only the card that they chose.
        loot = [c for c in revealed.cards if CardType.Treasure in c.type and c is not copper]
        REACHED["a Bandit's victim has a choice"] += len(set(loot)) > 1
        for chosen in self.chooser.pick(self, loot, 1, 1):
            loot.remove(chosen)
        for spared in loot:
            self.discard_pile.add(revealed.remove(spared))

    @contextmanager
    def _resolving(self, card: Card) -> Iterator[None]:
        game = self.game
        REACHED[f"plays of {card.name}"] += 1
        self.merchants_played += card is merchant
        outer = game.players, game.resolving
        game.resolving = None
        game.players = [self, *self._others_affected_by(card)]
        game.resolving = card
        try:
            yield
        except NothingMore:
            pass
        except EmptyPile:
            # Fault: its Courtier fails when the Golds are gone. That is the last of its options.
            if card is not courtier:
                raise
        game.players, game.resolving = outer
        if self.set_aside.cards:
            # Fault: its Library loses the cards that are set aside if the deck runs out.
            REACHED["a Library runs out of cards"] += 1
            self.set_aside.move_to(self.discard_pile)

    def _others_affected_by(self, card: Card) -> list[Seat]:
        # Fault: it takes the others from the first seat on, and not in the order of play.
        others = self.game.seats[self.number + 1 :] + self.game.seats[: self.number]
        if CardType.Attack in card.type:
            # Fault: its Minion spares everybody who sits after a player with a Moat.
            others = [other for other in others if not other._reacts_and_is_safe(card)]
        if card is swindler:
            # Fault: its Swindler fails on a player without a deck.
            others = [other for other in others if other.can_draw]
        return others

    def _reacts_and_is_safe(self, attack: Card) -> bool:
        # Fault: it has players react in the middle of an Attack, or to a Replace only if that
        # curses, and once for each card, in the order of a hand that changes meanwhile.
        is_safe = False
        while True:
            usable = [] if is_safe else [moat]
            held: list[Card] = [card for card in self.hand.cards if card in usable]
            if diplomat in self.hand.cards and len(self.hand) >= 5:
                held.append(diplomat)
            shown = self.chooser.pick(self, held, 0, 1)
            if not shown:
                return is_safe
            REACHED[f"a {shown[0].name} reacts"] += 1
            if shown == [moat]:
                is_safe = True
            else:
                diplomat.on_attack(self, attack, self.game)
