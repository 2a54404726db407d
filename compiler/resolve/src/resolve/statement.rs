//! Blocks of statements, and what each makes the pronouns after it mean.

use std::iter::Peekable;

use evc_bytecode::Label;
use evc_dsl::{AtomKind, Line};
use evc_model::walk::Node;
use evc_model::*;

use super::other::Antecedent;
use super::step::Heading;
use super::{Binding, Resolver, Scope, number, step, value};

type Lines<'l> = Peekable<std::slice::Iter<'l, Line>>;

/// How many `else if` may follow one another.
const MAX_BRANCHES: usize = 100;

impl Resolver<'_> {
    pub fn block(&mut self, lines: &[Line], outer: &Scope) -> Block {
        let mut scope = outer.clone();
        let mut lines = lines.iter().peekable();
        let mut block = Vec::new();
        while let Some(line) = lines.next() {
            block.extend(with_room(|| self.statement(line, &mut lines, &mut scope)));
        }
        block
    }

    fn body(&mut self, line: &Line, scope: &Scope) -> Block {
        let lines = self.required_body(line);
        self.block(lines, scope)
    }

    fn branch(&mut self, line: &Line, condition: Option<&Expr>, scope: &Scope) -> Block {
        let mut inner = scope.clone();
        inner.note_rival_card(condition.is_some_and(Expr::finds_a_card));
        self.body(line, &inner)
    }

    /// Takes the `else` lines that belong to it from `rest`.
    pub fn statement(
        &mut self,
        line: &Line,
        rest: &mut Lines<'_>,
        scope: &mut Scope,
    ) -> Option<Stmt> {
        let site = self.site(line);
        if is_else(line) {
            let message = "this `else` follows no `if` and no `may`";
            self.report(Diagnostic::error(Code::StrayElse, site, message));
            return None;
        }
        if is_option(line) {
            let message = "this `option` is not directly inside a `choose one`";
            self.report(
                Diagnostic::error(Code::UnexpectedWord, site, message)
                    .help("Give each option a line of its own, between `{` and `}`."),
            );
            return None;
        }
        scope.has_body = line.body.is_some();
        let Some((heading, prompt, is_secret)) = self.read(&line.atoms, scope, step::heading)
        else {
            self.pass_over(line, rest, scope);
            return None;
        };
        let name = match &heading {
            Heading::Step(_, name) | Heading::Let(name, _) => {
                name.as_ref().map(|name| name.text.clone())
            }
            _ => None,
        };
        let before_else = rest.clone();
        let kind = match heading {
            Heading::Step(step, name) => self.step(line, step, name, scope),
            Heading::Let(name, value) => {
                self.refuse_body(line);
                let id = LocalId::result(site);
                let binding = Binding {
                    is_at_most_one: value.is_at_most_one(),
                    ..Binding::new(id, value.ty, value.kinds)
                };
                if let Some(chooser) = value.chooser() {
                    scope.note_player(chooser);
                }
                introduce(scope, name, binding);
                scope.note_cards(self.model, Some(&value), binding);
                StmtKind::Let(id, value)
            }
            Heading::If(condition) => StmtKind::If {
                then: self.branch(line, Some(&condition), scope),
                condition,
                otherwise: self.otherwise(rest, scope, MAX_BRANCHES),
            },
            Heading::ForEach(list, name) => {
                let ty = list.ty.item();
                let item = Binding::new(LocalId::named(site), ty, list.kinds);
                let mut inner = scope.clone();
                inner.mention(item);
                inner.antecedents.push(self.item_of(&list, item));
                inner.names.extend(name.map(|name| (name.text, item)));
                let (item, body) = (item.id, self.body(line, &inner));
                StmtKind::ForEach { item, list, body }
            }
            Heading::ForEachValue(values, name) => {
                let item = Binding::new(LocalId::named(site), values.ty(), ANY_KIND);
                let mut inner = scope.clone();
                inner.mention(item);
                inner.names.extend(name.map(|name| (name.text, item)));
                let (item, body) = (item.id, self.body(line, &inner));
                StmtKind::ForEachValue { item, values, body }
            }
            Heading::SecretTurn(players) => {
                let player = Binding::new(LocalId::doer(players.site), Ty::Player, ANY_KIND);
                let mut inner = scope.clone();
                inner.mention(player);
                inner.hand_to(&player.at(players.site), player.id);
                let (player, body) = (player.id, self.body(line, &inner));
                StmtKind::SecretTurn {
                    players,
                    player,
                    body,
                }
            }
            Heading::Repeat(count) => StmtKind::Repeat(count, self.body(line, scope)),
            Heading::While(condition) => StmtKind::While(condition, self.body(line, scope)),
            Heading::May(chooser, cost) => {
                let mode = |name: &str, passes, body| Mode {
                    name: name.into(),
                    subjects: None,
                    targets: Vec::new(),
                    condition: None,
                    passes,
                    body,
                };
                let mut inner = scope.handed_to(&chooser, LocalId::chooser(chooser.site));
                let yes = match cost {
                    None => mode(Label::YES, false, self.body(line, &inner)),
                    Some(cost) => {
                        let could = ExprKind::Could(Box::new(chooser.clone()), vec![cost.clone()]);
                        Mode {
                            condition: Some(flag(could, cost.site)),
                            ..mode(Label::YES, false, self.paid_for(line, cost, &inner))
                        }
                    }
                };
                inner.doer = scope.doer;
                let no = mode(Label::NO, true, self.otherwise(rest, &inner, MAX_BRANCHES));
                StmtKind::Choose {
                    chooser,
                    options: vec![yes, no],
                    several: None,
                }
            }
            Heading::ChooseOne(chooser, several) => {
                let lines = self.required_body(line);
                // They pick what happens, which is still yours to do.
                let mut inner = scope.handed_to(&chooser, LocalId::chooser(chooser.site));
                inner.doer = scope.doer;
                let options =
                    Vec::from_iter(lines.iter().filter_map(|line| self.mode(line, &inner)));
                let is_special = |mode: &Mode| mode.passes || mode.subjects.is_some();
                if several.is_some() && options.iter().any(is_special) {
                    let message = "where several are chosen, no option `passes` or is `for each`";
                    let help =
                        "Write `choose up to 2`, or choose the card among the option's steps.";
                    self.report(Diagnostic::error(Code::NeverWorks, site, message).help(help));
                }
                StmtKind::Choose {
                    chooser,
                    options,
                    several,
                }
            }
            Heading::Secretly(players, player, choice) => {
                let chosen = Binding::new(LocalId::named(site), choice.ty, choice.kinds);
                let mut inner = scope.clone();
                inner.mention(chosen);
                inner.mention(player);
                inner
                    .antecedents
                    .extend([chosen, player].map(Antecedent::close));
                StmtKind::Secretly {
                    players,
                    player: player.id,
                    choice,
                    chosen: chosen.id,
                    body: self.body(line, &inner),
                }
            }
            Heading::Delayed(heading) => StmtKind::Linger {
                ability: Box::new(self.trigger(line, heading)),
                until: Vec::new(),
            },
            Heading::Grant(holder, until) => {
                let result = Binding::new(
                    LocalId::result(site),
                    change_result(Some(&holder)),
                    holder.kinds,
                );
                let grant = self.grant(line, holder.clone(), until, scope);
                if !matches!(holder.kind, ExprKind::This) {
                    scope.mention(result);
                }
                scope.note_cards(self.model, Some(&holder), result);
                grant
            }
            Heading::Until(until) => self.lasting(line, until, &scope.lingering()),
        };
        let own_lines = before_else.len() - rest.len();
        let last = before_else.take(own_lines).next_back().unwrap_or(line);
        let step = Stmt {
            kind,
            prompt,
            is_secret,
            name,
            site,
            extent: site.to(Site::new(self.item, last.span)),
        };
        self.note_outcome(&step, scope);
        scope.note_rival_card(self.model.names_a_card_aside(&step));
        if let (Some(count), true) = (
            &mut scope.that_many,
            self.model.has_two_quantities(&step.kind),
        ) {
            count.has_rival = true;
        }
        Some(step)
    }

    /// The cost, and then the line's body if that was paid.
    fn paid_for(&mut self, line: &Line, cost: Stmt, scope: &Scope) -> Block {
        if line.body.is_none() {
            return vec![cost];
        }
        let paid = flag(
            ExprKind::Succeeded(cost.shortfall(), evc_model::Asked::OfStep),
            cost.site,
        );
        let rest = StmtKind::If {
            condition: paid,
            then: self.body(line, scope),
            otherwise: Vec::new(),
        };
        let site = cost.site.after();
        vec![cost, Stmt::new(rest, site)]
    }

    fn item_of(&self, list: &Expr, item: Binding) -> Antecedent {
        match &list.kind {
            ExprKind::Select(all) => Antecedent::close(item).like(self.model, all).unchained(),
            _ => Antecedent::close(item),
        }
    }

    /// Says what a later `if you do` asks about.
    fn note_outcome(&self, step: &Stmt, scope: &mut Scope) {
        match &step.kind {
            StmtKind::If { condition, .. }
                if Node::Expr(condition).any(&mut Node::asks_about_a_step) =>
            {
                let asks_for_failure = condition.asks_for_failure();
                if let Some((failure, earlier)) = scope.sequel
                    && asks_for_failure == Some(failure)
                {
                    scope.last_step = Some(earlier);
                }
                scope.sequel = asks_for_failure.map(|failure| (failure, step.shortfall()));
            }
            // A number that is only noted is nothing that could fail.
            StmtKind::Let(_, value) if !value.can_be_missing() && scope.last_step.is_some() => {}
            StmtKind::Require(_) | StmtKind::Assign { .. } => {}
            StmtKind::Announce(call) if self.model.phrase(call.phrase).can_be_cancelled() => {
                scope.note_step(step.site);
                scope.last_announcement = scope.last_step;
            }
            _ => scope.note_step(step.site),
        }
    }

    /// Still reports the mistakes in the body of a line that could not be read.
    fn pass_over(&mut self, line: &Line, rest: &mut Lines<'_>, scope: &mut Scope) {
        scope.lose_track();
        scope.broken.extend(given_name(line).map(str::to_owned));
        if matches!(line.first_word(), Some("if" | "for" | "repeat")) {
            self.block(line.children(), scope);
        }
        self.otherwise(rest, scope, MAX_BRANCHES);
    }

    fn step(
        &mut self,
        line: &Line,
        mut step: StmtKind,
        name: Option<Name>,
        scope: &mut Scope,
    ) -> StmtKind {
        let id = LocalId::result(self.site(line));
        let (mut takes_body, made) = (false, self.kinds_made(&step));
        let (ty, affected) = match &mut step {
            StmtKind::Do(call, ty) => {
                for argument in call.arguments.iter_mut().flatten() {
                    if let ExprKind::Steps(steps) = &mut argument.kind {
                        *steps = self.block(line.children(), scope);
                        takes_body = true;
                    }
                }
                if let (Some(_), [Some(doer), ..]) = (call.doer, &call.arguments[..]) {
                    scope.note_doer(doer);
                }
                let target = self.model.phrase(call.phrase).target();
                (
                    Some(*ty),
                    target.and_then(|hole| call.arguments[hole].as_ref()),
                )
            }
            StmtKind::Change { holder, .. } => {
                (Some(change_result(holder.as_ref())), holder.as_ref())
            }
            StmtKind::LastingChange(change) => (
                Some(change_result(Some(&change.holder))),
                Some(&change.holder),
            ),
            StmtKind::Announce(_) => (Some(Ty::Flag), None),
            _ => (None, None),
        };
        if !takes_body {
            self.refuse_body(line);
        }
        let is_this = affected.is_some_and(|target| matches!(target.kind, ExprKind::This));
        let kinds = affected.map(|target| target.kinds);
        if let Some(ty) = ty {
            let kinds = kinds.unwrap_or(made);
            let result = Binding {
                is_at_most_one: affected.is_some_and(Expr::is_at_most_one),
                ..Binding::new(id, ty, kinds)
            };
            if name.is_some() || !is_this {
                introduce(scope, name, result);
            }
            match affected {
                Some(player) if player.ty.item() == Ty::Player => scope.note_player(player),
                _ => scope.note_cards(self.model, affected, result),
            }
        }
        step
    }

    fn kinds_made(&self, step: &StmtKind) -> Kinds {
        let StmtKind::Do(call, _) = step else {
            return ANY_KIND;
        };
        let declared = self.model.phrase(call.phrase).returns;
        declared.map_or(ANY_KIND, |(_, kinds)| kinds)
    }

    fn otherwise(&mut self, rest: &mut Lines<'_>, scope: &Scope, room: usize) -> Block {
        let Some(line) = rest.next_if(|line| is_else(line)) else {
            return Vec::new();
        };
        if line.atoms.len() == 1 {
            return self.body(line, scope);
        }
        if room == 0 {
            let message = format!("an `if` cannot have more than {MAX_BRANCHES} `else if`");
            self.report(Diagnostic::error(Code::TooMany, self.site(line), message));
            while rest.next_if(|line| is_else(line)).is_some() {}
            return Vec::new();
        }
        let condition = self.read(&line.atoms[1..], scope, |parser| {
            parser.words("if")?;
            value::of_type(parser, Ty::Flag)
        });
        let then = self.branch(line, condition.as_ref(), scope);
        let otherwise = with_room(|| self.otherwise(rest, scope, room - 1));
        let kind = condition.map(|condition| StmtKind::If {
            condition,
            then,
            otherwise,
        });
        let site = self.site(line);
        kind.map(|kind| Stmt::new(kind, site)).into_iter().collect()
    }

    /// `option "hide" if …: …`
    fn mode(&mut self, line: &Line, scope: &Scope) -> Option<Mode> {
        let id = LocalId::named(self.site(line));
        let subject = |list: &Expr| Binding::new(id, list.ty.item(), list.kinds);
        let mut mode = self.read(&line.atoms, &scope.made_pure(), |parser| {
            parser.words("option")?;
            let name = parser.text()?.to_owned();
            let list = if parser.eat("for") {
                Some(number::list(parser)?)
            } else {
                None
            };
            if let Some(list) = &list {
                parser.scope.mention(subject(list));
            }
            let condition = if parser.eat("if") {
                Some(value::of_type(parser, Ty::Flag)?)
            } else {
                None
            };
            let mut targets = Vec::new();
            parser.comma();
            parser.attempt(|parser| super::aim::targeting(parser, &mut targets));
            parser.comma();
            Some(Mode {
                name,
                targets,
                subjects: list.map(|list| (id, list)),
                condition,
                passes: parser.eat("passes"),
                body: Vec::new(),
            })
        })?;
        let mut inner = scope.clone();
        if let Some((_, list)) = &mode.subjects {
            inner.mention(subject(list));
            inner.antecedents.push(self.item_of(list, subject(list)));
        }
        mode.targets
            .iter()
            .for_each(|target| super::aim::introduce(&mut inner, target));
        super::aim::mention(self.model, &mut inner, &mode.targets);
        mode.body = self.block(line.children(), &inner);
        Some(mode)
    }

    /// `until end of turn { … }` holds abilities, or just what a static ability would say.
    fn lasting(&mut self, line: &Line, until: Vec<EventPattern>, scope: &Scope) -> StmtKind {
        let step = |ability: Ability| {
            let site = ability.site;
            let (ability, until) = (Box::new(ability), until.clone());
            Stmt::new(StmtKind::Linger { ability, until }, site)
        };
        StmtKind::Group(
            self.abilities_under(line, scope)
                .into_iter()
                .map(step)
                .collect(),
        )
    }
}

fn flag(kind: ExprKind, site: evc_model::Site) -> Expr {
    Expr {
        kind,
        ty: Ty::Flag,
        kinds: ANY_KIND,
        site,
    }
}

fn introduce(scope: &mut Scope, name: Option<Name>, binding: Binding) {
    scope.mention(binding);
    if let Some(name) = name {
        let is_changeable = !binding.ty.is_list();
        scope.name(
            &name.text,
            Binding {
                is_changeable,
                ..binding
            },
        );
    }
}

/// The name that a line would give with `let` or `as`, by its shape alone.
fn given_name(line: &Line) -> Option<&str> {
    let kinds: Vec<&AtomKind> = line.atoms.iter().map(|atom| &atom.kind).collect();
    match kinds[..] {
        [_, AtomKind::Word(name), AtomKind::Symbol("="), ..] => Some(name),
        [AtomKind::Word(first), AtomKind::Word(name), ..] if first == "let" => Some(name),
        [.., AtomKind::Word(before), AtomKind::Word(name)] if before == "as" => Some(name),
        _ => None,
    }
}

fn is_option(line: &Line) -> bool {
    let second = line.atoms.get(1).map(|atom| &atom.kind);
    line.first_word() == Some("option") && matches!(second, Some(AtomKind::Text(_)))
}

fn is_else(line: &Line) -> bool {
    matches!(line.first_word(), Some("else" | "otherwise"))
}
