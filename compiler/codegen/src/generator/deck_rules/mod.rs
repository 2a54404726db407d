//! Turns deck rules into limits on pools of cards.
//!
//! A rule that speaks of `your hero` is worked out once for each hero. Heroes for which it comes to
//! the same share one limit, which holds for the decks that have any of them.

mod judge;

use std::collections::BTreeMap;

use evc_bytecode as bytecode;
use evc_bytecode::{DeckPremise, DesignId};
use evc_model::limits::too_many;
use evc_model::*;

use self::judge::{Anchor, Judge, Stop};
use super::Generator;

/// The most limits that the rules of a game come to, since each deck is checked against all.
const MAX_LIMITS: usize = 10_000;

/// Some cards, and whether a deck has any of them.
type Premise = (Vec<DesignId>, bool);

/// What a rule comes to, once it is known which cards its anchors are.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Outcome {
    given: Vec<Premise>,
    pool: Option<Vec<DesignId>>,
    min: u32,
    max: u32,
}

impl Generator<'_> {
    pub(super) fn declare_deck_rules(&mut self) {
        let model = self.model;
        self.program.deck_rules = bytecode::DeckRules {
            zone: model.deck_zone,
            limits: Vec::new(),
            formats: model.formats.all.clone(),
            default_format: model.formats.default,
            chosen_format: model.formats.chosen,
        };
        let mut judge = Judge::new(model);
        let mut anchored = Vec::new();
        for rule in &model.deck_limits {
            let mut anchors = Vec::new();
            match outcomes(&mut judge, rule, &mut anchors) {
                Ok(all) if all.len() + self.program.deck_rules.limits.len() <= MAX_LIMITS => {
                    all.into_iter().for_each(|it| self.add_limit(rule, it));
                }
                Err(Stop::Undecided(site)) => return self.report(undecided(rule, site)),
                _ => {
                    return self.report(too_many(
                        &format!("{MAX_LIMITS} cases in its deck rules"),
                        rule.site,
                    ));
                }
            }
            anchored.extend(anchors.into_iter().map(|anchor| (rule, anchor)));
        }
        for (rule, anchor) in anchored {
            self.require_at_most_one(rule, &judge.anchors[anchor]);
        }
    }

    fn add_limit(&mut self, rule: &DeckLimit, outcome: Outcome) {
        let pool = outcome.pool.map(|cards| self.pool(cards));
        let premise = |(cards, is_present)| DeckPremise {
            pool: self.pool(cards),
            is_present,
        };
        let given = outcome.given.into_iter().map(premise).collect();
        self.program.deck_rules.limits.push(bytecode::DeckLimit {
            pool,
            each: rule.each,
            min: outcome.min,
            max: outcome.max,
            warning: rule.is_advice,
            words: rule.words.clone(),
            measure: rule.measure,
            given,
            format: rule.format,
        });
    }

    fn require_at_most_one(&mut self, rule: &DeckLimit, anchor: &Anchor) {
        let program = &self.program;
        let covers = |pool: bytecode::PoolId| {
            let pool = &program.pools[pool.index()];
            (anchor.cards.iter()).all(|card| pool.binary_search(card).is_ok())
        };
        let is_single = |limit: &bytecode::DeckLimit| {
            let is_strict = limit.is_plain_count() && !limit.warning;
            is_strict && limit.max <= 1 && limit.pool.is_none_or(covers)
        };
        if anchor.cards.is_empty() || program.deck_rules.limits_in(rule.format).any(is_single) {
            return;
        }
        let kind = self.model.card(anchor.cards[0]).kind;
        let kind = &self.model.kinds[kind].name.text;
        let message = "this deck rule speaks of one card, and a deck may have several such";
        self.report(
            Diagnostic::error(Code::UndecidedDeckRule, rule.site, message)
                .related(anchor.site, "which one is this?")
                .help(format!("Add a deck rule such as `exactly 1 {kind}`.")),
        );
    }
}

fn undecided(rule: &DeckLimit, site: Site) -> Diagnostic {
    let message = "this deck rule cannot be decided from what is printed on the cards";
    Diagnostic::error(Code::UndecidedDeckRule, rule.site, message)
        .related(site, "this is known only in a game")
        .help(
            "A deck is checked before any game. A rule can use a card's printed values, and \
             those of a card that the deck has once, such as `your hero`.",
        )
}

/// Notes the anchors that the rule has.
fn outcomes(
    judge: &mut Judge<'_>,
    rule: &DeckLimit,
    anchors: &mut Vec<usize>,
) -> Result<Vec<Outcome>, Stop> {
    let anchor = match outcome(judge, rule) {
        Err(Stop::Needs(anchor)) => anchor,
        found => return found.map(|outcome| vec![outcome]),
    };
    if !anchors.contains(&anchor) {
        anchors.push(anchor);
    }
    let mut assuming = |judge: &mut Judge<'_>, card| {
        judge.assumed.push((anchor, card));
        let found = outcomes(judge, rule, anchors);
        judge.assumed.pop();
        found
    };
    let cards = judge.anchors[anchor].cards.clone();
    let mut alike: BTreeMap<Outcome, Vec<DesignId>> = BTreeMap::new();
    for &card in &cards {
        for outcome in assuming(judge, Some(card))? {
            alike.entry(outcome).or_default().push(card);
        }
        if alike.len() > MAX_LIMITS {
            return Err(Stop::TooLong);
        }
    }
    let with = (alike.into_iter()).map(|(outcome, cards)| (outcome, (cards, true)));
    let without = assuming(judge, None)?.into_iter();
    let cases = with.chain(without.map(|outcome| (outcome, (cards.clone(), false))));
    let premised = cases.map(|(mut outcome, premise)| {
        outcome.given.push(premise);
        outcome
    });
    Ok(premised.collect())
}

fn outcome(judge: &mut Judge<'_>, rule: &DeckLimit) -> Result<Outcome, Stop> {
    judge.step()?;
    let mut bound = |bound: &Option<Expr>, none: u32| match bound {
        Some(number) => Ok(judge.value(number)?.clamp(0, u32::MAX.into()) as u32),
        None => Ok(none),
    };
    let (min, max) = (bound(&rule.min, 0)?, bound(&rule.max, u32::MAX)?);
    let pool = (rule.cards.as_ref().map(|cards| judge.pool(cards))).transpose()?;
    let given =
        (rule.given.iter()).map(|(cards, is_present)| Ok((judge.pool(cards)?, *is_present)));
    Ok(Outcome {
        given: given.collect::<Result<_, Stop>>()?,
        pool,
        min,
        max,
    })
}
