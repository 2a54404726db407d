//! Deck lists, and whether they are legal.

mod entry;
mod heading;
mod list;
mod row;

use std::collections::BTreeMap;
use std::ops::Range;

use evc_bytecode::{DeckLimit, DesignId, Standing};
use evc_terms::names::counted;

use self::list::List;
use crate::{MAX_CARDS, Rules};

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

/// A line of a deck list that names a card, or a part of one that names several. The ranges are
/// bytes of the list.
#[derive(Clone, Debug)]
pub struct DeckLine {
    pub span: Range<usize>,
    pub name: Range<usize>,
    pub count: usize,
    pub design: DesignId,
    /// It is in a sideboard or the like, and not in the deck.
    pub is_aside: bool,
}

/// How many copies a deck has of a card, and the last line that names it.
type Copies = BTreeMap<DesignId, (usize, Range<usize>)>;

impl Deck {
    /// Reads a list with lines such as `3 Night Owl`, and checks it against the rules. There is a
    /// deck unless one of the problems is an error.
    pub fn read(rules: &Rules, name: &str, list: &str) -> (Option<Self>, Vec<DeckProblem>) {
        let (cards, _, problems) = Self::examine(rules, list);
        let is_legal = problems.iter().all(|problem| problem.is_warning);
        let name = name.to_owned();
        (is_legal.then_some(Self { name, cards }), problems)
    }

    /// A list's cards, the lines that can be read and its problems, whether it is legal or not.
    pub fn examine(rules: &Rules, list: &str) -> (Vec<DesignId>, Vec<DeckLine>, Vec<DeckProblem>) {
        let List {
            lines,
            mut problems,
            last_block,
            ..
        } = List::read(rules, list);
        let mut cards = Vec::new();
        for line in lines.iter().filter(|line| !line.is_aside) {
            if line.count > MAX_CARDS - cards.len() {
                let message = format!("a deck cannot have more than {MAX_CARDS} cards");
                problems.push(DeckProblem::error(Some(line.span.clone()), message));
            } else {
                cards.extend(std::iter::repeat_n(line.design, line.count));
            }
        }
        if problems.iter().all(|problem| problem.is_warning) {
            problems.extend(broken_rules(rules, &copies_in(&lines), false));
            // Some programs set a sideboard apart by an empty line alone, which here means nothing.
            if let Some(problem) = problems.iter_mut().find(|problem| !problem.is_warning)
                && last_block > 0
                && let before = broken_rules(rules, &copies_in(&lines[..last_block]), false)
                && before.iter().all(|problem| problem.is_warning)
            {
                problem.message +=
                    "; if its last cards are a sideboard, write `Sideboard` above them";
            }
        }
        (cards, lines, problems)
    }

    /// The lines that can be read, whether the deck is legal or not.
    pub fn lines(rules: &Rules, list: &str) -> Vec<DeckLine> {
        List::read(rules, list).lines
    }

    /// Where a further line for the deck can go: before any sideboard.
    pub fn end_in(rules: &Rules, list: &str) -> usize {
        List::read(rules, list).end_of_deck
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
    pub fn excess(&self, rules: &Rules) -> Option<String> {
        self.first_error(rules, true)
    }

    fn first_error(&self, rules: &Rules, may_grow: bool) -> Option<String> {
        let mut copies = Copies::new();
        (self.cards.iter()).for_each(|&card| copies.entry(card).or_default().0 += 1);
        let mut broken = broken_rules(rules, &copies, may_grow).into_iter();
        Some(broken.find(|problem| !problem.is_warning)?.message)
    }

    pub fn of_designs(cards: Vec<DesignId>) -> Self {
        Self {
            name: String::new(),
            cards,
        }
    }

    pub fn designs(&self) -> &[DesignId] {
        &self.cards
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// The same for two decks of one game with the same cards in the same order.
    pub fn fingerprint(&self) -> String {
        let cards: Vec<String> = self.cards.iter().map(|card| card.0.to_string()).collect();
        evc_bytecode::bundle::checksum(&cards.join(" "))[..16].to_owned()
    }

    pub fn card_names<'a>(&self, rules: &'a Rules) -> Vec<&'a str> {
        let designs = &rules.program().designs;
        let known = self.cards.iter().filter_map(|id| designs.get(id.index()));
        known.map(|design| design.face.name.as_str()).collect()
    }
}

fn copies_in(lines: &[DeckLine]) -> Copies {
    let mut copies = Copies::new();
    for line in lines.iter().filter(|line| !line.is_aside && line.count > 0) {
        let (count, span) = copies.entry(line.design).or_default();
        (*count, *span) = (*count + line.count, line.span.clone());
    }
    copies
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
