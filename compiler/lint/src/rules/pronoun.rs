//! Finds a card that is called "he", "she" or "they", and a controller who is not "you".

use evc_model::PronounStyle;
use evc_terms::inflection::plural;
use evc_text::prose::vocabulary::Class;
use evc_text::prose::{Text, Token, TokenKind};

use crate::{Finding, Subject};

pub const PAGE: &str = "
A card in play is \"it\", and the card's controller is \"you\".

That holds whoever is in the picture. A player may be \"they\", or \"he or she\". The `style` block
names the cards and the code: `say it for \"Unit\" as unit-pronoun`.

    wrong:  Destroy a Unit and exile him.    This card's controller draws a card.
    right:  Destroy a Unit and exile it.     You draw a card.

There is no fix, since a pronoun may have been meant for a player.
";

const PERSONAL: &str = "he she him his her hers himself herself he'll she'll he'd she'd";

pub fn check(subject: &Subject<'_>, style: &PronounStyle) -> Vec<Finding> {
    let text = subject.text;
    let noun = style.nouns.first().map_or("card", String::as_str);
    let is_noun = |token: &Token| {
        let mut nouns = style.nouns.iter().map(|noun| noun.to_lowercase());
        token.is(Class::CardNoun) && nouns.any(|n| n == token.lower || plural(&n) == token.lower)
    };
    let finding = |(at, word): (usize, &Token)| {
        let is_wrong = (word.is_one_of(PERSONAL) && !is_for_player(text, at))
            || (word.is_one_of("who whom") && is_noun(text.before(at)))
            || (word.is_one_of("they them their themselves") && is_for_one_card(text, at));
        if !is_wrong || text.is_in_strange_name(at..at + 1) {
            return own_controller(subject, at);
        }
        let message = format!("a {noun} is \"it\", and not `{}`", word.text);
        let right = match word.lower.as_str() {
            "who" | "whom" => "that",
            "his" | "hers" | "their" => "its",
            "her"
                if !text.token(at + 1).is_function_word() && text.token(at + 1).is_free_word() =>
            {
                "its"
            }
            "himself" | "herself" | "themselves" => "itself",
            _ => "it",
        };
        Some(
            Finding::new(word.range.clone(), message)
                .write_in_case(text, right)
                .unsure(),
        )
    };
    text.free_words().filter_map(finding).collect()
}

fn is_for_player(text: &Text<'_>, at: usize) -> bool {
    let earlier = text.earlier(at);
    let is_card = |token: &Token| token.is(Class::CardNoun) || token.is_in_name;
    let is_pair = |or: usize, other: usize| {
        text.token(or).is_one_of("or /") && text.token(other).is_one_of(PERSONAL)
    };
    let is_either = is_pair(at + 1, at + 2) || is_pair(at.wrapping_sub(1), at.wrapping_sub(2));
    let owned = text.token(text.on_over(at + 1, Token::is_modifier));
    let acts_as_player = match text.token(at).is_one_of("his her") {
        true => {
            owned.is(Class::Belonging)
                || (owned.is(Class::CardNoun) && !text.token(at + 1).is_function_word())
        }
        false => {
            owned.is_one_of("draws discards plays controls owns chooses reveals pays shuffles")
        }
    };
    let nearest = earlier.iter().rposition(|token| token.is(Class::Person));
    nearest.is_some_and(|person| {
        let is_aside = earlier.get(person + 1).is_some_and(|next| {
            next.kind == TokenKind::Possessive || next.is_one_of("controls owns plays")
        });
        let is_only_one = !is_aside && !earlier.iter().any(is_card);
        is_either || acts_as_player || is_only_one
    })
}

/// Nothing before "they" could be meant by it, but one single card.
fn is_for_one_card(text: &Text<'_>, at: usize) -> bool {
    let earlier = text.earlier(at);
    let is_several = |token: &Token| {
        let is_plural =
            token.lower.ends_with('s') && !token.is(Class::VerbInS) && !token.is_function_word();
        is_plural
            || token.is_in_name
            || token.is_any(&[Class::Plural, Class::Person])
            || token.is_one_of("each every all any both or more enemy's whoever anyone dice")
    };
    let is_enemy_player = |pair: &[Token]| pair[0].is_one_of("enemy") && pair[1].is(Class::VerbInS);
    earlier
        .iter()
        .filter(|token| token.is(Class::CardNoun))
        .count()
        == 1
        && !earlier.iter().any(is_several)
        && !earlier.windows(2).any(is_enemy_player)
}

/// "this card's controller"
fn own_controller(subject: &Subject<'_>, at: usize) -> Option<Finding> {
    let text = subject.text;
    if !text.token(at).is_one_of("controller") {
        return None;
    }
    let own_words = |start: usize| match text.mention_at(start) {
        Some(name) => Some(name.tokens.clone()).filter(|_| name.design == subject.design),
        None => (text.token(start).is_one_of("this") && text.token(start + 1).is(Class::CardNoun))
            .then_some(start..start + 2),
    };
    let tokens = if text.before(at).kind == TokenKind::Possessive {
        let owner = own_words(at.checked_sub(2)?).or_else(|| own_words(at.checked_sub(3)?))?;
        (owner.end + 1 == at).then_some(owner.start..at + 1)?
    } else {
        let is_of = text.before(at).is_one_of("the") && text.token(at + 1).is_one_of("of");
        at.checked_sub(1)?..own_words(at + 2).filter(|_| is_of)?.end
    };
    let message = format!("{} is \"you\"", text.quoted(tokens.clone()));
    Some(Finding::new(text.range_of(tokens), message))
}
