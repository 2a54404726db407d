"""A hand of Gin Rummy, against OpenSpiel's.

The peer departs from the published rules in these ways, each of which is counted:

- It lets a player discard the upcard that they have just taken. We take that move out.
- It scores nothing for equal deadwood, which is an undercut. We add the bonus.
- It lets a run grow by only two cards at each end. We add the further ones, which it accepts.
- It ends the hand after fifty draws from the discard pile. We draw from the stock before that.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from itertools import groupby
from random import Random
from typing import Any

import pyspiel  # type: ignore[import-not-found]
from engine import Disagreement, Engine, Json, expect_same

GAME = "examples/gin-rummy"
PLANTED = [
    ("rules.evc", "deadwood in held is at most 10", "deadwood in held is at most 9"),
    ("rules.evc", "runs of 3 or more by low rank", "runs of 3 or more by rank"),
    ("rules.evc", "and the refusals is below 2", "and the refusals is below 1"),
    ("rules.evc", "cards in the stock is 2", "cards in the stock is 1"),
    ("rules.evc", "reached or the upcard allows a knock", "reached"),
    ("rules.evc", " and card is not the taken card", ""),
    ("rules.evc", "is not enemy or enemy has gin", "is not enemy"),
    ("rules.evc", "card extends a run or card extends a set", "card extends a run"),
    ("rules.evc", "margin + 25", "margin + 20"),
    ("rules.evc", "margin is above 0", "margin is at least 0"),
    ("rules.evc", "move card face down to", "move card to"),
]
REACHED: Counter[str] = Counter()

RUMMY = pyspiel.gin_rummy
CARDS = RUMMY.GinRummyUtils(13, 4, 10)
TAKE, DRAW = RUMMY.DRAW_UPCARD_ACTION, RUMMY.DRAW_STOCK_ACTION
PASS, KNOCK = RUMMY.PASS_ACTION, RUMMY.KNOCK_ACTION
LIMIT = RUMMY.DEFAULT_KNOCK_CARD

# A card is the peer's number for it, which is its place here.
NAMES = [
    f"{rank} of {suit}"
    for suit in ["Spades", "Clubs", "Diamonds", "Hearts"]
    for rank in ["Ace", *range(2, 11), "Jack", "Queen", "King"]
]

# One of our actions, with its card if it has one.
Move = tuple[str, int | None]


def play(engine: Engine, random: Random) -> None:
    Hand(engine, random).play()


def shuffled(random: Random) -> list[int]:
    """The top is last. Two decks of three have like cards near it, which makes for many melds."""
    likeness = random.choice([lambda _: 0, CARDS.card_rank, lambda card: card / 4])
    spread = random.uniform(1, 4)
    deck = sorted(range(52), key=lambda card: random.gauss(-likeness(card), spread))
    return deck[:-24] + random.sample(deck[-24:], 24)


def pieces(run: list[int]) -> list[list[int]]:
    """The peer lays a run of more than five as several."""
    return [run] if len(run) <= 5 else [run[:3], *pieces(run[3:])]


def sets_among(cards: Iterable[int]) -> list[list[int]]:
    by_rank = sorted(cards, key=CARDS.card_rank)
    return [list(meld) for _, meld in groupby(by_rank, CARDS.card_rank)]


def runs_among(cards: Iterable[int]) -> list[list[int]]:
    runs: list[list[int]] = []
    for card in sorted(cards):
        if runs and are_neighbours(runs[-1][-1], card):
            runs[-1].append(card)
        else:
            runs.append([card])
    return [piece for run in runs for piece in pieces(run)]


def are_neighbours(one: int, other: int) -> bool:
    return abs(one - other) == 1 and CARDS.card_suit(one) == CARDS.card_suit(other)


def lay(peer: Any, melds: list[list[int]]) -> bool:
    """Says whether the peer allows them all."""
    for meld in melds:
        if not (CARDS.is_rank_meld(meld) or CARDS.is_suit_meld(meld)):
            return False
        action = RUMMY.MELD_ACTION_BASE + CARDS.meld_to_int(meld)
        if action not in peer.legal_actions():
            return False
        peer.apply_action(action)
    return True


class Hand:
    """Both games, and the temper of their random players."""

    def __init__(self, engine: Engine, random: Random) -> None:
        self.engine = engine
        self.random = random
        self.care = random.choice([0.3, 0.9, 1.0])
        self.urge_to_knock = random.choice([0.0, 0.2, 1.0, 1.0])
        self.upcards_taken = 0
        self.upcards: set[int] = set()
        self.deck = shuffled(random)
        self.peer = pyspiel.load_game("gin_rummy").new_initial_state()
        engine.new(seed=0, chance=[{"shuffle": [NAMES[card] for card in self.deck]}])
        self.deal()

    def play(self) -> None:
        while not self.peer.is_terminal() and not any(self.peer.knocked()):
            self.take_turn()
        if not self.peer.is_terminal():
            knocker = self.seat
            self.lay_melds()
            self.lay_off(knocker)
            self.lay_as_we_did()
            self.peer.apply_action(PASS)
        self.compare_results()

    @property
    def seat(self) -> int:
        return int(self.peer.current_player())

    @property
    def held(self) -> list[int]:
        return list(self.peer.hands()[self.seat])

    def deal(self) -> None:
        while self.peer.is_chance_node():
            self.peer.apply_action(self.deck.pop())

    def decide(self, legal: Iterable[Move], move: Move) -> None:
        """Compares our moves with the legal ones, and makes one in our game."""
        expect_same("the seats to move", self.engine.status["waiting"], [self.seat])
        offered = [
            (one["action"], NAMES.index(one["card"]) if "card" in one else None)
            for one in (option["move"] for option in self.engine.decision(self.seat)["options"])
        ]
        expect_same("the moves", sorted(offered), sorted(legal))
        self.engine.apply(self.seat, option=offered.index(move))

    def take_turn(self) -> None:
        self.compare_tables()
        upcard = self.peer.upcard()
        is_wall = self.peer.current_phase() == RUMMY.Phase.WALL
        action = self.face_the_wall() if is_wall else self.draw()
        self.peer.apply_action(action)
        self.deal()
        if action != PASS:
            self.discard(taken=None if action == DRAW else upcard)

    def draw(self) -> int:
        words = {TAKE: "take the upcard", DRAW: "draw from the stock", PASS: "refuse the upcard"}
        legal: list[int] = self.peer.legal_actions()
        action = self.random.choice(legal)
        if legal == [DRAW]:
            REACHED["both refuse the first upcard"] += 1
        elif self.upcards_taken + 1 == RUMMY.MAX_NUM_DRAW_UPCARD_ACTIONS:
            REACHED["peer: the last upcard that it allows"] += 1
            action = DRAW
        elif DRAW in legal and self.random.random() < self.care:
            gain = CARDS.min_deadwood(self.held) - CARDS.min_deadwood(self.held, self.peer.upcard())
            action = TAKE if gain > 5 else DRAW
        self.upcards_taken += action == TAKE
        self.decide([(words[one], None) for one in legal], (words[action], None))
        return action

    def face_the_wall(self) -> int:
        take, give_up = ("take the upcard", None), ("give up the hand", None)
        upcard = self.peer.upcard()
        can_knock = bool(self.knocking_discards([*self.held, upcard], upcard))
        knocks = can_knock and self.random.random() < 0.8
        self.decide([take, give_up] if can_knock else [give_up], take if knocks else give_up)
        REACHED["a knock at the wall" if knocks else "a draw at the wall"] += 1
        return int(KNOCK if knocks else PASS)

    def knocking_discards(self, eleven: list[int], taken: int | None) -> list[int]:
        if KNOCK not in self.peer.legal_actions() and not any(self.peer.knocked()):
            return []
        return [card for card in CARDS.legal_discards(eleven, LIMIT) if card != taken]

    def discard(self, taken: int | None) -> None:
        self.compare_tables()
        legal = self.peer.legal_actions()
        must_knock = any(self.peer.knocked())
        plain = [] if must_knock else [card for card in legal if card not in (KNOCK, taken)]
        knocking = self.knocking_discards(self.held, taken)
        REACHED["peer: the upcard may go straight back"] += taken in legal
        has_gin = CARDS.min_deadwood(self.held) == 0
        wants_to_knock = has_gin or self.random.random() < self.urge_to_knock
        knocks = must_knock or (wants_to_knock and bool(knocking))
        card = self.pick_discard(knocking if knocks else plain)
        moves = [("discard", one) for one in plain] + [("knock with", one) for one in knocking]
        self.decide(moves, ("knock with" if knocks else "discard", card))
        if knocks and not must_knock:
            self.peer.apply_action(KNOCK)
        self.peer.apply_action(card)
        if knocks:
            self.check_that_the_knock_is_face_down(card)

    def pick_discard(self, cards: list[int]) -> int:
        if self.random.random() >= self.care:
            return self.random.choice(cards)
        held = self.held
        return min(cards, key=lambda card: CARDS.min_deadwood([c for c in held if c != card]))

    def check_that_the_knock_is_face_down(self, card: int) -> None:
        top = self.engine.view(1 - self.seat)["shared"]["zones"]["discard pile"][-1]["card"]
        if card not in self.upcards:
            expect_same("what the opponent sees of the knock's discard", top, None)

    def lay_melds(self) -> None:
        """Our game lays gin by itself, and does not ask once no meld is left."""
        if CARDS.min_deadwood(self.held) == 0:
            REACHED["gin"] += 1
            self.lay_as_we_did()
        while self.peer.legal_actions() != [PASS]:
            melds = self.melds_on_offer()
            moves: list[Move] = [("lay the best melds", None), *melds]
            if PASS in self.peer.legal_actions():
                moves.append(("keep the rest", None))
            action, card = self.random.choice(moves)
            if PASS in self.peer.legal_actions() and self.random.random() < 0.5:
                action, card = "keep the rest", None
            REACHED[action] += 1
            self.decide(moves, (action, card))
            if action == "keep the rest":
                break
            if action == "lay a run from to" and card is not None:
                self.end_the_run(card)
            elif card is not None:
                lay(self.peer, [melds[action, card]])
            else:
                self.lay_as_we_did()
        self.peer.apply_action(PASS)

    def melds_on_offer(self) -> dict[Move, list[int]]:
        melds: dict[Move, list[int]] = {}
        for action in set(self.peer.legal_actions()) - {PASS}:
            meld = CARDS.int_to_meld[action - RUMMY.MELD_ACTION_BASE]
            rank = CARDS.card_rank(meld[0])
            spare = [c for c in self.held if CARDS.card_rank(c) == rank and c not in meld]
            if CARDS.is_suit_meld(meld):
                melds["lay a run from to", min(meld)] = meld
            elif spare:
                melds["lay a set without", spare[0]] = meld
            else:
                melds |= {("lay the set of", card): meld for card in meld}
        return melds

    def end_the_run(self, low: int) -> None:
        runs = {high: pieces(list(range(low, high + 1))) for high in self.held if high > low}
        highs = [
            high
            for high, run in runs.items()
            if CARDS.card_suit(high) == CARDS.card_suit(low) and lay(self.peer.clone(), run)
        ]
        high = self.random.choice([max(highs), self.random.choice(highs)])
        REACHED["a run of more than five"] += len(runs[high]) > 1
        self.decide([("high", one) for one in highs], ("high", high))
        lay(self.peer, runs[high])

    def lay_as_we_did(self) -> None:
        """The peer must allow the melds that our game has picked, and know of none better."""
        held = self.held
        zones = self.engine.view(self.seat)["players"][self.seat]["zones"]
        sets, runs = (set(numbers(zones[zone])) & set(held) for zone in ("sets", "runs"))
        melds = sets_among(sets) + runs_among(runs)
        if not lay(self.peer, melds):
            raise Disagreement(f"the peer does not allow the melds {melds}")
        expect_same("the deadwood", CARDS.total_card_value(self.held), CARDS.min_deadwood(held))

    def lay_off(self, knocker: int) -> None:
        """Our game does not ask once no card fits."""
        if self.peer.finished_layoffs():
            return
        melds = [CARDS.int_to_meld[meld] for meld in self.peer.layed_melds()[knocker]]
        in_runs = [card for meld in melds if CARDS.is_suit_meld(meld) for card in meld]
        while True:
            on_runs = {c for c in self.held if any(are_neighbours(c, end) for end in in_runs)}
            offered = set(self.peer.legal_actions()) - {PASS}
            REACHED["peer: a layoff that it misses"] += len(on_runs - offered)
            fitting = sorted(offered | on_runs)
            if not fitting:
                break
            done: Move = ("count the hands", None)
            moves = [done, *(("lay off", card) for card in fitting)]
            if self.random.random() < 0.1:
                self.decide(moves, done)
                break
            card = self.random.choice(fitting)
            REACHED["a layoff on a run" if card in on_runs else "a layoff on a set"] += 1
            self.decide(moves, ("lay off", card))
            self.peer.apply_action(card)
            if card in on_runs:
                in_runs.append(card)
        self.peer.apply_action(PASS)

    def compare_tables(self) -> None:
        view = self.engine.view(self.seat)
        ours, theirs = view["players"][self.seat], view["players"][1 - self.seat]
        zones = view["shared"]["zones"]
        upcard = self.peer.upcard()
        pile = self.peer.discard_pile() + ([] if upcard is None else [upcard])
        self.upcards.update(pile)
        expect_same("the hand", sorted(numbers(ours["zones"]["hand"])), sorted(self.held))
        expect_same("the discard pile", numbers(zones["discard pile"]), pile)
        expect_same("the stock", zones["stock"], [{"card": None}] * self.peer.stock_size())
        if len(self.held) == 10:
            deadwood = CARDS.min_deadwood(self.held)
            expect_same("the deadwood", ours["attributes"]["deadwood"], deadwood)
        secrets = set(numbers(theirs["zones"]["hand"])) - self.upcards
        expect_same("the opponent's cards that are given away", secrets, set())
        expect_same("the opponent's deadwood", theirs["attributes"].get("deadwood"), None)

    def compare_results(self) -> None:
        points = [max(0, int(result)) for result in self.peer.returns()]
        if any(self.peer.knocked()):
            defender = self.peer.knocked().index(False)
            if points == [0, 0]:
                REACHED["peer: no bonus for equal deadwood"] += 1
                points[defender] = RUMMY.DEFAULT_UNDERCUT_BONUS
            REACHED["an undercut" if points[defender] else "a knock that wins"] += 1
        expect_same("whether the game is over", self.engine.status["over"], True)
        expect_same("the scores", self.engine.status["scores"], points)
        expect_same("the winners", self.engine.status["winners"], [s for s in (0, 1) if points[s]])


def numbers(zone: list[Json]) -> list[int]:
    """The cards that can be seen there."""
    return [NAMES.index(card["card"]) for card in zone if card["card"]]
