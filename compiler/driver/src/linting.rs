//! The lints of each card's texts, and whether they still hold.

use std::cell::RefCell;

use evc_bytecode::{AttributeId, DesignId};
use evc_host::threads;
use evc_lint::Linter;
use evc_load::Assets;
use evc_model::limits::BATCH;
use evc_model::{Diagnostic, IsCancelled, Site, Sources};
use evc_text::House;
use evc_vm::Rules;

use crate::blame::name_cards;
use crate::options::Options;
use crate::parts::{CheckedCard, Parts};

/// They are those of one vocabulary.
#[derive(Default)]
pub(crate) struct Lints {
    house: Option<House>,
    /// What fits a face depends on the attributes that the set prints, and on the fonts.
    faces: (Vec<AttributeId>, Assets),
    /// In the vocabulary's order.
    cards: Vec<Option<LintedCard>>,
}

/// Where the cards are measured.
pub(crate) enum Faces<'a> {
    /// On proof sheets, with the files that the rules name.
    Sheets(Assets),
    Linked(&'a Rules),
}

struct LintedCard {
    site: Site,
    /// What its texts say that other cards print, with what those did print.
    asked: Vec<(DesignId, AttributeId, Option<i64>)>,
    diagnostics: Vec<Diagnostic>,
}

impl Lints {
    /// None if it is cancelled.
    pub fn recall(
        &mut self,
        parts: &Parts,
        faces: Faces<'_>,
        (sources, options): (&Sources, &Options),
        is_cancelled: IsCancelled<'_>,
    ) -> Option<Vec<Diagnostic>> {
        let (fonts, linked) = match faces {
            Faces::Sheets(fonts) => (fonts, None),
            Faces::Linked(rules) => (Assets::default(), Some(rules)),
        };
        let faces = (parts.printed.clone(), fonts);
        if self.faces != faces {
            (self.faces, self.cards) = (faces, Vec::new());
        }
        self.cards.resize_with(parts.cards.len(), || None);
        let mut stale = Vec::new();
        for (index, (card, known)) in parts.cards.iter().zip(&mut self.cards).enumerate() {
            known.take_if(|known| !known.holds(card, parts));
            stale.extend((known.is_none() && card.is_own && !card.is_broken).then_some(index));
        }
        let rules = &parts.rules;

        for batch in stale.chunks(BATCH) {
            if batch.len() > 1 && is_cancelled() {
                return None;
            }
            let sheet = || parts.proof_sheet(batch, &self.faces.1, sources);
            let proof = options.lints.proof(|| linked.cloned().or_else(sheet));
            let house = self.house.get_or_insert_with(|| House::of(rules.model()));
            let linter = Linter::new(
                (rules.model(), sources),
                (house, &rules.reader),
                &rules.levels,
                proof.as_ref(),
            );
            let lint = |&index: &usize| {
                let card = &parts.cards[index];
                let mut linted = LintedCard::new(&linter, card, parts);
                if options.plays_around_errors {
                    let setting =
                        evc_read::Setting::new(rules.model(), sources, card.first, &card.levels[0]);
                    linted
                        .diagnostics
                        .extend(crate::suggesting::offer(&rules.reader, setting));
                }
                linted
            };
            for (&index, linted) in batch.iter().zip(threads::map(batch, lint)) {
                self.cards[index] = Some(linted);
            }
        }
        let mut found = evc_lint::misspelt(&rules.model().style.levels, &rules.pages);
        found.extend(evc_lint::idle_synonyms(
            rules.model(),
            sources,
            &rules.reader,
        ));
        found.extend(
            self.cards
                .iter()
                .flatten()
                .flat_map(|card| card.diagnostics.clone()),
        );
        name_cards(&mut found, &parts.cards);
        Some(found)
    }
}

impl LintedCard {
    fn new(linter: &Linter<'_>, card: &CheckedCard, parts: &Parts) -> Self {
        let asked = RefCell::new(Vec::new());
        let printed_by = |other: DesignId, attribute: AttributeId| {
            let value = parts.printed_by(other, attribute);
            asked.borrow_mut().push((other, attribute, value));
            value
        };
        let mut diagnostics = linter.card(card.first, &card.levels, &printed_by);
        diagnostics.extend(evc_lint::misspelt(
            &card.levels[0].lint_levels,
            &parts.rules.pages,
        ));
        for diagnostic in &mut diagnostics {
            diagnostic.card = Some(card.name().to_owned());
        }
        Self {
            site: card.site,
            asked: asked.into_inner(),
            diagnostics,
        }
    }

    fn holds(&self, card: &CheckedCard, parts: &Parts) -> bool {
        let mut asked = self.asked.iter();
        self.site == card.site
            && asked.all(|&(other, attribute, value)| parts.printed_by(other, attribute) == value)
    }
}
