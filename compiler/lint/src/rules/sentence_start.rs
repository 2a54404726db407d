//! Finds sentences that begin with a small letter.

use std::ops::Range;

use evc_terms::names::capitalised;
use evc_text::prose::Text;
use evc_text::prose::tongue::Tongue;

use crate::{Finding, Subject};

pub const PAGE: &str = "
A sentence starts with a capital, a digit, a sign or an icon.

An opening quote or bracket may come first. An abbreviation such as \"Dr.\" or \"etc.\" ends no
sentence, and nor does an ellipsis or a mark inside a card's name. Add your own with
`abbreviations \"pts.\"` in the `style` block. A fragment in brackets goes with the sentence before it.

    wrong:  draw a card. then stop.
    right:  Draw a card. Then stop.

`--fix` capitalises the word, unless the text is in another language than English.
";

/// It has capitals, but begins no sentence with one.
const GEORGIAN: Range<char> = '\u{10D0}'..'\u{1100}';

pub fn check(subject: &Subject<'_>) -> Vec<Finding> {
    let sentences = subject.text.sentences.iter();
    sentences
        .filter(|s| !subject.text.is_an_afterthought(s))
        .filter_map(|s| bad_start(subject.text, s))
        .collect()
}

fn bad_start(text: &Text<'_>, sentence: &Range<usize>) -> Option<Finding> {
    let at = text.on_over(sentence.start, |token| token.is_one_of("\" ' ( [ * « ¿ ¡"));
    let first = text.token(at);
    if at == 0 && first.is_one_of(", ; :") {
        let message = format!("the text starts with `{}`", first.text);
        return Some(Finding::new(first.range.clone(), message));
    }
    let letter = text.written[first.range.clone()].chars().next()?;
    let capital = capitalised(&letter.to_string());
    // In flavour, a name is not checked as one.
    let is_right_name = text.mention_at(at).is_some_and(|m| m.slip.is_none());
    if at >= sentence.end || !letter.is_lowercase() || is_right_name || capital.starts_with(letter)
    {
        return None;
    }
    let is_foreign = text.tongue() == Tongue::Foreign;
    // "Hélas ! il pleut."
    let goes_on = is_foreign && text.before(sentence.start).is_one_of("! ? »");
    if goes_on || GEORGIAN.contains(&letter) {
        return None;
    }
    let start = first.range.start;
    let finding = Finding::new(first.range.clone(), "a sentence starts with a capital")
        .label(format!("write `{}`", capitalised(&first.text)))
        .sure_if(!is_foreign);
    Some(finding.edit(start..start + letter.len_utf8(), capital))
}
