//! Finds nouns that disagree with their number, and the wrong one of "a" and "an".

use std::ops::Range;

use evc_terms::inflection::{article, plural};
use evc_text::prose::tongue::Tongue;
use evc_text::prose::vocabulary::Class;
use evc_text::prose::{Text, Token, TokenKind};

use crate::{Finding, Subject};

pub const PAGE: &str = "
Number, article and noun agree.

A number that belongs to the word before it (\"Cost 1 Units\") counts nothing, and a measure may
stay in the singular (\"+2 Power\"). A slot such as `{draw}` makes its noun agree by itself. A word
that may be a verb (\"an enemy attacks\") is left alone, and so is a text that is not English.

    wrong:  Lasts 1 turns.    Draw two card.     Destroy a Elf.
    right:  Lasts 1 turn.     Draw two cards.    Destroy an Elf.

`--fix` changes the noun or the article, and never the number.
";

/// A number after these is a label, and counts nothing.
const LABELLED: &str = "round slot phase lane tier rank row column step player number # / .";

/// After these, a card's name is that of an amount.
const MEASURING: &str = "apply applies gain gains lose loses has inflict inflicts + -";

/// Any other word before a noun may be a noun itself, as "enemy" and a tag are.
const ONLY_ADJECTIVES: &str =
    "extra additional more new single random different consecutive further";

/// After these, a number may be a subject: "if 2 attack".
const CLAUSE_OPENERS: &str = "when whenever if unless while";

/// After these it may as well count: "after one attacks", "after one turn".
const DOUBTFUL_OPENERS: &str = "after before until once as";

pub fn check(subject: &Subject<'_>) -> Vec<Finding> {
    let text = subject.text;
    if text.tongue() == Tongue::Foreign {
        return Vec::new();
    }
    let faults = |at| [disagreement(subject, at), wrong_article(text, at)];
    (0..text.tokens.len()).flat_map(faults).flatten().collect()
}

fn wrong_article(text: &Text<'_>, at: usize) -> Option<Finding> {
    let word = Some(text.token(at)).filter(|word| word.is_one_of("a an"))?;
    let next = text.token(text.on_over(at + 1, Token::is_quote));
    let is_label = word.is_capitalised() && !text.starts_sentence(at);
    let is_acronym = next.kind == TokenKind::Word
        && next.text.len() > 2
        && next.text == next.text.to_uppercase()
        && !next.is(Class::Known);
    if is_label
        || is_acronym
        || next.is_mark()
        || next.kind == TokenKind::Slot
        || next.is_one_of("or and is")
    {
        return None;
    }
    let right = article(next.text.trim()).filter(|right| *right != word.lower)?;
    let message = format!("`{}` does not go before `{}`", word.text, next.text);
    Some(Finding::new(word.range.clone(), message).write_in_case(text, right))
}

fn disagreement(subject: &Subject<'_>, at: usize) -> Option<Finding> {
    let text = subject.text;
    let (is_one, after) = quantity(text, at)?;
    let noun = head(text, after, is_one)?;
    let (word, next) = (text.before(noun.end), text.token(noun.end));
    let is_verb_after = |openers| may_be_verb(text, at..after, noun.start, is_one, openers);
    let is_sure = !is_verb_after(DOUBTFUL_OPENERS) || word.is_in_name;
    let right = match text.mention_at(noun.start) {
        Some(name) if name.slip.is_some() || name.is_plural != is_one => return None,
        // "Apply 2 Poison"
        Some(_) if text.before(at).is_one_of(MEASURING) => return None,
        Some(name) => Some(name.other_number.clone())
            .filter(|other| text.quoted(noun.clone()) != format!("`{other}`"))?,
        None if is_verb_after(CLAUSE_OPENERS) => return None,
        // "a Coins token"
        None if is_one && next.is(Class::CardNoun) && next.is(Class::Singular) => return None,
        None if is_one => subject
            .house
            .vocabulary
            .stem(&word.text)
            .filter(|_| word.is(Class::Plural))?,
        None if word.is_any(&[Class::Measure, Class::Unit]) => return None,
        None => word.is(Class::Singular).then(|| plural(&word.text))?,
    };
    let is_last_word = match next.kind {
        TokenKind::Word => {
            next.is_function_word()
                || next.is_participle()
                || (next.is(Class::Verb) && !text.token(noun.end + 1).ends_clause())
                || next.is_one_of("named")
        }
        TokenKind::Mark => next.follows_space || !next.is_one_of("( - /"),
        TokenKind::Possessive => false,
        _ => true,
    };
    // "2 Unit or Hero cards"
    let is_listed = next.is_one_of("or and ,")
        && is_noun(text.token(text.on_over(noun.end + 1, Token::is_modifier)));
    let is_factor =
        word.is_one_of("times") && next.is(Class::Determiner) && !next.is_one_of("each this");
    if (!is_one && (!is_last_word || is_listed)) || is_factor {
        return None;
    }
    let message = format!(
        "{} does not agree with {}",
        text.quoted(noun.clone()),
        text.quoted(at..after)
    );
    Some(
        Finding::new(text.range_of(noun), message)
            .write(text, right)
            .sure_if(is_sure),
    )
}

/// Whether it is a verb by its form, and the words before it can be its subject by themselves: "an
/// enemy attacks", "when two attack". A number is one after any of the `openers`.
fn may_be_verb(
    text: &Text<'_>,
    quantity: Range<usize>,
    at: usize,
    is_one: bool,
    openers: &str,
) -> bool {
    let is_bound = |token: &Token| token.is_one_of("at least most exactly only more fewer than");
    let (lead, first) = (
        text.before(text.back_over(quantity.start, is_bound)),
        text.token(quantity.start),
    );
    let begins_clause = lead.is_one_of(openers)
        || (first.kind == TokenKind::Word && (lead.is_mark() || lead.is_one_of("then and")));
    // "the first one"
    let is_pronoun = first.is_one_of("one") && (lead.is(Class::Adjective) || lead.is_one_of("the"));
    let has_subject = match at > quantity.end {
        true => !text.before(at).is_one_of(ONLY_ADJECTIVES),
        false => is_pronoun || (begins_clause && !first.is_one_of("a an every")),
    };
    has_subject
        && text
            .token(at)
            .is(if is_one { Class::VerbInS } else { Class::Verb })
}

/// Whether the words that begin here say one or several, and where they end.
fn quantity(text: &Text<'_>, at: usize) -> Option<(bool, usize)> {
    let (before, word, next) = (text.before(at), text.token(at), text.token(at + 1));
    if word.is_one_of("a an")
        || (word.is_one_of("each every another")
            && !before.is(Class::Plural)
            && !before.is(Class::Pronoun)
            && !next.is_one_of("of"))
    {
        return Some((true, at + 1));
    }
    if word.is_one_of("all several these those") {
        return Some((false, at + 1))
            .filter(|_| !before.is(Class::Auxiliary) && !next.is_one_of("turn time round"));
    }
    if word.is_in_name || (word.kind != TokenKind::Number && !word.is(Class::Numeral)) {
        return None;
    }
    let is_of_range = |token: &Token| {
        token.is_number() || token.is_one_of("or of than less more at least most exactly -")
    };
    let is_measured = text
        .before(text.back_over(at, is_of_range))
        .is(Class::Measure);
    let is_attached = before.is_one_of(LABELLED) && (!before.is_mark() || !word.follows_space);

    let is_pronoun = word.is_one_of("one") && before.is_one_of("no each that this which any");
    if is_measured || is_attached || is_pronoun || (next.is_mark() && !next.follows_space) {
        return None;
    }
    let is_one = word.is_one_of("1 one");
    match (next.is_one_of("or"), text.token(at + 2).lower.as_str()) {
        (true, "more") => Some((false, at + 3)),
        (true, "fewer" | "less") if !is_one => Some((false, at + 3)),
        (true, _) => None,
        _ => Some((is_one, at + 1)),
    }
}

fn is_noun(token: &Token) -> bool {
    token.is_any(&[Class::Singular, Class::Plural]) || token.is_in_name
}

/// The noun that is counted: the last of "random Cost 2 Unit cards".
fn head(text: &Text<'_>, start: usize, is_one: bool) -> Option<Range<usize>> {
    let mut at = start;
    loop {
        at = text.on_over(at, |token| token.is_modifier() && !is_noun(token));
        let is_measured = text.token(at).is(Class::Measure) && text.token(at + 1).is_number();
        let is_choice = at > start
            && text.token(at).is_one_of("or and ,")
            && text.token(at + 1).kind == TokenKind::Icon;
        match (is_measured, is_choice) {
            (true, _) => at += 2,
            (_, true) => at += 1,
            _ => break,
        }
    }
    let noun_at = |at: usize| {
        text.mention_at(at)
            .map_or(at..at + 1, |name| name.tokens.clone())
    };
    let mut noun = Some(noun_at(at)).filter(|_| is_noun(text.token(at)))?;
    // In "1 Unit attacks" the next word is a verb.
    while text.token(noun.end).is(Class::CardNoun)
        && !(is_one
            && text
                .before(noun.end)
                .is_any(&[Class::Person, Class::Plural]))
    {
        let is_compound =
            text.before(noun.end).is_in_name || text.before(noun.end).is(Class::CardNoun);
        let is_modifier_noun = text.token(noun.end).is_one_of("card cards token tokens");
        if !is_compound || !is_modifier_noun {
            return Some(noun).filter(|_| is_one);
        }
        noun = noun.end..noun.end + 1;
    }
    Some(noun)
}
