//! What sorts of word each word can be: in the English of card games, and in this game.

use evc_bytecode::Holder;
use evc_model::{Model, Role, Ty};
use evc_terms::inflection::{plural, with_s, without_s};
use rustc_hash::FxHashMap;

#[derive(Clone, Copy, Debug)]
pub enum Class {
    Determiner,
    Preposition,
    Conjunction,
    /// It begins the part of a sentence that says when, or on what condition.
    Opener,
    Pronoun,
    Auxiliary,
    Adverb,
    Adjective,
    /// "two"
    Numeral,
    /// In its plain form.
    Verb,
    VerbInS,
    /// A noun that can be counted, in the singular.
    Singular,
    Plural,
    /// A player.
    Person,
    /// A noun that is rarely a thing to be counted or played.
    Abstract,
    /// A noun for a card.
    CardNoun,
    /// A number that a card has.
    Measure,
    /// The title of any number in the game, which stays as it is after an amount: "+2 Attack".
    Unit,
    /// A zone, or something else that a player has one of.
    Belonging,
    Keyword,
    /// Any word in these lists or in the game's rules.
    Known,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Classes(u32);

impl Classes {
    pub const NONE: Self = Self(0);

    pub fn has(self, class: Class) -> bool {
        self.0 >> class as u32 & 1 != 0
    }
}

const WORDS: [(Class, &str); 11] = [
    (
        Class::Determiner,
        "a an the each every all any another no your its their his her my our this that these \
         those both either some several many whose",
    ),
    (
        Class::Preposition,
        "about above across after against among as at before behind below beside between by during \
         except for from in inside into like of off on onto out over per than through to toward \
         towards under until up upon with within without",
    ),
    (Class::Conjunction, "and or but nor so plus minus which who"),
    (
        Class::Opener,
        "if when whenever while unless until once after before during at for as on upon in each \
         every instead otherwise with",
    ),
    (Class::Pronoun, "you it they he she we them him itself"),
    (
        Class::Auxiliary,
        "is are was were be been has have had does do did can cannot may must will would could \
         should isn't aren't doesn't don't can't won't hasn't haven't not",
    ),
    (
        Class::Adverb,
        "then also now always never instead otherwise again only still just first next finally \
         afterward afterwards immediately randomly permanently temporarily additionally \
         automatically instantly secretly twice",
    ),
    (
        Class::Adjective,
        "extra more additional other random enemy friendly allied opposing different new top \
         topmost bottom bottommost leftmost rightmost most least powerful strongest weakest fewer \
         less chosen target single adjacent ongoing instant timed non first second third last next \
         highest lowest cheapest same consecutive further",
    ),
    (
        Class::Numeral,
        "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen \
         fifteen sixteen seventeen eighteen nineteen twenty",
    ),
    (
        Class::Abstract,
        "death life time power fate luck war peace fire light darkness chaos order strength speed \
         growth silence rest sleep fear rage victory defeat",
    ),
    (
        Class::Known,
        "dice damage defense health end start beginning game effect field board side value amount \
         number name type cost level face down equal total set limit rule more",
    ),
];

const VERBS: &str = "activate add allow apply attack award banish become block boost bounce buff \
    bury buy cancel cause change choose clear convert copy cost count counter create deal decrease \
    destroy die discard double draw end enter exchange exile expire fetch fight find flip force \
    gain get give grant halve heal hit ignore increase keep kill last leave let look lose lower \
    make mill move negate pay perform pick place play prevent protect put raise receive recover \
    reduce remove repeat replace reset restore resurrect return reveal revive roll sacrifice score \
    search select send set shuffle skip spawn spend steal summon swap take target transform \
    trigger turn use win control";

const NOUNS: &str = "turn time copy round point slot step phase counter marker attack deck pile \
    action space lane play";

const BELONGINGS: &str = "hand deck pile field side board turn choice";

pub struct Vocabulary {
    classes: FxHashMap<String, Classes>,
    /// By each plural its singular, and by each verb in -s its plain form.
    stems: FxHashMap<String, String>,
}

impl Vocabulary {
    pub fn of(model: &Model) -> Self {
        let mut vocabulary = Self {
            classes: FxHashMap::default(),
            stems: FxHashMap::default(),
        };
        for (class, words) in WORDS {
            vocabulary.add(class, words);
        }
        VERBS.split(' ').for_each(|verb| vocabulary.add_verb(verb));
        vocabulary.add_nouns(Class::Known, NOUNS);
        vocabulary.add_nouns(Class::Person, "player opponent owner controller");
        vocabulary.add_nouns(Class::CardNoun, "card token");
        vocabulary.add(Class::Belonging, BELONGINGS);
        vocabulary.add_rules(model);
        vocabulary.add_style(model);
        vocabulary
    }

    pub fn classes(&self, lower: &str) -> Classes {
        self.classes.get(lower).copied().unwrap_or_default()
    }

    /// The singular of a noun or the plain form of a verb, with the capitals that it had.
    pub fn stem(&self, word: &str) -> Option<String> {
        let stem = self.stems.get(&word.to_lowercase())?;
        if word == word.to_uppercase() {
            return Some(stem.to_uppercase());
        }
        // The stem may be the longer of the two, as that of "mice" is.
        let letters = stem.chars().zip(word.chars().chain(std::iter::repeat(' ')));
        let in_case = |(own, written): (char, char)| match written.to_lowercase().eq([own]) {
            true => written,
            false => own,
        };
        Some(letters.map(in_case).collect())
    }

    fn add_rules(&mut self, model: &Model) {
        let kinds = model.kinds.iter().map(|kind| &kind.title);
        for title in kinds.chain(model.groups.iter().map(|(name, _)| &name.text)) {
            let (adjectives, noun) = title.rsplit_once(' ').unwrap_or(("", title));
            self.add(Class::Adjective, adjectives);
            self.add_nouns(Class::CardNoun, noun);
        }
        for zone in &model.zones {
            self.add(Class::Belonging, &zone.name.text);
        }
        for attribute in model.attributes.iter().filter(|a| !a.is_state) {
            let class = match (attribute.holder, attribute.ty) {
                _ if attribute.is_keyword() => Class::Keyword,
                (Holder::Card, Ty::Number) if attribute.written.is_none() => Class::Measure,
                (Holder::Player, _) => Class::Belonging,
                // A flag such as "win is held up" is a sentence.
                (_, Ty::Flag) if !attribute.title.contains(' ') => Class::Adjective,
                _ => Class::Known,
            };
            self.add(class, &attribute.title);
            if attribute.ty == Ty::Number && !attribute.is_keyword() {
                self.add_unit(&attribute.title);
                if attribute.written.is_none() && !attribute.title.contains(' ') {
                    self.add(Class::Unit, &attribute.title);
                }
            }
        }
        for phrase in &model.phrases {
            let first = phrase.reads.split(' ').next().unwrap_or_default();
            match phrase.role {
                Role::Verb if first.chars().all(char::is_lowercase) => self.add_verb(first),
                Role::Adjective if first == phrase.reads => self.add(Class::Adjective, first),
                _ => {}
            }
            self.add(Class::Known, &phrase.reads);
        }
        for member in model.name_sets.iter().flat_map(|set| &set.members) {
            self.add(Class::Adjective, &member.text);
        }
    }

    fn add_style(&mut self, model: &Model) {
        let style = &model.style;
        for tags in &style.tags {
            self.add_nouns(Class::Known, &tags.called);
            self.add_nouns(Class::CardNoun, &tags.nouns.join(" "));
        }
        for name_match in &style.name_matches {
            self.add(Class::Adjective, &name_match.words.join(" "));
        }
        for term in &style.terms {
            self.add(Class::Known, &term.words);
        }
        for entry in style.glossaries.iter().flat_map(|g| &g.entries) {
            self.add(Class::Known, &entry.preferred);
        }
    }

    fn add(&mut self, class: Class, words: &str) {
        let is_gap = |character: char| !character.is_alphabetic() && character != '\'';
        for word in words.split(is_gap).filter(|word| !word.is_empty()) {
            let classes = self.classes.entry(word.to_lowercase()).or_default();
            classes.0 |= 1 << class as u32 | 1 << Class::Known as u32;
        }
    }

    fn add_verb(&mut self, verb: &str) {
        let closed = [
            Class::Determiner,
            Class::Opener,
            Class::Adverb,
            Class::Auxiliary,
            Class::Pronoun,
        ];
        if verb.is_empty() || closed.iter().any(|&class| self.classes(verb).has(class)) {
            return;
        }
        self.add(Class::Verb, verb);
        self.add(Class::VerbInS, &with_s(verb));
        self.stems.insert(with_s(verb), verb.to_owned());
    }

    fn add_nouns(&mut self, class: Class, nouns: &str) {
        for noun in nouns.split_whitespace() {
            self.add(class, noun);
            if !noun.ends_with('s') {
                self.add(Class::Singular, noun);
                self.add_plural(class, noun);
            }
        }
    }

    /// "Coins" are counted, and "Power" is only measured.
    fn add_unit(&mut self, title: &str) {
        let is_regular = !["ss", "us", "ves"].iter().any(|end| title.ends_with(end));
        if !title.ends_with('s') {
            self.add_plural(Class::Known, title);
        } else if is_regular && !title.contains(' ') {
            self.add_nouns(Class::Known, &without_s(title));
        }
    }

    fn add_plural(&mut self, class: Class, noun: &str) {
        let one = noun.rsplit(' ').next().unwrap_or(noun).to_lowercase();
        let several = plural(&one);
        self.add(class, &several);
        self.add(Class::Plural, &several);
        self.stems.insert(several, one);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stem_has_all_its_letters_and_the_capitals_of_its_word() {
        let mut vocabulary = Vocabulary {
            classes: FxHashMap::default(),
            stems: FxHashMap::default(),
        };
        vocabulary.add_nouns(Class::CardNoun, "mouse ally unit");
        assert_eq!(
            ["Mice", "ALLIES", "allies", "Units"].map(|word| vocabulary.stem(word).unwrap()),
            ["Mouse", "ALLY", "ally", "Unit"]
        );
    }
}
