//! Finds the words that a glossary advises against.

use std::ops::Range;

use evc_model::GlossaryEntry;
use evc_terms::inflection::article;
use evc_text::prose::pattern::{Form, Pattern};
use evc_text::prose::vocabulary::Class;
use evc_text::prose::{Text, Token, TokenKind, pattern};

use crate::{Finding, Subject};

pub const PAGE: &str = "
One word stands for one thing.

A player who meets two words looks for two meanings. The `style` block lists the words to say and
those to avoid, in a `glossary`, which may have a code of its own. Plurals and the forms of a verb
are found too, and words inside a card's name are left alone.

    glossary { say \"discard pile\" for \"graveyard\" }

    wrong:  Shuffle your graveyard into your deck.
    right:  Shuffle your discard pile into your deck.

`--fix` swaps the word, in the same form, and mends an \"a\" or \"an\" before it.
";

pub fn checker<'a>(
    entries: &[&'a GlossaryEntry],
) -> impl Fn(&Subject<'_>) -> Vec<Finding> + use<'a> {
    let avoided = entries
        .iter()
        .flat_map(|&entry| entry.avoided.iter().map(move |words| (words, entry)));
    let patterns: Vec<_> = avoided
        .map(|(words, entry)| (Pattern::of_verb(words), entry))
        .collect();
    move |subject| {
        let text = subject.text;
        let (mut findings, mut done) = (Vec::new(), 0);
        for (start, _) in text.free_words() {
            let mut found = pattern::longest(&patterns, text, start);
            let fitting = found.find(|&((_, entry), end, form)| {
                start >= done && holds(subject, entry, start..end, form)
            });
            if let Some(((_, entry), end, form)) = fitting {
                findings.push(finding(text, entry, start..end, form));
                done = end;
            }
        }
        findings
    }
}

fn holds(subject: &Subject<'_>, entry: &GlossaryEntry, tokens: Range<usize>, form: Form) -> bool {
    let text = subject.text;
    let is_verb = subject
        .house
        .vocabulary
        .classes(&entry.preferred)
        .has(Class::Verb);
    let clause = &text.tokens[text.clause_around(tokens.start)];
    let is_near = |words: &[String]| clause.iter().any(|token| is_among(token, words));
    (is_verb || matches!(form, Form::Plain | Form::InS))
        && !text.is_in_strange_name(tokens.clone())
        && (entry.near.is_empty() || is_near(&entry.near))
        && !is_near(&entry.unless_near)
        && !is_among(text.token(tokens.end), &entry.unless_before)
        && (!entry.only_after_number || text.before(tokens.start).is_number())
        && (!entry.only_as_noun || is_noun(text, tokens, form))
}

fn is_among(token: &Token, words: &[String]) -> bool {
    let is_form = |word: &String| {
        let word = word.to_lowercase();
        token.lower == word || token.lower == Form::InS.of(&word)
    };
    token.is_free_word() && words.iter().any(is_form)
}

/// "your base", and not "your base Power", "at the base of" or "base it on".
fn is_noun(text: &Text<'_>, tokens: Range<usize>, form: Form) -> bool {
    let lead = text.before(text.back_over(tokens.start, |t| {
        t.is(Class::Adjective) || t.is_one_of("own")
    }));
    let (before, next) = (text.before(tokens.start), text.token(tokens.end));
    let is_led = (lead.begins_noun_phrase() && !lead.is_one_of("its"))
        || before.is(Class::Adjective)
        || next.is(Class::Belonging)
        || form == Form::InS;
    let is_head = next.kind != TokenKind::Word
        || next.is_function_word()
        || next.is_participle()
        || (next.is(Class::VerbInS) && !next.is(Class::Measure))
        || next.is(Class::Belonging)
        || next.is_one_of("health hp equal directly")
        || form == Form::InS;
    is_led && is_head && !next.is_one_of("of -") && !next.is_number()
}

fn finding(text: &Text<'_>, entry: &GlossaryEntry, tokens: Range<usize>, form: Form) -> Finding {
    // "2 EP" and "2 defense" stand for points, and have no plural.
    let is_amount = entry.preferred == entry.preferred.to_uppercase()
        || text.before(tokens.end).is_one_of("points lives");
    let right = match is_amount {
        true => entry.preferred.clone(),
        false => form.of(&entry.preferred),
    };
    let message = format!(
        "this game says `{}`, and not {}",
        entry.preferred,
        text.quoted(tokens.clone())
    );
    let finding = Finding::new(text.range_of(tokens.clone()), message).write_in_case(text, &right);
    let before = text.before(tokens.start);
    match article(right.split(' ').next().unwrap_or_default()) {
        Some(article) if before.is_one_of("a an") && before.lower != article => {
            let written = before.text[..1].to_owned() + &article[1..];
            finding.edit_around_tags(text, before.range.clone(), &written)
        }
        _ => finding,
    }
}
