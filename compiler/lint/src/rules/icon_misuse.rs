//! Finds icons that the game lacks, and those of tags that describe no card.

use evc_terms::{markup, names};
use evc_text::prose::{Token, TokenKind};

use crate::tag_uses::Part;
use crate::{Finding, Subject, tag_uses};

pub const PAGE: &str = "
An icon is one that the game has, and stands only for what it names.

A tag's icon on anything but a card makes players look for a rule that is not there. The icons are
those of the `style` block: its tags, and its line `icons`.

    wrong:  Your [icon]HUMAN[/icon] opponent draws.    your [icon]EFL[/icon] ELF Units
    right:  Your opponent draws.                       your [icon]ELF[/icon] ELF Units

There is no fix, but a known icon that is close is offered.
";

pub fn check(subject: &Subject<'_>) -> Vec<Finding> {
    let style = subject.style();
    let icons = subject
        .text
        .tokens
        .iter()
        .filter(|t| t.kind == TokenKind::Icon);
    let unknown = icons.filter(|icon| !style.icons.is_empty() && !style.has_icon(&icon.text));
    let mut findings: Vec<Finding> = unknown.map(|icon| unknown_icon(subject, icon)).collect();
    for tags in &style.tags {
        let strays = tag_uses::find(subject, tags)
            .into_iter()
            .filter(|one| one.part == Part::Stray);
        let icons = strays
            .filter_map(|one| one.icon)
            .filter(|icon| style.has_icon(&icon.text));
        findings.extend(icons.map(|icon| {
            let message = format!(
                "this icon stands only for the {} {}",
                tags.called, icon.text
            );
            Finding::new(icon.range.clone(), message).label("it describes no card here")
        }));
    }
    findings
}

fn unknown_icon(subject: &Subject<'_>, icon: &Token) -> Finding {
    let known = &subject.style().icons;
    let finding = Finding::new(
        icon.range.clone(),
        format!("there is no icon called `{}`", icon.text),
    );
    match names::closest(icon.text.trim(), known.iter().map(String::as_str)) {
        Some(meant) => finding
            .meant(meant)
            .edit(icon.range.clone(), markup::icon(meant))
            .unsure(),
        None => finding.help(format!("The icons are {}.", names::listed(known, "and"))),
    }
}
