//! Targets. They are chosen into registers, one for each. A card that is played, or an ability that
//! waits, keeps them in hidden attributes, and tries them again when they are needed.

use evc_bytecode::{Comparison, Handler, Instruction, Operator, Register, Type, Value};
use evc_model::*;

use super::builder::{Label, Val};
use super::choice::Chooser;
use super::emitter::Emitter;
use super::errand::FAILED;
use super::filter::Usually;
use super::hidden::Hidden;
use super::linger::Effect;
use super::selection::Walk;
use super::{Generator, register_type};

/// For each line of targets, a register for each that it may have.
pub(super) type Chosen = Vec<Vec<Register>>;

/// The hidden attributes for each line. Cards and players are numbered apart.
fn places(targets: &[Target]) -> Vec<Vec<(Type, usize)>> {
    let mut taken = [0, 0];
    let line = |target: &Target| {
        let ty = register_type(target.fitting.item);
        let next = &mut taken[usize::from(ty == Type::Player)];
        *next += target.most;
        (*next - target.most..*next)
            .map(|index| (ty, index))
            .collect()
    };
    targets.iter().map(line).collect()
}

impl<'a> Generator<'a> {
    /// `waiting` is for an ability that waits, with whether it comes with its targets. `mode` is the
    /// option that they belong to.
    pub(super) fn target_handlers(
        &mut self,
        owner: &str,
        site: Site,
        targets: &'a [Target],
        is_optional: bool,
        waiting: Option<(&Effect<'a>, bool)>,
        mode: Option<usize>,
    ) -> Vec<Handler> {
        let comes_aimed = waiting.is_some_and(|(_, comes_aimed)| comes_aimed);
        let errands = [Errand::Aim, Errand::CanTarget, Errand::HasLostTargets];
        let handler = |errand| {
            let effect = waiting.map(|(effect, _)| effect.clone());
            self.errand_handler(owner, errand, site, move |emitter, end| {
                let keeper = emitter.source;
                mode.into_iter()
                    .for_each(|mode| emitter.require_mode(mode, end));
                effect.iter().for_each(|effect| emitter.restore(effect));
                match errand {
                    Errand::Aim => {
                        emitter.aim_errand(targets, keeper, (is_optional, comes_aimed), end)
                    }
                    Errand::CanTarget => emitter.can_target(targets, keeper, end),
                    _ => emitter.has_lost_targets(targets, keeper, end),
                }
            })
        };
        errands
            .into_iter()
            .filter(|_| !targets.is_empty())
            .map(handler)
            .collect()
    }
}

impl<'a> Emitter<'a, '_> {
    fn aim_errand(
        &mut self,
        targets: &'a [Target],
        keeper: Val,
        (is_optional, comes_aimed): (bool, bool),
        end: Label,
    ) {
        let why = self.errand_number();
        if comes_aimed {
            self.code.branch(
                why,
                Comparison::Equal,
                Val::number(Aim::ToPrepare as i64),
                end,
            );
        }
        self.branch_on_all(true, end, |emitter, failed| {
            if is_optional {
                return emitter.aim_and_keep(targets, keeper, Some(why));
            }
            // Where there are no new ones, it keeps the old.
            emitter.require_targets(targets, failed);
            emitter.aim_and_keep(targets, keeper, Some(why));
        });
        self.skippable(|emitter, is_anew| {
            emitter.code.branch(
                why,
                Comparison::Equal,
                Val::number(Aim::Anew as i64),
                is_anew,
            );
            let none = emitter.no_targets(targets);
            emitter.keep_targets(targets, &none, keeper);
        });
        self.answer(Val::number(FAILED));
    }

    fn can_target(&mut self, targets: &'a [Target], keeper: Val, failed: Label) {
        let Some(first) = targets
            .iter()
            .position(|target| target.fitting.item == Ty::Card)
        else {
            return;
        };
        self.recall_targets(&targets[..first], keeper);
        self.require_legal(&targets[first], self.code.parameter(1), failed);
        self.answer(Val::number(1));
    }

    fn has_lost_targets(&mut self, targets: &'a [Target], keeper: Val, end: Label) {
        let states = self.recall_targets(targets, keeper);
        let [had_any, has_any] =
            [0, 1].map(|part| self.any_of(states.iter().map(|state| state[part])));
        self.code.branch_on(true, has_any, end);
        self.answer(had_any);
    }

    fn any_of(&mut self, flags: impl Iterator<Item = Val>) -> Val {
        flags.fold(Val::number(0), |any, flag| {
            self.code.compute(Operator::Most, any, flag.shared())
        })
    }

    fn require_legal(&mut self, target: &'a Target, item: Val, failed: Label) {
        self.require_fit(item, ANY_KIND, &target.fitting, Usually::InPlay, failed);
        self.require_unforbidden(target, item, failed);
    }

    fn require_unforbidden(&mut self, target: &Target, item: Val, failed: Label) {
        for (_, guard) in self
            .model
            .aiming
            .guards
            .iter()
            .filter(|(ty, _)| *ty == target.fitting.item)
        {
            self.formula(guard, Some(item), |emitter, holds| {
                emitter.branch(holds, false, failed)
            });
        }
    }

    /// Jumps unless each line can have as many targets as it needs.
    pub fn require_targets(&mut self, targets: &'a [Target], failed: Label) {
        let Some((target, rest)) = targets.split_first() else {
            return;
        };
        self.skippable(|emitter, is_found| {
            emitter.skippable(|emitter, is_needless| {
                emitter.require(target.condition.as_ref(), is_needless);
                if target.fewest > 0 {
                    let count = emitter.code.blank(Type::Number);
                    emitter.each_legal(target, rest, &mut |emitter, _| {
                        emitter.code.update(count, Operator::Add, Val::number(1));
                        let (count, fewest) = (
                            emitter.code.held_in(count),
                            Val::number(target.fewest as i64),
                        );
                        emitter
                            .code
                            .branch(count, Comparison::AtLeast, fewest, is_found);
                    });
                    emitter.code.jump(failed);
                }
            });
            let none = emitter.blank(register_type(target.ty()));
            emitter.with(target.local(), none, |emitter| {
                emitter.require_targets(rest, failed)
            });
        });
    }

    /// Visits each legal target with which the `rest` can still be found.
    fn each_legal(
        &mut self,
        target: &'a Target,
        rest: &'a [Target],
        visit: &mut dyn FnMut(&mut Self, Val),
    ) {
        self.scoped(|emitter| {
            emitter.each_candidate(&target.fitting, &mut |emitter, item, next| {
                emitter.require_unforbidden(target, item, next);
                if !rest.is_empty() {
                    let named = emitter.val_as(item, target.ty());
                    emitter.with(target.local(), named, |emitter| {
                        emitter.require_targets(rest, next)
                    });
                }
                visit(emitter, item);
            });
        });
    }

    fn no_targets(&mut self, targets: &[Target]) -> Chosen {
        let line = |target: &Target| {
            let ty = register_type(target.fitting.item);
            (0..target.most).map(|_| self.code.blank(ty)).collect()
        };
        targets.iter().map(line).collect()
    }

    /// Asks for each line in turn, and names what is chosen. A line with too few gets none. `why` is
    /// an [`Aim`], if chance may choose.
    pub fn aim(&mut self, targets: &'a [Target], why: Option<Val>) -> Chosen {
        let chosen = self.no_targets(targets);
        for (index, (target, registers)) in targets.iter().zip(&chosen).enumerate() {
            self.skippable(|emitter, end| {
                emitter.require(target.condition.as_ref(), end);
                let list = emitter
                    .code
                    .blank(register_type(target.fitting.item.plural()));
                emitter.each_legal(target, &targets[index + 1..], &mut |emitter, item| {
                    emitter.push(list, item)
                });
                let (count, fewest) = (
                    emitter.length(list),
                    Val::number(target.fewest.max(1) as i64),
                );
                emitter.code.branch(count, Comparison::Less, fewest, end);
                emitter.narrow_to_picks(target, list, why);
                for (place, &register) in (0..).zip(registers) {
                    let item = emitter.item(list, Value::Constant(place));
                    emitter.code.assign(register, item);
                    emitter.announce_aim(register);
                }
            });
            self.name_targets(target, registers);
        }
        chosen
    }

    fn narrow_to_picks(&mut self, target: &'a Target, list: Register, why: Option<Val>) {
        let [fewest, most] = [target.fewest, target.most].map(|count| Val::number(count as i64));
        self.skippable(|emitter, end| {
            if let Some(why) = why {
                emitter.skippable(|emitter, is_chosen| {
                    emitter.code.branch(
                        why,
                        Comparison::Unequal,
                        Val::number(Aim::AtRandom as i64),
                        is_chosen,
                    );
                    let picked = emitter.pick_at_random(list, most);
                    emitter.code.assign(list, emitter.code.held_in(picked));
                    emitter.code.jump(end);
                });
            }
            let searched = emitter.searched_zones(&target.fitting, &ExprKind::You);
            emitter.show_all(list, searched, emitter.you);
            emitter.offer_all(list);
            let words = evc_text::target_prompt(emitter.model, emitter.generator.voice(), target);
            let chooser = Chooser::asked(emitter.you, &words);
            if (target.fewest, target.most) != (1, 1) {
                let player =
                    emitter.ask_between((fewest, most), target.fewest < target.most, chooser);
                return emitter.wait_for_list(list, player);
            }
            let player = emitter.ask(chooser);
            emitter.code.emit(Instruction::Wait {});
            let item = emitter.answered_value(player, emitter.item_type(list));
            emitter.code.emit(Instruction::Clear { list });
            emitter.push(list, item);
        });
    }

    fn announce_aim(&mut self, target: Register) {
        let (event, val) = (self.model.aiming_event(), self.code.held_in(target));
        if val.ty == Type::Card && self.generator.usage.heard.contains(&event) {
            self.skippable(|emitter, is_none| {
                emitter.code.branch_on(false, val, is_none);
                emitter.announce(event, None, |emitter| {
                    vec![emitter.code.load(emitter.source), target]
                });
            });
        }
    }

    fn name_targets(&mut self, target: &Target, registers: &[Register]) {
        let mut named = self.code.held_in(registers[0]);
        if target.most > 1 {
            let list = self.code.blank(register_type(target.ty()));
            for &register in registers {
                self.each_of(
                    self.code.held_in(register),
                    Walk::Looking,
                    &mut |emitter, item, _| emitter.push(list, item),
                );
            }
            named = self.code.held_in(list);
        }
        self.bind(target.local(), named);
    }

    fn aim_and_keep(&mut self, targets: &'a [Target], keeper: Val, why: Option<Val>) {
        self.scoped(|emitter| {
            let chosen = emitter.aim(targets, why);
            emitter.keep_targets(targets, &chosen, keeper);
        });
    }

    pub fn keep_targets(&mut self, targets: &[Target], chosen: &Chosen, keeper: Val) {
        self.set_hidden(Hidden::Aimed, keeper, Val::number(1));
        for (&place, &register) in places(targets)
            .iter()
            .flatten()
            .zip(chosen.iter().flatten())
        {
            self.keep_target(place, keeper, self.code.held_in(register).shared());
        }
    }

    pub fn keep_target(&mut self, (ty, index): (Type, usize), keeper: Val, item: Val) {
        self.set_hidden(Hidden::Target(ty, index), keeper, item);
        if ty == Type::Card {
            let stamp = self.get_hidden(Hidden::Departures, item);
            self.set_hidden(Hidden::TargetStamp(index), keeper, stamp);
        }
    }

    /// Nothing, if it has left play since.
    pub fn kept_target(&mut self, (ty, index): (Type, usize), keeper: Val) -> Register {
        let item = self.get_hidden(Hidden::Target(ty, index), keeper);
        let register = self.code.own(item);
        if ty == Type::Card {
            self.skippable(|emitter, is_there| {
                let then = emitter.get_hidden(Hidden::TargetStamp(index), keeper);
                let now = emitter.get_hidden(Hidden::Departures, item.shared());
                emitter.code.branch(then, Comparison::Equal, now, is_there);
                emitter.code.assign(register, Val::constant(ty, 0));
            });
        }
        register
    }

    /// Names the kept targets that are still legal. For each line it gives whether it had any, and
    /// whether it has any left.
    fn recall_targets(&mut self, targets: &'a [Target], keeper: Val) -> Vec<[Val; 2]> {
        let mut states = Vec::new();
        for (target, places) in targets.iter().zip(places(targets)) {
            let [had, has] = [(); 2].map(|()| self.code.blank(Type::Number));
            let registers =
                Vec::from_iter(places.iter().map(|&place| self.kept_target(place, keeper)));
            for (&(ty, index), &register) in places.iter().zip(&registers) {
                let item = self.code.held_in(register).shared();
                self.skippable(|emitter, end| {
                    let chosen = emitter.get_hidden(Hidden::Target(ty, index), keeper);
                    emitter.code.branch_on(false, chosen, end);
                    emitter.raise(Some(had));
                    emitter.branch_on_all(true, end, |emitter, is_gone| {
                        emitter.code.branch_on(false, item, is_gone);
                        if !emitter.model.aiming.is_checked_once {
                            emitter.require_legal(target, item, is_gone);
                        }
                        emitter.raise(Some(has));
                    });
                    emitter.code.assign(register, Val::constant(ty, 0));
                });
            }
            self.name_targets(target, &registers);
            states.push([had, has].map(|flag| self.code.held_in(flag)));
        }
        states
    }

    /// Names the kept targets, which are chosen now if they never were. It jumps if the lines that
    /// are `needed` have none left.
    pub fn take_up_targets(
        &mut self,
        targets: &'a [Target],
        needed: impl Fn(&Target) -> bool,
        keeper: Val,
        failed: Label,
    ) {
        if !targets.iter().any(&needed) {
            return;
        }
        self.skippable(|emitter, is_aimed| {
            let flag = emitter.get_hidden(Hidden::Aimed, keeper);
            emitter.code.branch_on(true, flag, is_aimed);
            emitter.aim_and_keep(targets, keeper, None);
        });
        let states = self.recall_targets(targets, keeper);
        let lines = || {
            targets
                .iter()
                .zip(&states)
                .filter(|(target, _)| needed(target))
        };
        self.skippable(|emitter, works| {
            lines().for_each(|(_, &[_, has])| emitter.code.branch_on(true, has, works));
            for (target, &[had, _]) in lines() {
                let is_missed = if target.fewest > 0 {
                    Val::number(1)
                } else {
                    had
                };
                emitter.code.branch_on(true, is_missed, failed);
            }
        });
    }
}
