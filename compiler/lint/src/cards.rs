//! Checks the texts of a project's own cards: what people wrote, and what the compiler wrote.

use std::collections::HashSet;
use std::sync::Arc;

use evc_bytecode::{DesignId, Standing};
use evc_model::{Card, Code, Diagnostic, Site, Sources, Written};

use super::finding::Found;
use super::linter::{Linter, Passage};
use super::placement::Placement;
use super::subject::PrintedBy;

impl Linter<'_> {
    /// What is found in the name and the texts of a card, whose `levels` are numbered from `first`.
    pub fn card(
        &self,
        first: DesignId,
        levels: &[Arc<Card>],
        printed_by: PrintedBy<'_>,
    ) -> Vec<Diagnostic> {
        let mut diagnostics = Vec::new();
        for (id, card) in (first.0..).map(DesignId).zip(levels) {
            diagnostics.extend(self.proof.iter().flat_map(|proof| proof.check_name(card)));
            let texts = CardTexts {
                linter: self,
                sources: self.sources,
                card,
                whole: Passage::of_card((id, card), &card.shown, printed_by),
            };
            diagnostics.extend(texts.all());
        }
        // The levels of a card share its texts.
        let mut seen = HashSet::new();
        diagnostics.retain(|found| seen.insert((found.site, found.message.clone())));
        diagnostics
    }
}

impl<'a> Passage<'a> {
    /// All that a card shows. A draft has no behaviour yet, which says nothing of its text.
    pub fn of_card(
        (id, card): (DesignId, &'a Card),
        written: &'a str,
        printed_by: PrintedBy<'a>,
    ) -> Self {
        let is_unfinished = card.standing == Standing::Draft && card.behaviour.is_empty();
        Self {
            written,
            name: &card.name.text,
            design: Some(id),
            card: Some(card),
            printed_by,
            is_flavor: (!is_unfinished).then_some(card.behaviour.is_empty()),
            is_whole: true,
            limit: card.limit,
        }
    }

    /// What its card does is known, even if that is nothing.
    pub fn is_comparable(&self) -> bool {
        self.design.is_some() && self.is_flavor.is_some()
    }
}

struct CardTexts<'a> {
    linter: &'a Linter<'a>,
    sources: &'a Sources,
    card: &'a Card,
    whole: Passage<'a>,
}

impl CardTexts<'_> {
    fn all(&self) -> Vec<Diagnostic> {
        let abilities = self.card.abilities.iter();
        let own_words: Vec<&Written> = abilities.filter_map(|a| a.reads.as_ref()).collect();
        let mut diagnostics = Vec::new();
        for written in &own_words {
            diagnostics.extend(self.part(written, false));
        }
        if let Some(flavor) = &self.card.flavor {
            diagnostics.extend(self.part(flavor, true));
        }
        match &self.card.text {
            Some(text) => diagnostics.extend(self.text(text)),
            None => {
                diagnostics.extend(self.generated(&diagnostics));
                diagnostics.extend(self.compared_parts(&own_words));
            }
        }
        diagnostics
    }

    fn text(&self, text: &Written) -> Vec<Diagnostic> {
        let passage = Passage {
            written: &text.text,
            ..self.whole
        };
        let mut found = self.linter.conventions(passage);
        if passage.is_comparable() {
            found.extend(self.linter.comparisons(passage));
        }
        Placement::of_string(text, self.sources).diagnostics(found)
    }

    fn part(&self, part: &Written, is_flavor: bool) -> Vec<Diagnostic> {
        let found = self.linter.conventions(Passage {
            written: &part.text,
            is_flavor: Some(is_flavor),
            is_whole: false,
            ..self.whole
        });
        Placement::of_string(part, self.sources).diagnostics(found)
    }

    /// The text that is shown holds the written parts too, whose faults are `known`.
    fn generated(&self, known: &[Diagnostic]) -> Vec<Diagnostic> {
        let shown = &self.card.shown;
        let mut found = self.linter.conventions(self.whole);
        found.retain(|(code, _)| known.iter().all(|other| other.code.as_str() != *code));
        let at_card = |(code, finding): Found<'_>| {
            let diagnostic =
                Diagnostic::warning(Code::named(code), self.card.name.site, finding.message);
            match shown.is_empty() {
                true => finding.help.into_iter().fold(diagnostic, Diagnostic::help),
                false => (diagnostic.label("in the text that is generated for this card"))
                    .help(format!("It reads: {shown}"))
                    .help("Mend the `reads` of the rule at fault, or give the ability its own."),
            }
        };
        found.into_iter().map(at_card).collect()
    }

    /// They are compared together with their abilities, since one may speak for another. Each
    /// finding goes to the part that it lies in, or else to the first.
    fn compared_parts(&self, parts: &[&Written]) -> Vec<Diagnostic> {
        let Some(first) = parts.first() else {
            return Vec::new();
        };
        let place = |(code, finding): Found<'_>| {
            let mut start = 0;
            let within = |part: &&Written| -> Option<Site> {
                let own = start..start + part.text.len();
                start = own.end + 1;
                let range =
                    finding.range.start.checked_sub(own.start)?..finding.range.end - own.start;
                (finding.range.end <= own.end)
                    .then(|| Placement::of_string(part, self.sources).site(&range))
            };
            let site = parts.iter().find_map(within).unwrap_or(first.site);
            finding.at(code, site)
        };
        let texts = Vec::from_iter(parts.iter().map(|part| part.text.as_str()));
        let written = texts.join(" ");
        let found = self.linter.comparisons(Passage {
            written: &written,
            is_whole: false,
            ..self.whole
        });
        found.into_iter().map(place).collect()
    }
}
