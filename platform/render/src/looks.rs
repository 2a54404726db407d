//! The colour and the icon of each name in a game.

use evc_bytecode::Term;
use evc_looks::{Icon, Look};
use evc_terms::{inflection, names};
use evc_vm::Rules;

use crate::colour::Colour;
use crate::icons::{BuiltIn, Emblem, Symbol};

/// The most words of a name that one motif stands for.
const LONGEST_MOTIF: usize = 6;

/// From the commonest to the rarest: silver, green, blue, gold, purple and red.
const GEMS: [u32; 6] = [0xA9B0BA, 0x3FC380, 0x3D9BFF, 0xFFB01F, 0xB569FF, 0xFF5147];

#[derive(Clone, Copy)]
pub(crate) struct Looks<'a>(pub &'a Rules);

impl<'a> Looks<'a> {
    pub fn declared(self, name: &str) -> Option<&'a Look> {
        self.0.layout().look(name)
    }

    pub fn colour(self, name: &str) -> Colour {
        if let Some(colour) = self.declared(name).and_then(|look| look.colour) {
            return colour.into();
        }
        if let Some(colour) = Colour::called(name) {
            return colour;
        }
        let kind = self.0.kinds().iter().position(|kind| kind == name);
        let index = kind.or_else(|| Some(self.0.kinds().len() + self.place_in_set(name)?));
        Colour::from_palette(index.unwrap_or_else(|| seed(name) as usize))
    }

    /// The words that stand for a name on a face.
    pub fn written(self, name: &str) -> Option<&'a str> {
        let english = self.0.written(name)?;
        Some(self.0.translated_value(name).unwrap_or(english))
    }

    /// What a face says for a tag, a choice's value or a flag.
    pub fn words<'n>(self, name: &'n str) -> &'n str
    where
        'a: 'n,
    {
        (self.written(name).or_else(|| self.translated(name))).unwrap_or(name)
    }

    fn translated(self, name: &str) -> Option<&'a str> {
        self.0.translation()?;
        self.0.translated_value(name).or_else(|| {
            let flag = self.0.attributes().iter().find(|it| it.name == name)?;
            self.0.translated(Term::Attribute(name), &flag.title)
        })
    }

    /// For a name that has no icon.
    pub fn initial(self, name: &str) -> Symbol {
        initials(self.translated(name).unwrap_or(name), 1)
    }

    pub fn digits(self, attribute: &str, value: i64) -> String {
        let written = self.written(&evc_looks::number_key(attribute, value));
        written.map_or_else(|| value.to_string().replace('-', "−"), str::to_owned)
    }

    pub fn gem_colour(self, rarity: &str) -> Colour {
        let declared = self.declared(rarity).and_then(|look| look.colour);
        let usual = GEMS[self.place_in_set(rarity).unwrap_or(0) % GEMS.len()];
        declared.map_or(Colour::hex(usual), Colour::from)
    }

    fn place_in_set(self, name: &str) -> Option<usize> {
        let mut sets = self.0.name_sets().iter();
        sets.find_map(|set| set.iter().position(|member| member == name))
    }

    /// The icon that was declared for it, or else the built-in one of that name.
    pub fn icon(self, name: &str) -> Option<Symbol> {
        let declared = self.declared(name).and_then(|look| self.symbol(look));
        declared.or_else(|| built_in(&names::key(name)))
    }

    pub fn symbol(self, look: &Look) -> Option<Symbol> {
        self.resolve(look.icon.as_ref()?)
    }

    fn resolve(self, icon: &Icon) -> Option<Symbol> {
        match icon {
            Icon::Named(name) => BuiltIn::named(name).map(Symbol::BuiltIn),
            Icon::File(id) => self.0.layout().assets.get(*id).cloned().map(Symbol::File),
        }
    }

    pub fn emblem(self, name: &str) -> Emblem {
        Emblem {
            symbol: self.icon(name).unwrap_or_else(|| self.initial(name)),
            colour: self.colour(name),
        }
    }

    /// The icons for the words of a card's name. The last word is usually the noun, so it leads.
    pub fn motifs(self, name: &str) -> Vec<Symbol> {
        let words = evc_looks::words(name);
        let mut motifs = Vec::new();
        let mut end = words.len();
        while end > 0 {
            let found = (end.saturating_sub(LONGEST_MOTIF)..end)
                .find_map(|start| Some((start, self.motif(&words[start..end].join(" "))?)));
            end = found.as_ref().map_or(end - 1, |(start, _)| *start);
            motifs.extend(found.map(|(_, symbol)| symbol));
        }
        motifs
    }

    fn motif(self, words: &str) -> Option<Symbol> {
        let forms = inflection::readings(words);
        let declared = forms
            .iter()
            .find_map(|form| self.0.layout().motifs.get(form));
        match declared {
            Some(icon) => self.resolve(icon),
            None => forms.iter().find_map(|form| built_in(form)),
        }
    }
}

fn built_in(words: &str) -> Option<Symbol> {
    BuiltIn::named(&words.replace(' ', "-")).map(Symbol::BuiltIn)
}

pub(crate) fn initials(name: &str, most: usize) -> Symbol {
    let words = name.split_whitespace();
    let firsts = words.filter_map(|word| word.chars().find(|letter| letter.is_alphanumeric()));
    Symbol::Letters(firsts.take(most).flat_map(char::to_uppercase).collect())
}

/// A number that depends on the name alone, on every platform and in every version (FNV-1a).
pub(crate) fn seed(name: &str) -> u32 {
    let mix = |hash: u32, byte: u8| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
    name.bytes().fold(0x811C_9DC5, mix)
}
