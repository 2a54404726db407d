//! A `reads` template, in its parts.
//!
//! `{hole}` is a slot, `{hole noun}` a number with its noun in agreement (or a card with a noun
//! after its own), and `{this}` the card. Words in round brackets that hold a slot are left out when
//! that hole is. Brackets right around a slot are printed.

use evc_model::{Hole, Part as WordingPart, Phrase, Role, Ty};
use evc_terms::inflection::singular;

use crate::plan::Word;

#[derive(Clone, Debug, Default)]
pub struct Template {
    pub parts: Vec<Part>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Part {
    /// A word, or a mark that is no part of one.
    Word(Word),
    Space,
    Slot(Gap),
    Optional(Vec<Part>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Gap {
    pub filler: Filler,
    pub noun: Option<Word>,
    /// It has an `'s`.
    pub is_owner: bool,
    pub is_capitalised: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Filler {
    This,
    Hole(usize, Ty),
    /// It names no hole, which has been reported.
    Unknown,
}

impl Template {
    /// Its slots take what `filler` gives for their names.
    pub fn parse(written: &str, filler: &dyn Fn(&str) -> Filler) -> Self {
        let mut template = Self::default();
        let mut stretches = written.split('{');
        template.add_words(stretches.next().unwrap_or_default());
        for (slot, rest) in stretches.filter_map(|stretch| stretch.split_once('}')) {
            let (name, noun) = slot.split_once(' ').unzip();
            let after_owner = rest.strip_prefix("'s").filter(|_| noun.is_none());
            template.parts.push(Part::Slot(Gap {
                filler: match slot {
                    "this" => Filler::This,
                    _ => filler(name.unwrap_or(slot)),
                },
                noun: noun.map(Word::from),
                is_owner: after_owner.is_some(),
                is_capitalised: slot.starts_with(char::is_uppercase),
            }));
            template.add_words(after_owner.unwrap_or(rest));
        }
        template
    }

    /// Words that have no holes.
    pub fn of_words(written: &str) -> Self {
        Self::parse(written, &|_| Filler::Unknown)
    }

    /// It leaves nothing out, so its brackets are just words.
    pub fn of_caption(action: &Phrase) -> Self {
        Self::parse(&action.reads, &|name| hole_of(action, name))
    }

    pub fn of_reading(phrase: &Phrase) -> Self {
        Self::with_options(&phrase.reads, &|name| hole_of(phrase, name))
    }

    /// As [`Self::parse`], with the parts that may be left out.
    pub fn with_options(written: &str, filler: &dyn Fn(&str) -> Filler) -> Self {
        let parse = |written| Self::parse(written, filler).parts;
        let (mut parts, mut rest) = (Vec::new(), written);
        while let Some((open, close)) = optional_brackets(rest) {
            parts.extend(parse(&rest[..open]));
            parts.push(Part::Optional(parse(&rest[open + 1..close])));
            rest = &rest[close + 1..];
        }
        parts.extend(parse(rest));
        Self { parts }
    }

    /// One of the ways in which a phrase is declared, with a slot for each of its holes.
    pub fn of_wording(phrase: &Phrase, wording: &[WordingPart]) -> Self {
        let mut parts: Vec<Part> = Vec::new();
        for part in wording {
            match (part, parts.last_mut()) {
                (WordingPart::Word(forms), Some(Part::Slot(gap))) if forms[0] == "'s" => {
                    gap.is_owner = true;
                }
                (WordingPart::Word(forms), Some(Part::Slot(gap)))
                    if phrase.role == Role::Verb
                        && matches!(gap.filler, Filler::Hole(_, Ty::Number))
                        && gap.noun.is_none()
                        && forms[0].ends_with('s') =>
                {
                    gap.noun = Some(singular(&forms[0]).into());
                }
                (WordingPart::Word(forms), last) => {
                    let is_apart = last.is_some() && forms[0] != "'s";
                    parts.extend(is_apart.then_some(Part::Space));
                    parts.push(Part::Word(forms[0].as_str().into()));
                }
                (&WordingPart::Hole(index), last) => {
                    let Hole { ty, .. } = phrase.holes[index];
                    if last.is_some() {
                        parts.extend((ty == Ty::Steps).then(|| Part::Word(":".into())));
                        parts.push(Part::Space);
                    }
                    parts.push(Part::Slot(Gap {
                        filler: Filler::Hole(index, ty),
                        noun: None,
                        is_owner: false,
                        is_capitalised: false,
                    }));
                }
            }
        }
        Self { parts }
    }

    fn add_words(&mut self, written: &str) {
        let is_edge = |letter: char| letter.is_whitespace() || matches!(letter, ':' | ',');
        for stretch in written.split_inclusive(is_edge) {
            let (word, edge) = stretch.split_at(stretch.find(is_edge).unwrap_or(stretch.len()));
            let words = [word, edge.trim()].into_iter().filter(|it| !it.is_empty());
            self.parts.extend(words.map(|word| Part::Word(word.into())));
            if edge.contains(char::is_whitespace) && self.parts.last() != Some(&Part::Space) {
                self.parts.push(Part::Space);
            }
        }
    }

    /// Without the words that go with holes that are left out.
    pub fn said(&self, is_given: &dyn Fn(usize) -> bool) -> Vec<&Part> {
        let is_filled = |part: &Part| match part {
            Part::Slot(gap) if let Filler::Hole(hole, _) = gap.filler => is_given(hole),
            _ => true,
        };
        let parts = self.parts.iter().flat_map(|part| match part {
            Part::Optional(parts) if parts.iter().all(is_filled) => parts,
            Part::Optional(_) => &[][..],
            part => std::slice::from_ref(part),
        });
        parts.collect()
    }

    /// Whether the hole stands in a part that may be left out.
    pub fn can_leave_out(&self, hole: usize) -> bool {
        let is_it = |part: &Part| matches!(part, Part::Slot(Gap { filler: Filler::Hole(own, _), .. }) if *own == hole);
        (self.parts.iter())
            .any(|part| matches!(part, Part::Optional(parts) if parts.iter().any(is_it)))
    }

    pub fn has_a_capitalised_slot(&self) -> bool {
        (self.parts.iter()).any(|part| matches!(part, Part::Slot(gap) if gap.is_capitalised))
    }

    pub fn first_word(&self) -> Option<&Word> {
        match self.parts.first()? {
            Part::Word(word) => Some(word),
            _ => None,
        }
    }

    /// "place", if the template is "place of {card}".
    pub fn property(&self) -> Option<Word> {
        let [
            name @ ..,
            Part::Space,
            Part::Word(of),
            Part::Space,
            Part::Slot(_),
        ] = &self.parts[..]
        else {
            return None;
        };
        let words = name.iter().map(|part| match part {
            Part::Word(word) => Some(&**word),
            Part::Space => Some(" "),
            _ => None,
        });
        let name: String = words.collect::<Option<_>>()?;
        (&**of == "of").then(|| name.into())
    }
}

fn hole_of(phrase: &Phrase, name: &str) -> Filler {
    let index = phrase.holes.iter().position(|hole| hole.name.text == name);
    index.map_or(Filler::Unknown, |at| Filler::Hole(at, phrase.holes[at].ty))
}

/// Where the first round brackets that hold a slot open and close.
fn optional_brackets(written: &str) -> Option<(usize, usize)> {
    let mut from = 0;
    loop {
        let open = from + written[from..].find('(')?;
        from = open + written[open..].find(')')?;
        let inside = &written[open + 1..from];
        let is_one_slot = inside.starts_with('{') && inside.find('}') == Some(inside.len() - 1);
        if inside.contains('{') && !is_one_slot {
            return Some((open, from));
        }
    }
}
