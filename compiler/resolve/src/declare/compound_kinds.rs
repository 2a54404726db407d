//! Cards of several kinds. Each combination that the set uses becomes a kind of its own, which the
//! name of each of its parts means too.

use evc_bytecode::MAX_SET_SIZE;
use evc_dsl::Atom;
use evc_model::{Kind, Kinds, Model, Name};
use evc_terms::inflection::inflects;

use super::items::Declaration;
use super::{Declarer, word};

impl Declarer<'_> {
    pub(super) fn compound_kinds(&mut self, cards: &[Declaration<'_>]) {
        let mut headings = Vec::from_iter(cards.iter().map(|card| (*card, card.line)).rev());
        let mut found = Vec::new();
        while let Some((declaration, line)) = headings.pop() {
            if super::families::is_family(line) {
                headings.extend(line.children().iter().rev().map(|line| (declaration, line)));
            } else if line.atoms.len() > 2
                && let Some(parts) = parts_of(&self.model, &line.atoms[..line.atoms.len() - 1])
                && found.iter().all(|&(other, _)| other != parts)
            {
                found.push((parts, declaration.site()));
            }
        }
        // The order of the cards must not change the game.
        found.sort_unstable();
        for (parts, site) in found {
            if self
                .has_room(self.model.kinds.len(), MAX_SET_SIZE - 1, "kinds", site)
                .is_none()
            {
                return;
            }
            self.model.kinds.push(compound(&self.model, parts));
        }
    }
}

/// None unless the words name two kinds or more, and not a declared kind of several words.
fn parts_of(model: &Model, heading: &[Atom]) -> Option<Kinds> {
    let words: Vec<&str> = heading.iter().map(word).collect::<Option<_>>()?;
    let (mut rest, mut parts) = (&words[..], 0);
    while let [first, later @ ..] = rest {
        let begins = |kind: &&Kind| {
            let own = &kind.name.words;
            own.len() <= rest.len() && own.iter().zip(rest).all(|(own, word)| inflects(word, own))
        };
        match model
            .kinds
            .iter()
            .filter(begins)
            .max_by_key(|kind| kind.name.words.len())
        {
            Some(kind) => (parts, rest) = (parts | kind.parts, &rest[kind.name.words.len()..]),
            None if ["override", "draft", "uncollectible", "and"].contains(first) => rest = later,
            None => return None,
        }
    }
    (parts.count_ones() > 1).then_some(parts)
}

fn compound(model: &Model, parts: Kinds) -> Kind {
    let members = || {
        model
            .kinds
            .iter()
            .filter(|kind| kind.parts.is_power_of_two() && kind.parts & parts != 0)
    };
    let joined = |word: fn(&Kind) -> &str| Vec::from_iter(members().map(word)).join(" ");
    Kind {
        name: Name::new(
            &joined(|kind| &kind.name.text),
            members()
                .next()
                .map(|kind| kind.name.site)
                .unwrap_or_default(),
        ),
        title: joined(|kind| &kind.title),
        is_fleeting: members().all(|kind| kind.is_fleeting),
        is_called_by_name: members().any(|kind| kind.is_called_by_name),
        copies: members().find_map(|kind| kind.copies),
        does_without_targets: members().any(|kind| kind.does_without_targets),
        needs_a_beginning: members().any(|kind| kind.needs_a_beginning),
        parts,
        abilities: Vec::new(),
    }
}
