//! Abilities: when they work, how often and for how long.

use evc_terms::inflection::ordinal;
use evc_terms::names::{listed, sentence};

use super::{English, capitalised, joined, list, only_if, spaced};
use crate::plan::*;
use crate::voice::Idiom;

impl English<'_> {
    pub(super) fn effect(self, effect: &Effect) -> String {
        let words = self.effect_itself(effect);
        match effect {
            Effect::Reaction(reaction) if reaction.is_at_once => {
                format!("{} This happens at once", sentence(&words))
            }
            _ => words,
        }
    }

    fn effect_itself(self, effect: &Effect) -> String {
        match effect {
            Effect::Standing { condition, groups } => self.standing(condition.as_ref(), groups),
            Effect::Playable(condition) => {
                format!("play this card only if {}", self.condition(condition))
            }
            Effect::ExtraCost(steps) => format!(
                "as an extra cost, {}",
                list(steps, "and", |it| self.step(it))
            ),
            Effect::Reaction(reaction) if matches!(reaction.occasion, Occasion::Paid(_)) => {
                self.activation(reaction)
            }
            Effect::Reaction(reaction) => {
                let opening = joined([self.frequency(reaction), self.occasion(reaction)], ", ");
                let steps = only_if(reaction.is_set_off, "do this: ").to_owned()
                    + &self.steps(&reaction.steps);
                let rest = match &reaction.condition {
                    Some(holds) if reaction.waits => {
                        format!("while {}, {steps}", self.condition(holds))
                    }
                    Some(holds) => self.branch(holds, &steps),
                    None => steps,
                };
                match reaction.is_labelled() {
                    true => format!("{opening} {}", capitalised(&rest)),
                    false => joined([opening, rest], ", "),
                }
            }
        }
    }

    fn standing(self, condition: Option<&Condition>, groups: &[Vec<Statement>]) -> String {
        let effect = joined(groups.iter().map(|group| self.statements(group)), ", and ");
        let Some(condition) = condition else {
            return effect;
        };
        let own = condition.adjective_of_this().and_then(|adjective| {
            let changes = self.own_changes(groups);
            (changes.and_then(|it| self.idiom(Idiom::WhileHas(adjective), &[("changes", &it)])))
                .or_else(|| self.idiom(Idiom::While(adjective), &[("effect", &effect)]))
        });
        own.unwrap_or_else(|| format!("while {}, {effect}", self.condition(condition)))
    }

    /// What follows "it has", if that is all that the statements say.
    fn own_changes(self, groups: &[Vec<Statement>]) -> Option<String> {
        let had = |it: &Statement| {
            let is_had = it.subject == Some(Thing::IT)
                && it.predicate.verb() == Verb::Have
                && it.multipliers.is_empty()
                && !it.is_denied;
            is_had.then(|| {
                self.predicate(&it.predicate, None).1.trim().to_owned() + &self.limit(&it.predicate)
            })
        };
        let all: Option<Vec<String>> = groups.iter().flatten().map(had).collect();
        Some(listed(&all?, "and"))
    }

    /// "pay 2, tap this card: Draw a card. Use this only once per turn"
    fn activation(self, reaction: &Reaction) -> String {
        let condition =
            (reaction.condition.as_ref()).map(|it| format!("if {}", self.condition(it)));
        let at_most = (reaction.at_most).map(|times| self.times(&Thing::Number(times)));
        let per_turn = reaction.once_per_turn.then(|| "once per turn".to_owned());
        let limits = joined(
            [per_turn, at_most, condition].into_iter().flatten(),
            " and only ",
        );
        let (costs, steps) = (self.occasion(reaction), self.steps(&reaction.steps));
        let own = self.idiom(Idiom::Paid, &[("costs", &costs), ("steps", &steps)]);
        let text = own.unwrap_or_else(|| format!("{costs}: {}", capitalised(&steps)));
        match limits.is_empty() {
            true => text,
            false => format!("{} Use this only {limits}", sentence(&text)),
        }
    }

    pub fn frequency(self, reaction: &Reaction) -> String {
        let at_most = reaction.at_most.map(|times| match times {
            1 => "only once".into(),
            _ => format!("up to {times} times"),
        });
        let per_turn = only_if(reaction.once_per_turn, "once per turn");
        joined([per_turn, &at_most.unwrap_or_default()], ", ")
    }

    /// "when an enemy unit attacks", "during your End Phase, every third time"
    pub fn occasion(self, reaction: &Reaction) -> String {
        let words = match &reaction.occasion {
            Occasion::Event(event) => {
                let (opener, event) = (self.opener(reaction), self.statement(event));
                let is_plain =
                    reaction.nth.is_none() && !reaction.is_next_only && !reaction.is_after;
                let own = is_plain.then(|| self.idiom(Idiom::When, &[("event", &event)]));
                return own.flatten().unwrap_or_else(|| spaced([opener, event]));
            }
            Occasion::Unsaid => String::new(),
            Occasion::Paid(costs) if costs.is_empty() => "at will".into(),
            Occasion::Paid(costs) => joined(costs.iter().map(|cost| self.step(cost)), ", "),
            Occasion::Worded(words) => self.statement(words),
            Occasion::Settled => "afterwards".into(),
            Occasion::Phase(time) => {
                let own = self.idiom(Idiom::Phase(time.phase), &[("whose", &self.whose(time))]);
                own.unwrap_or_else(|| format!("during {}", self.phase(time)))
            }
        };
        let nth = reaction.nth.map(|_| self.opener(reaction));
        joined([words, nth.unwrap_or_default()], ", ")
    }

    pub fn opener(self, reaction: &Reaction) -> String {
        match (reaction.nth, reaction.is_next_only) {
            (Some(nth), true) => format!("the {} time", ordinal(nth)),
            (Some(nth), false) => format!("every {} time", ordinal(nth)),
            (None, true) => "the next time".into(),
            (None, false) if reaction.is_after => "after".into(),
            (None, false) => "when".into(),
        }
    }

    pub fn phase(self, time: &PhaseTime) -> String {
        let name = self.term(&format!(
            "{} phase",
            self.model.phases[time.phase].name.text
        ));
        spaced([self.whose(time), name])
    }

    /// "your", "the next"
    fn whose(self, time: &PhaseTime) -> String {
        let lead = match &time.whose {
            Some(player) => self.possessive(player),
            None => (if time.is_next { "the" } else { "each" }).into(),
        };
        spaced([&lead, only_if(time.is_next, "next")])
    }

    pub fn until(self, end: &Until) -> String {
        let usual = |end: &Until| match end {
            Until::TurnEnd => "until end of turn".into(),
            Until::Phase(phase) => format!("until {}", self.phase(phase)),
            Until::Event(event) => format!("until {}", self.statement(event)),
            Until::Either(_) => self.until(end),
        };
        match end {
            Until::Either(ends) => list(ends, "or", usual),
            Until::TurnEnd => self
                .idiom(Idiom::ThisTurn, &[])
                .unwrap_or_else(|| usual(end)),
            _ => usual(end),
        }
    }
}
