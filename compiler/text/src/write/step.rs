//! Steps, with those merged that can be said as one.

use evc_bytecode::Operator;
use evc_model::walk::Node;
use evc_model::*;
use evc_model::{Telling, Values};

use super::change::order;
use super::value::spaced;
use super::writer::{Mention, Writer};
use crate::plan::*;
use crate::plan::{Picking, Piece, Wording};
use crate::voice::Idiom;

impl<'a> Writer<'a> {
    pub fn steps(&mut self, steps: &'a [Stmt]) -> Vec<Step> {
        with_room(|| self.merged_steps(steps))
    }

    fn merged_steps(&mut self, steps: &'a [Stmt]) -> Vec<Step> {
        let (mut told, mut rest) = (Vec::new(), steps);
        while let Some((step, later)) = rest.split_first() {
            rest = later;
            self.note_doer(step);
            if self.model.is_bookkeeping_step(step) {
                self.pass_over(step);
                continue;
            }
            if let StmtKind::If { condition, .. } = &step.kind {
                told.extend(self.targets_before(condition));
            }
            let (known, is_related) = (told.len(), self.speaks_of_earlier(step));
            told.extend(match &step.kind {
                StmtKind::Change { holder, edits } => {
                    let mut edits: Vec<&Edit> = edits.iter().collect();
                    let mut last = step;
                    while let Some((next, later)) = rest.split_first()
                        && let Some(more) = self.further_edits(last, holder.as_ref(), next)
                    {
                        edits.extend(more);
                        (last, rest) = (next, later);
                    }
                    let act = self.change(holder.as_ref(), &edits);
                    Some(self.giving(act, last, holder.as_ref()))
                }
                StmtKind::Let(local, you)
                    if matches!(you.kind, ExprKind::You) && !is_assigned(*local, later) =>
                {
                    self.locals.aliases.insert(*local, you);
                    self.locals
                        .yours
                        .extend(step.name.as_deref().map(|name| (*local, name)));
                    continue;
                }
                StmtKind::Let(local, card)
                    if matches!(card.kind, ExprKind::Local(_) | ExprKind::This)
                        && card.ty != Ty::Number
                        && !is_assigned(*local, later) =>
                {
                    self.locals
                        .aliases
                        .extend([(*local, card), (step.result(), card)]);
                    continue;
                }
                StmtKind::Let(local, value) if is_said_in(*local, value, later.first()) => {
                    self.locals.postponed = Some((*local, value));
                    continue;
                }
                StmtKind::Require(condition) if !later.is_empty() => Some(Step::If {
                    condition: self.condition(condition, false),
                    then: self.steps(std::mem::take(&mut rest)),
                    otherwise: None,
                    opposite: None,
                }),
                _ => self.step(step),
            });
            if let Some(Step::Act(act)) = told.get_mut(known) {
                act.is_related = is_related;
                act.is_a_line = !is_related && self.has_a_line(step, act);
                if let Some(lines) = self.as_lines(act) {
                    told.splice(known.., lines);
                }
            }
            if self.model.names_a_card_aside(step) {
                self.focus.it = Mention::Other;
            }
            if self.model.has_two_quantities(&step.kind) {
                self.focus.that_many = Mention::Other;
            }
        }
        told
    }

    /// What a step that is not printed gives is what it was given.
    fn pass_over(&mut self, step: &'a Stmt) {
        let given = match &step.kind {
            StmtKind::Do(call, _) => (self.model.phrase(call.phrase).target())
                .and_then(|hole| call.arguments[hole].as_ref()),
            StmtKind::Change { holder, .. } => holder.as_ref(),
            _ => None,
        };
        self.locals
            .aliases
            .extend(given.map(|given| (step.result(), given)));
    }

    /// For an "if they do" after it.
    fn note_doer(&mut self, step: &'a Stmt) {
        if step.blocks().is_empty() && Node::Stmt(step).any(&mut can_be_declined) {
            self.locals.offers.insert(step.shortfall());
        }
        if let StmtKind::Choose { .. } = step.kind {
            self.locals.offers.insert(step.shortfall());
        }
        let doer = doer_of(step);
        if doer.is_some_and(|doer| !matches!(self.meaning(doer).kind, ExprKind::You)) {
            self.locals.others_steps.insert(step.shortfall());
        }
    }

    /// The edits of the next step, if it only adds more numbers to the same holder.
    fn further_edits(
        &self,
        step: &Stmt,
        holder: Option<&Expr>,
        next: &'a Stmt,
    ) -> Option<&'a [Edit]> {
        let StmtKind::Change { edits, .. } = &step.kind else {
            return None;
        };
        let StmtKind::Change {
            holder: Some(next_holder),
            edits: more,
        } = &next.kind
        else {
            return None;
        };
        let operator = edits[0]
            .operator
            .or(Some(Operator::Add).filter(|_| self.gives_a_keyword(&edits[0])));
        let is_simple = |edit: &Edit| {
            (edit.operator == operator
                && edit.value.constant().is_some()
                && edit.value.ty == Ty::Number
                && operator.is_some())
                || (self.gives_a_keyword(edit) && operator == Some(Operator::Add))
        };
        let next_holder = match &next_holder.kind {
            ExprKind::Select(all) => all.whole_list().unwrap_or(next_holder),
            _ => next_holder,
        };
        let is_same = next_holder.is_local(step.result()) || self.is_same(holder?, next_holder);
        (is_same
            && !self.model.is_bookkeeping_step(next)
            && edits.iter().chain(more).all(is_simple))
        .then_some(more)
    }

    /// Notes what the step gives, and has the act name that if a later step needs the name.
    fn giving(&mut self, mut act: Act, step: &'a Stmt, target: Option<&Expr>) -> Step {
        let (result, name) = (step.result(), step.name.as_deref());
        self.locals.names.extend(name.map(|name| (result, name)));
        if !target.is_some_and(|target| matches!(target.kind, ExprKind::This)) {
            self.mention(step.result_type(), Mention::Local(result));
            let cards = match &step.kind {
                StmtKind::Let(_, value) => Some(value),
                _ => target,
            };
            let is_single = |cards: &Expr| match cards.kind {
                ExprKind::Local(list) => self.locals.singles.contains(&list),
                _ => cards.is_at_most_one(),
            };
            if cards.is_some_and(is_single) {
                self.locals.singles.insert(result);
                self.mention(Ty::Card, Mention::Local(result));
            }
        }
        act.name = name
            .filter(|_| self.locals.needed.contains(&result))
            .map(spaced);
        Step::Act(act)
    }

    fn step(&mut self, step: &'a Stmt) -> Option<Step> {
        let act = |statement: Statement| Step::Act(statement.into());
        Some(match &step.kind {
            StmtKind::Do(call, _) => {
                let statement = self.verb(call);
                let reading = self.voice.reading(call.phrase);
                let verb = reading
                    .first_word()
                    .map(|verb| (step.result(), verb.clone()));
                self.locals.verbs.extend(verb);
                let target = self.model.phrase(call.phrase).target();
                let target = target.and_then(|hole| call.arguments[hole].as_ref());
                self.giving(statement.into(), step, target)
            }
            StmtKind::Let(_, value) => {
                let statement = self.choice(value).unwrap_or_else(|| match value.ty {
                    Ty::Number | Ty::Choice(_) => order(Predicate::Note(self.value(value))),
                    _ => order(Predicate::Take(self.value(value))),
                });
                self.giving(statement.into(), step, None)
            }
            StmtKind::Assign {
                local,
                operator,
                value,
            } => {
                let name = self.locals.names.get(local).copied().unwrap_or("amount");
                let place = self.named(*local, name, value.ty);
                act(self.assignment(name, place, *operator, value))
            }
            StmtKind::If {
                condition,
                then,
                otherwise,
            } => match condition.constant() {
                None if self.model.is_bookkeeping(condition) => Step::Group(self.steps(then)),
                None if self.form(Idiom::Instead).is_some() && are_alike(then, otherwise) => {
                    Step::Instead {
                        less: self.steps(otherwise),
                        condition: self.condition(condition, false),
                        more: self.steps(then),
                    }
                }
                None => self.branches(condition, then, otherwise),
                Some(0) => Step::Group(self.steps(otherwise)),
                Some(_) => Step::Group(self.steps(then)),
            },
            StmtKind::LastingChange(change) => {
                let mut act = self.change(Some(&change.holder), &Vec::from_iter(&change.edits));
                act.until = self.until(&change.until);
                self.giving(act, step, Some(&change.holder))
            }
            StmtKind::Grant(grant) => {
                let act = self.grant(grant);
                self.giving(act, step, Some(&grant.holder))
            }
            StmtKind::Group(steps) => Step::Group(self.steps(steps)),
            StmtKind::ForEach { item, list, body } => {
                let each = self.each(list);
                self.mention(list.ty.item(), Mention::Local(*item));
                let steps = self.steps(body);
                let is_theirs = |step| doer_of(step).is_some_and(|who| who.is_local(*item));
                match body.iter().all(is_theirs) {
                    true => for_each(each, steps),
                    false => Step::ForEach(each, steps),
                }
            }
            StmtKind::ForEachValue { item, values, body } => {
                let each = match values {
                    Values::Numbers(ends) => {
                        let span =
                            Thing::Span(Box::new([self.value(&ends[0]), self.value(&ends[1])]));
                        Thing::EachOf(Box::new(span))
                    }
                    Values::Tags(_, except)
                        if let [
                            Expr {
                                kind: ExprKind::Compute(_, _, own),
                                ..
                            },
                        ] = &except[..] =>
                    {
                        Thing::EachOf(Box::new(self.value(own)))
                    }
                    Values::Members(set, except) | Values::Tags(set, except) => {
                        self.member(*set, Picking::Each, except)
                    }
                };
                self.mention(values.ty(), Mention::Local(*item));
                Step::ForEach(each, self.steps(body))
            }
            StmtKind::SecretTurn {
                players,
                player,
                body,
            } => {
                let who = self.value(players);
                self.locals.aliases.insert(*player, players);
                let outer = self.asked.replace(who.clone());
                let steps = self.done_by(Some(players), |writer| writer.steps(body));
                self.asked = outer;
                Step::SecretTurn(who, steps)
            }
            StmtKind::Tell(told) => {
                let statement = self.telling(told);
                act(self.order(statement))
            }
            StmtKind::Repeat(count, body) => self.repeat(count, body),
            StmtKind::While(holds, body) => {
                Step::While(self.condition(holds, false), self.steps(body))
            }
            StmtKind::Return(_) => Step::Stop,
            StmtKind::Cancel => act(self.worded(self.cancel_words.unwrap_or("cancel it"))),
            StmtKind::Announce(call) => act(self.call(call)),
            StmtKind::Choose {
                chooser,
                options,
                several,
            } => self.modes(chooser, options, several.as_deref()),
            StmtKind::Secretly {
                players,
                player,
                choice,
                chosen,
                body,
            } => {
                let who = self.value(players);
                self.locals.aliases.insert(*player, players);
                let what = self.done_by(Some(players), |writer| writer.chosen(choice));
                self.locals.aliases.remove(player);
                self.mention(choice.ty, Mention::Local(*chosen));
                let choice = Statement::new(who, Predicate::ChoosesInSecret(what));
                Step::Secretly(choice, self.steps(body))
            }
            StmtKind::Linger { ability, until } => {
                Step::Later(self.until(until), self.ability(ability, until.is_empty()))
            }
            StmtKind::Change { .. }
            | StmtKind::Require(_)
            | StmtKind::FallShort
            | StmtKind::RunSteps(_)
            | StmtKind::RunPhase(..) => return None,
        })
    }

    /// "tell your opponent, of each card in their hand, whether it is RED"
    fn telling(&mut self, told: &'a Telling) -> Statement {
        let word = |word: &str| Piece::Word(word.into());
        let mut pieces = vec![
            word("tell"),
            Piece::Space,
            Piece::Thing(self.value(&told.players)),
        ];
        self.locals.aliases.insert(told.player, &told.players);
        self.done_by(Some(&told.players), |writer| {
            let is_one = told.cards.ty == Ty::Card;
            if is_one {
                writer.locals.aliases.insert(told.candidate, &told.cards);
            } else {
                let each = Piece::Thing(writer.each(&told.cards));
                pieces.extend([
                    word(","),
                    Piece::Space,
                    word("of"),
                    Piece::Space,
                    each,
                    word(","),
                ]);
                writer.mention(Ty::Card, Mention::Local(told.candidate));
            }
            let fact = match told.fact.ty {
                Ty::Flag => Thing::Whether(Box::new(writer.condition(&told.fact, false))),
                _ => writer.value(&told.fact),
            };
            pieces.extend([Piece::Space, Piece::Thing(fact)]);
        });
        Statement::new(
            None,
            Predicate::Worded(Wording {
                phrase: None,
                pieces,
            }),
        )
    }

    /// Each branch begins with the pronouns as they were.
    pub fn apart(&mut self, steps: &'a [Stmt]) -> Vec<Step> {
        let before = self.focus;
        let told = self.steps(steps);
        self.focus.it = match before.it {
            Mention::Local(_) => before.it,
            it if it == self.focus.it => it,
            _ => Mention::Other,
        };
        (self.focus.them, self.focus.that_many) = (before.them, before.that_many);
        told
    }

    fn branches(&mut self, holds: &'a Expr, then: &'a [Stmt], otherwise: &'a [Stmt]) -> Step {
        let (before, condition) = (self.focus.it, self.condition(holds, false));
        if holds.finds_a_card() {
            self.focus.it = Mention::Other;
        }
        let ends_with_if =
            (then.last()).is_some_and(|last| matches!(last.kind, StmtKind::If { .. }));
        let then = self.apart(then);
        if holds.finds_a_card() && before != Mention::This {
            self.focus.it = before;
        }
        Step::If {
            condition,
            then,
            opposite: (ends_with_if && !otherwise.is_empty())
                .then(|| self.aside(|writer| writer.condition(holds, true))),
            otherwise: (!otherwise.is_empty()).then(|| self.apart(otherwise)),
        }
    }

    fn repeat(&mut self, count: &'a Expr, body: &'a [Stmt]) -> Step {
        let times = self.measuring("repeat", |writer| writer.value(count));
        match (body, &count.kind) {
            ([_], ExprKind::Count(list)) if times == Thing::THAT_MANY => {
                Step::ForEach(self.each(list), self.steps(body))
            }
            _ => Step::Repeat {
                times,
                is_simple: matches!(body, [only] if matches!(only.kind, StmtKind::Do(..) | StmtKind::Change { .. })),
                body: self.steps(body),
            },
        }
    }
}

/// Whether a plain noun phrase is named only to be the first thing that the next verb takes.
fn is_said_in(local: LocalId, value: &Expr, next: Option<&Stmt>) -> bool {
    let is_plain =
        matches!(&value.kind, ExprKind::Select(s) if !matches!(s.picker, Picker::Chosen(_)));
    let Some(next) = next.filter(|next| is_plain && matches!(next.kind, StmtKind::Do(..))) else {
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

/// Whether each is one step, and they have the same verb or change the same attribute.
fn are_alike(one: &[Stmt], other: &[Stmt]) -> bool {
    let ([one], [other]) = (one, other) else {
        return false;
    };
    match (&one.kind, &other.kind) {
        (StmtKind::Do(one, _), StmtKind::Do(other, _)) => one.phrase == other.phrase,
        (StmtKind::Change { edits: one, .. }, StmtKind::Change { edits: other, .. }) => {
            one[0].attribute == other[0].attribute
        }
        _ => false,
    }
}

fn is_assigned(name: LocalId, steps: &[Stmt]) -> bool {
    let sets_it = &mut |node: Node<'_>| matches!(node, Node::Stmt(Stmt { kind: StmtKind::Assign { local, .. }, .. }) if *local == name);
    steps.iter().any(|step| Node::Stmt(step).any(sets_it))
}

/// "up to 2 cards", "any number of cards"
fn can_be_declined(node: Node<'_>) -> bool {
    let Node::Selection(selection) = node else {
        return false;
    };
    let takes_none = match &selection.take {
        Take::UpTo(_) => true,
        Take::Between(fewest, _) => fewest.constant() == Some(0),
        _ => false,
    };
    takes_none && matches!(selection.picker, Picker::Chosen(_))
}

/// Says of each player what the steps say of "that player", if they are all that player's.
fn for_each(each: Thing, mut steps: Vec<Step>) -> Step {
    let that_player = Thing::Person(Person::That);
    let is_theirs = |step: &Step| {
        matches!(step, Step::Act(Act { statements, until: None, name: None, .. })
            if statements.iter().all(|it| it.subject.as_ref() == Some(&that_player)))
    };
    let is_of_players = matches!(&each, Thing::Cards(all) if all.noun.head == Head::Player && all.noun.relatives.is_empty());
    match &mut steps[..] {
        _ if !is_of_players => Step::ForEach(each, steps),
        [Step::Choose(who, ..)] if *who == that_player => {
            *who = each;
            Step::Group(steps)
        }
        all @ [_, ..] if all.iter().all(is_theirs) => {
            let mut whole = Act::default();
            for step in all {
                if let Step::Act(act) = step {
                    whole.statements.append(&mut act.statements);
                }
            }
            for (index, statement) in whole.statements.iter_mut().enumerate() {
                statement.subject = Some(each.clone());
                statement.shared = if index == 0 {
                    Shared::Nothing
                } else {
                    Shared::Subject
                };
            }
            Step::Act(whole)
        }
        _ => Step::ForEach(each, steps),
    }
}

/// Who does it, if its words say.
pub(super) fn doer_of(step: &Stmt) -> Option<&Expr> {
    match &step.kind {
        StmtKind::Do(call, _) => call.who(),
        StmtKind::Let(_, value) => value.chooser(),
        StmtKind::Change { holder, .. } => holder.as_ref().filter(|who| who.ty == Ty::Player),
        StmtKind::Choose { chooser, .. } => Some(chooser),
        _ => None,
    }
}
