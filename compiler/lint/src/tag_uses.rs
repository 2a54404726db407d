//! Finds where a text speaks of a tag, by its icon or its name, and what part it plays there.

use std::ops::Range;

use evc_model::TagStyle;
use evc_terms::inflection::with_s;
use evc_text::prose::vocabulary::Class;
use evc_text::prose::{Text, Token, TokenKind};

use super::Subject;

/// One tag in a text.
pub(super) struct TagUse<'a> {
    pub tokens: Range<usize>,
    pub icon: Option<&'a Token>,
    pub name: Option<TagName<'a>>,
    pub part: Part,
}

pub(super) struct TagName<'a> {
    pub tokens: Range<usize>,
    /// As the rules have it.
    pub right: &'a str,
    pub is_plural: bool,
    pub is_in_right_case: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Part {
    /// "an ELF Unit", "is ELF"
    Adjective,
    /// "an ELF", "ELFs"
    Noun,
    /// It describes what can have no tag, or only decorates.
    Stray,
}

/// A tag follows these, with no noun.
const LINKS: &str = "is are isn't aren't was were be been being become becomes became not as into \
    non and or remains remain";

impl TagUse<'_> {
    pub fn is_plural(&self) -> bool {
        self.name.as_ref().is_some_and(|name| name.is_plural)
    }

    /// Nothing but its place in the sentence shows that a tag is meant.
    pub fn is_plain_word(&self) -> bool {
        self.icon.is_none()
            && self
                .name
                .as_ref()
                .is_some_and(|name| !name.is_in_right_case)
    }
}

pub(super) fn find<'a>(subject: &Subject<'a>, style: &'a TagStyle) -> Vec<TagUse<'a>> {
    let text = subject.text;
    // With an icon's tags at fault, what is an icon and what a name cannot be told.
    if (text.tags.iter()).any(|tag| tag.name.to_lowercase().starts_with("ic")) {
        return Vec::new();
    }
    let mut uses: Vec<TagUse<'a>> = Vec::new();
    let mut at = 0;
    while at < text.tokens.len() {
        let found = use_at(subject, style, at);
        at = found.as_ref().map_or(at + 1, |found| found.tokens.end);
        uses.extend(found);
    }
    let is_same_list = |one: &TagUse<'_>, next: &TagUse<'_>| {
        let between = &text.tokens[one.tokens.end..next.tokens.start];
        between.len() <= 4
            && between
                .iter()
                .all(|t| t.is_one_of(", or and / a an non - nor &"))
    };
    for list in uses.chunk_by_mut(is_same_list) {
        let part = List::new(text, style, list).part();
        for one in list {
            let is_noun = one.is_plural() && part != Part::Stray;
            one.part = if is_noun { Part::Noun } else { part };
        }
    }
    uses.retain(|one| one.part != Part::Stray || !one.is_plain_word());
    uses
}

fn use_at<'a>(subject: &Subject<'a>, style: &'a TagStyle, at: usize) -> Option<TagUse<'a>> {
    let text = subject.text;
    let first = text.token(at);
    let is_tag_icon =
        |token: &Token| token.kind == TokenKind::Icon && style.names.contains(&token.text);
    let (icon, name, end) = if first.kind == TokenKind::Icon {
        let name = name_at(text, style, at + 1);
        // An icon that the game does not know is another rule's, and is taken for the right one.
        let is_ours =
            is_tag_icon(first) || (name.is_some() && !subject.style().has_icon(&first.text));
        let end = name.as_ref().map_or(at + 1, |name| name.tokens.end);
        (Some(is_ours.then_some(first)?), name, end)
    } else {
        let name = name_at(text, style, at)?;
        let (end, after) = (name.tokens.end, text.token(name.tokens.end));
        let is_reversed = after.kind == TokenKind::Icon
            && after.text == name.right
            && name_at(text, style, end + 1).is_none();
        let is_quoted = text.before(at).is_quote() && after.is_quote();
        let is_in_name = !name.is_in_right_case && text.is_in_strange_name(name.tokens.clone());
        if is_quoted || is_in_name {
            return None;
        }
        (
            is_reversed.then_some(after),
            Some(name),
            end + usize::from(is_reversed),
        )
    };
    Some(TagUse {
        tokens: at..end,
        icon,
        name,
        part: Part::Adjective,
    })
}

fn name_at<'a>(text: &Text<'_>, style: &'a TagStyle, start: usize) -> Option<TagName<'a>> {
    let first = Some(text.token(start)).filter(|token| token.is_free_word())?;
    // A quick look at the first letters spares most words the rest.
    let may_fit = |name: &&String| {
        let mut pairs = name.bytes().zip(first.text.bytes()).take(2);
        pairs.all(|(own, written)| !own.is_ascii() || own.eq_ignore_ascii_case(&written))
    };
    style.names.iter().filter(may_fit).find_map(|right| {
        let tokens = start..start + right.split(' ').count();
        let words = text.tokens.get(tokens.clone())?.iter();
        let written = words
            .map(|word| word.text.as_str())
            .collect::<Vec<_>>()
            .join(" ");
        let (lower, one) = (written.to_lowercase(), right.to_lowercase());
        let is_plural = lower == with_s(&one) || lower == format!("{one}s");
        (is_plural || lower == one).then(|| TagName {
            tokens,
            right,
            is_plural,
            is_in_right_case: written.starts_with(right.as_str()),
        })
    })
}

/// One tag or several, such as "ELF or DWARF", which play one part.
struct List<'a> {
    text: &'a Text<'a>,
    style: &'a TagStyle,
    tokens: Range<usize>,
    /// None is a bare icon.
    is_named: bool,
    is_plural: bool,
    /// All could be everyday words.
    is_plain: bool,
}

impl<'a> List<'a> {
    fn new(text: &'a Text<'a>, style: &'a TagStyle, uses: &[TagUse<'_>]) -> Self {
        Self {
            text,
            style,
            tokens: uses[0].tokens.start..uses[uses.len() - 1].tokens.end,
            is_named: uses.iter().all(|one| one.name.is_some()),
            is_plural: uses.iter().any(TagUse::is_plural),
            is_plain: uses.iter().all(TagUse::is_plain_word),
        }
    }

    fn part(&self) -> Part {
        use Class::*;
        let (text, tokens) = (self.text, self.tokens.clone());
        let (before, next) = (text.before(tokens.start), text.token(tokens.end));
        let is_given = before.is_any(&[Verb, VerbInS, Pronoun, Preposition]);
        if self.describes_card() {
            Part::Adjective
        } else if self.describes_other() {
            Part::Stray
        } else if self.is_plain {
            self.part_of_plain_words()
        } else if self.is_plural
            || next.kind == TokenKind::Possessive
            || text.is_used_as_noun(tokens)
        {
            Part::Noun
        } else if self.is_named || is_given || self.link().is_some() {
            Part::Adjective
        } else {
            Part::Stray
        }
    }

    /// A noun that the game does not know may well be one for a card.
    fn describes_card(&self) -> bool {
        let next = self.text.token(self.tokens.end);
        let noun = self.text.token(self.text.described_at(self.tokens.end));
        let is_strange = !self.is_plural && next.could_be_noun() && !next.is(Class::Known);
        noun.is(Class::CardNoun)
            || self.is_word_for_tag(noun)
            || (self.is_named && !self.is_plain && (noun.is_in_name || is_strange))
    }

    fn describes_other(&self) -> bool {
        let (before, next) = (
            self.text.before(self.tokens.start),
            self.text.token(self.tokens.end),
        );
        let has_noun = !self.is_plural && (next.is_in_name || next.could_be_noun());
        let is_decoration = before.is_number()
            || next.is_number()
            || next.is(Class::Belonging)
            || (next.is_capitalised() && !next.is(Class::Measure));
        (has_noun && (self.link().is_none() || next.is(Class::Person)))
            || (!self.is_named && is_decoration)
    }

    /// "all robots" means a tag, and "the shape of the board" does not.
    fn part_of_plain_words(&self) -> Part {
        let (text, start) = (self.text, self.tokens.start);
        let is_capitalised = text.token(start).is_capitalised() && !text.starts_sentence(start);
        let opener = text.before(text.back_over(start, Token::is_modifier));
        let is_picked = is_capitalised
            || opener.is_one_of("each every another")
            || text.before(start).is(Class::Adjective);
        let is_noun = self.is_plural || (is_picked && text.is_used_as_noun(self.tokens.clone()));
        match self.link() {
            Some(link) if !self.is_plural && !link.is_one_of("and or as not") => Part::Adjective,
            _ if is_noun && !text.token(self.tokens.end).is_one_of("of") => Part::Noun,
            Some(_) if is_capitalised => Part::Adjective,
            _ => Part::Stray,
        }
    }

    /// The word before it that says a card has the tag: "is", "becomes", "of type".
    fn link(&self) -> Option<&Token> {
        let is_filler =
            |token: &Token| token.is(Class::Adverb) || token.is_one_of("all both either -");
        let at = self
            .text
            .back_over(self.tokens.start, is_filler)
            .wrapping_sub(1);
        let word = self.text.token(at);
        let is_short_is =
            word.kind == TokenKind::Possessive && self.text.before(at).is_one_of("it");
        (word.is_one_of(LINKS) || is_short_is || self.is_word_for_tag(word)).then_some(word)
    }

    fn is_word_for_tag(&self, token: &Token) -> bool {
        token.is_one_of("type types tag tags") || token.lower.starts_with(&self.style.called)
    }
}
