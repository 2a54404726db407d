//! The normal form of steps.

use evc_bytecode::Operator;

use super::{Behaviour as B, Detail, Normaliser, Sort};
use crate::game::*;
use crate::with_room;

impl Normaliser<'_> {
    pub(super) fn steps(&mut self, steps: &[Stmt]) -> B {
        let mut all = Vec::new();
        with_room(|| self.add_steps(steps, &mut all));
        B::new(Sort::Steps, "", all)
    }

    /// Where nothing can follow, a `require` is an `if` around the rest.
    pub(super) fn last_steps(&mut self, steps: &[Stmt]) -> B {
        let mut all = self.steps(steps);
        if let Some(at) = all.parts.iter().position(|step| step.word == "require") {
            let rest = B::new(Sort::Steps, "", all.parts.split_off(at + 1));
            all.parts[at] = control(
                "if",
                [all.parts[at].parts[0].clone(), rest, self.steps(&[])],
            );
        }
        all
    }

    fn add_steps(&mut self, steps: &[Stmt], all: &mut Vec<B>) {
        for (index, step) in steps.iter().enumerate() {
            if self.detail == Detail::Printed && self.model.is_bookkeeping_step(step) {
                continue;
            }
            match &step.kind {
                StmtKind::Let(local, value)
                    if self.is_only_a_name(*local, value, &steps[index..]) =>
                {
                    let meaning = self.value(value);
                    self.names
                        .extend([*local, step.result()].map(|it| (it, meaning.clone())));
                }
                StmtKind::Group(inner) if inner.len() < 2 => self.add_steps(inner, all),
                _ => {
                    let form = self.step(step);
                    join(all, form);
                }
            }
        }
    }

    fn is_only_a_name(&self, name: LocalId, value: &Expr, later: &[Stmt]) -> bool {
        let sets_one = &mut |node: walk::Node<'_>| {
            matches!(node, walk::Node::Stmt(Stmt { kind: StmtKind::Assign { local, .. }, .. })
                if *local == name || value.is_local(*local))
        };
        matches!(value.kind, ExprKind::Local(_) | ExprKind::This)
            && !later
                .iter()
                .any(|step| walk::Node::Stmt(step).any(sets_one))
    }

    fn step(&mut self, step: &Stmt) -> B {
        let form = self.step_by_kind(step);
        self.name(step.shortfall(), &format!("outcome of {}", form.word));
        if !self.names.contains_key(&step.result()) {
            self.name(step.result(), &format!("result of {}", form.word));
        }
        if step.name.is_some() && !matches!(step.kind, StmtKind::Let(..)) {
            let result = self.names[&step.result()].clone();
            self.names.insert(LocalId::named(step.site), result);
        }
        match step.is_secret {
            true => control("in secret", [form]),
            false => form,
        }
    }

    /// A step that cannot pass over a card which has a name gives that card.
    fn give_back(&mut self, step: &Stmt, given: &B) {
        if given.sort == Sort::Reference {
            self.names.insert(step.result(), given.clone());
        }
    }

    fn step_by_kind(&mut self, step: &Stmt) -> B {
        match &step.kind {
            StmtKind::Do(call, _) => self.verb(step, call),
            StmtKind::Change { holder, edits } => self.change(step, holder.as_ref(), edits, &[]),
            StmtKind::LastingChange(it) => {
                self.change(step, Some(&it.holder), &it.edits, &it.until)
            }
            StmtKind::Grant(grant) => {
                let holder = self.value(&grant.holder);
                self.give_back(step, &holder);
                control(
                    "grant",
                    [
                        holder,
                        self.abilities(&grant.abilities),
                        self.ends(&grant.until),
                    ],
                )
            }
            StmtKind::Assign {
                local,
                operator,
                value,
            } => {
                let (how, value) = self.operation(*operator, value);
                control("assign", [self.local(*local), how, value])
            }
            StmtKind::Let(local, value) => {
                let value = self.value(value);
                self.name(*local, "let");
                self.names.insert(step.result(), self.names[local].clone());
                control("let", [value])
            }
            StmtKind::If { .. } => self.branches(step),
            StmtKind::ForEach { item, list, body } => {
                let list = self.value(list);
                self.name(*item, "each");
                let (each, mut body) = (self.local(*item), self.steps(body));
                if let Some(place) = self.place_for_all(&mut body, &each) {
                    *place = list;
                    return body.parts.remove(0);
                }
                // A card that moves before its turn is passed over, which no text could tell.
                match self.detail == Detail::Printed && !body.has(&|part| *part == each) {
                    true => control("repeat", [B::new(Sort::Formula, "count", [list]), body]),
                    false => control("for each", [list, body]),
                }
            }
            StmtKind::ForEachValue { item, values, body } => {
                let parts = Vec::from_iter(values.parts().iter().map(|it| self.value(it)));
                let values = B::new(Sort::Formula, self.model.describe_type(values.ty()), parts);
                self.name(*item, "each");
                control("for each", [values, self.steps(body)])
            }
            StmtKind::Repeat(times, body) => {
                control("repeat", [self.value(times), self.steps(body)])
            }
            StmtKind::While(holds, body) => control("while", [self.value(holds), self.steps(body)]),
            StmtKind::Require(holds) => control("require", [self.conditions([holds])]),
            StmtKind::Return(value) => control(
                "stop",
                Vec::from_iter(value.iter().map(|it| self.value(it))),
            ),
            StmtKind::FallShort => control("fall short", []),
            StmtKind::Group(steps) => control("group", [self.steps(steps)]),
            StmtKind::Announce(event) => control("announce", [self.call(Sort::Event, event)]),
            StmtKind::Cancel => control("cancel", []),
            StmtKind::RunSteps(steps) => control("do", [self.local(*steps)]),
            StmtKind::RunPhase(who, phase) => {
                control(&self.model.phases[*phase].name.text, [self.value(who)])
            }
            StmtKind::Choose {
                chooser,
                options,
                several,
            } => {
                let who = self.player(LocalId::chooser(chooser.site), chooser);
                let count = several
                    .as_ref()
                    .map_or_else(B::nothing, |take| self.take(take));
                let modes = Vec::from_iter(options.iter().map(|mode| self.mode(mode)));
                control(
                    "choose",
                    [who, count, B::new(Sort::Steps, "options", modes)],
                )
            }
            StmtKind::Secretly {
                players,
                player,
                choice,
                chosen,
                body,
            } => {
                let players = self.value(players);
                self.name(*player, "each");
                self.name(*chosen, "let");
                control(
                    "secret choice",
                    [players, self.value(choice), self.steps(body)],
                )
            }
            StmtKind::SecretTurn {
                players,
                player,
                body,
            } => {
                let players = self.value(players);
                self.name(*player, "each");
                control("secret turn", [players, self.steps(body)])
            }
            StmtKind::Tell(told) => {
                let players = self.value(&told.players);
                self.name(told.player, "each");
                let cards = self.value(&told.cards);
                control(
                    "tell",
                    [
                        players,
                        cards,
                        self.about(told.candidate, |it| it.value(&told.fact)),
                    ],
                )
            }
            StmtKind::Linger { ability, until } => {
                let ends = self.ends(until);
                let effects = match &ability.kind {
                    AbilityKind::Trigger(trigger) => {
                        vec![self.trigger(trigger, ability.condition.as_ref(), until.is_empty())]
                    }
                    AbilityKind::Static(_) => self.ability(ability),
                };
                control("later", [ends, B::set(effects)])
            }
        }
    }

    /// Where the one step of a loop has its card, if it comes to the same to give it all of them.
    fn place_for_all<'b>(&self, body: &'b mut B, each: &B) -> Option<&'b mut B> {
        let [step] = &mut body.parts[..] else {
            return None;
        };
        // A verb may do at one time to several what it would do in turn, and an amount may change.
        let is_fixed = |edit: &B| edit.parts[1].sort == Sort::Number;
        let is_same = match step.sort {
            Sort::Change => {
                self.detail == Detail::Printed || step.parts[1].parts.iter().all(is_fixed)
            }
            Sort::Verb => self.detail == Detail::Printed,
            _ => false,
        };
        let mut users = step
            .parts
            .iter_mut()
            .filter(|part| part.has(&|it| it == each));
        users
            .next()
            .filter(|only| is_same && **only == *each && users.next().is_none())
    }

    fn verb(&mut self, step: &Stmt, call: &Call) -> B {
        let (mut form, verb) = (self.call(Sort::Verb, call), self.model.phrase(call.phrase));
        if let Some(hole) = verb.target().filter(|&hole| takes_all(verb, hole)) {
            self.give_back(step, &form.parts[hole]);
        }
        // Two of a card are that card, twice.
        for (hole, given) in call.arguments.iter().enumerate() {
            if let Some(Expr {
                kind: ExprKind::Select(cards),
                ..
            }) = given
                && let Some((design, count)) = cards.as_repeated_design()
            {
                form.parts[hole] = self.designs(&[design]);
                return match count.constant() {
                    Some(1) => form,
                    _ => control(
                        "repeat",
                        [self.value(count), B::new(Sort::Steps, "", [form])],
                    ),
                };
            }
        }
        match other_words_for(verb)
            .filter(|_| call.actor.is_none() && call.arguments.iter().all(Option::is_some))
        {
            Some(meant) => {
                self.names
                    .extend(verb.holes.iter().map(Hole::local).zip(form.parts));
                self.call(Sort::Verb, meant)
            }
            None => form,
        }
    }

    /// The branches of an `else if` lie side by side, since they can be thousands.
    fn branches(&mut self, step: &Stmt) -> B {
        let (mut parts, mut rest) = (Vec::new(), std::slice::from_ref(step));
        while let [step] = rest
            && let StmtKind::If {
                condition,
                then,
                otherwise,
            } = &step.kind
        {
            parts.extend([self.conditions([condition]), self.steps(then)]);
            rest = otherwise;
        }
        parts.push(self.steps(rest));
        control("if", parts)
    }

    fn mode(&mut self, mode: &Mode) -> B {
        let counts = self.counts.clone();
        let subjects = mode
            .subjects
            .as_ref()
            .map_or_else(B::nothing, |(local, list)| {
                self.name(*local, "each");
                self.value(list)
            });
        let targets = [&self.shared_targets[..], &mode.targets].concat();
        let parts = [
            subjects,
            self.targets(&targets),
            self.conditions(&mode.condition),
            self.steps(&mode.body),
        ];
        self.counts = counts;
        control("option", parts)
    }

    fn change(
        &mut self,
        step: &Stmt,
        holder: Option<&Expr>,
        edits: &[Edit],
        until: &[EventPattern],
    ) -> B {
        let holder = holder.map_or_else(B::nothing, |it| self.player(LocalId::doer(it.site), it));
        self.give_back(step, &holder);
        let edits = Vec::from_iter(edits.iter().map(|edit| self.edit(edit)));
        B::new(
            Sort::Change,
            "change",
            [holder, B::set(edits), self.ends(until)],
        )
    }

    fn ends(&mut self, ends: &[EventPattern]) -> B {
        B::set(Vec::from_iter(ends.iter().map(|end| self.pattern(end))))
    }

    pub(super) fn edit(&mut self, edit: &Edit) -> B {
        let (how, value) = self.operation(edit.operator, &edit.value);
        let limit = edit.limit.map_or_else(B::nothing, |(how, limit)| {
            B::new(
                Sort::Limit,
                format!("{how:?}"),
                [self.literal(Ty::Number, limit)],
            )
        });
        B::new(
            Sort::Edit,
            &self.model.attribute(edit.attribute).name.text,
            [how, value, limit],
        )
    }

    /// To add what has a minus sign is to subtract.
    fn operation(&mut self, operator: Option<Operator>, value: &Expr) -> (B, B) {
        let mut amount = self.value(value);
        let operator = match operator {
            Some(Operator::Add) if amount.drop_minus() => Some(Operator::Subtract),
            Some(Operator::Subtract) if amount.drop_minus() => Some(Operator::Add),
            other => other,
        };
        let word = operator.map_or("Set".to_owned(), |it| format!("{it:?}"));
        (B::leaf(Sort::Formula, word), amount)
    }
}

impl B {
    /// Says whether it had one.
    fn drop_minus(&mut self) -> bool {
        match (self.sort, &*self.word) {
            (Sort::Number, word) if word.starts_with('-') => self.word.remove(0) == '-',
            (Sort::Formula, "Multiply") => {
                let had_one = self.parts.iter_mut().any(Self::drop_minus);
                *self = Self::product(std::mem::take(&mut self.parts));
                had_one
            }
            (Sort::Formula, "capped") => {
                self.parts[1].drop_minus();
                self.parts[0].drop_minus()
            }
            _ => false,
        }
    }
}

/// Fixed changes in a row to other attributes of one holder are one change.
fn join(steps: &mut Vec<B>, next: B) {
    let given = next
        .parts
        .first()
        .map(|holder| holder.word.starts_with("result of change"));
    let is_fixed = |change: &B| {
        change.sort == Sort::Change
            && (change.parts[1].parts.iter()).all(|edit| edit.parts[1].parts.is_empty())
    };
    if let Some(last) = steps.last_mut()
        && is_fixed(last)
        && is_fixed(&next)
        && (last.parts[0] == next.parts[0]
            || (given == Some(true) && last.parts[0].sort != Sort::Reference))
        && last.parts[2] == next.parts[2]
        && next.parts[0].sort == Sort::Reference
        && (next.parts[1].parts.iter())
            .all(|new| last.parts[1].parts.iter().all(|old| old.word != new.word))
    {
        last.parts[1] = B::set([&last.parts[1].parts[..], &next.parts[1].parts].concat());
    } else {
        steps.push(next);
    }
}

/// The one step of a verb that only hands its holes on.
fn other_words_for(verb: &Phrase) -> Option<&Call> {
    let [
        Stmt {
            kind: StmtKind::Do(meant, _),
            ..
        },
    ] = verb.steps()
    else {
        return None;
    };
    let is_hole = |given: &Expr| verb.holes.iter().any(|hole| given.is_local(hole.local()));
    let is_plain = |given: &Expr| match &given.kind {
        ExprKind::Call(value) => value.arguments.is_empty(),
        kind => is_hole(given) || matches!(kind, ExprKind::This | ExprKind::Constant(_)),
    };
    let given = || meant.arguments.iter().flatten();
    let is_same =
        given().all(is_plain) && given().filter(|it| is_hole(it)).count() == verb.holes.len();
    let has_filters = verb.holes.iter().any(|hole| hole.filter.is_some());
    (is_same && !has_filters && verb.returns.is_none()).then_some(meant)
}

/// Whether the verb never passes over a card in this hole that is in play.
fn takes_all(verb: &Phrase, hole: usize) -> bool {
    let filters = verb.holes[hole].filter.iter().flat_map(|it| &it.filters);
    let requires = |step: &Stmt| matches!(step.kind, StmtKind::Require(_));
    filters.count() == 0 && !verb.steps().iter().any(requires)
}

fn control(word: &str, parts: impl Into<Vec<B>>) -> B {
    B::new(Sort::Control, word, parts)
}
