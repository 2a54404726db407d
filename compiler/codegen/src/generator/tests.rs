//! `test` blocks become scenarios, with a function for each step.

use evc_bytecode::{AttributeId, FunctionId, Instruction, Sort, Type, Value, Visibility, ZoneId};
use evc_model::*;
use evc_notation::scenario::{Scenario, Step};

use super::builder::Val;
use super::emitter::Emitter;
use super::hidden::Hidden;
use super::selection::Walk;
use super::{Generator, Signature, register_type};

/// The names that `let` has given in a test so far. Each step is a function of its own, so they
/// are kept in attributes of the game.
type Names = Vec<(LocalId, AttributeId)>;

impl<'a> Generator<'a> {
    pub(super) fn scenario(&mut self, test: &'a Test) -> Scenario {
        let mut names = Names::new();
        let steps = test.steps.iter().map(|(step, site)| match step {
            TestStep::Run(step) => Step::Run(self.test_step(step, *site, &mut names)),
            TestStep::Script(outcome) => Step::Script(outcome.clone()),
            TestStep::Choose(seat, readings) => Step::Choose {
                seat: *seat,
                readings: readings.clone(),
            },
            TestStep::ChooseSeveral(seat, picks) => Step::ChooseSeveral {
                seat: *seat,
                picks: picks.clone(),
            },
            TestStep::ExpectFound(card) => {
                Step::ExpectFound(self.test_value(card, Ty::Card, &names))
            }
            TestStep::ExpectOptions(seat, moves, is_offered) => Step::ExpectOptions {
                seat: *seat,
                moves: moves.clone(),
                is_offered: *is_offered,
            },
            TestStep::ExpectValue(real, comparison, expected) => Step::ExpectValue {
                real: self.test_value(real, real.ty, &names),
                comparison: *comparison,
                expected: self.test_value(expected, real.ty, &names),
                sort: sort_of(real.ty).unwrap_or(Sort::Number),
            },
            TestStep::ExpectCards(zone, cards) => Step::ExpectCards {
                zone: self.test_value(zone, Ty::Zone, &names),
                names: cards.clone(),
            },
            TestStep::ExpectEnding(ending) => Step::ExpectEnding(*ending),
            TestStep::ExpectGoal(name, is_met) => {
                let mut goals = self.model.watch.goals.iter();
                let index = goals.position(|goal| goal.name == *name);
                Step::ExpectGoal(index.expect("`check` has found the goal"), *is_met)
            }
        });
        Scenario {
            steps: steps.collect(),
            position: test.position.clone(),
        }
    }

    fn test_step(&mut self, step: &'a Stmt, site: Site, names: &mut Names) -> FunctionId {
        let earlier = names.clone();
        let is_named = step.name.is_some() && self.usage.read_locals.contains(&step.result());
        if is_named {
            let ty = register_type(step.result_type());
            names.push((
                step.result(),
                self.hidden(Hidden::TestName(ty, names.len())),
            ));
        }
        let names = names.clone();
        self.test_function(site, None, &earlier, move |emitter| {
            match is_named {
                true => emitter.statement(step),
                false => emitter.body(std::slice::from_ref(step)),
            }
            for (local, attribute) in names {
                if let Some(&val) = emitter.locals.get(&local) {
                    emitter.set(attribute, None, val);
                }
            }
            emitter.settle();
            Value::Constant(0)
        })
    }

    fn test_value(&mut self, expr: &'a Expr, ty: Ty, names: &Names) -> FunctionId {
        let result = Some(register_type(ty));
        self.test_function(expr.site, result, names, move |emitter| {
            emitter.value_as(expr, ty).value
        })
    }

    fn test_function(
        &mut self,
        site: Site,
        result: Option<Type>,
        names: &Names,
        job: impl FnOnce(&mut Emitter<'a, '_>) -> Value + 'a,
    ) -> FunctionId {
        let signature = Signature {
            name: "a test".into(),
            parameters: Vec::new(),
            result,
            site,
        };
        let names = names.clone();
        self.function(signature, |emitter| {
            emitter.is_test = true;
            for (local, attribute) in names {
                let val = emitter.get(attribute, None);
                emitter.bind(local, val);
            }
            job(emitter)
        })
    }
}

impl<'a> Emitter<'a, '_> {
    fn is_in_test_line(&self) -> bool {
        self.is_test && self.inlined.is_empty()
    }

    /// In a test, whoever does something becomes the active player.
    pub fn begin_test_step(&mut self, player: Val) {
        if self.is_in_test_line() {
            let player = self.code.load(player);
            self.code.emit(Instruction::Activate { player });
        }
    }

    /// In a test, a bare name after a player's verb is that card in their hand, or a new one.
    pub fn test_card(&mut self, argument: &'a Expr, hole: &Hole, doer: Option<Val>) -> Option<Val> {
        let player = doer.filter(|_| self.is_in_test_line() && hole.takes_cards_from_anywhere())?;
        let ExprKind::Select(selection) = &argument.kind else {
            return None;
        };
        let ([Filter::Named(cards)], Source::Usual, Ty::Card) =
            (&selection.filters[..], &selection.source, argument.ty)
        else {
            return None;
        };
        let card = self.code.register(Type::Card);
        self.skippable(|emitter, found| {
            for (id, zone) in (0..).map(ZoneId).zip(&emitter.model.zones) {
                if zone.form.visibility == Visibility::Holder && !zone.form.shared {
                    let hand = emitter.zone(id, Some(player));
                    emitter.each_of(hand, Walk::Looking, &mut |emitter, item, next| {
                        emitter.require_filters(item, selection, None, next);
                        emitter.code.assign(card, item);
                        emitter.code.jump(found);
                    });
                }
            }
            let design = emitter
                .code
                .load(Val::constant(Type::Design, cards[0].value()));
            let owner = emitter.code.load(player);
            emitter.code.emit(Instruction::Create {
                to: card,
                design,
                owner,
            });
        });
        Some(self.code.held_in(card))
    }

    pub fn run_phase(&mut self, player: &'a Expr, phase: usize) {
        let player = self.value(player).shared();
        self.begin_test_step(player);
        let outer = (self.you, self.is_test);
        (self.you, self.is_test) = (player, false);
        self.phase(phase);
        (self.you, self.is_test) = outer;
    }
}
