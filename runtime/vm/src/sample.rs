//! Deals anew the cards that a seat does not know.
//!
//! A card that the seat has seen stays in the game, though not in its place. One that it has never
//! seen is guessed: a legal card like those that it has seen of the same player, or else one from
//! the pool that the rules name.
//!
//! The result depends only on what the seat knows: the unknown cards are taken in the order of
//! their places, and all that is remembered of them is sorted before it is shuffled.

use evc_bytecode::{DesignId, Program, Standing};

use crate::deck_limits::{DeckLimits, GrowingDeck, cards_like};
use crate::machine::{Board, Loaded, seat_bit};
use crate::{Game, Generator};

/// How often a guess is tried again because a deck could not hold it.
const GUESSES: usize = 12;

/// Makes any number of games that fit one seat's view of one moment.
pub struct Dealer {
    game: Game,
    player: u8,
    batches: Vec<Batch>,
    /// What a card is taken to be when there is nothing to go by.
    stand_ins: Vec<DesignId>,
    /// Room to work in.
    dealt: Vec<Identity>,
    deck: GrowingDeck,
}

/// The unknown cards of one player, or of nobody, which may be in any of one another's places.
#[derive(Default)]
struct Batch {
    places: Vec<usize>,
    identities: Vec<Identity>,
    /// All that the seat has seen of this player's deck, wherever it is now.
    seen: Vec<DesignId>,
    /// Each sort of card in `seen`, with the cards like it.
    models: Vec<(DesignId, Vec<DesignId>)>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Identity {
    is_seen: bool,
    /// Of a card that was never seen, it is a guess.
    design: DesignId,
    owner: u8,
}

impl Dealer {
    pub fn new(game: &Game, seat: usize) -> Self {
        let (mut game, player) = (game.for_search(), seat as u8 + 1);
        // They would react as what they really are.
        game.machine.drop_reactions_hidden_from(seat_bit(player));
        let loaded = game.rules.loaded();
        Self {
            batches: batches(&game.machine.board, loaded, seat_bit(player)),
            stand_ins: stand_ins(&loaded.program),
            dealt: Vec::new(),
            deck: GrowingDeck::new(DeckLimits::new(&loaded.program)),
            player,
            game,
        }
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
        for batch in 0..self.batches.len() {
            self.guess_unseen(batch, random);
            random.shuffle(&mut self.dealt);
            self.lay_out(batch, &mut game.machine.board);
        }
        let questions = &mut game.machine.questions;
        for index in 0..questions.asked.len() {
            let question = questions.asked[index];
            if question.is_answered && question.player != self.player {
                let offers = questions.offers(index);
                questions.answer(index, offers[random.below(offers.len())]);
            }
        }
    }

    fn guess_unseen(&mut self, batch: usize, random: &mut Generator) {
        let batch = &self.batches[batch];
        self.dealt.clone_from(&batch.identities);
        self.deck.start_with(&batch.seen);
        for identity in self.dealt.iter_mut().filter(|identity| !identity.is_seen) {
            for attempt in 0..3 * GUESSES {
                identity.design = match attempt < GUESSES && !batch.models.is_empty() {
                    true => batch.card_like_one_seen(random),
                    false => self.stand_ins[random.below(self.stand_ins.len())],
                };
                if identity.owner == 0 || self.deck.has_room(identity.design) {
                    break;
                }
            }
            self.deck.add(identity.design);
        }
    }

    fn lay_out(&mut self, batch: usize, board: &mut Board) {
        let (loaded, places) = (self.game.rules.loaded(), &self.batches[batch].places);
        let fits = |card: usize, identity: Identity| {
            let kind = loaded.program.designs[identity.design.index()].kind;
            loaded.piles[usize::from(board.cards[card].pile)].holds >> kind & 1 != 0
        };
        // A face-down card is of a kind that its zone holds, where that can be had.
        for (index, &card) in places.iter().enumerate() {
            if !fits(card, self.dealt[index]) {
                let trade = (0..places.len()).find(|&other| {
                    fits(card, self.dealt[other]) && fits(places[other], self.dealt[index])
                });
                self.dealt.swap(index, trade.unwrap_or(index));
            }
        }
        let seat = seat_bit(self.player);
        for (&card, identity) in places.iter().zip(&self.dealt) {
            board.reprint(loaded, card, identity.design.value() as usize);
            let state = &mut board.cards[card];
            state.owner = identity.owner;
            state.seen = state.seen & !seat | if identity.is_seen { seat } else { 0 };
        }
    }
}

impl Batch {
    /// Decks are made of copies, so half of the guesses are just another copy.
    fn card_like_one_seen(&self, random: &mut Generator) -> DesignId {
        let (model, like) = &self.models[random.below(self.models.len())];
        match like.is_empty() || random.below(2) == 0 {
            true => *model,
            false => like[random.below(like.len())],
        }
    }
}

fn batches(board: &Board, loaded: &Loaded, seat: u8) -> Vec<Batch> {
    let program = &loaded.program;
    let mut batches: Vec<Batch> = Vec::new();
    batches.resize_with(usize::from(board.progress.seats) + 1, Batch::default);
    for (pile, cards) in loaded.piles.iter().zip(board.lists.iter()) {
        for &card in cards {
            let state = &board.cards[card as usize];
            // A card that nobody owns goes with the cards of whoever holds it.
            let side = if state.owner == 0 {
                pile.holder
            } else {
                state.owner
            };
            let batch = &mut batches[usize::from(side)];
            let is_seen = (state.seen | state.known) & seat != 0;
            let design = DesignId(if is_seen { state.design - 1 } else { 0 });
            if is_seen && program.designs[design.index()].standing == Standing::Collectible {
                batch.seen.extend((state.owner != 0).then_some(design));
            }
            if state.known & seat == 0 {
                batch.places.push(card as usize);
                batch.identities.push(Identity {
                    is_seen,
                    design,
                    owner: state.owner,
                });
            }
        }
    }
    batches.retain(|batch| !batch.places.is_empty());
    for batch in &mut batches {
        batch.identities.sort_unstable();
        batch.seen.sort_unstable();
        if !batch.identities[0].is_seen {
            let sorts = batch.seen.chunk_by(|a, b| a == b).map(|copies| copies[0]);
            batch.models = sorts
                .map(|model| (model, cards_like(program, model)))
                .collect();
        }
    }
    batches
}

/// It is not empty in a game that has a card.
fn stand_ins(program: &Program) -> Vec<DesignId> {
    if let Some(pool) = program.unseen.map(|pool| &program.pools[pool.index()])
        && !pool.is_empty()
    {
        return pool.clone();
    }
    let all = || (0..program.designs.len()).map(DesignId::new);
    let collectible: Vec<DesignId> = all()
        .filter(|id| program.designs[id.index()].standing == Standing::Collectible)
        .collect();
    if collectible.is_empty() {
        all().collect()
    } else {
        collectible
    }
}
