//! From a text to the cards that it may describe.

use std::ops::Range;
use std::sync::{LazyLock, OnceLock};

use evc_model::{Card, Model};
use evc_text::Voice;
use evc_text::prose::TokenKind;

use crate::chart::{Chart, Seed};
use crate::grammar::{GUESS, Grammar, SKIP};
use crate::sense::Sense;
use crate::senses::Senses;
use crate::setting::Setting;
use crate::source;
use crate::synonyms::{self, Synonym};
use crate::trial::Trial;
use crate::vocabulary::{self, Names};
use crate::words::{self, Word};

/// A longer text is not read.
pub const MAX_WORDS: usize = 200;

/// So many senses of a text are compiled at most.
const MOST_TRIALS: usize = 32;

/// A reading that costs so much more than the likeliest is not looked at.
pub(crate) const MARGIN: u32 = 4;

/// A text, and what gives the number for a name that stands in braces.
pub type WithSlots<'a> = (&'a str, &'a dyn Fn(&str) -> Option<i64>);

/// How much of a text has to be read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Extent {
    Whole,
    /// The end of a sentence may be passed over, or all of one.
    Parts,
}

/// It depends on the rules, the style and the names of the cards, and on nothing that a card does.
pub struct Reader {
    pub(crate) voice: Voice,
    grammar: Grammar,
    names: Names,
    synonyms: Vec<Synonym>,
}

/// The reader of one vocabulary, which is made for the first text that needs it.
#[derive(Default)]
pub struct LazyReader(OnceLock<Reader>);

impl LazyReader {
    pub fn of(&self, model: &Model) -> &Reader {
        self.0.get_or_init(|| Reader::new(model))
    }
}

/// One thing that a text may mean.
pub struct Reading {
    /// Each is a line of the card, with its body.
    pub lines: Vec<String>,
    /// It prints only what the text says.
    pub card: Card,
    /// The less, the likelier.
    pub cost: u32,
    /// The bytes of words that say of another card what it does not print.
    pub misprint: Option<Range<usize>>,
}

/// Why a text has no reading.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unread {
    /// The bytes of the text at which the reader is lost.
    pub place: Range<usize>,
    /// It follows the quoted words: "is no word of this game".
    pub reason: String,
    /// All its words can be read, and the trouble is with what they come to.
    pub has_a_sense: bool,
}

impl Unread {
    fn at(place: Range<usize>, reason: impl Into<String>) -> Self {
        Self {
            place,
            reason: reason.into(),
            has_a_sense: false,
        }
    }

    pub(crate) fn whole(written: &str, reason: String) -> Self {
        Self {
            place: 0..written.len(),
            reason,
            has_a_sense: true,
        }
    }
    /// What to tell the person who has `written` the text.
    pub fn message(&self, written: &str) -> String {
        match written[self.place.clone()].trim_end_matches('.').len()
            >= written.trim_end_matches('.').len()
        {
            true => format!("the text {}", self.reason),
            false => format!(
                "`{}` {}",
                evc_terms::markup::plain(&written[self.place.clone()]).replace('\n', " "),
                self.reason
            ),
        }
    }
}

impl Reading {
    pub fn is_a_guess(&self) -> bool {
        self.cost >= GUESS
    }

    /// In the words that it does not pass over.
    pub(crate) fn has_a_guess(&self) -> bool {
        self.cost % SKIP >= GUESS
    }

    pub fn passes_over_words(&self) -> bool {
        self.cost >= SKIP
    }
}

impl Reader {
    pub fn new(model: &Model) -> Self {
        static ENGLISH: LazyLock<Grammar> = LazyLock::new(Grammar::english);
        let (voice, mut grammar) = (Voice::of(model), ENGLISH.clone());
        vocabulary::add(model, &voice, &mut grammar);
        Self {
            synonyms: synonyms::of(model),
            names: Names::of(model),
            voice,
            grammar,
        }
    }

    /// The first of the words that is neither English that it knows, nor the game's.
    pub fn unknown_word(&self, written: &str) -> Option<String> {
        let words = words::of_phrase(written);
        self.unknown(&words).map(|at| words[at].text.clone())
    }

    fn unknown(&self, words: &[Word]) -> Option<usize> {
        let named = self.names.find(words);
        (0..words.len()).find(|at| {
            !matches!(words[*at].kind, TokenKind::Number | TokenKind::Slot)
                && !self.grammar.knows(&words[*at].text)
                && !named.iter().any(|name| name.words.contains(at))
        })
    }

    /// Gives each reading to `take`, the likeliest first, for as long as that says yes.
    pub(crate) fn read(
        &self,
        setting: Setting<'_>,
        (written, slot): WithSlots<'_>,
        extent: Extent,
        take: &mut dyn FnMut(Reading) -> bool,
    ) -> Result<(), Unread> {
        let (mut trial, mut first_error, mut has_one) = (Trial::new(setting), None, false);

        for sense in self
            .senses(setting, (written, slot), extent)?
            .into_iter()
            .take(MOST_TRIALS)
        {
            let Some(lines) = source::lines(&crate::sense::in_number(&sense.source, false)) else {
                continue;
            };
            // To choose a card and do nothing with it is no card.
            if extent == Extent::Whole && lines.iter().any(|line| line.ends_with("{\n}")) {
                continue;
            }
            match trial.compile(&lines) {
                Ok(card) => {
                    has_one = true;
                    if !take(Reading {
                        lines,
                        card,
                        cost: sense.cost,
                        misprint: sense.misprint,
                    }) {
                        break;
                    }
                }
                Err(error) => _ = first_error.get_or_insert((lines, error, sense.cost)),
            }
        }
        match (has_one, first_error) {
            (true, _) => Ok(()),
            (_, Some((lines, error, cost))) => {
                let lines = source::on_one_line(&lines);
                let unread =
                    Unread::whole(written, format!("seems to mean `{lines}`, but {error}"));
                Err(Unread {
                    has_a_sense: cost < GUESS,
                    ..unread
                })
            }
            _ => Err(Unread::at(
                0..written.len(),
                "is no card that could be written",
            )),
        }
    }

    pub(crate) fn senses(
        &self,
        setting: Setting<'_>,
        (written, slot): WithSlots<'_>,
        extent: Extent,
    ) -> Result<Vec<Sense>, Unread> {
        let words = words::of_text(written);
        if words.len() > MAX_WORDS {
            let reason = format!("has more than {MAX_WORDS} words and marks");
            return Err(Unread::at(0..written.len(), reason));
        }
        if words.is_empty() {
            return Ok(vec![Sense::default()]);
        }
        let (mut all, mut failure) = (Vec::new(), None);
        for (words, cost) in synonyms::variants(&words, &self.synonyms) {
            let mut seeds = self.seeds(setting, &words, slot);
            if extent == Extent::Parts {
                seeds.extend(self.ends_of_sentences(&words));
            }
            let chart = Chart::new(&self.grammar, &words, setting.card.kind, seeds);
            let whole =
                (self.grammar.find("card")).and_then(|card| chart.find(card, 0..words.len()));
            let senses = whole
                .filter(|_| !chart.is_cut_short())
                .map(|whole| Senses::new(setting, &self.grammar, &chart, &words).of(whole));
            match senses.filter(|senses| !senses.is_empty()) {
                Some(senses) => all.extend(senses.iter().map(|it| Sense {
                    cost: it.cost
                        + cost
                        + GUESS * u32::from(source::has_a_stray_pronoun(&it.source)),
                    ..it.clone()
                })),
                None => _ = failure.get_or_insert_with(|| self.failure(&chart, &words)),
            }
        }
        all.sort_by_key(|sense| sense.cost);
        failure.filter(|_| all.is_empty()).map_or(Ok(all), Err)
    }

    /// A word that nothing knows, or else the first sentence that cannot be read.
    fn failure(&self, chart: &Chart, words: &[Word]) -> Unread {
        let read = (self.grammar.find("card").into_iter()).flat_map(|card| chart.starting(card, 0));
        let start = read
            .map(|&edge| chart.edges[edge].words.end)
            .filter(|&end| end < words.len())
            .max()
            .unwrap_or(0);
        let names = self.names.find(words);
        let is_a_stop =
            |at: &usize| words[*at].text == "." && !names.iter().any(|it| it.words.contains(at));
        let end = (start..words.len())
            .find(is_a_stop)
            .unwrap_or(words.len() - 1);
        if let Some(at) = self.unknown(&words[start..=end]) {
            return Unread::at(
                words[start + at].range.clone(),
                "is no word that this game has",
            );
        }
        Unread::at(
            words[start].range.start..words[end].range.end,
            "is not put in a way that can be read",
        )
    }

    /// The words from each one up to its full stop.
    fn ends_of_sentences(&self, words: &[Word]) -> Vec<Seed> {
        let seed = |start: usize| {
            let length = words[start..]
                .iter()
                .position(|it| it.text == ".")
                .filter(|&it| it > 0)?;
            Some(Seed {
                category: self.grammar.find("passed-over")?,
                words: start..start + length,
                source: String::new(),
                cost: SKIP * (1 + length as u32),
            })
        };
        (0..words.len()).filter_map(seed).collect()
    }

    /// The numbers, the names and the asides.
    fn seeds(
        &self,
        setting: Setting<'_>,
        words: &[Word],
        slot: &dyn Fn(&str) -> Option<i64>,
    ) -> Vec<Seed> {
        let mut seeds = Vec::new();
        let mut add = |category: &str, words: Range<usize>, source: String, cost| {
            seeds.extend((self.grammar.find(category)).map(|category| Seed {
                category,
                words,
                source,
                cost,
            }));
        };
        let is_all_italic = words.iter().all(|word| word.is_italic);
        for (at, word) in words.iter().enumerate() {
            let number = match word.kind {
                TokenKind::Number => word.text.parse::<i64>().ok(),
                TokenKind::Slot => slot(&word.text),
                _ => None,
            };
            number
                .into_iter()
                .for_each(|it| add("number", at..at + 1, it.to_string(), 0));
            if word.kind == TokenKind::Word {
                add("word", at..at + 1, word.text.clone(), 0);
            }
            let begins_italics =
                word.is_italic && !is_all_italic && (at == 0 || !words[at - 1].is_italic);
            let end = match &*word.text {
                "(" => (at..words.len())
                    .find(|&end| words[end].text == ")")
                    .map(|end| end + 1),
                _ if begins_italics => {
                    (at..=words.len()).find(|&end| words.get(end).is_none_or(|it| !it.is_italic))
                }
                _ => None,
            };
            if let Some(end) = end.filter(|end| end - at > 3) {
                add("aside", at..end, String::new(), 0);
                if word.text == "(" && word.is_italic && !is_all_italic {
                    add("reminder", at..end, String::new(), 0);
                }
            }
        }
        let own = setting.model.family_name(setting.card);
        for name in self.names.find(words) {
            let card = setting.model.card(name.design);
            let category = if name.is_plural { "names" } else { "name" };
            let is_itself = setting.model.family_name(card) == own;
            if is_itself && !name.is_plural {
                add("this", name.words.clone(), "this".to_owned(), 0);
            }
            // A word of the game's is rather that word, and a card rather names a namesake than itself.
            let is_a_word = words[name.words.clone()]
                .iter()
                .all(|word| self.grammar.knows(&word.text));
            let cost = name.cost
                + synonyms::LEFT * u32::from(is_a_word)
                + 2 * u32::from(card.name.text == own);
            add(category, name.words, evc_dsl::quoted(&card.name.text), cost);
        }
        for (words, part) in self.names.quoted_parts(words) {
            add("name-word", words, evc_dsl::quoted(part), 0);
        }
        seeds
    }
}
