//! Deck lists, and whether they are legal.

mod entry;
mod heading;
mod legality;
mod list;
mod row;

use std::ops::Range;

use evc_bytecode::{DeckMeasure, DesignId};

use self::legality::Contents;
use self::list::List;
use crate::{MAX_CARDS, Rules};

/// The cards that a player brings. It belongs to the rules that it was read with.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Deck {
    pub(crate) name: String,
    pub(crate) cards: Vec<DesignId>,
    /// Empty unless the deck rules speak of one. It is not played with.
    pub(crate) sideboard: Vec<DesignId>,
    /// The deck rules that its list names.
    pub(crate) format: Option<usize>,
    /// It has no cards, and stands for a new legal deck in each game.
    pub(crate) is_random: bool,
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
    pub is_sideboard: bool,
}

impl Deck {
    /// The name of a deck that is made up for one game.
    pub const RANDOM: &'static str = "random";

    /// Reads a list with lines such as `3 Night Owl`, and checks it against the rules. There is a
    /// deck unless one of the problems is an error.
    pub fn read(rules: &Rules, name: &str, list: &str) -> (Option<Self>, Vec<DeckProblem>) {
        let (deck, _, problems) = Self::examine(rules, list);
        let is_legal = problems.iter().all(|problem| problem.is_warning);
        let name = name.to_owned();
        (is_legal.then_some(Self { name, ..deck }), problems)
    }

    /// A list's deck, the lines that can be read and its problems, whether it is legal or not.
    pub fn examine(rules: &Rules, list: &str) -> (Self, Vec<DeckLine>, Vec<DeckProblem>) {
        let List {
            lines,
            mut problems,
            last_block,
            format,
            ..
        } = List::read(rules, list);
        let mut deck = Self {
            format: format.map(|(format, _)| format),
            ..Self::default()
        };
        let mut limits = rules.deck_rules().limits.iter();
        let keeps_sideboard = limits.any(|limit| limit.measure == DeckMeasure::Sideboard);
        for line in &lines {
            let cards = match line.is_aside {
                false => &mut deck.cards,
                true if line.is_sideboard && keeps_sideboard => &mut deck.sideboard,
                true => continue,
            };
            if line.count > MAX_CARDS - cards.len() {
                let message = format!("a deck cannot have more than {MAX_CARDS} cards");
                problems.push(DeckProblem::error(Some(line.span.clone()), message));
            } else {
                cards.extend(std::iter::repeat_n(line.design, line.count));
            }
        }
        if problems.iter().all(|problem| problem.is_warning) {
            let format = rules.deck_rules().format_for(deck.format);
            let broken = |lines| Contents::of_lines(rules, format, lines).problems(false);
            problems.extend(broken(&lines));
            // Some programs set a sideboard apart by an empty line alone, which here means nothing.
            if let Some(problem) = problems.iter_mut().find(|problem| !problem.is_warning)
                && last_block > 0
                && !lines[last_block].is_aside
                && broken(&lines[..last_block]).iter().all(|it| it.is_warning)
            {
                problem.message +=
                    "; if its last cards are a sideboard, write `Sideboard` above them";
            }
        }
        (deck, lines, problems)
    }

    /// The bytes of the line `Format: …`, if the list has one.
    pub fn format_line(rules: &Rules, list: &str) -> Option<Range<usize>> {
        List::read(rules, list).format.map(|(_, span)| span)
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
        Ok(Self::of_designs(cards.collect::<Result<_, String>>()?))
    }

    /// A deck of these cards, or the first rule that it breaks.
    pub fn legal<T: AsRef<str>>(rules: &Rules, names: &[T]) -> Result<Self, String> {
        let deck = Self::of(rules, names)?;
        deck.error_in(rules, None).map_or(Ok(deck), Err)
    }

    /// The first rule that it breaks and that further cards would not mend.
    pub fn excess(&self, rules: &Rules) -> Option<String> {
        first_error(Contents::of(rules, self.format_in(rules), self).problems(true))
    }

    /// The rules that it breaks in this format, or else in the one that holds for it.
    pub fn problems(&self, rules: &Rules, format: Option<usize>) -> Vec<DeckProblem> {
        Contents::of(rules, format.or(self.format_in(rules)), self).problems(false)
    }

    /// The first of those that make it illegal.
    pub fn error_in(&self, rules: &Rules, format: Option<usize>) -> Option<String> {
        first_error(self.problems(rules, format))
    }

    /// The index of the named deck rules that hold for it.
    pub fn format_in(&self, rules: &Rules) -> Option<usize> {
        rules.deck_rules().format_for(self.format)
    }

    pub fn of_designs(cards: Vec<DesignId>) -> Self {
        Self {
            cards,
            ..Self::default()
        }
    }

    /// A seat with this gets a new legal deck in each game, which depends on the game's seed alone.
    pub fn random() -> Self {
        Self {
            name: Self::RANDOM.into(),
            is_random: true,
            ..Self::default()
        }
    }

    pub fn is_random(&self) -> bool {
        self.is_random
    }

    pub fn sideboard(&self) -> &[DesignId] {
        &self.sideboard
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

fn first_error(problems: Vec<DeckProblem>) -> Option<String> {
    Some(problems.into_iter().find(|it| !it.is_warning)?.message)
}
