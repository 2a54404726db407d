//! Abilities, as sentences.

use evc_model::walk::Node;
use evc_model::*;
use evc_terms::inflection::with_article;

use super::grammar::{Words, infinitive, ordinal, sentence};
use super::selection::Purpose;
use super::template::Said;
use super::writer::{Mention, Writer};

impl<'a> Writer<'a> {
    pub fn abilities(&mut self, abilities: &'a [Ability]) -> Vec<String> {
        let write = |ability| {
            (self.it, self.them, self.that_many) =
                (Mention::Nothing, Mention::Nothing, Mention::Nothing);
            (self.is_after_other_player, self.has_named_itself) = (false, false);
            self.has_named_player = false;
            sentence(&self.ability(ability, false))
        };
        abilities.iter().map(write).collect()
    }

    fn ability(&mut self, ability: &'a Ability, is_next_only: bool) -> String {
        let trigger = match (&ability.kind, &ability.condition) {
            (AbilityKind::Trigger(trigger), _) => trigger,
            (AbilityKind::Static(clauses), None) => return self.static_clauses(clauses),
            (AbilityKind::Static(clauses), Some(condition)) => {
                return format!(
                    "while {}, {}",
                    self.condition(condition, false),
                    self.static_clauses(clauses)
                );
            }
        };
        if let Body::Event(event) = &self.model.phrase(trigger.pattern.event).body {
            self.cancel_words = event.cancelled_by.as_ref().map(|words| words.text.as_str());
        }
        let mut parts = Vec::new();
        if trigger.frequency.once_per_turn {
            parts.push("once per turn".to_owned());
        }
        match trigger.frequency.at_most {
            Some(1) if !is_next_only => parts.push("only once".into()),
            Some(times @ 2..) => parts.push(format!("up to {} times", self.number(times))),
            _ => {}
        }
        let is_next_only = is_next_only && trigger.frequency.at_most.is_none_or(|times| times == 1);
        let if_word = if trigger.waits && is_next_only {
            "while"
        } else {
            "if"
        };
        parts.push(self.occasion(trigger, is_next_only));
        parts.extend(
            ability
                .condition
                .as_ref()
                .map(|holds| format!("{if_word} {}", self.condition(holds, false))),
        );
        if ability.condition.as_ref().is_some_and(Expr::finds_a_card) {
            self.it = Mention::Other;
        }
        parts.push(self.steps(&trigger.body));
        parts.retain(|part| !part.is_empty());
        let text = parts.join(", ");
        match text
            .strip_prefix("when ")
            .and_then(|rest| rest.split_once(", afterwards, "))
        {
            Some((event, steps)) if !event.contains(',') => format!("after {event}, {steps}"),
            _ => text,
        }
    }

    /// "when an enemy unit attacks". A card that leaves play at once just says what it does.
    fn occasion(&mut self, trigger: &'a Trigger, is_next_only: bool) -> String {
        let (model, pattern) = (self.model, &trigger.pattern);
        if let Some(alias) = trigger.alias.map(|alias| &model.aliases[alias]) {
            for (index, slot) in pattern.slots.iter().enumerate() {
                if let Slot::Is(own) = slot
                    && matches!(own.kind, ExprKind::You | ExprKind::This)
                {
                    self.aliases
                        .insert(LocalId::payload(pattern.site, index), own);
                }
            }
            let is_fleeting = self.card.is_some_and(|card| {
                let is_trigger = |ability: &&Ability| ability.clauses().is_empty();
                model.kinds[card.kind].is_fleeting
                    && card.abilities.iter().filter(is_trigger).count() == 1
            });
            let words = if is_fleeting {
                ""
            } else {
                alias.reads.as_deref().unwrap_or(&alias.name.text)
            };
            let words = self.template(words, &mut |_, _| None).statement();
            return match trigger.frequency.every_nth {
                Some(nth) => {
                    self.number(nth);
                    let parts = [words, format!("every {} time", ordinal(nth))];
                    parts.join(", ").trim_start_matches(", ").to_owned()
                }
                None => words,
            };
        }
        if pattern.event == model.settling() {
            return "afterwards".into();
        }
        let nth = trigger.frequency.every_nth.map(|nth| {
            self.number(nth);
            format!(
                "{} {} time",
                if is_next_only { "the" } else { "every" },
                ordinal(nth)
            )
        });
        if let Some(phase) = self.phase(pattern, is_next_only) {
            return format!(
                "during {phase}{}",
                nth.map(|nth| format!(", {nth}")).unwrap_or_default()
            );
        }
        let mut clause = self.event(pattern);
        if cancels(&trigger.body)
            && clause.subject.is_some()
            && !clause.predicate.contains("would")
            && !clause.predicate.contains("about to")
        {
            clause.predicate = format!("would {}", infinitive(&clause.predicate));
        }
        let when = nth.unwrap_or_else(|| {
            (if is_next_only {
                "the next time"
            } else {
                "when"
            })
            .into()
        });
        format!("{when} {}", clause.statement())
    }

    /// "your End Phase", if the event is a phase.
    fn phase(&mut self, pattern: &'a EventPattern, is_next: bool) -> Option<String> {
        let phase = self
            .model
            .phases
            .iter()
            .find(|phase| phase.event == pattern.event)?;
        let name = self.term(&format!("{} phase", phase.name.text));
        let next = if is_next { "next " } else { "" };
        Some(match &pattern.slots[0] {
            Slot::Is(player) => format!("{} {next}{name}", self.player_slot(player).possessive()),
            _ if is_next => format!("the next {name}"),
            _ => format!("each {name}"),
        })
    }

    fn player_slot(&mut self, player: &'a Expr) -> Words {
        match player.kind {
            ExprKind::Enemy if !self.has_one_opponent() => Words::one("an opponent"),
            _ => self.value(player),
        }
    }

    /// From here on, the pronouns mean its parts.
    pub fn event(&mut self, pattern: &'a EventPattern) -> Said {
        let event = self.model.phrase(pattern.event);
        let is_given = |hole: usize| {
            !matches!(pattern.slots[hole], Slot::Any) || event.holes[hole].ty == Ty::Number
        };
        self.phrase(event, &is_given, &mut |writer, index| {
            let (hole, local) = (&event.holes[index], LocalId::payload(pattern.site, index));
            writer.names.insert(local, &hole.name.text);
            let words = match (&pattern.slots[index], hole.ty) {
                (Slot::Is(value), ty) => {
                    writer.aliases.extend(
                        (!hole.is_changeable && !matches!(value.kind, ExprKind::Enemy))
                            .then_some((local, value)),
                    );
                    let words = writer.player_slot(value);
                    return Some(
                        if matches!(ty, Ty::Choice(_)) && !words.text.ends_with("ing") {
                            Words::one(with_article(&words.text))
                        } else {
                            words
                        },
                    );
                }
                (Slot::Bound(how, bound), _) => Words::one(writer.bound(*how, bound)),
                (Slot::Like(selection), Ty::Cards) => Words::several(format!(
                    "one or more {}",
                    writer.core(selection).bare(true, "in")
                )),
                (Slot::Like(selection), _) => writer.selection(selection, Purpose::Any),
                (Slot::Any, Ty::Number) => return None,
                (Slot::Any, Ty::Choice(set) | Ty::Tags(set)) => {
                    Words::one(format!("any {}", writer.model.name_sets[set].name.text))
                }
                (Slot::Any, Ty::Player) => Words::one("a player"),
                (Slot::Any, _) => Words::one("anything"),
            };
            writer.mention(hole.ty, Mention::Local(local));
            Some(words)
        })
    }

    pub fn until(&mut self, end: &'a EventPattern) -> String {
        if end.event == self.model.turn_end() && matches!(end.slots[0], Slot::Any) {
            return "until end of turn".into();
        }
        let words = self
            .phase(end, true)
            .unwrap_or_else(|| self.in_passing(|writer| writer.event(end)).statement());
        format!("until {words}")
    }

    pub fn lingering(&mut self, ability: &'a Ability, end: Option<&'a EventPattern>) -> String {
        match end {
            Some(end) => format!("{}, {}", self.until(end), self.ability(ability, false)),
            None => self.ability(ability, true),
        }
    }
}

fn cancels(steps: &[Stmt]) -> bool {
    let mut cancels = false;
    for step in steps {
        Node::Stmt(step).walk(&mut |node| {
            cancels |= matches!(node, Node::Stmt(step) if matches!(step.kind, StmtKind::Cancel));
        });
    }
    cancels
}
