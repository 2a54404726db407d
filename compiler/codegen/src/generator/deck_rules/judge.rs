//! Works out the words of a deck rule from printed values, or says which of them it cannot.
//!
//! A card that the rule speaks of, such as `your hero`, is an *anchor*. The judge asks which card
//! that is when it first needs to know.

use std::collections::HashMap;

use evc_bytecode::{AttributeId, DesignId, Standing};
use evc_model::*;

/// For the deck rules of a game. It allows for 500 heroes in a set of 20,000 cards.
const MAX_STEPS: usize = 100_000_000;
/// Values may be defined by one another.
const MAX_DEPTH: usize = 50;
/// The one player that a deck rule knows, as a value. A card is the value of its design.
const YOU: i64 = i64::MIN;

pub(super) enum Stop {
    /// It must be told which card this anchor is.
    Needs(usize),
    /// These words depend on a game.
    Undecided(Site),
    TooLong,
}

type Verdict<T> = Result<T, Stop>;

pub(super) struct Anchor {
    /// What it may be, in order.
    pub cards: Vec<DesignId>,
    pub site: Site,
}

pub(super) struct Judge<'a> {
    model: &'a Model,
    pub anchors: Vec<Anchor>,
    anchor_at: HashMap<Site, usize>,
    /// Which card each anchor is taken to be. None for a deck without one.
    pub assumed: Vec<(usize, Option<DesignId>)>,
    locals: Vec<(LocalId, i64)>,
    depth: usize,
    steps: usize,
}

impl<'a> Judge<'a> {
    pub fn new(model: &'a Model) -> Self {
        Self {
            model,
            anchors: Vec::new(),
            anchor_at: HashMap::new(),
            assumed: Vec::new(),
            locals: Vec::new(),
            depth: 0,
            steps: 0,
        }
    }

    /// The cards that would fit, were they in the deck.
    pub fn pool(&mut self, selection: &Selection) -> Verdict<Vec<DesignId>> {
        self.require_test(selection)?;
        self.fitting(selection)
    }

    fn require_test(&self, selection: &Selection) -> Verdict<()> {
        let deck = self.model.deck_zone;
        let is_in_deck = match &selection.source {
            Source::Usual => true,
            source => (source.zones().zip(deck)).is_some_and(|(zones, deck)| zones.contains(deck)),
        };
        match is_in_deck && selection.is_a_test() && selection.item != Ty::Player {
            true => Ok(()),
            false => Err(Stop::Undecided(selection.site)),
        }
    }

    fn fitting(&mut self, selection: &Selection) -> Verdict<Vec<DesignId>> {
        let (model, is_named) = (self.model, selection.has_exact_names());
        let mut pool = Vec::new();
        for card in printed::candidates(model, selection) {
            let counts = is_named || model.card(card).standing == Standing::Collectible;
            if counts && self.fits(card, selection)? {
                pool.push(card);
            }
        }
        Ok(pool)
    }

    fn fits(&mut self, card: DesignId, selection: &Selection) -> Verdict<bool> {
        self.step()?;
        if selection.kinds >> self.model.card(card).kind & 1 == 0 {
            return Ok(false);
        }
        self.with_locals(&[(selection.candidate, card.value())], |judge| {
            for filter in &selection.filters {
                if !judge.passes(card, filter, selection.site)? {
                    return Ok(false);
                }
            }
            Ok(true)
        })
    }

    fn passes(&mut self, id: DesignId, filter: &Filter, site: Site) -> Verdict<bool> {
        let card = self.model.card(id);
        Ok(match filter {
            Filter::Side(player) => self.value(player)? == YOU,
            Filter::OtherThan(other) => self.value(other)? != id.value(),
            Filter::Tagged(attribute, tags) => self.printed(id, *attribute, site)? & tags != 0,
            Filter::Named(cards) => cards.contains(&id),
            Filter::NameWord(word, _) => card.has_name_word(word),
            Filter::Plain => card.behaviour.is_empty(),
            Filter::Not(inner) => !self.passes(id, inner, site)?,
            Filter::Where(condition) => self.holds(condition)?,
            Filter::Other => return Err(Stop::Undecided(site)),
        })
    }

    fn printed(&self, card: DesignId, id: AttributeId, site: Site) -> Verdict<i64> {
        let (attribute, card) = (self.model.attribute(id), self.model.card(card));
        match attribute.is_for(card.kind) {
            true if attribute.is_computed || attribute.is_state => Err(Stop::Undecided(site)),
            true => Ok(card.printed(id).unwrap_or(0)),
            false => Ok(0),
        }
    }

    fn holds(&mut self, condition: &Expr) -> Verdict<bool> {
        Ok(self.value(condition)? != 0)
    }

    pub fn value(&mut self, expr: &Expr) -> Verdict<i64> {
        self.step()?;
        with_room(|| {
            Ok(match &expr.kind {
                ExprKind::Constant(value) => *value,
                ExprKind::You => YOU,
                ExprKind::Local(local) => {
                    let known = self.locals.iter().rfind(|(id, _)| id == local);
                    known.ok_or(Stop::Undecided(expr.site))?.1
                }
                ExprKind::Attribute {
                    attribute,
                    of: Some(of),
                    ..
                } => self.attribute(*attribute, of, expr.site)?,
                ExprKind::Select(selection) if !expr.ty.is_list() => self.the_one(selection)?,
                ExprKind::Compute(how, left, right) => {
                    how.apply(self.value(left)?, self.value(right)?)
                }
                ExprKind::Compare(how, left, right) => {
                    how.holds(self.value(left)?, self.value(right)?).into()
                }
                ExprKind::Not(inner) => (!self.holds(inner)?).into(),
                ExprKind::And(one, other) => (self.holds(one)? && self.holds(other)?).into(),
                ExprKind::Or(one, other) => (self.holds(one)? || self.holds(other)?).into(),
                ExprKind::Is(subject, selection) => {
                    let card = self.value(subject)?;
                    self.is(card, selection)?.into()
                }
                ExprKind::Call(call) => self.call(call, expr.site)?,
                _ => return Err(Stop::Undecided(expr.site)),
            })
        })
    }

    fn is(&mut self, card: i64, selection: &Selection) -> Verdict<bool> {
        self.require_test(selection)?;
        DesignId::from_value(card).map_or(Ok(false), |card| self.fits(card, selection))
    }

    fn attribute(&mut self, id: AttributeId, of: &Expr, site: Site) -> Verdict<i64> {
        let (model, holder) = (self.model, self.value(of)?);
        if of.ty != Ty::Player {
            return DesignId::from_value(holder).map_or(Ok(0), |card| self.printed(card, id, site));
        }
        // A player's `hero`, which only the set-up fills, is the deck's card of the kind `hero`.
        let attribute = model.attribute(id);
        let kind = (model.kinds.iter()).position(|kind| kind.name.text == attribute.name.text);
        let kind = (kind.filter(|_| attribute.ty == Ty::Card)).ok_or(Stop::Undecided(site))?;
        self.anchor(site, |_| {
            let kinds = model.kinds_called(kind);
            let fits = |&card: &DesignId| {
                let card = model.card(card);
                kinds >> card.kind & 1 == 1 && card.standing == Standing::Collectible
            };
            let all = (0..model.cards.len()).map(DesignId::new);
            Ok(all.filter(fits).collect())
        })
    }

    /// Its zone does not matter, since a hero may leave the deck as the game is set up.
    fn the_one(&mut self, selection: &Selection) -> Verdict<i64> {
        if let [Filter::Named(cards)] = &selection.filters[..]
            && let [card] = cards[..]
        {
            return Ok(card.value());
        }
        let is_in_zones =
            matches!(selection.source, Source::Usual) || selection.source.zones().is_some();
        if !is_in_zones || !matches!(selection.take, Take::Nth(0)) || selection.item != Ty::Card {
            return Err(Stop::Undecided(selection.site));
        }
        self.anchor(selection.site, |judge| {
            if let Source::Among(zone) = &selection.source
                && let ExprKind::Zone {
                    player: Some(player),
                    ..
                } = &zone.kind
            {
                judge.value(player)?;
            }
            // Which cards it may be must not depend on any other card.
            let mut players = judge.locals.clone();
            players.retain(|&(_, value)| value == YOU);
            let locals = std::mem::replace(&mut judge.locals, players);
            let assumed = std::mem::take(&mut judge.assumed);
            let cards = judge.fitting(selection);
            (judge.locals, judge.assumed) = (locals, assumed);
            cards.map_err(|stop| match stop {
                Stop::Needs(_) => Stop::Undecided(selection.site),
                other => other,
            })
        })
    }

    fn anchor(
        &mut self,
        site: Site,
        candidates: impl FnOnce(&mut Self) -> Verdict<Vec<DesignId>>,
    ) -> Verdict<i64> {
        if !self.anchor_at.contains_key(&site) {
            let cards = candidates(self)?;
            let same = self.anchors.iter().position(|other| other.cards == cards);
            self.anchor_at
                .insert(site, same.unwrap_or(self.anchors.len()));
            self.anchors
                .extend(same.is_none().then_some(Anchor { cards, site }));
        }
        let anchor = self.anchor_at[&site];
        let known = self.assumed.iter().find(|(other, _)| *other == anchor);
        let (_, card) = known.ok_or(Stop::Needs(anchor))?;
        Ok(card.map_or(0, DesignId::value))
    }

    fn call(&mut self, call: &Call, site: Site) -> Verdict<i64> {
        let phrase = self.model.phrase(call.phrase);
        let (Body::Formula(formula), false) = (&phrase.body, self.depth == MAX_DEPTH) else {
            return Err(Stop::Undecided(site));
        };
        let mut holes = Vec::new();
        for (hole, argument) in phrase.holes.iter().zip(&call.arguments) {
            let argument = argument.as_ref().or(hole.default.as_ref());
            let argument = argument.ok_or(Stop::Undecided(site))?;
            let value = self.with_locals(&holes, |judge| judge.value(argument))?;
            if let Some(filter) = &hole.filter
                && !self.with_locals(&holes, |judge| judge.is(value, filter))?
            {
                return Ok(0);
            }
            holes.push((hole.local(), value));
        }
        self.depth += 1;
        let value = self.with_locals(&holes, |judge| judge.value(formula));
        self.depth -= 1;
        value
    }

    fn with_locals<T>(
        &mut self,
        locals: &[(LocalId, i64)],
        work: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let outer = self.locals.len();
        self.locals.extend(locals);
        let result = work(self);
        self.locals.truncate(outer);
        result
    }

    pub fn step(&mut self) -> Verdict<()> {
        self.steps += 1;
        (self.steps <= MAX_STEPS).then_some(()).ok_or(Stop::TooLong)
    }
}
