//! Finds the game's terms that lack their capitals, and tells them from verbs and idioms.

use std::ops::Range;

use evc_model::{Style, Term};
use evc_text::prose::pattern::{Form, Pattern};
use evc_text::prose::vocabulary::Class;
use evc_text::prose::{Text, Token, TokenKind, pattern};

use crate::{Finding, Subject};

pub const PAGE: &str = "
The game's terms are capitalised.

A capital tells a player that the word has its meaning from the rules. A term that is used as a verb
(\"cards cost 1 less\") or in an idiom (\"at no cost\") is left alone. The `style` block lists them:
`capitalise \"Unit\", \"End Phase\"`. Add `where it means a card` for a word that has an everyday
sense too.

    wrong:  +1 power to a unit in the end phase.
    right:  +1 Power to a Unit in the End Phase.

`--fix` writes the term as the style has it.
";

/// One does these things to a card.
const CARD_VERBS: &str = "play plays played playing summon summons destroy destroys discard \
    discards exile exiles draw draws create creates reveal reveals return returns shuffle shuffles \
    control controls steal sacrifice put search fetch";

pub fn checker(style: &Style) -> impl Fn(&Subject<'_>) -> Vec<Finding> {
    let terms = style.terms.iter();
    let patterns: Vec<_> = terms.map(|t| (Pattern::new(&t.words), t)).collect();
    move |subject| {
        let text = subject.text;
        let (mut findings, mut done) = (Vec::new(), 0);
        for (start, _) in text.free_words() {
            let found = pattern::longest(&patterns, text, start).next();
            if let Some(((pattern, term), end, form)) = found.filter(|_| start >= done) {
                findings.extend(fault(text, start..end, form, pattern, term));
                done = end;
            }
        }
        findings
    }
}

fn fault(
    text: &Text<'_>,
    tokens: Range<usize>,
    form: Form,
    pattern: &Pattern,
    term: &Term,
) -> Option<Finding> {
    let words = text.tokens[tokens.clone()].iter().filter(|t| !t.is_mark());
    let mut right: Vec<String> = pattern.words.iter().map(|w| w.text.clone()).collect();
    let last = right.last_mut()?;
    *last = form.of(last);
    let is_first = text.starts_sentence(tokens.start);
    let is_same = |word: &Token, right: &str| {
        let is_opening = is_first && word.text == evc_terms::names::capitalised(right);
        word.text == right || is_opening
    };
    let wrong: Vec<_> = words
        .zip(&right)
        .filter(|(word, right)| !is_same(word, right))
        .collect();
    let is_term = || match tokens.len() {
        1 if term.only_for_cards => means_card(text, tokens.start),
        1 => !is_verb(text, tokens.start) && !is_in_idiom(text, tokens.start),
        _ => true,
    };
    if wrong.is_empty() || !is_term() {
        return None;
    }
    let message = format!(
        "{} is a term of the game, and has its own capitals",
        text.quoted(tokens.clone())
    );
    let finding =
        Finding::new(text.range_of(tokens), message).label(format!("write `{}`", right.join(" ")));
    Some(wrong.into_iter().fold(finding, |finding, (word, right)| {
        finding.edit_around_tags(text, word.range.clone(), right)
    }))
}

fn is_verb(text: &Text<'_>, at: usize) -> bool {
    let (before, word, next) = (text.before(at), text.token(at), text.token(at + 1));
    let takes_amount = word.is_one_of("cost costs");
    if takes_amount {
        return !is_noun_of_amount(text, at);
    }
    let can_be_verb =
        word.is_any(&[Class::Verb, Class::VerbInS]) || word.is_one_of("level levels power rank");
    let is_noun = (before.begins_noun_phrase() && !before.is_one_of("that each"))
        || before.is(Class::Adjective)
        || (before.is(Class::Preposition) && !before.is_one_of("to"));
    let has_particle = next.is_one_of("up off down out") && !text.token(at + 2).is_one_of("to of");
    let has_subject = before.is_any(&[Class::Pronoun, Class::Adverb])
        || before.is_one_of("may must can cannot to that and or , ; .")
        || before.text.is_empty();
    let has_object = next.is(Class::Determiner) && !next.is_one_of("each this");
    let follows_subject =
        word.is(Class::VerbInS) && (before.is(Class::CardNoun) || before.is_in_name);
    can_be_verb && !is_noun && (has_particle || (has_subject && has_object) || follows_subject)
}

/// "Cost 2" may be a noun and its number, or a verb and its object. The word before it tells.
fn is_noun_of_amount(text: &Text<'_>, at: usize) -> bool {
    let (before, word, next) = (text.before(at), text.token(at), text.token(at + 1));
    let after_number = text.token(text.on_over(at + 1, |t| t.is_number() || t.is_one_of("or - ,")));
    let has_object = next.is_number()
        || next.is_one_of("x more less no nothing twice double half exactly up at the an a + - as");
    let describes_card = next.is_number()
        && (after_number.is(Class::CardNoun) || after_number.kind == TokenKind::Icon);
    let is_possible_subject =
        before.is_one_of("that each both all") || text.token(at.wrapping_sub(2)).is_number();
    let is_led = before.begins_noun_phrase()
        || before.is(Class::Adjective)
        || (before.is(Class::Preposition) && !before.is_one_of("to"))
        || before.is_one_of(
            "- has have had total combined base printed original equal whose higher lower",
        );
    let is_listed =
        before.is_one_of("and or ,") && text.token(at.wrapping_sub(2)).is(Class::Measure);
    let is_after_number = before.is_number() && text.token(at.wrapping_sub(2)).is(Class::Measure);
    match has_object {
        _ if describes_card || is_listed => true,
        true if is_after_number || (is_possible_subject && before.is(Class::Determiner)) => false,
        true => is_led,
        false => {
            is_led
                || !(before.is(Class::Pronoun)
                    || before.is_one_of("would will not")
                    || (word.lower == "costs"
                        && (next.is(Class::Pronoun) || next.is(Class::Determiner))))
        }
    }
}

fn is_in_idiom(text: &Text<'_>, at: usize) -> bool {
    let (before, word, next) = (text.before(at), text.token(at), text.token(at + 1));
    let lead = text.token(at.wrapping_sub(2));
    if word.is_one_of("cost costs") {
        return (lead.is_one_of("at for pay pays paying") && before.is_one_of("no any all"))
            || (lead.is_one_of("at") && before.is_one_of("the a") && next.is_one_of("of"))
            || (lead.is_one_of("free") && before.is_one_of("of"))
            || before.is_one_of("additional extra");
    }
    word.is_one_of("level")
        && (before.is_one_of("sea ground eye") || next.is_one_of("playing ground"))
}

fn means_card(text: &Text<'_>, at: usize) -> bool {
    let (before, next) = (text.before(at), text.token(at + 1));
    if next.is(Class::CardNoun) || before.is_one_of("ongoing instant timed") {
        return true;
    }
    let is_owned = before.is(Class::CardNoun)
        || before.is_one_of("this its their that whose")
        || before.is_in_name;
    let owner = text.token(at.wrapping_sub(2));
    let is_a_cards = before.kind == TokenKind::Possessive
        && !owner.is(Class::Person)
        && !owner.is_one_of("enemy");
    if is_owned || is_a_cards || next.is_one_of("of") {
        return false;
    }
    let lead = text.back_over(at, |token| {
        token.begins_noun_phrase()
            || token.is_modifier()
            || token.is_any(&[Class::Person, Class::Measure])
            || token.is_one_of("of")
    });
    // "immune to effects your opponent controls"
    if text.before(lead).is_one_of("to by") && text.token(lead.wrapping_sub(2)).is(Class::Keyword) {
        return false;
    }
    let is_kind = |token: &Token| token.is(Class::CardNoun) && !token.is_one_of("card cards");
    let is_listed = (text.before(lead).is_one_of("and or")
        && is_kind(text.token(lead.wrapping_sub(2))))
        || (next.is_one_of("and or") && is_kind(text.token(at + 2)));
    let place = text.token(text.on_over(at + 2, |t| t.begins_noun_phrase() || t.is(Class::Person)));
    let is_placed = (next.is_one_of("in from")
        && (place.is(Class::Belonging) || place.is_one_of("play")))
        || (next.is_one_of("you") && text.token(at + 2).is_one_of("control play own"))
        || (next.is_one_of("is are") && text.token(at + 2).is_one_of("played destroyed discarded"))
        || (text.token(at + 2).is(Class::Person) && text.token(at + 3).is_one_of("plays controls"))
        || next.is_one_of("cost costs");
    text.before(lead).is_one_of(CARD_VERBS) || is_listed || is_placed
}
