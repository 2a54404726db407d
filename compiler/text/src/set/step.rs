//! Abilities and steps, joined into sentences.

use evc_model::{LintLevel, with_room};
use evc_terms::inflection::{ordinal, repeated};
use evc_terms::names::capitalised;

use super::{English, Flow, joined, list, only_if, spaced};
use crate::plan::*;

impl English<'_> {
    pub(super) fn effect(self, effect: &Effect) -> String {
        match effect {
            Effect::Standing { condition, groups } => {
                let opening =
                    (condition.as_ref()).map(|it| format!("while {}, ", self.condition(it)));
                let groups = groups.iter().map(|group| self.statements(group));
                opening.unwrap_or_default() + &joined(groups, ", and ")
            }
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
                let opener = if reaction.waits { "while" } else { "if" };
                let condition = reaction.condition.as_ref();
                let condition = condition.map(|it| format!("{opener} {}", self.condition(it)));
                let opening = joined([self.frequency(reaction), self.occasion(reaction)], ", ");
                let rest = joined(
                    [condition.unwrap_or_default(), self.steps(&reaction.steps)],
                    ", ",
                );
                match reaction.is_labelled() {
                    true => format!("{opening} {}", capitalised(&rest)),
                    false => joined([opening, rest], ", "),
                }
            }
        }
    }

    /// "pay 2, tap this card: Draw a card. Use this only once per turn"
    fn activation(self, reaction: &Reaction) -> String {
        let condition = reaction
            .condition
            .as_ref()
            .map(|it| format!("if {}", self.condition(it)));
        let at_most = reaction
            .at_most
            .map(|times| self.times(&Thing::Number(times)));
        let per_turn = reaction.once_per_turn.then(|| "once per turn".to_owned());
        let limits = joined(
            [per_turn, at_most, condition].into_iter().flatten(),
            " and only ",
        );
        let text = format!(
            "{}: {}",
            self.occasion(reaction),
            capitalised(&self.steps(&reaction.steps))
        );
        match limits.is_empty() {
            true => text,
            false => format!(
                "{} Use this only {limits}",
                evc_terms::names::sentence(&text)
            ),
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
                return spaced([self.opener(reaction), self.statement(event)]);
            }
            Occasion::Unsaid => String::new(),
            Occasion::Paid(costs) if costs.is_empty() => "at will".into(),
            Occasion::Paid(costs) => joined(costs.iter().map(|cost| self.step(cost)), ", "),
            Occasion::Worded(words) => self.statement(words),
            Occasion::Settled => "afterwards".into(),
            Occasion::Phase(phase) => format!("during {}", self.phase(phase)),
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
        let lead = match &time.whose {
            Some(player) => self.possessive(player),
            None => (if time.is_next { "the" } else { "each" }).into(),
        };
        spaced([&lead, only_if(time.is_next, "next"), &name])
    }

    pub fn until(self, end: &Until) -> String {
        match end {
            Until::TurnEnd => "until end of turn".into(),
            Until::Either(ends) => list(ends, "or", |end| self.until(end)),
            Until::Phase(phase) => format!("until {}", self.phase(phase)),
            Until::Event(event) => format!("until {}", self.statement(event)),
        }
    }

    /// Steps that follow each other are joined by semicolons, with "then" before the last.
    fn steps(self, steps: &[Step]) -> String {
        with_room(|| self.joined_steps(steps))
    }

    fn joined_steps(self, steps: &[Step]) -> String {
        let Some(first) = steps.first() else {
            return "do nothing".into();
        };
        let then = if self.flow == Flow::InList {
            " and "
        } else {
            "; then "
        };
        let mut text = self.step(first);
        for (index, step) in steps.iter().enumerate().skip(1) {
            let is_last =
                (steps.get(index + 1)).is_none_or(|next| next.is_sequel() || step.is_closed());
            let words = self.step(step);
            text += &match steps[index - 1].is_closed() {
                _ if step.opens_with_condition() => self.anew(&words),
                true if self.flow == Flow::Sentences => format!(". Then {words}"),
                false if !is_last => format!("; {words}"),
                _ => format!("{then}{words}"),
            };
        }
        text
    }

    /// Under an "if" or a "may", a step after a semicolon would seem to be done in any case. So plain
    /// steps are a list there, unless the house style wants its semicolons.
    pub(super) fn bound_steps(self, steps: &[Step]) -> String {
        let is_plain = |step: &Step| matches!(step, Step::Act(act) if act.statements.len() == 1);
        let levels = &self.model.style.levels;
        let setting = levels
            .iter()
            .rfind(|it| it.code.text == "sequence-semicolon");
        let wants_semicolons = setting.is_some_and(|it| it.level != LintLevel::Allow);
        match steps.len() > 1 && steps.iter().all(is_plain) && !wants_semicolons {
            true => list(steps, "and", |step| self.step(step)),
            false => self.steps(steps),
        }
    }

    /// Begins a new sentence, where one can begin.
    fn anew(self, words: &str) -> String {
        match self.flow {
            Flow::Sentences => format!(". {}", capitalised(words)),
            _ => format!("; {words}"),
        }
    }

    pub(super) fn in_line(self, steps: &[Step]) -> String {
        let flow = self.flow.max(Flow::InLine);
        Self { flow, ..self }.steps(steps)
    }

    fn step(self, step: &Step) -> String {
        match step {
            Step::Act(act) => {
                let until = act.until.as_ref().map(|end| self.until(end));
                let name = act.name.as_ref().map(|name| format!("(the {name})"));
                // After a quotation, the end would seem to be part of it.
                let is_quoting =
                    |it: &Statement| matches!(it.predicate, Predicate::Acquires(Thing::Quoted(_)));
                if let Some(until) = until
                    .as_ref()
                    .filter(|_| act.statements.iter().any(is_quoting))
                {
                    return format!("{until}, {}", self.statements(&act.statements));
                }
                spaced(
                    [self.statements(&act.statements)]
                        .into_iter()
                        .chain(until)
                        .chain(name),
                )
            }
            Step::Group(steps) => self.steps(steps),
            Step::If {
                condition,
                then,
                otherwise,
                opposite,
            } => {
                let text = format!(
                    "if {}, {}",
                    self.condition(condition),
                    self.bound_steps(then)
                );
                let lead = match opposite {
                    Some(opposite) => format!("if instead {}", self.condition(opposite)),
                    None => "otherwise".into(),
                };
                text + &self.fallback(&lead, otherwise.as_deref())
            }
            Step::ForEach(each, body) => {
                format!("for {}, {}", self.thing(each), self.in_line(body))
            }
            Step::Repeat {
                times,
                body,
                is_simple,
            } => match is_simple {
                true => repeated(&self.in_line(body), &self.times(times)),
                false => format!("do this {}: {}", self.times(times), self.in_line(body)),
            },
            Step::While(holds, body) => {
                format!(
                    "repeat while {}: {}",
                    self.condition(holds),
                    self.in_line(body)
                )
            }
            Step::Stop => "stop".into(),
            Step::May {
                who,
                steps,
                is_set_off,
                declined,
            } => {
                let lead = only_if(*is_set_off, "do this: ");
                let text = format!(
                    "{} may {lead}{}",
                    self.subject(who),
                    self.bound_steps(steps)
                );
                let they = if who.is_you() { "you" } else { "they" };
                text + &self.fallback(&format!("if {they} do not"), declined.as_deref())
            }
            Step::Choose(who, count, alternatives) => {
                let choose = match who.is_you() {
                    true => "choose".into(),
                    false => self.does(who, "chooses"),
                };
                let told = match &alternatives[..] {
                    [_, _] => joined(alternatives.iter().map(|it| self.alternative(it)), "; or "),
                    _ => list(alternatives, "or", |it| self.alternative(it)),
                };
                let many = match count {
                    None => "one".into(),
                    Some(count) if count.is_up_to || count.number.is_figure() => {
                        format!("{} of these", self.count(count))
                    }
                    Some(count) => format!("as many of these as {}", self.count(count)),
                };
                format!("{choose} {many}: {told}")
            }
            Step::Secretly(choice, body) => {
                format!(
                    "{}. For each choice, {}",
                    self.statement(choice),
                    self.steps(body)
                )
            }
            Step::SecretTurn(who, body) => {
                format!(
                    "{} this, deciding in secret: {}",
                    self.does(who, "does"),
                    self.in_line(body)
                )
            }
            Step::Later(end, effect) => {
                let end = end.as_ref().map(|end| self.until(end));
                joined([end.unwrap_or_default(), self.effect(effect)], ", ")
            }
        }
    }

    fn fallback(self, lead: &str, steps: Option<&[Step]>) -> String {
        steps.map_or_else(String::new, |steps| {
            self.anew(&format!("{lead}, {}", self.bound_steps(steps)))
        })
    }

    pub fn times(self, times: &Thing) -> String {
        match times {
            Thing::Number(1) => "once".into(),
            Thing::Number(2) => "twice".into(),
            _ if times.is_figure() || *times == Thing::THAT_MANY => {
                format!("{} times", self.thing(times))
            }
            _ => format!("as many times as {}", self.thing(times)),
        }
    }

    fn alternative(self, alternative: &Alternative) -> String {
        let flow = Flow::InList;
        let subject =
            (alternative.subject.as_ref()).map(|it| format!("choose {} and", self.thing(it)));
        let condition =
            (alternative.condition.as_ref()).map(|it| format!("(if {})", self.condition(it)));
        let steps = Self { flow, ..self }.steps(&alternative.steps);
        spaced(subject.into_iter().chain([steps]).chain(condition))
    }
}
