//! Works out what can be known about a card before any game is played. `None` is "it depends".

use evc_bytecode::{AttributeId, DesignId, Standing};

use crate::game::walk::Node;
use crate::game::*;
use crate::usage::Usage;
use crate::{Sources, with_room};

/// Adjectives may be defined by one another, and this runs before cycles among them are refused.
const MAX_DEPTH: usize = 8;
/// For one card. Adjectives that each use the next many times would take for ever.
const MAX_CALLS: usize = 200;

pub struct Printed<'a> {
    model: &'a Model,
    /// For a card in a game, whose values may have changed. A design is as printed.
    usage: Option<&'a Usage>,
    card: DesignId,
    /// What stands for the card. None is `this`.
    subject: Option<LocalId>,
    depth: usize,
    calls: usize,
}

/// The cards that may fit, in order.
pub fn candidates<'a>(
    model: &'a Model,
    selection: &Selection,
) -> Box<dyn Iterator<Item = DesignId> + 'a> {
    let named = selection.filters.iter().find_map(|filter| match filter {
        Filter::Named(cards) => Some(cards.clone()),
        Filter::NameWord(word, _) if model.name_word_flag(word).is_none() => {
            Some(model.cards_with_name_word(word))
        }
        _ => None,
    });
    match named {
        Some(mut cards) => {
            cards.sort_unstable();
            cards.dedup();
            Box::new(cards.into_iter())
        }
        None => Box::new((0..model.cards.len()).map(DesignId::new)),
    }
}

/// The designs that may fit, each with whether it certainly does. A card that is not collectible is
/// among them only where it is named.
pub fn fitting<'a>(
    model: &'a Model,
    selection: &'a Selection,
) -> impl Iterator<Item = (DesignId, bool)> + 'a {
    let is_named = selection.has_exact_names();
    let wanted = match selection.is_uncollectible {
        true => Standing::Uncollectible,
        false => Standing::Collectible,
    };
    candidates(model, selection)
        .filter(move |&card| is_named || model.card(card).standing == wanted)
        .map(|card| (card, Printed::design(model, card).fits(selection)))
        .filter(|&(_, fits)| fits != Some(false))
        .map(|(card, fits)| (card, fits.is_some()))
}

/// All that are [`fitting`], and whether all of them certainly are.
pub fn pool(model: &Model, selection: &Selection) -> (Vec<DesignId>, bool) {
    let mut is_exact = true;
    let designs = fitting(model, selection).map(|(card, is_certain)| {
        is_exact &= is_certain;
        card
    });
    (designs.collect(), is_exact)
}

/// How many of each design the pack has.
pub fn copies(model: &Model) -> Vec<u32> {
    let mut copies = vec![0; model.cards.len()];
    let (members, times) = match &model.game.pack {
        Some((cards, times)) => (pool(model, cards).0, *times),
        None => {
            let all = (0..model.cards.len()).map(DesignId::new);
            (
                all.filter(|&card| model.card(card).standing == Standing::Collectible)
                    .collect(),
                1,
            )
        }
    };
    for id in members {
        let card = model.card(id);
        let own = card.copies.or(model.kinds[card.kind].copies).unwrap_or(1);
        copies[id.index()] = own.saturating_mul(times);
    }
    copies
}

/// Selections with equal ones have the same [`pool`]. A large set asks for a few pools many times.
#[derive(PartialEq, Eq, Hash)]
pub struct PoolKey<'a> {
    words: &'a str,
    /// The phrase around them may have added to either.
    kinds: Kinds,
    filters: usize,
    /// What the words were taken for, since a name in the scope can hide one of the rules'.
    phrases: Vec<PhraseId>,
    attributes: Vec<AttributeId>,
    locals: Vec<bool>,
}

impl<'a> PoolKey<'a> {
    pub fn of(selection: &Selection, sources: &'a Sources) -> Self {
        let mut key = Self {
            words: sources.text(selection.site),
            kinds: selection.kinds,
            filters: selection.filters.len(),
            phrases: Vec::new(),
            attributes: Vec::new(),
            locals: Vec::new(),
        };
        Node::Selection(selection).walk(&mut |node| match node {
            Node::Call(call) => key.phrases.push(call.phrase),
            Node::Expr(expr) => match expr.kind {
                ExprKind::Attribute { attribute, .. } => key.attributes.push(attribute),
                ExprKind::Local(local) => key.locals.push(local == selection.candidate),
                _ => {}
            },
            _ => {}
        });
        key
    }
}

impl<'a> Printed<'a> {
    fn design(model: &'a Model, card: DesignId) -> Self {
        Self {
            model,
            usage: None,
            card,
            subject: None,
            depth: 0,
            calls: 0,
        }
    }

    pub fn in_game(model: &'a Model, usage: &'a Usage, card: DesignId) -> Self {
        Self {
            usage: Some(usage),
            ..Self::design(model, card)
        }
    }

    /// Whether the card fits the noun and the filters, wherever it is.
    pub fn fits(&mut self, selection: &Selection) -> Option<bool> {
        if selection.kinds >> self.model.card(self.card).kind & 1 == 0 {
            return Some(false);
        }
        let outer = self.subject.replace(selection.candidate);
        let mut fits = Some(true);
        for filter in &selection.filters {
            fits = both(fits, self.passes(filter));
            if fits == Some(false) {
                break;
            }
        }
        self.subject = outer;
        fits
    }

    fn passes(&mut self, filter: &Filter) -> Option<bool> {
        let card = self.model.card(self.card);
        match filter {
            Filter::Side(_) | Filter::Other | Filter::OtherThan(_) => None,
            Filter::Tagged(id, tags) => Some(self.attribute(*id, Reading::Current)? & tags != 0),
            Filter::Named(cards) => Some(cards.contains(&self.card)),
            Filter::NameWord(word, _) if card.has_name_word(word) => Some(true),
            Filter::NameWord(word, _) => {
                let can_count_as =
                    self.usage.is_some() && self.model.name_word_flag(word).is_some();
                (!can_count_as).then_some(false)
            }
            Filter::Plain => Some(card.behaviour.is_empty()),
            Filter::Not(inner) => self.passes(inner).map(|passes| !passes),
            Filter::Where(condition) => self.holds(condition),
        }
    }

    pub fn holds(&mut self, condition: &Expr) -> Option<bool> {
        with_room(|| self.value(condition).map(|value| value != 0))
    }

    fn is_subject(&self, expr: &Expr) -> bool {
        match expr.kind {
            ExprKind::This => self.subject.is_none(),
            ExprKind::Local(local) => self.subject == Some(local),
            _ => false,
        }
    }

    fn attribute(&self, id: AttributeId, reading: Reading) -> Option<i64> {
        let (attribute, card) = (self.model.attribute(id), self.model.card(self.card));
        if !attribute.is_for(card.kind) {
            return Some(0);
        }
        let varies = self.usage.is_some_and(|usage| usage.varies(self.model, id));
        let is_known = !attribute.is_computed && (reading == Reading::Printed || !varies);
        is_known.then(|| card.printed(id).unwrap_or(0))
    }

    fn value(&mut self, expr: &Expr) -> Option<i64> {
        with_room(|| {
            Some(match &expr.kind {
                ExprKind::Constant(value) => *value,
                ExprKind::Attribute {
                    attribute,
                    of: Some(of),
                    reading,
                } if self.is_subject(of) => self.attribute(*attribute, *reading)?,
                ExprKind::Compute(how, left, right) => {
                    how.apply(self.value(left)?, self.value(right)?)
                }
                ExprKind::Compare(how, left, right) => {
                    how.holds(self.value(left)?, self.value(right)?).into()
                }
                ExprKind::Not(inner) => (!self.holds(inner)?).into(),
                ExprKind::And(one, other) => both(self.holds(one), self.holds(other))?.into(),
                ExprKind::Or(one, other) => {
                    let mut fails = |condition| self.holds(condition).map(|holds| !holds);
                    (!both(fails(one), fails(other))?).into()
                }
                ExprKind::Is(subject, selection) if self.is_subject(subject) => {
                    let is_anywhere =
                        matches!(selection.source, Source::Usual) && selection.is_a_test();
                    both(self.fits(selection), is_anywhere.then_some(true))?.into()
                }
                ExprKind::Call(call) => self.call(call)?,
                _ => return None,
            })
        })
    }

    /// Only a formula about the card alone can be followed.
    fn call(&mut self, call: &Call) -> Option<i64> {
        let phrase = self.model.phrase(call.phrase);
        let (Body::Formula(formula), [Some(argument)]) = (&phrase.body, &call.arguments[..]) else {
            return None;
        };
        let is_plain = self.is_subject(argument) && phrase.holes[0].filter.is_none();
        if !is_plain || self.depth == MAX_DEPTH || self.calls == MAX_CALLS {
            return None;
        }
        let outer = (self.subject, self.depth);
        (self.subject, self.depth) = (Some(phrase.holes[0].local()), self.depth + 1);
        self.calls += 1;
        let value = self.value(formula);
        (self.subject, self.depth) = outer;
        value
    }
}

fn both(one: Option<bool>, other: Option<bool>) -> Option<bool> {
    match (one, other) {
        (Some(false), _) | (_, Some(false)) => Some(false),
        _ => one.and(other),
    }
}
