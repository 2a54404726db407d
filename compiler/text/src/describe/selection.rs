//! Says which of the cards that a noun describes are meant: "each", "the top 2", "a random".

use evc_bytecode::Shape;
use evc_model::*;

use super::grammar::{Words, ordinal};
use super::noun::Core;
use super::writer::{Mention, Writer};

/// What a noun phrase is there for, which decides its small words.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    /// Something is done to it: "each enemy unit", "a random card from your hand".
    Target,
    /// The same, after "choose".
    Choice,
    /// "for each unit in your hand"
    Counted,
    /// Any one will do: "one of your units".
    Any,
    /// Something is said of all of them: "enemy units".
    All,
}

impl<'a> Writer<'a> {
    pub fn selection(&mut self, selection: &'a Selection, purpose: Purpose) -> Words {
        self.between_tags = if purpose == Purpose::All { "and" } else { "or" };
        let core = self.core(selection);
        self.between_tags = "or";
        let take = if purpose == Purpose::Any && selection.is_a_test() {
            &Take::Any
        } else {
            &selection.take
        };
        let at = if matches!(purpose, Purpose::Target | Purpose::Choice) {
            "from"
        } else {
            "in"
        };
        let rank = selection
            .ranking
            .map(|ranking| self.model.rankings[ranking].reads.as_str());
        let count = match &selection.take {
            Take::Count(count) => Some(self.value(count).text),
            Take::UpTo(count) => Some(format!("up to {}", self.value(count).text)),
            _ => None,
        };
        let count = count.filter(|count| count != "1");
        let words = match (take, &selection.picker) {
            (Take::All, _) => self.every(selection, &core, rank, purpose, at),
            (Take::Any, _) if core.is_yours && !core.is_name => {
                let one = if core.is_other { "another" } else { "one" };
                Words::one(format!("{one} of your {}", core.spell(true, at)))
            }
            (Take::Any, _) if core.is_yours => Words::one(format!("your {}", core.bare(false, at))),
            (Take::Any, _) => Words::one(core.indefinite(at)),
            (take, Picker::InOrder) => self.ordered(selection, take, &core, rank, count, at),
            (_, picker) => self.picked(picker, &core, rank, count, purpose),
        };
        if matches!(purpose, Purpose::Target | Purpose::Choice) {
            let is_one = matches!(selection.take, Take::Nth(_) | Take::Any);
            self.mention(
                if is_one {
                    selection.item
                } else {
                    selection.item.plural()
                },
                Mention::Other,
            );
        }
        words
    }

    fn every(
        &self,
        selection: &Selection,
        core: &Core,
        rank: Option<&str>,
        purpose: Purpose,
        at: &str,
    ) -> Words {
        let order = if selection.backward && !core.has_zone() {
            ", right to left"
        } else if selection.backward {
            ", top first"
        } else {
            ""
        };
        let sides = if core.is_on_both_sides {
            self.all_sides()
        } else {
            ""
        };
        let rank = rank.map(|rank| format!("{rank} ")).unwrap_or_default();
        let (one, many) = (core.bare(false, "in"), core.bare(true, at));
        match (purpose, core.is_yours) {
            (Purpose::All, _) if selection.item == Ty::Player => {
                Words::one(format!("each {rank}{one}"))
            }
            (Purpose::All, true) => Words::several(format!("your {rank}{many}")),
            (Purpose::All, _) if !rank.is_empty() => {
                Words::several(format!("the {rank}{many}{sides}"))
            }
            (Purpose::All, _) => Words::several(format!("{many}{sides}")),
            (_, true) if core.is_name => Words::one(format!("each {rank}{one} you control{order}")),
            (_, true) => Words::one(format!("each of your {rank}{many}{order}")),
            _ if !rank.is_empty() => Words::one(format!("each of the {rank}{many}{sides}{order}")),
            _ => Words::one(format!("each {one}{sides}{order}")),
        }
    }

    fn all_sides(&self) -> &'static str {
        match (
            self.model.game.turns.first_seat_only,
            self.has_one_opponent(),
        ) {
            (true, _) => "",
            (_, true) => " on both sides",
            _ => " in play",
        }
    }

    fn ordered(
        &self,
        selection: &Selection,
        take: &Take,
        core: &Core,
        rank: Option<&str>,
        count: Option<String>,
        at: &str,
    ) -> Words {
        let is_in_pile = selection.source.zones().is_some_and(|zones| {
            zones
                .iter()
                .all(|zone| self.model.zones[zone.index()].form.shape == Shape::Pile)
        });
        if core.is_name && core.has_zone() && !is_in_pile && selection.is_first_of_a_name() {
            return Words::one(core.indefinite(at));
        }
        let is_any_card = core.is_any_card();
        let end = match (is_in_pile, selection.backward, is_any_card) {
            (true, true, true) => "top",
            (true, true, _) => "topmost",
            (true, ..) => "bottom",
            (_, true, _) => "rightmost",
            _ => "leftmost",
        };
        let nth = match take {
            Take::Nth(index @ 1..) => Some(ordinal(index + 1)),
            _ => None,
        };
        let at = if rank.is_none() && is_any_card {
            "of"
        } else {
            at
        };
        let is_plural = count.is_some();
        let (lead, rank) = (
            if core.is_yours { "your" } else { "the" },
            rank.unwrap_or(end),
        );
        let noun = core.bare(is_plural, at);
        let text = match count.or(nth) {
            Some(count) if count.contains(' ') => {
                format!("{count} of {lead} {rank} {}", core.bare(true, at))
            }
            Some(count) if rank == "top" || rank == "bottom" => {
                format!("{lead} {rank} {count} {noun}")
            }
            Some(count) => format!("{lead} {count} {rank} {noun}"),
            None if core.is_other => format!("the {rank} of {lead} {}", core.bare(true, at)),
            None => format!("{lead} {rank} {noun}"),
        };
        Words { text, is_plural }
    }

    fn picked(
        &mut self,
        picker: &'a Picker,
        core: &Core,
        rank: Option<&str>,
        count: Option<String>,
        purpose: Purpose,
    ) -> Words {
        let is_plural = count.is_some();
        let random = if matches!(picker, Picker::Random) {
            "random "
        } else {
            ""
        };
        let noun = core.bare(is_plural, "from");
        let mut text = match (rank, core.is_yours, count) {
            (None, false, Some(count)) if count.starts_with("the ") => {
                format!("as many {random}{noun} as {count}")
            }
            (None, false, Some(count)) => format!("{count} {random}{noun}"),
            (None, false, None) if random.is_empty() => core.indefinite("from"),
            (None, false, None) if core.is_other => {
                format!("another random {}", core.spell(false, "from"))
            }
            (None, false, None) => format!("a random {noun}"),
            (rank, is_yours, count) => {
                let lead = if is_yours { "your" } else { "the" };
                let rank = rank.map(|rank| format!("{rank} ")).unwrap_or_default();
                let some = count.unwrap_or_else(|| "one".into());
                let random = if random.is_empty() { "" } else { ", at random" };
                format!("{some} of {lead} {rank}{}{random}", core.bare(true, "from"))
            }
        };
        if let (Picker::Chosen(chooser), false) = (picker, purpose == Purpose::Choice) {
            let is_doer = self.doer.is_some_and(|doer| self.is_same(doer, chooser));
            let chooser = self.value(chooser);
            // Whoever does a step makes its choices, so only "a unit" in play needs saying so.
            match (
                chooser.is_you() || is_doer,
                core.has_zone() || core.is_yours || rank.is_some() || is_plural,
            ) {
                (true, true) => {}
                (true, _) if is_doer => text += " of their choice",
                (true, _) => text += " of your choice",
                _ if text.contains(&chooser.text) => text += ", of their choice",
                _ => text += &format!(", of {} choice", chooser.possessive()),
            }
        }
        Words { text, is_plural }
    }
}
