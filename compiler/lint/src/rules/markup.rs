//! Finds tags that are unknown, broken, unclosed or crossed.

use evc_terms::markup::{TAG_NAMES, Tag};
use evc_terms::names;
use evc_text::prose::Text;

use crate::{Finding, Subject};

pub const PAGE: &str = "
Tags are known, closed and nested.

The tags are `[i]…[/i]`, `[b]…[/b]`, `[icon]NAME[/icon]` and `[font_size=N]…[/font_size]`. Anything
else would be printed as it stands. Several words in square brackets are prose.

    wrong:  [i]Quack.    [b][i]Quack.[/b][/i]    [em]Quack.[/em]
    right:  [i]Quack.[/i]

There is no fix, since only the writer knows where a tag should end.
";

pub fn check(subject: &Subject<'_>) -> Vec<Finding> {
    faults(subject.text)
}

pub fn faults(text: &Text<'_>) -> Vec<Finding> {
    let mut findings = Vec::new();
    let mut open: Vec<OpenTag<'_>> = Vec::new();
    for tag in &text.tags {
        let fault = own_fault(text, tag);
        if tag.is_closing {
            findings.extend(close(text, tag, fault, &mut open));
        } else {
            let is_blamed = fault.is_some();
            open.push(OpenTag { tag, is_blamed });
            findings.extend(fault);
        }
    }
    for OpenTag { tag, .. } in open.into_iter().filter(|open| !open.is_blamed) {
        let message = format!("{} is never closed", shown(text, tag));
        let label = format!("it needs a `[/{}]`", tag.name);
        findings.push(Finding::new(tag.range.clone(), message).label(label));
    }
    findings
}

struct OpenTag<'a> {
    tag: &'a Tag<'a>,
    is_blamed: bool,
}

/// A tag that is at fault still opens or closes, so that its partner is not blamed too.
fn close(
    text: &Text<'_>,
    tag: &Tag<'_>,
    fault: Option<Finding>,
    open: &mut Vec<OpenTag<'_>>,
) -> Option<Finding> {
    let by_name = open
        .iter()
        .rposition(|other| other.tag.name.eq_ignore_ascii_case(tag.name));
    let is_doubtful = fault.is_some() || open.last().is_some_and(|last| last.is_blamed);
    let Some(partner) = by_name.or(open.len().checked_sub(1).filter(|_| is_doubtful)) else {
        let message = format!("{} closes nothing", shown(text, tag));
        return fault.or(Some(Finding::new(tag.range.clone(), message)));
    };
    let opening = open.remove(partner);
    if opening.is_blamed || fault.is_some() {
        return fault.filter(|_| !opening.is_blamed);
    }
    if let Some(inner) = open.get_mut(partner).filter(|inner| !inner.is_blamed) {
        inner.is_blamed = true;
        let (inner, outer) = (shown(text, inner.tag), shown(text, opening.tag));
        let message = format!("{outer} is closed while {inner} is still open inside it");
        return Some(Finding::new(tag.range.clone(), message));
    }
    let message = "nothing but a name stands between `[icon]` and `[/icon]`";
    (tag.name == "icon").then(|| Finding::new(opening.tag.range.start..tag.range.end, message))
}

fn own_fault(text: &Text<'_>, tag: &Tag<'_>) -> Option<Finding> {
    let (name, written) = (tag.name, shown(text, tag));
    let finding = |message: String| Finding::new(tag.range.clone(), message);
    if !TAG_NAMES.contains(&name) {
        let unknown = finding(format!("there is no tag {written}"))
            .help("The tags are `[i]`, `[b]`, `[icon]` and `[font_size=N]`.");
        return Some(match names::closest(name, TAG_NAMES) {
            Some(meant) => unknown.meant(format!("[{meant}]")),
            None => unknown,
        });
    }
    let has_size = name == "font_size" && !tag.is_closing;
    let is_size = |value: &str| {
        value.bytes().all(|byte| byte.is_ascii_digit()) && value.parse::<u16>().is_ok_and(|n| n > 0)
    };
    let is_right = match tag.value {
        Some(value) => has_size && is_size(value),
        None => !has_size,
    };
    let form = match (has_size, tag.is_closing) {
        (true, _) => "[font_size=N]".to_owned(),
        (_, true) => format!("[/{name}]"),
        _ => format!("[{name}]"),
    };
    (tag.is_broken || !is_right).then(|| {
        finding(format!("{written} is no well-formed tag")).label(format!("its form is `{form}`"))
    })
}

fn shown(text: &Text<'_>, tag: &Tag<'_>) -> String {
    format!("`{}`", &text.written[tag.range.clone()])
}
