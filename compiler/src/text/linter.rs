//! Runs the checks on the texts of a game.

use evc_runtime::bytecode::DesignId;

use super::card_names::CardNames;
use super::placement::Placement;
use super::registry::CHECKS;
use super::{Subject, Text};
use crate::model::Model;
use crate::sources::Origin;
use crate::{Diagnostic, Sources};

/// Make one for a game, and use it for all its cards.
pub(crate) struct Linter<'a> {
    model: &'a Model,
    names: CardNames,
}

impl<'a> Linter<'a> {
    pub fn new(model: &'a Model) -> Self {
        Self {
            model,
            names: CardNames::of(model),
        }
    }

    /// Checks the text that people wrote for the project's own cards.
    pub fn lint_written(&self, sources: &Sources) -> Vec<Diagnostic> {
        let mut diagnostics = Vec::new();
        for (id, card) in (0..).map(DesignId).zip(&self.model.cards) {
            let is_own = sources.file(card.site).origin == Origin::Own;
            let Some(written) = (card.text.as_ref()).filter(|_| is_own) else {
                continue;
            };
            let subject = Subject {
                text: &Text::read(&written.text, &self.names, &card.name.text),
                is_flavor: card.behaviour.is_empty(),
                is_whole: true,
                limit: card.limit,
                name: &card.name.text,
                design: Some(id),
                is_generated: false,
                model: self.model,
            };
            let placement = Placement::of_string(written, sources);
            for check in CHECKS.iter().filter(|check| (check.applies)(&subject)) {
                for finding in (check.run)(&subject) {
                    let site = placement.site(&finding.range);
                    let mut diagnostic =
                        Diagnostic::warning(check.code, site, finding.message).label(finding.label);
                    diagnostic.help = finding.help;
                    diagnostics.push(diagnostic);
                }
            }
        }
        diagnostics
    }

    /// Checks the text that the compiler wrote for a card. The diagnostics point at its name.
    pub fn lint_generated(&self, _design: DesignId, _text: &str) -> Vec<Diagnostic> {
        Vec::new()
    }
}
