//! Finds out how the players of a game without decks come by their cards.

use std::collections::HashSet;

use evc_agents::AgentKind;
use evc_vm::{Deck, Ending, Rules, Seed, Setup};

use super::Method;
use crate::runner::Runner;
use crate::stats::Contest;

const GAMES: u64 = 20;
const MAX_MOVES: u64 = 2000;
/// A faulty game may take long, and the run itself will tell of the fault.
const MAX_FAULTS: usize = 3;

/// The method that reaches more cards in a few random games. Their seeds are fixed, so that all
/// shards of a run agree.
pub(super) fn method_without_decks(rules: &Rules, contest: Contest) -> Result<Method, String> {
    let decks = vec![Deck::default(); contest.seats];
    let setup = Setup::new(rules, decks).map_err(|error| error.to_string())?;
    let (mut dealt, mut offered) = (HashSet::new(), HashSet::new());
    let mut runner = Runner::new(&setup, &[AgentKind::Random]);
    let mut faults = 0;
    for seed in (0..GAMES).map(Seed) {
        let mut awaits_hands = true;
        let game = runner.play_watched(&setup, seed, MAX_MOVES, false, |decision, option| {
            if std::mem::take(&mut awaits_hands) {
                for seat in 0..contest.players() {
                    decision.visit_hand(seat, |design| _ = dealt.insert(design));
                }
            }
            let offers = (0..decision.option_count()).filter_map(|at| decision.card_on_offer(at));
            offered.extend(offers.map(|(_, design)| design));
            option
        });
        faults += usize::from(matches!(game.ending(), Some(Ending::Faulty(_))));
        if faults == MAX_FAULTS {
            break;
        }
    }
    Ok(match dealt.len() > offered.len() {
        true => Method::DealtHands,
        false => Method::RandomPicks,
    })
}
