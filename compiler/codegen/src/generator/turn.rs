//! The main function: the set-up, and then turn after turn of phases and their actions.

use evc_bytecode::{Comparison, Entry, Instruction, LabelId, Register, Type, Value};
use evc_bytecode::{FinalScore, Rank};
use evc_model::Expr;
use evc_model::walk::Node;
use evc_model::*;
use evc_text::plan::{Caption, Prompt};
use evc_text::set::English;

use super::builder::{Label, Val};
use super::emitter::Emitter;
use super::selection::{Visit, Walk};
use super::{Generator, Signature, register_type};

impl<'a> Generator<'a> {
    pub(super) fn add_main(&mut self) {
        let game = &self.model.game;
        let signature = |name: &str, parameters, result| Signature {
            name: name.into(),
            parameters,
            result,
            site: game.site,
        };
        self.program.main =
            self.function(signature("the game", vec![Type::Number], None), |emitter| {
                emitter.game();
                Value::Constant(0)
            });
        self.program.score = game.score.as_ref().map(|score| {
            let signature = signature("the score", Vec::new(), Some(Type::Number));
            self.function(signature, |emitter| emitter.value(score).value)
        });
        let final_score = &game.final_score;
        let mut rank = |(key, lowest_wins): (&'a Expr, bool)| {
            let signature = signature("the final score", Vec::new(), Some(Type::Number));
            let function = self.function(signature, |emitter| emitter.value(key).value);
            Rank {
                function,
                lowest_wins,
            }
        };
        let ranks = final_score.score.as_ref().map(|score| FinalScore {
            score: rank((score, final_score.lowest_wins)),
            tie_breaks: (final_score.tie_breaks.iter())
                .map(|(key, lowest)| rank((key, *lowest)))
                .collect(),
            ties_are_drawn: final_score.ties_are_drawn,
        });
        self.program.final_score = ranks;
    }
}

struct Offered<'a> {
    phrase: &'a Phrase,
    action: &'a Action,
    label: LabelId,
}

impl<'a, 'g> Emitter<'a, 'g> {
    fn game(&mut self) {
        let model = self.model;
        (self.is_hot, self.source) = (true, Val::constant(Type::Card, 0));
        let entry = self.code.parameter(0);
        let labels: Vec<[Label; 2]> = (0..model.phases.len())
            .map(|phase| {
                [Entry::StartOf(phase), Entry::ActionsOf(phase)].map(|wanted| {
                    let label = self.code.label();
                    (self.code).branch(
                        entry,
                        Comparison::Equal,
                        Val::number(wanted.value()),
                        label,
                    );
                    label
                })
            })
            .collect();
        self.body(&model.setup);
        self.code.is_reachable = true;
        let turn = self.code.here();
        self.code.emit(Instruction::BeginTurn { to: Register::YOU });
        let turn_end = self.code.label();
        for (phase, [start, actions]) in labels.into_iter().enumerate() {
            self.code.bind(start);
            self.branch_if_out(turn_end);
            self.phase(phase);
            self.code.bind(actions);
            self.branch_if_out(turn_end);
            self.actions(phase, actions);
        }
        self.code.bind(turn_end);
        self.announce(model.turn_end(), None, |_| vec![Register::YOU]);
        self.check_at_lull();
        self.code.jump(turn);
    }

    pub fn phase(&mut self, index: usize) {
        let phase = &self.model.phases[index];
        self.code.line = self.generator.line(phase.name.site);
        let mut announces_itself = false;
        for step in &phase.steps {
            Node::Stmt(step).walk(&mut |node| {
                announces_itself |= matches!(node, Node::Call(call) if call.phrase == phase.event);
            });
        }
        if !announces_itself {
            self.announce(phase.event, None, |emitter| {
                vec![emitter.code.load(emitter.you)]
            });
        }
        self.body(&phase.steps);
        self.settle();
    }

    /// Asks until an action ends the phase, or none is left.
    fn actions(&mut self, phase: usize, again: Label) {
        let mut offered = Vec::new();
        for (_, phrase) in self.model.phrases_in(Role::Action) {
            if let Body::Action(action) = &phrase.body
                && action.phase == phase
            {
                let label = self.action_label(phrase, action);
                self.keep_secret(label, action, phrase.holes.first());
                offered.push(Offered {
                    phrase,
                    action,
                    label,
                });
            }
        }
        if offered.is_empty() {
            return;
        }
        for action in &offered {
            self.code.line = self.generator.line(action.phrase.site);
            self.offer_hole(action, 0, action.label);
        }
        self.skippable(|emitter, end| {
            emitter.ask_active(&Prompt::Phase(phase), Some(phase));
            let answer = emitter.answered_label(Register::YOU);
            for action in &offered {
                emitter.skippable(|emitter, other| {
                    emitter.branch_unless_answered(answer, action.label, other);
                    emitter.take_action(action);
                    emitter
                        .code
                        .jump(if action.action.ends_phase { end } else { again });
                });
            }
        });
    }

    fn ask_active(&mut self, prompt: &Prompt<'_>, phase: Option<usize>) {
        let text = English::new(self.model, self.generator.voice()).prompt(prompt);
        let prompt = self.generator.prompt(text, phase, false);
        let player = Register::YOU;
        self.code.emit(Instruction::Ask { player, prompt });
        self.code.emit(Instruction::Wait {});
    }

    /// In a record an action goes by its words, without its holes.
    fn action_label(&mut self, phrase: &Phrase, action: &Action) -> LabelId {
        let words = phrase.wordings[0].iter().filter_map(|part| match part {
            Part::Word(words) => Some(words[0].as_str()),
            Part::Hole(_) => None,
        });
        let reads =
            English::new(self.model, self.generator.voice()).caption(&Caption::Action(phrase));
        let value = phrase.holes.first().and_then(|hole| sort_of(hole.ty));
        (self.generator).new_label(
            &words.collect::<Vec<_>>().join(" "),
            &reads,
            value,
            action.passes,
        )
    }

    /// The other players are not told what fills a hole, if it is to be a secret or goes into one.
    fn keep_secret(&mut self, label: LabelId, action: &Action, hole: Option<&Hole>) {
        let secrets = &self.generator.usage.secrets.locals;
        let is_secret =
            hole.is_some_and(|hole| action.is_secret || secrets.contains(&hole.local()));
        self.generator.program.labels[label.index()].secret = is_secret;
    }

    /// Offers each value of one hole with which the action can be completed.
    fn offer_hole(&mut self, offered: &Offered<'a>, index: usize, label: LabelId) {
        let Some(hole) = offered.phrase.holes.get(index) else {
            return self.skippable(|emitter, end| {
                emitter.require_completion(offered, index, end);
                emitter.offer(label, None);
            });
        };
        // An action is on offer unasked, so the top card of a pile, or any card of it, stays hidden.
        let filter = hole.filter.as_ref();
        let searched = filter.map(|filter| self.sifted_zones(filter, &ExprKind::You));
        self.each_value(hole, &mut |emitter, val, next| {
            emitter.require_completion(offered, index + 1, next);
            emitter.show(val, searched.unwrap_or_default(), emitter.you);
            emitter.offer(label, Some(val));
        });
    }

    /// Jumps unless the holes from `index` on can be filled so that the action's condition holds.
    fn require_completion(&mut self, offered: &Offered<'a>, index: usize, failed: Label) {
        let Some(hole) = offered.phrase.holes.get(index) else {
            return self.require(offered.action.condition.as_ref(), failed);
        };
        self.skippable(|emitter, found| {
            emitter.each_value(hole, &mut |emitter, _, next| {
                emitter.require_completion(offered, index + 1, next);
                emitter.code.jump(found);
            });
            emitter.code.jump(failed);
        });
    }

    fn each_value(&mut self, hole: &'a Hole, visit: Visit<'_, 'a, 'g>) {
        let mut visit = |emitter: &mut Self, val: Val, next| {
            emitter.locals.insert(hole.local(), val);
            visit(emitter, val, next);
        };
        self.scoped(|emitter| match (&hole.filter, &hole.values) {
            (Some(filter), ..) if filter.is_a_test() => emitter.each_candidate(filter, &mut visit),
            (Some(filter), ..) => {
                let chosen = emitter.selected(filter);
                emitter.each_of(chosen, Walk::Looking, &mut visit);
            }
            (_, Some(values)) => emitter.each_of_values(values, &mut visit),
            _ => {}
        });
    }

    /// Each hole after the first is a question of its own.
    fn take_action(&mut self, offered: &Offered<'a>) {
        self.code.line = self.generator.line(offered.phrase.site);
        for (index, hole) in offered.phrase.holes.iter().enumerate() {
            if index > 0 {
                let name = &hole.name.text;
                let reads =
                    English::new(self.model, self.generator.voice()).caption(&match hole.ty {
                        Ty::Number => Caption::Named {
                            name,
                            has_value: true,
                        },
                        _ => Caption::Value,
                    });
                let label = self
                    .generator
                    .new_label(name, &reads, sort_of(hole.ty), false);
                self.keep_secret(label, offered.action, Some(hole));
                self.offer_hole(offered, index, label);
                self.ask_active(&Prompt::Which(name), None);
            }
            let val = self.answered_value(Register::YOU, register_type(hole.ty));
            self.bind(hole.local(), val);
        }
        self.announcing(offered.phrase, |emitter| {
            emitter.body(&offered.action.steps)
        });
        self.settle();
    }
}
