//! Steps, joined into sentences.

use evc_model::{LintLevel, with_room};
use evc_terms::inflection::repeated;
use evc_terms::names::sentence;

use super::{English, Flow, Passage, capitalised, joined, list, only_if, spaced};
use crate::plan::*;
use crate::voice::Idiom;

impl English<'_> {
    /// Steps that nothing stands before, which the style may give lines or sentences of their own.
    pub(super) fn free_steps(self, steps: &[Step]) -> Passage {
        let is_a_line = |step: &Step| matches!(step, Step::Act(act) if act.is_a_line);
        let goes_on = |one: &Step, next: &Step| {
            let is_apart = self.model.style.has_a_sentence_for_each_step
                && !one.is_closed()
                && matches!(next, Step::Act(act) if !act.is_related || act.statements.iter().any(|it| self.has_a_subject(it)));
            !is_a_line(one) && !is_a_line(next) && !is_apart
        };
        let mut follows_a_branch = false;
        let passages = steps.chunk_by(goes_on).map(|run| {
            // A line after a branch would seem to belong to it.
            let is_a_line = is_a_line(&run[0]) && !follows_a_branch;
            let lead = only_if(
                follows_a_branch && !run[0].opens_with_condition(),
                "either way, ",
            );
            follows_a_branch = run[run.len() - 1].open_branches() > 0;
            let words = capitalised(&format!("{lead}{}", self.steps(run)));
            Passage {
                words: if is_a_line { words } else { sentence(&words) },
                is_apart: (is_a_line, is_a_line),
                ..Passage::from(String::new())
            }
        });
        match steps {
            [] => sentence(&self.steps(steps)).into(),
            _ => Passage::joined(passages),
        }
    }

    /// Steps that follow each other are joined by semicolons, with "then" before the last.
    pub(super) fn steps(self, steps: &[Step]) -> String {
        with_room(|| self.joined_steps(steps))
    }

    fn joined_steps(self, steps: &[Step]) -> String {
        let Some(first) = steps.first() else {
            return "do nothing".into();
        };
        let own = self.idiom(Idiom::Then, &[]);
        let (between, before_last) = match &own {
            _ if self.flow == Flow::InList => ("; ", " and "),
            Some(joint) if joint.starts_with(';') => ("; ", &**joint),
            Some(joint) => (", ", &**joint),
            None => ("; ", "; then "),
        };
        let mut text = self.step(first);
        for (index, step) in steps.iter().enumerate().skip(1) {
            let is_last =
                (steps.get(index + 1)).is_none_or(|next| next.is_sequel() || step.is_closed());
            let (words, earlier) = (self.step(step), &steps[index - 1]);
            // More than a mark must tell where the step before it ends.
            text += &match earlier.open_branches() {
                0 if self.flow != Flow::Sentences
                    && step.opens_with_condition()
                    && !step.is_sequel()
                    && !earlier.is_closed() =>
                {
                    format!("; then {words}")
                }
                0 | 1 if step.opens_with_condition() => self.anew(&words),
                0 if earlier.is_closed() => self.anew(&format!("after that, {words}")),
                0 if own.is_some() && ends_in_a_count(earlier) => format!(", then {words}"),
                0 if is_last => format!("{before_last}{words}"),
                0 => format!("{between}{words}"),
                1 => self.anew(&format!("either way, {words}")),
                _ => self.anew(&format!("in any case, {words}")),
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
        match steps {
            [Step::If { .. }] => self.steps(steps),
            [_, _, ..] if steps.iter().all(is_plain) && !wants_semicolons => {
                list(steps, "and", |step| self.step(step))
            }
            _ => self.in_line(steps),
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

    pub(super) fn step(self, step: &Step) -> String {
        match step {
            Step::Act(act) => self.act(act),
            Step::Group(steps) => self.steps(steps),
            Step::If {
                condition,
                then,
                otherwise,
                opposite,
            } => {
                let lead = match opposite {
                    Some(opposite) => format!("if instead {}", self.condition(opposite)),
                    None => "otherwise".into(),
                };
                self.branch(condition, &self.bound_steps(then))
                    + &self.fallback(&lead, otherwise.as_deref())
            }
            Step::Instead {
                less,
                condition,
                more,
            } => {
                let (less, more) = (self.steps(less), self.steps(more));
                let labelled = self.label(condition, &format!("{more} instead"));
                let filling = [
                    ("less", &*less),
                    ("condition", &self.condition(condition)),
                    ("more", &more),
                ];
                (labelled.map(|words| less.clone() + &self.anew(&words)))
                    .or_else(|| self.idiom(Idiom::Instead, &filling))
                    .unwrap_or_default()
            }
            Step::ForEach(each, body) => {
                format!("for {}, {}", self.one_by_one(each), self.in_line(body))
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
                self.choice(who, count.as_ref(), alternatives)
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
                let flow = self.flow.max(Flow::InLine);
                joined(
                    [
                        end.unwrap_or_default(),
                        Self { flow, ..self }.effect(effect),
                    ],
                    ", ",
                )
            }
        }
    }

    fn act(self, act: &Act) -> String {
        let until = act.until.as_ref().map(|end| self.until(end));
        let name = act.name.as_ref().map(|name| format!("(the {name})"));
        let statements = self.statements(&act.statements);
        // After a quotation, the end would seem to be part of it.
        let is_quoting =
            |it: &Statement| matches!(it.predicate, Predicate::Acquires(Thing::Quoted(_)));
        match until {
            Some(until) if act.statements.iter().any(is_quoting) => {
                format!("{until}, {statements}")
            }
            until => spaced([statements].into_iter().chain(until).chain(name)),
        }
    }

    /// "if you control a Fox, draw a card"
    pub(super) fn branch(self, condition: &Condition, steps: &str) -> String {
        if let Condition::Chance(percent) = condition {
            let own = self.idiom(
                Idiom::Chance,
                &[("percent", &percent.to_string()), ("steps", steps)],
            );
            return own.unwrap_or_else(|| format!("with a {percent}% chance, {steps}"));
        }
        let usual = || format!("if {}, {steps}", self.condition(condition));
        self.label(condition, steps).unwrap_or_else(usual)
    }

    /// "Combo: Draw a card", if the style has such words for the condition.
    fn label(self, condition: &Condition, steps: &str) -> Option<String> {
        let Condition::Holds(statement) = condition else {
            return None;
        };
        let Predicate::Worded(wording) = &statement.predicate else {
            return None;
        };
        (statement.subject == Some(Thing::YOU) && !statement.is_denied).then_some(())?;
        self.idiom(Idiom::If(wording.phrase?), &[("steps", steps)])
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

    fn choice(self, who: &Thing, count: Option<&Count>, alternatives: &[Alternative]) -> String {
        let form = self
            .form(Idiom::ChooseOne)
            .filter(|_| who.is_you() && count.is_none());
        let wants_capitals = form.is_some_and(|form| form.template.has_a_capitalised_slot());
        let set = |alternative: &Alternative| match wants_capitals {
            true => capitalised(&self.alternative(alternative)),
            false => self.alternative(alternative),
        };
        let is_single =
            |it: &Alternative| it.subject.is_none() && matches!(it.steps[..], [Step::Act(_)]);
        let told = match alternatives.len() > 2 && alternatives.iter().all(is_single) {
            true => list(alternatives, "or", set),
            false => joined(alternatives.iter().map(set), "; or "),
        };
        if let Some(own) = form.and_then(|_| self.idiom(Idiom::ChooseOne, &[("options", &told)])) {
            return own;
        }
        let choose = if who.is_you() {
            "choose".into()
        } else {
            self.does(who, "chooses")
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

/// After "for each unit", an "and" would seem to name more that are counted.
fn ends_in_a_count(step: &Step) -> bool {
    matches!(step, Step::Act(act) if act.statements.iter().any(|it| !it.multipliers.is_empty()))
}
