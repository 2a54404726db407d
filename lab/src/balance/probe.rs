//! Finds out how the players of a game without decks come by their cards.

use std::collections::HashSet;

use evc_runtime::{Deck, Generator, Rules, Seed, Setup};

use super::Method;
use crate::stats::Contest;

const GAMES: u64 = 20;
const MAX_MOVES: usize = 2000;

/// The method that reaches more cards in a few random games. Their seeds are fixed, so that all
/// shards of a run agree.
pub(super) fn method_without_decks(rules: &Rules, contest: Contest) -> Result<Method, String> {
    let decks = vec![Deck::default(); contest.seats];
    let setup = Setup::new(rules, decks).map_err(|error| error.to_string())?;
    let (mut dealt, mut offered) = (HashSet::new(), HashSet::new());
    for seed in (0..GAMES).map(Seed) {
        let (mut game, mut random) = (setup.start(seed), Generator::new(seed));
        if let Some(first) = game.decision() {
            for seat in 0..contest.players() {
                first.visit_hand(seat, |design| _ = dealt.insert(design));
            }
        }
        for _ in 0..MAX_MOVES {
            let Some(decision) = game.decision() else {
                break;
            };
            let (seat, count) = (decision.seat(), decision.option_count());
            let offers = (0..count).filter_map(|option| decision.card_on_offer(option));
            offered.extend(offers.map(|(_, design)| design));
            if game.apply(seat, random.below(count)).is_err() {
                break;
            }
        }
    }
    Ok(match dealt.len() > offered.len() {
        true => Method::DealtHands,
        false => Method::RandomPicks,
    })
}
