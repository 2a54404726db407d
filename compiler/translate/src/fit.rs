//! Whether the translated words can be printed. They often need more room, and other letters.

use evc_bytecode::Term;
use evc_model::{Code, Diagnostic};
use evc_terms::names::counted;
use evc_vm::{Card, Proofreader, Rules};

use crate::Compiled;

impl Compiled {
    /// `proofreader` makes the judge of what fits a face.
    pub fn misfits(
        &self,
        rules: &Rules,
        proofreader: impl Fn(&Rules) -> Box<dyn Proofreader>,
    ) -> Vec<Diagnostic> {
        let rules = rules.with_translation(self.translation.clone());
        let reader = proofreader(&rules);
        let cards = rules.cards().flat_map(Card::levels);
        let overflows = cards.filter_map(|card| self.overflow(card, &*reader));
        overflows.chain(self.missing_glyph(&*reader)).collect()
    }

    fn overflow(&self, card: Card<'_>, reader: &dyn Proofreader) -> Option<Diagnostic> {
        let site = |term: Term<'_>| self.sites.get(&term.to_string()).copied();
        let name = site(Term::CardName(card.family_name()));
        let text = site(Term::CardText(card.name())).or(site(Term::Flavor(card.family_name())));
        let is_translated = card.text() != card.design().face.text;
        if name.is_none() && !is_translated {
            return None;
        }
        let fit = reader.fit(Some(card), card.text());
        let (site, message) = match fit.lines_over {
            1.. if is_translated => {
                let lines = counted(fit.lines_over, "line");
                let message = format!("the translated text is {lines} too long for its card");
                (text.or(name)?, message)
            }
            _ if fit.name_overflows => (name?, "the name is too long for its card".to_owned()),
            _ => return None,
        };
        Some(Diagnostic {
            card: Some(card.family_name().to_owned()),
            ..Diagnostic::warning(Code::named("text-overflow"), site, message)
        })
    }

    /// Only the first, since one font usually mends them all.
    fn missing_glyph(&self, reader: &dyn Proofreader) -> Option<Diagnostic> {
        let entries = self.translation.entries.iter();
        let mut foreign = entries.filter(|(_, (_, words))| !words.is_ascii());
        foreign.find_map(|(context, (_, words))| {
            let (site, fit) = (*self.sites.get(context)?, reader.fit(None, words));
            let message = format!("no font has {}", fit.missing_in_words());
            let help = "Name a font that has it in the `face` block: `extra font \"fonts/a.otf\"`.";
            (!fit.missing.is_empty()).then(|| {
                Diagnostic::warning(Code::named("missing-glyph"), site, message).help(help)
            })
        })
    }
}
