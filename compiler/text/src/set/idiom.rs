//! Fills in the style's own wordings.

use evc_bytecode::DesignId;
use evc_model::Ty;
use evc_terms::inflection::{agreeing, plural_name, pluralised, with_article};
use evc_terms::markup;
use evc_terms::names::listed;

use super::English;
use crate::plan::Thing;
use crate::voice::{Filler, Form, Gap, Idiom, Part};

/// The words for each hole, by its name.
type Filling<'f> = &'f [(&'f str, &'f str)];

impl<'a> English<'a> {
    pub(super) fn form(self, idiom: Idiom) -> Option<&'a Form> {
        self.voice.form(idiom, self.kind)
    }

    /// None if the style leaves it as it is.
    pub(super) fn idiom(self, idiom: Idiom, filling: Filling<'_>) -> Option<String> {
        Some(filled(self.form(idiom)?, filling, None))
    }

    /// For a wording that may begin with its `{card}`, whose verb then agrees with that.
    pub(super) fn idiom_of(
        self,
        idiom: Idiom,
        card: &Thing,
        filling: Filling<'_>,
    ) -> Option<String> {
        let form = self.form(idiom)?;
        let is_subject = matches!(
            form.template.parts[..],
            [Part::Slot(_), Part::Space, Part::Word(_), ..]
        );
        let words = if is_subject {
            self.subject(card)
        } else {
            self.thing(card)
        };
        let filling = [filling, &[("card", &words)]].concat();
        Some(filled(
            form,
            &filling,
            is_subject.then(|| self.is_plural(card)),
        ))
    }

    /// A card that is made, with what it prints: "2/1 Wolves with Taunt".
    pub(super) fn token(self, id: DesignId, is_plural: bool) -> Option<String> {
        let (model, card) = (self.model, self.model.card(id));
        let printed = model.tokens.get(&id)?;
        let form = self.voice.form(Idiom::Token, Some(card.kind))?;
        let name = model.family_name(card);
        let name = match is_plural {
            true => plural_name(name).unwrap_or_else(|| name.to_owned()),
            false => name.to_owned(),
        };
        let keywords = printed
            .iter()
            .filter(|&&(id, value)| model.attribute(id).is_keyword() && value != 0);
        let keywords = Vec::from_iter(keywords.map(|&(id, value)| self.keyword_words(id, value)));
        let mut words = vec![
            ("name".to_owned(), name),
            ("keywords".to_owned(), listed(&keywords, "and")),
        ];
        for (id, attribute) in model.attribute_ids().filter(|(_, it)| it.is_for(card.kind)) {
            let value = printed
                .iter()
                .find(|(own, _)| *own == id)
                .map(|&(_, value)| value);
            let value = value.or((attribute.ty == Ty::Number).then_some(0));
            let value = value.map(|value| self.thing(&Thing::constant(attribute.ty, value)));
            words.push((
                attribute.name.text.replace(' ', "-"),
                value.unwrap_or_default(),
            ));
        }
        let filling = Vec::from_iter(words.iter().map(|(hole, words)| (&**hole, &**words)));
        Some(filled(form, &filling, None))
    }
}

/// `is_plural` says what the verb after the first hole agrees with.
fn filled(form: &Form, filling: Filling<'_>, is_plural: Option<bool>) -> String {
    let words_for = |hole: usize| {
        let found = filling.iter().find(|(name, _)| *name == form.holes[hole]);
        found.map_or("", |(_, words)| words)
    };
    let parts = form.template.said(&|hole| !words_for(hole).is_empty());
    let has_article = matches!(&parts[..], [Part::Word(first), Part::Space, ..] if matches!(&**first, "a" | "an"));
    let mut text = String::new();
    for (index, part) in parts.iter().enumerate().skip(2 * usize::from(has_article)) {
        text += &match (part, is_plural) {
            (Part::Word(verb), Some(is_plural)) if index == 2 => agreeing(verb, is_plural),
            (Part::Word(word), _) => word.to_string(),
            (Part::Slot(gap), _) if let Filler::Hole(hole, _) = gap.filler => {
                in_gap(words_for(hole), gap)
            }
            (Part::Slot(_), _) => "this card".to_owned(),
            _ => " ".to_owned(),
        };
    }
    if has_article {
        with_article(&text)
    } else {
        text
    }
}

fn in_gap(words: &str, gap: &Gap) -> String {
    let words = match &gap.noun {
        Some(noun) if words == "1" => format!("1 {noun}"),
        Some(noun) => format!("{words} {}", pluralised(noun)),
        None if gap.is_owner => format!("{words}'s"),
        None => words.to_owned(),
    };
    if gap.is_capitalised {
        capitalised(&words)
    } else {
        words
    }
}

/// Looks through the markup that it begins with.
pub(super) fn capitalised(words: &str) -> String {
    let is_tag = |(piece, _): &(markup::Piece<'_>, _)| matches!(piece, markup::Piece::Tag(_));
    let start = markup::pieces(words)
        .take_while(is_tag)
        .last()
        .map_or(0, |(_, range)| range.end);
    words[..start].to_owned() + &evc_terms::names::capitalised(&words[start..])
}
