//! The normal form of a card and its abilities.

use super::{Behaviour as B, Normaliser, Sort};
use crate::game::*;

impl Normaliser<'_> {
    pub(super) fn card(&mut self, card: &Card) -> B {
        let printed = card
            .printed
            .iter()
            .map(|&(id, value)| (self.model.attribute(id), value));
        let keywords = printed.filter(|&(attribute, value)| attribute.is_keyword() && value != 0);
        let keywords = B::set(keywords.map(|(keyword, value)| {
            B::new(
                Sort::Keyword,
                &keyword.name.text,
                [self.literal(keyword.ty, value)],
            )
        }));
        let playable = B::new(Sort::Playable, "", [self.conditions(&card.play.conditions)]);
        let has_only_modes = card.abilities.len() == 1 && self.model.prepared_modes(card).is_some();
        let (shared, own) = card.play.targets.split_at(if has_only_modes {
            card.play.targets.len()
        } else {
            0
        });
        self.shared_targets = shared.to_vec();
        let targets = self.targets(own);
        let costs = self.costs(&card.play.costs);
        let abilities = self.abilities(&card.abilities);
        B::new(
            Sort::Card,
            "",
            [keywords, playable, targets, costs, abilities],
        )
    }

    /// Only triggers on one event have an order, and static abilities have none among each other.
    pub(super) fn abilities(&mut self, abilities: &[Ability]) -> B {
        let mut all = Vec::new();
        for ability in abilities {
            let counts = self.counts.clone();
            all.extend(self.ability(ability));
            self.counts = counts;
        }
        let event =
            |ability: &B| (ability.sort == Sort::Trigger).then(|| ability.parts[0].word.clone());
        all.sort_by(|one, other| match (event(one), event(other)) {
            (None, None) => one.cmp(other),
            (one, other) => one.cmp(&other),
        });
        B::new(Sort::Set, "abilities", all)
    }

    /// A static ability is one for each of its clauses.
    pub(super) fn ability(&mut self, ability: &Ability) -> Vec<B> {
        let condition = ability.condition.as_ref();
        match &ability.kind {
            AbilityKind::Trigger(trigger) => vec![self.trigger(trigger, condition, false)],
            AbilityKind::Static(clauses) => {
                let condition = self.conditions(condition);
                let clause = |clause| self.clause(clause, condition.clone());
                clauses.iter().map(clause).collect()
            }
        }
    }

    fn clause(&mut self, clause: &Clause, condition: B) -> B {
        let subject = self.slot(&clause.subject);
        let (edit, others) = self.about(clause.candidate, |it| {
            if subject.sort == Sort::Reference {
                it.names.insert(clause.candidate, subject.clone());
            }
            let others = Vec::from_iter(clause.others.iter().map(|slot| it.slot(slot)));
            (it.edit(&clause.edit), others)
        });
        B::new(
            Sort::Static,
            "",
            [vec![subject, edit, condition], others].concat(),
        )
    }

    pub(super) fn trigger(
        &mut self,
        trigger: &Trigger,
        condition: Option<&Expr>,
        is_once: bool,
    ) -> B {
        let event = self.pattern(&trigger.pattern);
        let costs = trigger
            .costs
            .as_ref()
            .map_or_else(B::nothing, |costs| self.costs(costs));
        let targets = self.targets(&trigger.targets);
        let (mut conditions, mut body) = (Vec::from_iter(condition), &trigger.body[..]);
        let is_own = condition.is_some_and(|it| !self.model.is_bookkeeping(it));
        let waits = is_once && trigger.waits && is_own;
        while let [step] = body
            && let StmtKind::If {
                condition,
                then,
                otherwise,
            } = &step.kind
            && otherwise.is_empty()
            && !waits
            && !self.model.minds_where_if_stands(trigger, self.kinds)
        {
            conditions.push(condition);
            body = then;
        }
        let Frequency {
            every_nth,
            once_per_turn,
            at_most,
        } = trigger.frequency;
        let flags = [
            (once_per_turn, "once per turn"),
            (waits, "waits"),
            (trigger.replaces, "instead"),
            (trigger.is_at_once, "at once"),
        ];
        let flags = flags.into_iter().filter(|(is_so, _)| *is_so);
        let counts = [
            ("every", every_nth),
            ("at most", at_most.filter(|&times| !is_once || times > 1)),
        ];
        let counts = counts.into_iter().filter_map(|(word, count)| {
            Some(B::new(
                Sort::Limit,
                word,
                [self.literal(Ty::Number, count?)],
            ))
        });
        let limits = B::set(
            flags
                .map(|(_, word)| B::leaf(Sort::Limit, word))
                .chain(counts),
        );
        let conditions = self.conditions(conditions);
        B::new(
            Sort::Trigger,
            "",
            [
                event,
                limits,
                costs,
                targets,
                conditions,
                self.last_steps(body),
            ],
        )
    }

    fn costs(&mut self, costs: &Costs) -> B {
        (self.names).extend(costs.x.map(|x| (x, B::leaf(Sort::Reference, "X"))));
        self.steps(&costs.steps)
    }

    pub(super) fn targets(&mut self, targets: &[Target]) -> B {
        let target = |target: &Target| {
            let [fewest, most] =
                [target.fewest, target.most].map(|it| self.literal(Ty::Number, it as i64));
            let parts = [
                self.test(&target.fitting),
                fewest,
                most,
                self.conditions(&target.condition),
            ];
            self.name(target.local(), "target");
            B::new(Sort::Target, "", parts)
        };
        B::new(
            Sort::Steps,
            "targets",
            Vec::from_iter(targets.iter().map(target)),
        )
    }

    /// From here on its parts have names.
    pub(super) fn pattern(&mut self, pattern: &EventPattern) -> B {
        let event = self.model.phrase(pattern.event);
        let mut slots = Vec::new();
        for (index, (slot, hole)) in pattern.slots.iter().zip(&event.holes).enumerate() {
            let (local, form) = (LocalId::payload(pattern.site, index), self.slot(slot));
            match slot {
                Slot::Is(own)
                    if matches!(own.kind, ExprKind::This | ExprKind::You)
                        && !hole.is_changeable =>
                {
                    self.names.insert(local, form.clone());
                }
                _ => self.name(local, &hole.name.text),
            }
            slots.push(form);
        }
        B::new(Sort::Event, &event.name, slots)
    }

    fn slot(&mut self, slot: &Slot) -> B {
        match slot {
            Slot::Any => B::nothing(),
            Slot::Is(value) => self.value(value),
            Slot::Bound(how, bound) => {
                B::new(Sort::Formula, format!("{how:?}"), [self.value(bound)])
            }
            Slot::Like(cards)
                if cards.item == Ty::Player && cards.filters.is_empty() && cards.is_a_test() =>
            {
                B::nothing()
            }
            Slot::Like(cards) => self.test(cards),
        }
    }
}
