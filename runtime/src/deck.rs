//! Deck lists, and whether they are legal.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::bytecode::{DeckLimit, DesignId, Standing};
use crate::names::counted;
use crate::{MAX_CARDS, Rules};

/// As many as a name may have characters.
const MAX_HASHES_IN_NAME: usize = 200;

/// The cards that a player brings. It belongs to the rules that it was read with.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Deck {
    pub(crate) name: String,
    pub(crate) cards: Vec<DesignId>,
}

/// A mistake in a deck list, or a rule that it breaks.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DeckProblem {
    /// The bytes of the list that are at fault, unless the deck as a whole is.
    pub span: Option<Range<usize>>,
    pub message: String,
    /// The deck may be played all the same.
    pub is_warning: bool,
}

impl DeckProblem {
    fn error(span: Option<Range<usize>>, message: String) -> Self {
        Self {
            span,
            message,
            is_warning: false,
        }
    }
}

/// A line of a deck list that names a card. The ranges are bytes of the list.
#[doc(hidden)]
#[derive(Clone, Debug)]
pub struct DeckLine {
    pub span: Range<usize>,
    pub name: Range<usize>,
    pub count: usize,
    pub design: DesignId,
}

/// How many copies a deck has of a card, and the last line that names it.
type Copies = BTreeMap<DesignId, (usize, Range<usize>)>;

impl Deck {
    /// Reads a list with lines such as `3 Night Owl`, and checks it against the rules. There is a
    /// deck unless one of the problems is an error.
    pub fn read(rules: &Rules, name: &str, list: &str) -> (Option<Self>, Vec<DeckProblem>) {
        let mut cards = Vec::new();
        let mut copies = Copies::new();
        let mut problems = Vec::new();
        for line in entries(list) {
            let span = span_in(list, line);
            match read_line(rules, line) {
                Ok((count, ..)) if count > MAX_CARDS - cards.len() => {
                    let message = format!("a deck cannot have more than {MAX_CARDS} cards");
                    problems.push(DeckProblem::error(Some(span), message));
                }
                Ok((0, ..)) => {}
                Ok((count, design, _)) => {
                    cards.extend(std::iter::repeat_n(design, count));
                    let before = copies.get(&design).map_or(0, |(count, _)| *count);
                    copies.insert(design, (before + count, span));
                }
                Err(message) => problems.push(DeckProblem::error(Some(span), message)),
            }
        }
        if problems.is_empty() {
            problems = broken_rules(rules, &copies, false);
        }
        let is_legal = problems.iter().all(|problem| problem.is_warning);
        let name = name.to_owned();
        (is_legal.then_some(Self { name, cards }), problems)
    }

    /// The lines that can be read, whether the deck is legal or not.
    #[doc(hidden)]
    pub fn lines(rules: &Rules, list: &str) -> Vec<DeckLine> {
        let read = |line| {
            let (count, design, name) = read_line(rules, line).ok()?;
            Some(DeckLine {
                span: span_in(list, line),
                name: span_in(list, name),
                count,
                design,
            })
        };
        entries(list).filter_map(read).collect()
    }

    /// A deck of these cards, legal or not.
    pub fn of<T: AsRef<str>>(rules: &Rules, names: &[T]) -> Result<Self, String> {
        let cards = names.iter().map(|name| Ok(rules.card(name.as_ref())?.id));
        Ok(Self {
            name: String::new(),
            cards: cards.collect::<Result<_, String>>()?,
        })
    }

    /// A deck of these cards, or the first rule that it breaks.
    pub fn legal<T: AsRef<str>>(rules: &Rules, names: &[T]) -> Result<Self, String> {
        let deck = Self::of(rules, names)?;
        deck.first_error(rules, false).map_or(Ok(deck), Err)
    }

    /// The first rule that it breaks and that further cards would not mend.
    #[doc(hidden)]
    pub fn excess(&self, rules: &Rules) -> Option<String> {
        self.first_error(rules, true)
    }

    fn first_error(&self, rules: &Rules, may_grow: bool) -> Option<String> {
        let mut copies = Copies::new();
        (self.cards.iter()).for_each(|&card| copies.entry(card).or_default().0 += 1);
        let mut broken = broken_rules(rules, &copies, may_grow).into_iter();
        Some(broken.find(|problem| !problem.is_warning)?.message)
    }

    #[doc(hidden)]
    pub fn of_designs(cards: Vec<DesignId>) -> Self {
        Self {
            name: String::new(),
            cards,
        }
    }

    #[doc(hidden)]
    pub fn designs(&self) -> &[DesignId] {
        &self.cards
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// The same for two decks of one game with the same cards in the same order.
    pub fn fingerprint(&self) -> String {
        let cards: Vec<String> = self.cards.iter().map(|card| card.0.to_string()).collect();
        crate::bundle::checksum(&cards.join(" "))[..16].to_owned()
    }

    pub fn card_names<'a>(&self, rules: &'a Rules) -> Vec<&'a str> {
        let designs = &rules.program().designs;
        let known = self.cards.iter().filter_map(|id| designs.get(id.index()));
        known.map(|design| design.face.name.as_str()).collect()
    }
}

/// The rows that are neither blank nor comments, trimmed.
fn entries(list: &str) -> impl Iterator<Item = &str> {
    let rows = list.split(['\n', '\r']);
    rows.map(|row| row.trim_matches(|c: char| c.is_whitespace() || c == '\u{FEFF}'))
        .filter(|line| !line.is_empty() && !line.starts_with('#'))
}

/// Where a slice of the list lies in it.
fn span_in(list: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr().addr() - list.as_ptr().addr();
    start..start + part.len()
}

/// A name may itself begin with a number or hold a `#`, so the longest reading is tried first.
fn read_line<'a>(rules: &Rules, line: &'a str) -> Result<(usize, DesignId, &'a str), String> {
    let hashes = line.match_indices('#').map(|(index, _)| index);
    let ends: Vec<usize> = hashes.take(MAX_HASHES_IN_NAME + 1).collect();
    let mut misspelt = line;
    for end in [line.len()].into_iter().chain(ends.into_iter().rev()) {
        let words = line[..end].trim_end();
        misspelt = words;
        for (count, name) in [(1, words)].into_iter().chain(counted_readings(words)) {
            if let Some(card) = rules.find_card(name) {
                return Ok((count, card.id, name));
            }
            misspelt = name;
        }
    }
    rules.card(misspelt).map(|card| (1, card.id, misspelt))
}

/// The ways to read `3 Owl`, `3x Owl`, `3 x Owl` and `Owl x3`.
fn counted_readings(words: &str) -> Vec<(usize, &str)> {
    const TIMES: [char; 3] = ['x', 'X', '×'];
    let number = |digits: &str| digits.parse().unwrap_or(usize::MAX);
    let mut readings = Vec::new();
    let before_digits = words.trim_end_matches(|c: char| c.is_ascii_digit());
    if let Some(name) = before_digits.trim_end().strip_suffix(TIMES)
        && before_digits.len() < words.len()
        && name.ends_with(char::is_whitespace)
    {
        readings.push((number(&words[before_digits.len()..]), name.trim_end()));
    }
    let after_digits = words.trim_start_matches(|c: char| c.is_ascii_digit());
    if after_digits.len() < words.len() {
        let count = number(&words[..words.len() - after_digits.len()]);
        let rest =
            after_digits.trim_start_matches(|c: char| c.is_whitespace() || c == ',' || c == ';');
        readings.push((count, rest));
        let name = rest.strip_prefix(TIMES);
        let name = name.filter(|name| name.starts_with(char::is_whitespace));
        readings.extend(name.map(|name| (count, name.trim_start())));
    }
    readings
}

fn broken_rules(rules: &Rules, copies: &Copies, may_grow: bool) -> Vec<DeckProblem> {
    let program = rules.program();
    let counts = |limit: &DeckLimit, design: &DesignId| {
        (limit.pool).is_none_or(|pool| program.pools[pool.index()].binary_search(design).is_ok())
    };
    let is_broken = |limit: &DeckLimit, count: usize| {
        count > limit.max as usize || (count < limit.min as usize && !may_grow)
    };
    let mut problems = Vec::new();
    for limit in program.deck_rules.limits.iter().filter(|limit| !limit.each) {
        let counted_copies = copies.iter().filter(|(design, _)| counts(limit, design));
        let total = counted_copies.map(|(_, (count, _))| count).sum();
        if is_broken(limit, total) {
            problems.push(DeckProblem {
                span: None,
                message: format!(
                    "the rules ask for {}, and this deck has {total}",
                    limit.words
                ),
                is_warning: limit.warning,
            });
        }
    }
    for (id, (count, span)) in copies {
        let design = &program.designs[id.index()];
        let name = &design.face.name;
        let has = format!("this deck has {} of `{name}`", counted(*count, "copy"));
        let broken = (program.deck_rules.limits.iter())
            .filter(|limit| limit.each && counts(limit, id) && is_broken(limit, *count))
            .min_by_key(|limit| limit.warning);
        let (message, is_warning) = match (design.standing, design.limit, broken) {
            (Standing::Draft, ..) => (format!("`{name}` is a draft, and cannot be played"), false),
            (Standing::Uncollectible, ..) => match rules.ban_of(*id) {
                Some(ban) => (ban, false),
                None => (format!("`{name}` cannot be put in a deck"), false),
            },
            (_, Some(limit), _) if *count > limit as usize => {
                (format!("{has}, which is limited to {limit}"), false)
            }
            (.., Some(limit)) => {
                let verb = if limit.warning { "advise" } else { "ask for" };
                let message = format!("{has}, and the rules {verb} {}", limit.words);
                (message, limit.warning)
            }
            _ => continue,
        };
        problems.push(DeckProblem {
            span: Some(span.clone()),
            message,
            is_warning,
        });
    }
    problems
}
