//! Says which decks are a player's, among those that are made up and the bundled ones.

use evc_bytecode::DesignId;
pub(crate) use evc_vm::deck_maker::{DeckMaker, Pool};
use evc_vm::deck_maker::{kinds_in, kinds_of_the_game};
use evc_vm::{Deck, Rules};

use crate::stats::Contest;
use crate::teams;

pub(crate) type Cards = Vec<DesignId>;

/// The design with a name or a former name.
pub(crate) fn design_named(rules: &Rules, name: &str) -> Result<DesignId, String> {
    Ok(Deck::of(rules, &[name])?.designs()[0])
}

pub(crate) fn contest(rules: &Rules, players: Option<usize>) -> Result<Contest, String> {
    let seats = players.unwrap_or(*rules.seats().start());
    if !rules.seats().contains(&seats) {
        return Err(rules.refuse_seats(seats));
    }
    let mut contest = Contest {
        is_solo: seats == 1 || rules.is_solo(),
        ..Contest::of(seats)
    };
    let can_change = teams::can_change(rules);
    if !contest.is_solo && !can_change {
        contest = contest.with_teams(&teams::at_start(rules, seats));
    }
    contest.is_open = contest.has_rivals() && (can_change || teams::may_all_lose(rules));
    Ok(contest)
}

/// Named decks. In a solo game the rivals are the game's own; otherwise they are the same decks.
#[derive(Clone, Debug, Default)]
pub(crate) struct Lineup {
    pub own: Vec<Deck>,
    pub rivals: Vec<Deck>,
}

impl Lineup {
    /// The bundled decks stand in for a side that is given none.
    pub fn new(rules: &Rules, contest: Contest, given: &[Deck]) -> Self {
        let foreign = foreign_kinds(rules, contest);
        let side = |is_wanted: &dyn Fn(&Deck) -> bool| -> Vec<Deck> {
            match given.iter().any(is_wanted) {
                true => given
                    .iter()
                    .filter(|deck| is_wanted(deck))
                    .cloned()
                    .collect(),
                false => (rules.decks().filter(is_wanted))
                    .filter(|deck| rules.refusal_of(deck).is_none())
                    .collect(),
            }
        };
        let own = side(&|deck| kinds_in(rules, deck) & foreign == 0);
        let rivals = match contest {
            _ if contest.has_rivals() => own.clone(),
            Contest { is_solo: false, .. } | Contest { seats: 1, .. } => Vec::new(),
            _ if foreign == 0 => rules.default_deck(1).into_iter().collect(),
            _ => side(&|deck| kinds_in(rules, deck) & foreign != 0),
        };
        Self { own, rivals }
    }
}

/// Two files such as `old/bees.deck` and `new/bees.deck` become `bees` and `bees (2)`.
pub(crate) fn distinct_names<'a>(names: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    let mut distinct: Vec<String> = Vec::new();
    for name in names {
        let (mut candidate, mut number) = (name.to_owned(), 1);
        while distinct.contains(&candidate) {
            number += 1;
            candidate = format!("{name} ({number})");
        }
        distinct.push(candidate);
    }
    distinct
}

fn foreign_kinds(rules: &Rules, contest: Contest) -> u64 {
    match contest.is_solo && contest.seats > 1 {
        true => kinds_of_the_game(rules),
        false => 0,
    }
}

/// It makes a player's decks, of the cards that are allowed.
pub(crate) fn maker(
    rules: &Rules,
    contest: Contest,
    is_allowed: impl Fn(DesignId) -> bool,
) -> Result<DeckMaker, String> {
    let foreign = foreign_kinds(rules, contest);
    DeckMaker::new(rules, 0, |card| {
        foreign >> rules.design(card).kind & 1 == 0 && is_allowed(card)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn decks_of_one_name_are_numbered() {
        let names = distinct_names(["bees", "bees (2)", "bees", "ants", "ants"]);
        assert_eq!(names, ["bees", "bees (2)", "bees (3)", "ants", "ants (2)"]);
    }
}
