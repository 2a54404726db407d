//! Finds tags that are used as nouns.

use evc_model::TagStyle;
use evc_terms::inflection::plural;
use evc_terms::markup;
use evc_text::prose::vocabulary::Class;

use crate::tag_uses::{Part, TagUse};
use crate::{Finding, Subject, tag_uses};

pub const PAGE: &str = "
A tag is an adjective, and needs a noun.

The noun says which cards are meant. \"is [icon]ELF[/icon] ELF\" and \"of type [icon]ELF[/icon] ELF\"
are fine.

    wrong:  all [icon]ORC[/icon] ORCs         an [icon]ORC[/icon] ORC.
    right:  all [icon]ORC[/icon] ORC Units    an [icon]ORC[/icon] ORC Unit.

`--fix` mends a plural. For a singular the noun is only offered.
";

pub fn check(subject: &Subject<'_>, style: &TagStyle) -> Vec<Finding> {
    let uses = tag_uses::find(subject, style);

    // In "an ELF or ORC" only the last needs the noun.
    let is_followed = |at: usize| {
        let next = uses.get(at + 1);
        next.is_some_and(|next| {
            next.tokens.start <= uses[at].tokens.end + 2 && next.part == Part::Noun
        })
    };
    let nouns = (uses.iter().enumerate())
        .filter(|&(at, one)| one.part == Part::Noun && (one.is_plural() || !is_followed(at)));
    nouns
        .filter_map(|(_, one)| fault(subject, style, one))
        .collect()
}

fn fault(subject: &Subject<'_>, style: &TagStyle, one: &TagUse<'_>) -> Option<Finding> {
    let (text, name) = (subject.text, one.name.as_ref()?);
    let noun = &style.nouns[0];
    let has_noun = text.token(one.tokens.end).is(Class::CardNoun);
    let icon = if one.is_plain_word() {
        markup::icon(name.right) + " "
    } else {
        String::new()
    };
    let right = match name.is_plural {
        _ if has_noun => format!("{icon}{}", name.right),
        true => format!("{icon}{} {}", name.right, plural(noun)),
        false => format!("{icon}{} {noun}", name.right),
    };
    let message = format!(
        "the {} {} is an adjective, and not a noun",
        style.called, name.right
    );
    let finding = Finding::new(text.range_of(name.tokens.clone()), message).write(text, right);
    Some(finding.sure_if(name.is_plural))
}
