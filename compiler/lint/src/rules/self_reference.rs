//! Finds a card that speaks in the first person.

use evc_text::prose::vocabulary::Class;
use evc_text::prose::{Text, Token};

use crate::{Finding, Subject};

pub const PAGE: &str = "
A card calls itself by its name or \"this card\", never \"I\" or \"me\".

Flavour may say what it likes. The rule is off until `warn self-reference` switches it on.

    wrong:  When I leave play, draw a card.
    right:  When Night Owl leaves play, draw a card.

There is no fix, since the verbs must change too.
";

const FIRST_PERSON: &str = "i i'm i'll i've i'd me my mine myself";

pub fn check(subject: &Subject<'_>) -> Vec<Finding> {
    let text = subject.text;
    let words = text
        .free_words()
        .filter(|(_, word)| word.is_one_of(FIRST_PERSON));
    let finding = |(_, word): (usize, &Token)| {
        let label = match subject.name {
            "" => "write \"this card\"".to_owned(),
            name => format!("write \"{name}\" or \"this card\""),
        };
        let message = format!("a card does not call itself `{}`", word.text);
        Finding::new(word.range.clone(), message).label(label)
    };
    words
        .filter(|&(at, _)| is_pronoun(text, at))
        .map(finding)
        .collect()
}

fn is_pronoun(text: &Text<'_>, at: usize) -> bool {
    let (before, word, next) = (text.before(at), text.token(at), text.token(at + 1));
    let is_joined = |mark: &Token, other: &Token| mark.is_one_of(". -") && !other.follows_space;
    let is_initial = is_joined(before, word) || is_joined(next, text.token(at + 2));
    let is_numeral = word.text == "I"
        && (before.is_capitalised() || before.is_one_of("phase level tier rank stage chapter"))
        && !before.is_function_word()
        && !before.is(Class::Verb);
    let is_noun = word.lower == "mine"
        && (!before.is_any(&[Class::Auxiliary, Class::Preposition, Class::VerbInS])
            || next.is_number());
    let is_in_name = word.lower != "i" && text.is_in_strange_name(at..at + 1);
    !(is_initial || is_numeral || is_noun || is_in_name || is_spoken(text, at))
}

/// It stands in words that a player is to say.
fn is_spoken(text: &Text<'_>, at: usize) -> bool {
    let inside = text.back_over(at, |token| !token.is_quote());
    let lead = text.back_over(inside, |token| token.is_mark());
    inside > 0 && (text.before(lead)).is_one_of("say says shout shouts named called word words")
}
