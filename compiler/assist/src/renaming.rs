//! Gives a card, or a word of the rules, another name wherever it is used.

use evc_dsl::{TokenKind, tokens};
use evc_load::BUILT_IN;
use evc_model::Site;
use evc_terms::inflection::{inflects, is_plural_of, with_s, without_s};
use evc_terms::names;

use super::definitions::Spelling;
use super::references::is_deck;
use super::{Category, Index, Use};

impl Index {
    /// Why what stands here cannot be renamed.
    pub fn refuse_renaming(&self, target: Use) -> Option<String> {
        let definition = &self.definitions()[target.definition];
        if definition.category == Category::Card && self.vocabulary.is_member(&definition.name) {
            let template = self.sources().text(definition.site);
            return Some(format!(
                "`{}` has its name from its family, which says {template}",
                definition.name
            ));
        }
        (self.is_built_in(definition.site))
            .then(|| format!("`{}` is built in, and cannot be renamed", definition.name))
    }

    fn is_built_in(&self, site: Site) -> bool {
        self.sources().start(site).path.starts_with(BUILT_IN)
    }

    /// Each place, and its new text. Of a phrase only the word at the target changes. Whether the
    /// game still compiles is for the caller to try.
    pub fn renamed(&self, target: Use, new: &str) -> Result<Vec<(Site, String)>, String> {
        if let Some(refusal) = self.refuse_renaming(target) {
            return Err(refusal);
        }
        let new = names::tidy(new);
        if new.is_empty() {
            return Err("a name cannot be empty".into());
        }
        if let Spelling::Quoted = self.definitions()[target.definition].spelling {
            if self.rules.is_none() && self.sources().files.iter().any(|it| is_deck(&it.path)) {
                return Err("mend the rules first, so that the name can be found in decks".into());
            }
            let mentions = self.mentions_of(target.definition).into_iter();
            let own = mentions.filter(|(site, _)| !self.is_built_in(*site));
            return Ok((own.map(|(site, mention)| (site, mention.renamed(&new).text))).collect());
        }
        if tokens(&new).any(|token| token.kind != TokenKind::Word) {
            return Err(format!("`{new}` is not made of words alone"));
        }
        let old = self.sources().text(target.site);
        let own = (self.uses.iter()).filter(|found| found.definition == target.definition);
        let edits = own.filter_map(|found| {
            let written = self.sources().text(found.site);
            Some((found.site, in_number_of(written, old, &new)?))
        });
        Ok(edits.collect())
    }
}

/// `new` takes the place of `old`, so `written` becomes this. None if it is another word.
fn in_number_of(written: &str, old: &str, new: &str) -> Option<String> {
    let last = |words| str::split_whitespace(words).next_back().unwrap_or_default();
    let (written, old) = (last(written), last(old));
    if is_plural_of(written, old) {
        Some(with_s(new))
    } else if is_plural_of(old, written) {
        Some(without_s(new))
    } else {
        inflects(written, old).then(|| new.to_owned())
    }
}
