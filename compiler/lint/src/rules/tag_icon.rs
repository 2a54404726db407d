//! Finds tags that lack their icon or their name, or in which the two disagree.

use evc_model::TagStyle;
use evc_terms::markup;
use evc_text::gist::{Label, Meaning};

use crate::tag_uses::{Part, TagUse};
use crate::{Finding, Subject, tag_uses};

pub const PAGE: &str = "
A tag appears as its icon and its name together, and the two agree.

The icon is quick to spot, and the name can be read aloud. The `style` block says which tags are
written so: `tags tribes have icons before \"Unit\" as tribe`.

    wrong:  your ELF Units    your [icon]ELF[/icon] Units    your [icon]ORC[/icon] ELF Units
    right:  your [icon]ELF[/icon] ELF Units

`--fix` adds what is missing. Where the two disagree, it mends them only if the card's behaviour
shows which is meant.
";

pub fn check(subject: &Subject<'_>, style: &TagStyle) -> Vec<Finding> {
    let uses = tag_uses::find(subject, style);
    // "all elves" is one fault, which the rule for nouns reports.
    let is_ours = |one: &&TagUse<'_>| match one.part {
        Part::Adjective => true,
        Part::Noun => !one.is_plain_word(),
        Part::Stray => one.icon.is_none(),
    };
    uses.iter()
        .filter(is_ours)
        .filter_map(|one| fault(subject, style, one))
        .collect()
}

fn fault(subject: &Subject<'_>, style: &TagStyle, one: &TagUse<'_>) -> Option<Finding> {
    let text = subject.text;
    let range = text.range_of(one.tokens.clone());
    let finding = |message: String, tag: &str| {
        Finding::new(range.clone(), message).label(format!("write `{} {tag}`", markup::icon(tag)))
    };
    let called = &style.called;
    match (one.icon, &one.name) {
        (None, Some(name)) => {
            let lacking = finding(
                format!("the {called} {} lacks its icon", name.right),
                name.right,
            );
            let added = lacking.edit(range.start..range.start, markup::icon(name.right) + " ");
            Some(added.sure_if(one.part != Part::Stray))
        }
        (Some(icon), None) => {
            let lacking = finding(
                format!("the icon of the {called} {} lacks its name", icon.text),
                &icon.text,
            );
            Some(lacking.edit(range.end..range.end, format!(" {}", icon.text)))
        }
        (Some(icon), Some(name)) if name.tokens.start == one.tokens.start => {
            let gap = text.before(name.tokens.end).range.end..icon.range.end;
            let reversed = finding("the icon comes before the name".to_owned(), name.right);
            let moved = reversed.edit(range.start..range.start, markup::icon(name.right) + " ");
            Some(moved.edit_around_tags(text, gap, ""))
        }
        (Some(icon), Some(name)) if icon.text != name.right && style.names.contains(&icon.text) => {
            let message = format!("the icon is {}, and the name is {}", icon.text, name.right);
            let is_meant = |tag: &str| {
                subject
                    .behaviour_has(|it| matches!(it, Meaning::Label(Label::Tag(own)) if own == tag))
            };
            Some(match (is_meant(&icon.text), is_meant(name.right)) {
                (true, false) if !name.is_plural => {
                    let words = text.range_of(name.tokens.clone());
                    finding(message, &icon.text).edit_around_tags(text, words, &icon.text)
                }
                (by_icon, by_name) => finding(message, name.right)
                    .edit(icon.range.clone(), markup::icon(name.right))
                    .sure_if(by_name && !by_icon),
            })
        }
        _ => None,
    }
}
