//! Finds tags whose names have the wrong capitals.

use evc_model::TagStyle;

use crate::tag_uses::{Part, TagUse};
use crate::{Finding, Subject, tag_uses};

pub const PAGE: &str = "
A tag's name is in capitals, as the rules declare it.

That sets it apart from the everyday word, which is left alone.

    wrong:  your [icon]ELF[/icon] Elf Units
    right:  your [icon]ELF[/icon] ELF Units

`--fix` writes the name as it is declared.
";

pub fn check(subject: &Subject<'_>, style: &TagStyle) -> Vec<Finding> {
    let text = subject.text;
    let fault = |one: TagUse<'_>| {
        // "all elves" is one fault, which the rule for nouns reports.
        if one.part == Part::Stray || (one.part == Part::Noun && one.is_plain_word()) {
            return None;
        }
        let name = one.name.filter(|name| !name.is_in_right_case)?;
        let message = format!("the {} is written `{}`", style.called, name.right);
        let ending = if name.is_plural { "s" } else { "" };
        let finding = Finding::new(text.range_of(name.tokens), message);
        Some(finding.write(text, format!("{}{ending}", name.right)))
    };
    let uses = tag_uses::find(subject, style);
    uses.into_iter().filter_map(fault).collect()
}
