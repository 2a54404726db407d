//! Finds steps that are joined by anything but a semicolon.

use std::ops::Range;

use evc_text::prose::vocabulary::Class;
use evc_text::prose::{Text, Token};

use crate::{Finding, Subject};

pub const PAGE: &str = "
Steps that follow each other are joined by a semicolon.

It sets the steps apart from the commas within them. The \"then\" that answers an \"If\" is no step.
A new sentence may begin with \"Then\" where it ends the reach of a condition or of \"for each\". The
rule is off until `warn sequence-semicolon` switches it on.

    wrong:  Draw a card, then exile this card.    Draw a card and then exile this card.
    right:  Draw a card; then exile this card.    If you have no cards, then draw a card.

`--fix` puts in the semicolon.
";

const MESSAGE: &str = "steps that follow each other are joined by a semicolon";

pub fn check(subject: &Subject<'_>) -> Vec<Finding> {
    let text = subject.text;
    let fault = |(at, token): (usize, &Token)| {
        let is_then =
            token.is_one_of("then") && !text.before(at).is_one_of("until by since even only");
        let is_later = token.is_one_of("afterward afterwards")
            || (token.is_one_of("after")
                && text.token(at + 1).is_one_of("that")
                && text.is_order(text.on_over(at + 2, |t| t.is_one_of(","))));
        match token.is_one_of(",") {
            true => spliced(text, at),
            false if is_then && text.starts_sentence(at) => new_sentence(text, at),
            false if is_then || (is_later && text.before(at).is_one_of(", and")) => {
                joined(text, at)
            }
            false => None,
        }
    };
    text.tokens.iter().enumerate().filter_map(fault).collect()
}

/// "Draw a card, then …"
fn joined(text: &Text<'_>, then: usize) -> Option<Finding> {
    let joint = text.back_over(then, |token| token.is_one_of(", and -"));
    let start = text.back_over(joint, |token| {
        !token.ends_clause() || token.is_one_of("( )")
    });
    let before = text.before(joint);
    let is_adverb = joint == then
        && (before.is(Class::Auxiliary)
            || before.is_one_of("you they which that who (")
            || !text.token(then + 1).is_any(&[
                Class::Verb,
                Class::VerbInS,
                Class::Opener,
                Class::Pronoun,
                Class::Determiner,
            ]));
    if joint == start || is_adverb || !ends_with_step(text, start..joint) {
        return None;
    }
    let gap = before.range.end..text.token(then).range.start;
    let guilty = text.range_of(joint..then + 1);
    let finding =
        Finding::new(guilty, MESSAGE).label(format!("write `; {}`", text.token(then).text));
    Some(
        match text.token(joint).is_one_of(",") && joint + 1 == then {
            true => finding.edit(text.token(joint).range.clone(), ";"),
            false => finding.edit_around_tags(text, gap, "; "),
        },
    )
}

/// Whether a step has been said since the last "if" or "when".
fn ends_with_step(text: &Text<'_>, tokens: Range<usize>) -> bool {
    let opens = |&at: &usize| {
        let is_first = at == tokens.start || text.before(at).is_one_of(", and but then (");
        let token = text.token(at);
        is_first && token.is(Class::Opener) && !token.is_one_of("each every otherwise instead")
    };
    let first_opener = |&at: &usize| {
        opens(&at) && (at == tokens.start || text.token(at).is_one_of("if when whenever unless"))
    };
    let Some(opener) = tokens.clone().rfind(first_opener) else {
        return text.is_order(tokens.start) || text.has_verb(tokens);
    };
    // "Draw a card, if you can, then …"
    if text.before(opener).is_one_of(", (") && text.is_order(tokens.start) {
        return true;
    }
    let begins_step = |at: usize| {
        let end = text
            .on_over(at, |token| !token.is_one_of(","))
            .min(tokens.end);
        let first = text.token(at);
        let goes_on = first.is_any(&[Class::Conjunction, Class::Auxiliary]) || (opens(&at));
        let is_listed = text.token(end + 1).is_one_of("or") && end < tokens.end;
        first.is_one_of("then")
            || (!goes_on && !is_listed && (text.is_order(at) || text.has_verb(at..end)))
    };
    // "If, at the end of your turn, you have …"
    let opener = match text.token(opener + 1).is_one_of(",") {
        true => text.on_over(opener + 2, |token| !token.is_one_of(",")) + 1,
        false => opener,
    };
    (opener..tokens.end).any(|at| {
        (text.before(at).is_one_of(",") || text.token(at).is_one_of("then"))
            && at > opener
            && begins_step(at)
    })
}

/// "Draw a card. Then …"
fn new_sentence(text: &Text<'_>, then: usize) -> Option<Finding> {
    let stop = text.before(then);
    let index = text
        .sentences
        .partition_point(|sentence| sentence.end < then);
    let earlier = text.sentences.get(index).filter(|_| stop.is_one_of("."))?;
    let has_reach = |token: &Token| {
        token.is_one_of("if unless otherwise may : when whenever while during")
            || token.is_italic != stop.is_italic
    };
    let is_looped = text.token(earlier.start).is(Class::Opener);
    if is_looped
        || text.tokens[earlier.clone()].iter().any(has_reach)
        || text.token(then).starts_line
    {
        return None;
    }
    let finding = Finding::new(text.range_of(then - 1..then + 1), MESSAGE).label("write `; then`");
    let finding = finding.edit(stop.range.clone(), ";");
    Some(finding.edit_around_tags(text, text.token(then).range.clone(), "then"))
}

/// "Draw a card, exile this card." A list that ends in "and" or "or" is no splice.
fn spliced(text: &Text<'_>, comma: usize) -> Option<Finding> {
    let start = text.back_over(comma, |token| !token.ends_clause() && !token.is_one_of(","));
    let end = text.clause_around(comma).end;
    let is_list =
        (comma + 1..end).any(|at| text.token(at).is_one_of("and or") && text.is_order(at + 1));
    let is_step = |at: usize| text.is_order(at) && !text.token(at + 1).is_mark();
    let is_in_condition = text.before(start).is_one_of(", :")
        && !ends_with_step(text, text.clause_around(comma).start..comma);
    let is_splice = text.is_order(start)
        && start + 1 < comma
        && text.token(comma + 1).is(Class::Verb)
        && is_step(comma + 1);
    let range = text.token(comma).range.clone();
    (is_splice && !is_list && !is_in_condition)
        .then(|| Finding::new(range, MESSAGE).write(text, ";"))
}
