//! Draws a view as text: the other seats first, and one's own last, next to the options.

use evc_bytecode::{Exposure, Shape, Sort, Visibility, Zone, ZoneId};
use evc_terms::names::{self, capitalised};
use evc_terms::sentence::Voice;
use evc_vm::stage::{Place, Target, Ties};
use evc_vm::{CardView, Rules, Side, View};

use super::face::{attribute, value_words};
use super::listing::Listing;
use super::style::{HEADING, QUIET, hanging, paint, printable};

const SHARED_SIDE: &str = "The table";

pub(crate) struct Board<'a> {
    pub rules: &'a Rules,
    /// As [`evc_vm::stage::Origins`] gives it.
    pub view: &'a View,
    pub ties: &'a Ties,
    pub seat: usize,
    /// What each seat is called.
    pub names: &'a [String],
    pub width: usize,
}

impl Board<'_> {
    pub fn draw(&self) -> String {
        let seats = self.view.players.len();
        let side = |seat: usize| self.side(Some(seat), &self.view.players[seat]);
        let others = (1..seats).map(|step| (self.seat + step) % seats);
        let mut parts: Vec<String> = others
            .filter(|&seat| self.is_worth_showing(seat))
            .map(side)
            .collect();
        let shared = &self.view.shared;
        if !shared.zones.is_empty() || !self.values(shared).is_empty() {
            parts.push(self.side(None, shared));
        }
        parts.push(side(self.seat));
        parts.join("\n\n")
    }

    /// Each side's cards in the zone with this name or title, or else with these first letters.
    pub fn look(&self, wanted: &str) -> String {
        let zones = || (self.rules.zones().iter()).filter(|zone| !zone.internal);
        let find = |fits: &dyn Fn(&str) -> bool| {
            zones().find(|zone| fits(&names::key(&zone.name)) || fits(&names::key(&zone.title)))
        };
        let found = find(&|name| name == wanted).or_else(|| find(&|name| name.starts_with(wanted)));
        let Some(zone) = found.filter(|_| !wanted.is_empty()) else {
            let known: Vec<&str> = zones().map(|zone| zone.name.as_str()).collect();
            return printable(&format!("The zones are {}.", names::listed(&known, "and")));
        };
        let seats = (self.view.players.iter()).zip(self.names.iter().map(String::as_str));
        let sides = seats.chain([(&self.view.shared, SHARED_SIDE)]);
        let listings = sides.filter_map(|(side, name)| {
            let mut cards = side.zones.get(&zone.name)?.clone();
            let count = names::counted(cards.len(), "card");
            let heading = format!("{}: {count}", paint(HEADING, name));
            cards.retain(|card| card.card.is_some() || !card.facts.is_empty() || faces_away(zone));
            Some(match cards.is_empty() {
                true => heading,
                false => format!("{heading}\n{}", self.zone(zone, &cards, &|_| Vec::new())),
            })
        });
        listings.collect::<Vec<_>>().join("\n")
    }

    /// With its part in the game.
    fn name_of(&self, seat: usize) -> String {
        let (name, teams) = (&self.names[seat], &self.view.teams);
        let team = teams
            .iter()
            .position(|team| team.len() > 1 && team.contains(&seat));
        match team {
            _ if self.view.eliminated.contains(&seat) => format!("{name}, out of the game"),
            Some(team) if seat != self.seat && teams[team].contains(&self.seat) => {
                format!("{name}, your partner")
            }
            Some(team) if teams.len() > 1 => format!("{name}, team {}", team + 1),
            _ => name.clone(),
        }
    }

    /// A seat that the rules play may be there only to lose or win.
    fn is_worth_showing(&self, seat: usize) -> bool {
        let zones = &self.view.players[seat].zones;
        let has_cards = |zone: &Zone| {
            zone.in_play && zones.get(&zone.name).is_some_and(|cards| !cards.is_empty())
        };
        !self.rules.is_solo() || self.rules.zones().iter().any(has_cards)
    }

    fn values(&self, side: &Side) -> Vec<String> {
        let shown = side.attributes.iter().filter_map(|(name, value)| {
            let attribute =
                attribute(self.rules, name).filter(|a| a.exposure == Exposure::Shown)?;
            let words = value_words(attribute, value)?;
            // On a card, "RED" explains itself. On a side it does not.
            Some(capitalised(&match attribute.sort {
                Sort::Choice(_) | Sort::Tags(_) => {
                    format!("{} {words}", printable(&attribute.title))
                }
                _ => words,
            }))
        });
        shown.collect()
    }

    fn side(&self, seat: Option<usize>, side: &Side) -> String {
        let name = seat.map_or(SHARED_SIDE.to_owned(), |seat| self.name_of(seat));
        let heading = format!("{}   ", paint(HEADING, &name));
        let mut rows = vec![hanging(
            &heading,
            &self.values(side).join("   "),
            self.width,
        )];
        let mut counts = Vec::new();
        let mut listings = Vec::new();
        for (id, zone) in (0..).map(ZoneId).zip(self.rules.zones()) {
            let Some(cards) = side.zones.get(&zone.name) else {
                continue;
            };
            let is_alike = |card: &CardView| card.clue_words() == cards[0].clue_words();
            let stands_out =
                |card: &CardView| card.card.is_some() || faces_away(zone) || !is_alike(card);
            let is_open = zone.shape != Shape::Pile && cards.iter().any(stands_out);
            if is_open
                || matches!(zone.shape, Shape::Slots(_))
                || (zone.in_play && !cards.is_empty())
            {
                let notes = |index| self.notes(Place { zone: id, seat }, index);
                listings.push((zone.in_play, self.zone(zone, cards, &notes)));
            } else if cards
                .first()
                .is_some_and(|first| !zone.spent || first.card.is_some())
            {
                counts.push(count_of(zone, cards));
            }
        }
        if !counts.is_empty() {
            rows.push(hanging(
                "  ",
                &paint(QUIET, &counts.join(" · ")),
                self.width,
            ));
        }
        listings.sort_by_key(|(is_in_play, _)| !is_in_play);
        rows.extend(listings.into_iter().map(|(_, listing)| listing));
        rows.join("\n")
    }

    fn notes(&self, place: Place, index: usize) -> Vec<String> {
        let voice = Voice {
            you: Some(self.seat),
            ..Voice::default()
        };
        let cards_in = |place: Place| place.in_view(self.rules, self.view).iter().collect();
        (self.ties).notes(&Target::Card(place, index), (self.rules, &voice), cards_in)
    }

    fn zone(
        &self,
        zone: &Zone,
        cards: &[CardView],
        notes: &dyn Fn(usize) -> Vec<String>,
    ) -> String {
        let listing = Listing {
            rules: self.rules,
            zone,
            cards,
            notes,
            width: self.width,
        };
        listing.draw()
    }
}

/// With what is known of a pile's top card, or of all the cards of a hidden row.
fn count_of(zone: &Zone, cards: &[CardView]) -> String {
    let count = format!("{} {}", printable(&zone.title), cards.len());
    let Some(top) = cards.last().filter(|_| !zone.spent) else {
        return count;
    };
    match (&top.card, printable(&top.clue_words())) {
        (Some(name), _) => format!("{count} ({} on top)", printable(name)),
        (None, clues) if clues.is_empty() => count,
        (None, clues) if zone.shape == Shape::Pile => format!("{count} (on top: {clues})"),
        (None, clues) => format!("{count} ({clues})"),
    }
}

fn faces_away(zone: &Zone) -> bool {
    zone.visibility == Visibility::AllButHolder
}
