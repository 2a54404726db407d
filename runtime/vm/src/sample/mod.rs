//! Deals anew the cards that a seat does not know, and the attributes that it does not see.
//!
//! A card that the seat has seen, or that the rules made for all to know, stays in the game. It is
//! [dealt](places) to any place that it can have come to, and that fits what the seat was told. One
//! that the seat has never seen is [guessed](guesses).
//!
//! The result depends only on what the seat knows: the unknown cards are taken in the order of
//! their places, and all that is remembered of them is sorted before it is shuffled.

mod guesses;
mod places;
mod secrets;

use evc_bytecode::{Comparison, DesignId, Storage};

use self::guesses::Guesser;
use self::places::{Hidden, Identity};
use crate::machine::{Board, Claim, Loaded, seat_bit};
use crate::{Game, Generator};

/// Makes any number of games that fit one seat's view of one moment.
pub struct Dealer {
    game: Game,
    player: u8,
    hidden: Hidden,
    guesser: Guesser,
}

impl Dealer {
    pub fn new(game: &Game, seat: usize) -> Self {
        let (mut game, player) = (game.for_search(), seat as u8 + 1);
        let bit = seat_bit(player);
        // They would react as what they really are.
        game.machine.drop_reactions_hidden_from(bit);
        let board = &mut game.machine.board;
        let cards = &board.cards;
        (board.memory.facts).retain(|fact| (fact.seats | cards[fact.card].known) & bit != 0);
        let loaded = game.rules.loaded();
        let hidden = Hidden::new(board, loaded, seat);
        Self {
            guesser: Guesser::new(board, loaded, bit, &hidden),
            hidden,
            player,
            game,
        }
    }

    /// Its samples will [not be sampled](Game::stop_trailing_cards) in their turn.
    pub fn for_search(game: &Game, seat: usize) -> Self {
        let mut dealer = Self::new(game, seat);
        dealer.game.stop_trailing_cards();
        dealer
    }

    pub fn sample(&mut self, random: &mut Generator) -> Game {
        let mut game = self.game.clone();
        self.deal(&mut game, random);
        game
    }

    /// Makes the last sample a new one, in the memory that it already has.
    pub fn deal(&mut self, game: &mut Game, random: &mut Generator) {
        self.game.machine.budget = game.machine.budget_from_now_on();
        game.clone_from(&self.game);
        game.machine.chance.generator = Generator::new(random.seed());

        let (loaded, board) = (self.game.rules.loaded(), &mut game.machine.board);
        self.hidden.deal(random);
        self.guesser.begin();
        for (card, place, mut identity) in self.hidden.dealt() {
            if !identity.is_seen {
                let fits = |design| place.takes(loaded, design);
                identity.design = self.guesser.guess(identity, &fits, random);
            }
            lay(board, loaded, card, identity, self.player);
            (place.claims.iter()).for_each(|&claim| make_true(board, loaded, card, claim));
        }
        secrets::deal(board, loaded, self.player, random);
        (game.machine.questions).answer_anew(self.player, |count| random.below(count));
    }
}

fn lay(board: &mut Board, loaded: &Loaded, card: usize, identity: Identity, player: u8) {
    board.reprint(loaded, card, identity.design.value() as usize);
    if let Some(trail) = board.memory.trails.get_mut(card) {
        trail.lost_in[usize::from(player) - 1] = identity.cohort;
    }
    let (state, seat) = (&mut board.cards[card], seat_bit(player));
    state.owner = identity.owner;
    state.seen = state.seen & !seat | if identity.is_seen { seat } else { 0 };
}

/// Whether a card of this design can be as the claim says. What can change can be anything.
fn may_be_so(loaded: &Loaded, design: DesignId, claim: Claim) -> bool {
    let Some(id) = claim.attribute else {
        let kind = 1 << loaded.program.designs[design.index()].kind;
        return claim.comparison.holds(kind, claim.value);
    };
    let attribute = &loaded.program.attributes[id.index()];
    let printed = loaded.printed_row(design.value() as usize)[loaded.layout.column(id)];
    attribute.storage != Storage::Printed
        || attribute.getter.is_some()
        || claim.comparison.holds(printed, claim.value)
}

/// Changes a stored value as little as it takes.
fn make_true(board: &mut Board, loaded: &Loaded, card: usize, claim: Claim) {
    let is_stored = |id: &evc_bytecode::AttributeId| {
        loaded.program.attributes[id.index()].storage != Storage::Printed
    };
    let Some(id) = claim.attribute.filter(is_stored) else {
        return;
    };
    let (old, told) = (board.stored(loaded, id, card), claim.value);
    let new = match claim.comparison {
        how if how.holds(old, told) => old,
        Comparison::Equal | Comparison::AtMost | Comparison::AtLeast => told,
        Comparison::Less => told.saturating_sub(1),
        Comparison::Greater => told.saturating_add(1),
        Comparison::Unequal => i64::from(told == 0),
        Comparison::Overlaps => old | told & told.wrapping_neg(),
        Comparison::Disjoint => old & !told,
    };
    board.store(loaded, id, card, new);
}
