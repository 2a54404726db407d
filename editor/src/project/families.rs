//! The cards that families make, and what a change to one of them changes.
//!
//! A family is one item of its document, and only the compiler knows its cards.

use std::collections::BTreeMap;

use evc_assist::{CardOutline, FieldValue, Form};
use evc_driver::Checked;

use super::problems::Placer;
use super::{Anchor, Document, Project};

#[derive(Clone)]
pub struct Family {
    place: Anchor,
    members: Vec<Member>,
}

#[derive(Clone)]
pub struct Member {
    pub name: String,
    pub kind: String,
    /// It is the same for the cards of one line.
    line: Vec<usize>,
}

/// What a change to a card of a family is meant for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Reach {
    /// It gets an `override`.
    #[default]
    Card,
    /// All the cards that its line makes.
    Line,
}

impl Family {
    pub(super) fn all(checked: &Checked, placer: &Placer<'_>) -> Vec<Self> {
        let mut by_site = BTreeMap::<_, Vec<Member>>::new();
        for (site, card) in checked.members() {
            by_site.entry(site).or_default().push(Member {
                name: card.name.text.clone(),
                kind: checked.vocabulary().kinds[card.kind].name.text.clone(),
                line: card.family_path.clone(),
            });
        }
        let family = |(site, members)| Self {
            place: placer.anchor(site),
            members,
        };
        by_site.into_iter().map(family).collect()
    }
}

impl Project {
    /// As they were when the rules were last sound. A plain card has none.
    pub fn members_of(&self, document: &Document, card: &CardOutline) -> &[Member] {
        let is_it = |family: &&Family| {
            let rows = (family.place.path == document.path).then(|| document.follow(&family.place));
            rows.flatten()
                .is_some_and(|rows| rows.start < card.range.end && card.range.start < rows.end)
        };
        let family = card.is_family.then(|| self.families.iter().find(is_it));
        family.flatten().map_or(&[], |family| &family.members)
    }

    /// The cards of the selected card's family, if it has one.
    pub fn selected_family(&self) -> &[Member] {
        self.selected_card()
            .map_or(&[], |(document, card)| self.members_of(document, card))
    }

    pub fn selected_member(&self) -> Option<&Member> {
        (self.selected_family().iter()).find(|member| Some(&*member.name) == self.selected_name())
    }

    /// How many cards [`Reach::Line`] changes. None where that is not on offer.
    pub fn cards_of_line(&self) -> Option<usize> {
        let (document, _) = self.selected_card()?;
        let own = self
            .selected_member()
            .filter(|_| self.is_writable(&document.path))?;
        Some(
            self.selected_family()
                .iter()
                .filter(|other| other.line == own.line)
                .count(),
        )
    }

    /// The selected card as it would be written by itself.
    pub(super) fn selected_source(&self) -> Option<String> {
        let (document, card) = self.selected_card()?;
        let source = &document.text()[card.range.clone()];
        match card.is_family {
            true => self
                .vocabulary()?
                .written_out(source, self.selected_name()?),
            false => Some(source.to_owned()),
        }
    }

    fn shared_form(&self, reach: Reach) -> Option<(std::ops::Range<usize>, Form)> {
        self.cards_of_line().filter(|_| reach == Reach::Line)?;
        let (document, card) = self.selected_card()?;
        let family = &document.text()[card.range.clone()];
        let (line, form) = self
            .vocabulary()?
            .shared_form(family, self.selected_name()?)?;
        Some((
            card.range.start + line.start..card.range.start + line.end,
            form,
        ))
    }

    /// None while the selected card's source cannot be read.
    pub fn selected_form(&self, reach: Reach) -> Option<Form> {
        match self.shared_form(reach) {
            Some((_, form)) => Some(form),
            None => self.vocabulary()?.form(&self.selected_source()?),
        }
    }

    /// A card of a family can be, wherever its family stands.
    pub fn can_change_selected(&self) -> bool {
        let card = self.selected_card();
        card.is_some_and(|(document, card)| card.is_family || self.is_writable(&document.path))
    }

    pub fn change_field(&mut self, reach: Reach, field: &str, value: &FieldValue) -> Option<()> {
        let label = format!("the change of {field}");
        let source = self.selected_form(reach)?.with(field, value);
        let (document, card) = self.selected_card()?;
        let rows = match self.shared_form(reach) {
            Some((line, _)) => line,
            None if card.is_family => {
                return self.insert_card(&label, &format!("override {source}"));
            }
            None => card.range.clone(),
        };
        self.type_over(&label, &document.path.clone(), rows, &source);
        Some(())
    }

    /// A family cannot leave one card out, but the pack can.
    pub fn take_out_of_pack(&mut self) -> Option<()> {
        let source = self.selected_source()?;
        let rest = ["draft ", "uncollectible "]
            .iter()
            .find_map(|word| source.strip_prefix(word));
        let replacement = format!("override uncollectible {}", rest.unwrap_or(&source));
        self.insert_card("taking the card out", &replacement)
    }

    /// Whether the selected card is one of a family, or the `override` of one.
    pub(super) fn is_named_by_family(&self) -> bool {
        self.selected_card().is_some_and(|(document, card)| {
            let namesakes = || self.cards().filter(|(_, other)| other.name == card.name);
            let overrides = |(document, card): (&Document, &CardOutline)| {
                document.text()[card.range.clone()].starts_with("override ")
            };
            card.is_family || (overrides((document, card)) && namesakes().all(overrides))
        })
    }
}
