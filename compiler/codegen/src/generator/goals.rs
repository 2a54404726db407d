//! A campaign's goals. Each has a hidden state, and a function that brings it up to date.

use evc_bytecode::{AttributeId, Instruction, Type, Value, ZoneSet};
use evc_campaign::GoalState;
use evc_model::*;

use super::ability::Bearer;
use super::builder::{Label, Val};
use super::descriptors::HookKey;
use super::emitter::Emitter;
use super::hidden::Hidden;
use super::{Generator, Signature};

impl<'a> Generator<'a> {
    pub(super) fn add_goals(&mut self) {
        let watch = &self.model.watch;
        for trigger in &watch.triggers {
            let handlers = self.handlers("the campaign", trigger, &Bearer::Campaign);
            self.program.handlers.extend(handlers);
        }
        for (index, goal) in watch.goals.iter().enumerate() {
            let state = self.hidden(Hidden::Total(format!("goal {index}")));
            for line in &goal.lines {
                self.add_goal_handler(goal, line, state);
            }
            let signature = Signature {
                name: goal.name.clone(),
                parameters: vec![Type::Number],
                result: Some(Type::Number),
                site: goal.site,
            };
            let function = self.function(signature, move |emitter| emitter.verdict(goal, state));
            self.program.goals.push(function);
        }
    }

    fn add_goal_handler(&mut self, goal: &'a Goal, line: &'a GoalLine, state: AttributeId) {
        let Moment::Event(pattern) = &line.moment else {
            return;
        };
        let job = move |emitter: &mut Emitter<'a, '_>| {
            emitter.begin_watching();
            emitter.skippable(|emitter, end| {
                emitter.require_pattern(pattern, None, end);
                emitter.decide(line, state, end);
            });
            Value::Constant(0)
        };
        let key = HookKey::Event(pattern.event);
        let handler = self.handler(&goal.name, key, None, ZoneSet::ANYWHERE, goal.site, job);
        self.program.handlers.push(handler);
    }
}

impl<'a> Emitter<'a, '_> {
    pub fn begin_watching(&mut self) {
        self.source = Val::constant(Type::Card, 0);
        self.you = Val::constant(Type::Player, 1);
    }

    /// Comes after each action and each phase. A game without goals gets no code.
    pub fn look_at_goals(&mut self) {
        let functions = self.generator.program.goals.clone();
        for (goal, function) in self.model.watch.goals.iter().zip(functions) {
            if (goal.lines.iter()).any(|line| matches!(line.moment, Moment::Lull)) {
                self.code.emit(Instruction::Call {
                    result: None,
                    function,
                    arguments: [0, 1, 0].map(Value::Constant).into_iter().collect(),
                });
            }
        }
    }

    /// The parameter says whether the first player has won.
    fn verdict(&mut self, goal: &'a Goal, state: AttributeId) -> Value {
        self.begin_watching();
        // Of two lines that come true together, the one that misses the goal counts.
        for outcome in [GoalState::Missed, GoalState::Met] {
            for line in goal.lines.iter().filter(|line| line.outcome == outcome) {
                self.skippable(|emitter, end| {
                    match line.moment {
                        Moment::Event(_) => return,
                        Moment::Win => {
                            let has_won = emitter.code.parameter(0);
                            emitter.code.branch_on(false, has_won, end);
                        }
                        Moment::Lull => {}
                    }
                    emitter.decide(line, state, end);
                });
            }
        }
        self.get(state, Some(self.you)).value
    }

    /// Jumps if the goal has been decided, or the line's condition does not hold.
    fn decide(&mut self, line: &'a GoalLine, state: AttributeId, failed: Label) {
        let decided = self.get(state, Some(self.you));
        self.code.branch_on(true, decided, failed);
        self.require(line.condition.as_ref(), failed);
        self.set(state, Some(self.you), Val::number(line.outcome.value()));
    }
}
