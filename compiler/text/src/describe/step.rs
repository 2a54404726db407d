//! Steps, joined into sentences.

use evc_model::walk::Node;
use evc_model::*;
use evc_terms::names::capitalised;

use super::writer::{Mention, Writer};

/// One step in words.
struct Told {
    /// Sentences, of which the first has no capital and the last no full stop.
    text: String,
    /// What follows it must begin a new sentence, or it would seem to be part of it.
    is_closed: bool,
    /// It asks about the step before it.
    is_sequel: bool,
}

impl<'a> Writer<'a> {
    /// Steps that follow each other are joined by semicolons, with "then" before the last.
    pub fn steps(&mut self, steps: &'a [Stmt]) -> String {
        let told = self.tell_all(steps);
        let mut text = String::new();
        for (index, step) in told.iter().enumerate() {
            let is_last = told
                .get(index + 1)
                .is_none_or(|next| next.is_sequel || step.is_closed);
            match index.checked_sub(1).map(|before| &told[before]) {
                None => text += &step.text,
                Some(_) if step.is_sequel || step.text.starts_with("if ") => {
                    text += &format!(". {}", capitalised(&step.text))
                }
                Some(before) if before.is_closed => text += &format!(". Then {}", step.text),
                Some(_) if is_last => text += &format!("; then {}", step.text),
                Some(_) => text += &format!("; {}", step.text),
            }
        }
        if text.is_empty() {
            "do nothing".into()
        } else {
            text
        }
    }

    /// Steps inside a sentence that goes on.
    pub fn in_line(&mut self, steps: &'a [Stmt]) -> String {
        self.steps(steps)
            .replace(". If ", "; if ")
            .replace(". Then ", "; then ")
            .replace(". Otherwise", "; otherwise")
    }

    fn tell_all(&mut self, steps: &'a [Stmt]) -> Vec<Told> {
        let mut told = Vec::new();
        let mut rest = steps;
        while let Some((step, later)) = rest.split_first() {
            rest = later;
            self.note_doer(step);
            let text = match &step.kind {
                StmtKind::Change { holder, edits } => {
                    let mut edits: Vec<&Edit> = edits.iter().collect();
                    let mut last = step;
                    while let Some((next, more)) = rest.first().and_then(|next| {
                        Some((next, self.further_edits(last, holder.as_ref(), next)?))
                    }) {
                        edits.extend(more);
                        (last, rest) = (next, &rest[1..]);
                    }
                    let text = self.change(holder.as_ref(), &edits);
                    self.note_result(last, change_result(holder.as_ref()), holder.as_ref());
                    text
                }
                StmtKind::Let(local, value) if is_said_in(*local, value, later.first()) => {
                    self.postponed = Some((*local, value));
                    continue;
                }
                StmtKind::Require(condition) if !later.is_empty() => {
                    rest = &[];
                    format!(
                        "if {}, {}",
                        self.condition(condition, false),
                        self.steps(later)
                    )
                }
                _ => self.tell(step),
            };
            let is_plain = matches!(
                step.kind,
                StmtKind::Do(..)
                    | StmtKind::Change { .. }
                    | StmtKind::LastingChange(_)
                    | StmtKind::Assign { .. }
                    | StmtKind::Let(..)
                    | StmtKind::Cancel
                    | StmtKind::Announce(_)
            );
            self.is_after_may = false;
            if self.model.names_a_card_aside(step) {
                self.it = Mention::Other;
            }
            if self.model.has_two_quantities(&step.kind) {
                self.that_many = Mention::Other;
            }
            told.extend((!text.is_empty()).then(|| Told {
                is_closed: !is_plain,
                is_sequel: matches!(&step.kind, StmtKind::If { condition, .. } if condition.asks_for_failure().is_some()),
                text,
            }));
        }
        told
    }

    /// For an "if they do" after it.
    fn note_doer(&mut self, step: &'a Stmt) {
        let doer = match &step.kind {
            StmtKind::Do(call, _) => call.who(),
            StmtKind::Let(_, value) => value.chooser(),
            StmtKind::Change { holder, .. } => holder.as_ref().filter(|who| who.ty == Ty::Player),
            StmtKind::Choose { chooser, .. } => {
                self.offers.insert(step.shortfall());
                Some(chooser)
            }
            _ => None,
        };
        if doer.is_some_and(|doer| !matches!(self.meaning(doer).kind, ExprKind::You)) {
            self.others_steps.insert(step.shortfall());
        }
        self.is_after_may &= !has_inner_steps(step);
    }

    /// The edits of the next step, if it only adds more numbers to the same holder.
    fn further_edits(
        &self,
        step: &'a Stmt,
        holder: Option<&'a Expr>,
        next: &'a Stmt,
    ) -> Option<&'a [Edit]> {
        let (
            StmtKind::Change { edits, .. },
            StmtKind::Change {
                holder: Some(next_holder),
                edits: more,
            },
        ) = (&step.kind, &next.kind)
        else {
            return None;
        };
        let is_simple = |edit: &Edit| {
            edit.operator == edits[0].operator
                && edit.value.constant().is_some()
                && edit.value.ty == Ty::Number
        };
        let is_same = next_holder.is_local(step.result()) || self.is_same(holder?, next_holder);
        (is_same && edits[0].operator.is_some() && edits.iter().chain(more).all(is_simple))
            .then_some(more)
    }

    fn note_result(&mut self, step: &'a Stmt, ty: Ty, target: Option<&'a Expr>) {
        self.names
            .extend(step.name.as_deref().map(|name| (step.result(), name)));
        if !target.is_some_and(|target| matches!(target.kind, ExprKind::This)) {
            self.mention(ty, Mention::Local(step.result()));
        }
    }

    /// " (the guess)", if a later step needs that name.
    fn naming(&self, step: &Stmt) -> String {
        let name = step
            .name
            .as_ref()
            .filter(|_| self.needed_names.contains(&step.result()));
        name.map(|name| format!(" (the {})", name.replace(['-', '_'], " ")))
            .unwrap_or_default()
    }

    fn tell(&mut self, step: &'a Stmt) -> String {
        match &step.kind {
            StmtKind::Do(call, ty) => {
                let text = self.verb(call);
                let verb = self.model.phrase(call.phrase).reads.split(' ').next();
                self.verbs.extend(
                    verb.filter(|verb| !verb.starts_with('{'))
                        .map(|verb| (step.result(), verb.to_owned())),
                );
                let target = self.model.phrase(call.phrase).target();
                self.note_result(
                    step,
                    *ty,
                    target.and_then(|hole| call.arguments[hole].as_ref()),
                );
                text + &self.naming(step)
            }
            StmtKind::Let(_, value) => {
                let text = self.choice(value).unwrap_or_else(|| {
                    let verb = if matches!(value.ty, Ty::Number | Ty::Choice(_)) {
                        "note"
                    } else {
                        "take"
                    };
                    format!("{verb} {}", self.value(value).text)
                });
                self.note_result(step, value.ty, None);
                text + &self.naming(step)
            }
            StmtKind::Assign {
                local,
                operator,
                value,
            } => {
                let name = self.names.get(local).copied().unwrap_or("amount");
                self.needed_names.insert(*local);
                self.measuring(name, |writer| {
                    writer.assignment(&format!("the {name}"), *operator, value)
                })
            }
            StmtKind::If {
                condition,
                then,
                otherwise,
            } => match condition.constant() {
                None => self.branches(condition, then, otherwise),
                Some(0) => self.steps(otherwise),
                Some(_) => self.steps(then),
            },
            StmtKind::LastingChange(change) => {
                let edits: Vec<&Edit> = change.edits.iter().collect();
                let text = self.change(Some(&change.holder), &edits);
                let text = format!("{text} {}", self.until(&change.until));
                self.note_result(step, step.result_type(), Some(&change.holder));
                text + &self.naming(step)
            }
            StmtKind::Group(steps) => self.steps(steps),
            StmtKind::ForEach { item, list, body } => self.for_each(*item, list, body),
            StmtKind::Repeat(count, body) => self.repeat(count, body),
            StmtKind::While(condition, body) => format!(
                "as long as {}, {}",
                self.condition(condition, false),
                self.in_line(body)
            ),
            StmtKind::Return(_) => "stop".into(),
            StmtKind::Cancel => self.cancel_words.unwrap_or("cancel it").to_owned(),
            StmtKind::Announce(call) => self.call(call).statement(),
            StmtKind::Choose { chooser, options } => self.modes(chooser, options),
            StmtKind::Secretly {
                players,
                player,
                choice,
                chosen,
                body,
            } => {
                let (who, outer) = (self.value(players), self.doer.replace(players));
                self.aliases.insert(*player, players);
                let what = self.chosen(choice);
                self.doer = outer;
                self.aliases.remove(player);
                self.mention(choice.ty, Mention::Local(*chosen));
                format!(
                    "{}. For each choice, {}",
                    who.does(&format!("chooses {what} in secret")),
                    self.steps(body)
                )
            }
            StmtKind::Linger { ability, until } => self.lingering(ability, until.as_ref()),
            StmtKind::Change { .. }
            | StmtKind::Require(_)
            | StmtKind::FallShort
            | StmtKind::RunSteps(_)
            | StmtKind::RunPhase(..) => String::new(),
        }
    }

    /// Each branch begins with the pronouns as they were.
    pub fn apart(&mut self, steps: &'a [Stmt]) -> String {
        let before = (self.it, self.them, self.that_many);
        let text = self.steps(steps);
        let keep = |before: Mention, now: Mention| if before == now { now } else { Mention::Other };
        let it = if let Mention::Local(_) = before.0 {
            before.0
        } else {
            keep(before.0, self.it)
        };
        (self.it, self.them, self.that_many) = (it, before.1, before.2);
        text
    }

    fn branches(&mut self, condition: &'a Expr, then: &'a [Stmt], otherwise: &'a [Stmt]) -> String {
        let (before, holds) = (self.it, self.condition(condition, false));
        if condition.finds_a_card() {
            self.it = Mention::Other;
        }
        let text = format!("if {holds}, {}", self.apart(then));
        if condition.finds_a_card() && before != Mention::This {
            self.it = before;
        }
        let lead = match (then.last().map(|last| &last.kind), otherwise) {
            (_, []) => return text,
            // "Otherwise" would seem to go with the inner one.
            (Some(StmtKind::If { .. }), _) => {
                format!(
                    "If instead {}",
                    self.aside(|writer| writer.condition(condition, true))
                )
            }
            _ => "Otherwise".into(),
        };
        format!("{text}. {lead}, {}", self.apart(otherwise))
    }

    fn for_each(&mut self, item: LocalId, list: &'a Expr, body: &'a [Stmt]) -> String {
        let each = self.each(list);
        self.mention(list.ty.item(), Mention::Local(item));
        format!("for {each}, {}", self.in_line(body))
    }

    fn repeat(&mut self, count: &'a Expr, body: &'a [Stmt]) -> String {
        let times = match self
            .measuring("repeat", |writer| writer.value(count).text)
            .as_str()
        {
            "1" => "once".into(),
            "2" => "twice".into(),
            count if count.contains(' ') && count != "that many" => {
                format!("as many times as {count}")
            }
            count => format!("{count} times"),
        };
        match (body, &count.kind) {
            ([_], ExprKind::Count(list)) if times == "that many times" => {
                format!("for {}, {}", self.each(list), self.in_line(body))
            }
            (
                [
                    Stmt {
                        kind: StmtKind::Do(..) | StmtKind::Change { .. },
                        ..
                    },
                ],
                _,
            ) => match self.in_line(body) {
                deed if deed.ends_with(|last: char| last.is_ascii_digit()) => {
                    format!("{deed}, {times} over")
                }
                deed => format!("{deed} {times}"),
            },
            _ => format!("do this {times}: {}", self.in_line(body)),
        }
    }
}

/// Such a step cannot go on from "may".
pub(super) fn has_inner_steps(step: &Stmt) -> bool {
    match &step.kind {
        StmtKind::Do(call, _) => call
            .arguments
            .iter()
            .flatten()
            .any(|given| given.ty == Ty::Steps),
        StmtKind::Linger { .. } => true,
        _ => !step.blocks().is_empty(),
    }
}

/// Whether a plain noun phrase is named only to be the first thing that the next verb takes.
fn is_said_in(local: LocalId, value: &Expr, next: Option<&Stmt>) -> bool {
    let is_plain =
        matches!(&value.kind, ExprKind::Select(s) if !matches!(s.picker, Picker::Chosen(_)));
    let Some(
        next @ Stmt {
            kind: StmtKind::Do(..),
            ..
        },
    ) = next.filter(|_| is_plain)
    else {
        return false;
    };
    let mut first = None;
    Node::Stmt(next).walk(&mut |node| {
        if let (None, Node::Expr(expr)) = (first, node) {
            first = Some(expr.is_local(local));
        }
    });
    first == Some(true)
}
