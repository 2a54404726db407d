//! Deals anew the cards that a seat does not know.
//!
//! The result depends only on what the seat knows: the unknown cards are taken in the order of
//! their places, and their designs are sorted before they are shuffled.

use crate::bytecode::{DesignId, Standing};
use crate::vm::{Board, Tables, seat_bit};
use crate::{Game, Generator};

impl Game {
    pub(crate) fn deal_anew(&mut self, seat: usize, random: &mut Generator) {
        let tables = self.rules.tables();
        let machine = &mut self.machine;
        let player = seat as u8 + 1;
        machine.trace = None;
        machine.chance.tape = None;
        machine.chance.generator = Generator::new(random.seed());
        for owner in 0..=machine.board.progress.seats {
            deal_cards_of(&mut machine.board, tables, owner, seat_bit(player), random);
        }
        let questions = &mut machine.questions;
        for index in 0..questions.asked.len() {
            let question = questions.asked[index];
            if question.is_answered && question.player != player {
                let offers = questions.offers(index);
                questions.answer(index, offers[random.below(offers.len())]);
            }
        }
    }
}

fn deal_cards_of(board: &mut Board, tables: &Tables, owner: u8, seat: u8, random: &mut Generator) {
    let is_unknown = |card: &usize| {
        let state = &board.cards[*card];
        state.owner == owner && state.known & seat == 0
    };
    let piles = board.lists.iter().take(tables.piles.len()).flatten();
    let unknown: Vec<usize> = (piles.map(|&card| card as usize).filter(is_unknown)).collect();
    // Each design, and whether the seat has seen that it is in the game.
    let mut designs: Vec<(u32, bool)> = (unknown.iter().map(|&card| &board.cards[card]))
        .filter(|state| state.seen & seat != 0)
        .map(|state| (state.design, true))
        .collect();
    designs.sort_unstable();
    if designs.len() < unknown.len() {
        let pool = stand_ins(tables);
        designs.resize_with(unknown.len(), || {
            (pool[random.below(pool.len())].value() as u32, false)
        });
    }
    random.shuffle(&mut designs);
    let fits = |card: usize, design: u32| {
        let kind = tables.program.designs[design as usize - 1].kind;
        tables.piles[usize::from(board.cards[card].pile)].holds >> kind & 1 != 0
    };
    // A face-down card is of a kind that its zone holds, where that can be had.
    for (index, &card) in unknown.iter().enumerate() {
        let trade = (0..unknown.len())
            .filter(|_| !fits(card, designs[index].0))
            .find(|&other| fits(card, designs[other].0) && fits(unknown[other], designs[index].0));
        designs.swap(index, trade.unwrap_or(index));
    }
    for (card, (design, is_seen)) in unknown.into_iter().zip(designs) {
        board.reprint(tables, card, design as usize);
        let state = &mut board.cards[card];
        state.seen = state.seen & !seat | if is_seen { seat } else { 0 };
    }
}

/// What a card that was never seen is taken to be. There is a card, so this is not empty.
fn stand_ins(tables: &Tables) -> std::borrow::Cow<'_, [DesignId]> {
    let program = &tables.program;
    if let Some(pool) = program.unseen.map(|pool| &program.pools[pool.index()])
        && !pool.is_empty()
    {
        return pool.into();
    }
    let all = || (0..program.designs.len()).map(DesignId::new);
    let collectible: Vec<DesignId> = all()
        .filter(|id| program.designs[id.index()].standing == Standing::Collectible)
        .collect();
    if collectible.is_empty() {
        all().collect()
    } else {
        collectible.into()
    }
}
