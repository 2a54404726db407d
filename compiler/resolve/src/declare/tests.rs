//! `test` blocks.

use std::iter::Peekable;

use evc_bytecode::Comparison;
use evc_dsl::Line;
use evc_load::Item;
use evc_model::walk::Node;
use evc_model::*;
use evc_notation::scenario::Verdict;
use evc_notation::{Move, Outcome};

use super::items::{Declaration, Sort};
use super::position::seat;
use super::word;
use crate::resolve::{Parser, Resolver, Scope, Tok, value};

/// None if it has no name. It begins from the `shared` position of its file.
pub fn test(
    model: &Model,
    item: &Item,
    shared: Option<&Test>,
    diagnostics: &mut Vec<Diagnostic>,
) -> Option<Test> {
    let declaration = Declaration::new(0, item, Sort::Test);
    if declaration.atoms.is_empty() || item.line.damaged {
        diagnostics.extend(declaration.malformed());
        return None;
    }
    let mut resolver = Resolver {
        model,
        item: item.id,
        diagnostics,
    };
    let name = |parser: &mut Parser<'_>| parser.text().map(str::to_owned);
    let name = resolver.read(declaration.atoms, &Scope::pure(), name)?;
    Some(resolver.test(declaration, name, shared))
}

impl Resolver<'_> {
    fn test(&mut self, declaration: Declaration<'_>, name: String, shared: Option<&Test>) -> Test {
        let mut test = Test::new(name, declaration.site());
        let mut lines = declaration.line.children().iter().peekable();
        while let Some(line) = lines.next_if(|line| line.first_word() == Some("given")) {
            self.given(line, &mut test);
        }
        if let Some(shared) = shared {
            super::position::inherit(&mut test, shared);
        }
        // The names that `let` has given so far.
        let mut known = Scope::pure();
        let mut has_begun = false;
        while let Some(line) = lines.next() {
            let site = Site::new(declaration.item, line.heading_span());
            let step = match line.first_word() {
                // The line before it may be a `given` with a mistake.
                Some("given") if !has_begun => None,
                Some("given") => {
                    let message = "`given` comes before the steps of a test";
                    self.report(Diagnostic::error(Code::LateGiven, site, message));
                    None
                }
                Some("expect") => self.read(&line.atoms, &known, expectation),
                Some("chance") => self.read_line(line, script),
                _ if is_move(line) => self.read_line(line, |parser| {
                    let seat = seat(parser)?;
                    parser.words("choose")?;
                    let is_whole = parser.attempt(only).is_some();
                    let mut picks = match parser.takes_yielding || is_whole {
                        true => parser.separated("and", move_readings)?,
                        false => vec![move_readings(parser)?],
                    };
                    Some(match picks.len() > 1 || is_whole {
                        true => TestStep::ChooseSeveral(seat, picks),
                        false => TestStep::Choose(seat, picks.pop()?),
                    })
                }),
                _ => self
                    .free_step(line, &mut lines, &mut known)
                    .map(TestStep::Run),
            };
            has_begun |= step.is_some();
            if !matches!(step, None | Some(TestStep::Run(_))) {
                self.refuse_body(line);
            }
            let named = step.iter().flat_map(|step| named_cards(self.model, step));
            test.steps
                .extend(named.map(|card| (TestStep::ExpectFound(card.clone()), card.site)));
            test.steps.extend(step.map(|step| (step, site)));
        }
        let lines = declaration.line.children();
        if !lines.iter().any(|l| l.first_word() == Some("expect")) {
            let warning =
                Diagnostic::warning(Code::EmptyTest, test.site, "this test expects nothing");
            self.report(warning.help("End it with an `expect` line."));
        }
        test
    }

    /// A list lasts only while one step runs, so the rest of its row becomes part of that step.
    fn free_step(
        &mut self,
        line: &Line,
        rest: &mut Peekable<std::slice::Iter<'_, Line>>,
        known: &mut Scope,
    ) -> Option<Stmt> {
        let mut scope = Scope {
            is_in_test: true,
            is_pure: false,
            ..known.clone()
        };
        let step = self.statement(line, rest, &mut scope);
        known.broken.clone_from(&scope.broken);
        let step = step?;
        let (name, binding) = match scope.names.last() {
            Some((name, binding)) if step.name.is_some() => (name.clone(), *binding),
            _ => return Some(step),
        };
        if !binding.ty.is_list() {
            known.name(&name, binding);
            return Some(step);
        }
        let is_free = |line: &Line| {
            !is_move(line) && !matches!(line.first_word(), Some("given" | "expect" | "chance"))
        };
        let site = step.site;
        let mut steps = vec![step];
        while let Some(line) = rest.next_if(|line| line.shares_row && is_free(line)) {
            steps.extend(self.statement(line, rest, &mut scope));
        }
        Some(Stmt::new(StmtKind::Group(steps), site.after()))
    }
}

fn is_move(line: &Line) -> bool {
    let is_choosing = |atom| matches!(word(atom), Some("choose" | "chooses"));
    line.body.is_none() && line.atoms.iter().take(4).skip(1).any(is_choosing)
}

/// The `only` before all the picks of a decision, unless the game has an action of that name.
fn only(parser: &mut Parser<'_>) -> Option<()> {
    let mut actions = parser.model.phrases_in(evc_model::Role::Action);
    let is_own_word = actions.any(|(_, action)| action.name.starts_with("only"));
    (!is_own_word).then(|| parser.words("only"))?
}

fn card_names(parser: &mut Parser<'_>) -> Option<Vec<String>> {
    let runs = parser.separated("and", |parser| {
        let count = parser
            .natural()
            .map_or(1, |count| (count as usize).min(evc_bytecode::MAX_CARDS));
        let card = parser.card_name()?;
        Some(vec![parser.model.card(card).name.text.clone(); count])
    })?;
    Some(runs.concat())
}

/// A number that counts from 1, as an index.
fn from_one(parser: &mut Parser<'_>) -> Option<u64> {
    let start = parser.at;
    let index = u64::try_from(parser.natural()? - 1).ok();
    index.or_else(|| {
        parser.refuse(
            start,
            Code::OutOfRange,
            "this cannot be 0",
            "The first is 1.",
        )
    })
}

fn script(parser: &mut Parser<'_>) -> Option<TestStep> {
    parser.words("chance")?;
    let mut outcome = Outcome::default();
    if parser.eat("shuffles") {
        outcome.shuffle = Some(card_names(parser)?);
    } else if parser.eat("rolls") {
        outcome.roll = Some(from_one(parser)?);
    } else {
        parser.words("picks")?;
        if parser.eat("candidate") {
            outcome.pick = Some(from_one(parser)?);
        } else {
            let card = parser.card_name()?;
            outcome.card = Some(parser.model.card(card).name.text.clone());
        }
    }
    if parser.eat("out of") {
        outcome.of = Some(parser.natural()? as u64);
    }
    Some(TestStep::Script(outcome))
}

/// `to play "Owl"`, `end`, `"Owl" in enemy line`, `2`
fn move_readings(parser: &mut Parser<'_>) -> Option<Vec<Move>> {
    parser.eat("to");
    let start = parser.at;
    // In `play at place 2` the last words tell a card, unless they are those of an action.
    let mut found = Vec::new();
    for ends_at_place in [false, true] {
        parser.at = start;
        found.extend(move_in_words(parser, ends_at_place).map(|readings| (parser.at, readings)));
    }
    parser.at = found.iter().map(|(end, _)| *end).max()?;
    found.retain(|(end, _)| *end == parser.at);
    found.dedup();
    Some(
        found
            .into_iter()
            .flat_map(|(_, readings)| readings)
            .collect(),
    )
}

fn move_in_words(parser: &mut Parser<'_>, ends_at_place: bool) -> Option<Vec<Move>> {
    let mut made = Move::default();
    let start = parser.at;
    while matches!(parser.peek(), Some(Tok::Word(word)) if word != "then")
        && parser.attempt(seat_ahead).is_none()
        && !(ends_at_place && is_place_ahead(parser))
    {
        parser.skip();
    }
    made.action = parser.words_from(start);
    let mut readings = Vec::new();
    if let Some(number) = parser.integer() {
        made.value = Some(number.into());
    } else if let Some(text) = parser.text() {
        let mut as_option = Move::default();
        as_option.action = text.to_owned();
        let mut as_choice = made.clone();
        as_choice.value = Some(text.into());
        readings.extend(made.action.is_empty().then_some(as_option));
        readings.push(as_choice);
        made.card = Some(text.to_owned());
    } else if let Some(seat) = parser.attempt(seat) {
        made.player = Some(seat);
    } else if made.action.is_empty() && !is_place_ahead(parser) {
        return None;
    } else {
        readings.extend(as_member(parser.model, &made.action));
    }
    place(parser, &mut made)?;
    // An option's name begins with a capital, which `to` would not have after it.
    let mut as_option = made.clone();
    as_option.action = evc_terms::names::capitalised(&made.action);
    let is_another = as_option != made;
    readings.push(made);
    readings.extend(is_another.then_some(as_option));
    Some(readings)
}

fn is_place_ahead(parser: &mut Parser<'_>) -> bool {
    let start = parser.at;
    let is_there = place(parser, &mut Move::default()).is_some() && parser.at > start;
    parser.at = start;
    is_there
}

/// As much of `in enemy line at place 2 at slot 3` as is there.
fn place(parser: &mut Parser<'_>, made: &mut Move) -> Option<()> {
    if parser.eat("in") {
        made.player = parser.attempt(seat);
        parser.eat("the");
        let zone = value::zone_name(parser)?;
        made.zone = Some(parser.model.zones[zone.index()].name.text.clone());
    }
    if parser.eat("at place") {
        made.index = Some(usize::try_from(from_one(parser)?).unwrap_or(usize::MAX));
    }
    if parser.eat("at slot") {
        made.slot = Some(u16::try_from(parser.natural()?).unwrap_or(u16::MAX));
    }
    Some(())
}

/// The move that words name if they end in a value of a choice, as "RED" and "paint RED" do.
fn as_member(model: &Model, words: &str) -> Option<Move> {
    let mut sets = Vec::from_iter(&model.name_sets);
    sets.sort_by_key(|set| set.is_tags);
    let mut members = sets
        .into_iter()
        .flat_map(|set| set.members.iter().map(|member| (member, set.is_tags)));
    members.find_map(|(member, is_tag)| {
        let action = words.strip_suffix(&member.text)?;
        let mut made = Move::default();
        made.action = action.trim_end().to_owned();
        let name = member.text.as_str();
        made.value = Some(if is_tag {
            vec![name].into()
        } else {
            name.into()
        });
        (action.is_empty() || action.ends_with(' ')).then_some(made)
    })
}

/// Succeeds where a seat ends the move, and leaves the cursor before it.
fn seat_ahead(parser: &mut Parser<'_>) -> Option<()> {
    let start = parser.at;
    seat(parser).filter(|_| matches!(parser.peek(), None | Some(Tok::Word("then"))))?;
    parser.at = start;
    Some(())
}

fn expectation(parser: &mut Parser<'_>) -> Option<TestStep> {
    parser.words("expect")?;
    let rules: [fn(&mut Parser<'_>) -> Option<TestStep>; 5] =
        [ending, zone_contents, condition, option, goal];
    (rules.into_iter()).find_map(|rule| parser.attempt(|p| rule(p).filter(|_| p.end().is_some())))
}

fn ending(parser: &mut Parser<'_>) -> Option<TestStep> {
    Some(TestStep::ExpectEnding(if parser.eat("the game goes on") {
        Verdict::GoesOn
    } else if parser.eat("the game is drawn") {
        Verdict::Drawn
    } else if parser.yielding("everybody has lost").is_some() {
        Verdict::EverybodyLost
    } else {
        let seat = seat(parser)?;
        match parser.yielding("has lost") {
            Some(()) => Verdict::Lost(seat),
            None => parser.words("has won").map(|()| Verdict::Won(seat))?,
        }
    }))
}

/// `"Name" is met`, which only a campaign's tests can say.
fn goal(parser: &mut Parser<'_>) -> Option<TestStep> {
    let name = evc_terms::names::tidy(parser.text()?);
    parser.words("is")?;
    let is_met = !parser.eat("not");
    parser
        .words("met")
        .map(|()| TestStep::ExpectGoal(name, is_met))
}

fn zone_contents(parser: &mut Parser<'_>) -> Option<TestStep> {
    let zone = value::zone(parser)?;
    parser.words("is")?;
    let names = if parser.eat("empty") {
        Vec::new()
    } else {
        card_names(parser)?
    };
    Some(TestStep::ExpectCards(zone, names))
}

/// A comparison is taken apart, so that a failure can show both sides.
fn condition(parser: &mut Parser<'_>) -> Option<TestStep> {
    let start = parser.at;
    let whole = value::of_type(parser, Ty::Flag)?;
    let (inner, is_denied) = match &whole.kind {
        ExprKind::Not(inner) => (&**inner, true),
        _ => (&whole, false),
    };
    Some(match &inner.kind {
        ExprKind::Compare(how, real, expected) => {
            let how = if is_denied { how.negated() } else { *how };
            TestStep::ExpectValue((**real).clone(), how, (**expected).clone())
        }
        _ => TestStep::ExpectValue(
            whole,
            Comparison::Equal,
            parser.constant(start, Ty::Flag, 1),
        ),
    })
}

fn option(parser: &mut Parser<'_>) -> Option<TestStep> {
    let seat = seat(parser)?;
    let is_offered = parser.one_of(&[("can", true), ("cannot", false)])?;
    parser.eat("choose");
    Some(TestStep::ExpectOptions(
        seat,
        parser.separated("then", move_readings)?,
        is_offered,
    ))
}

/// The cards that a step names and takes for granted. Without them it would pass for no reason.
fn named_cards<'a>(model: &Model, step: &'a TestStep) -> Vec<&'a Expr> {
    let is_named = |expr: &&Expr| match &expr.kind {
        ExprKind::Select(cards) => cards.is_first_of_a_name() && cards.item == Ty::Card,
        _ => false,
    };
    let mut named = Vec::new();
    match step {
        TestStep::ExpectValue(real, _, expected) if real.ty != Ty::Card || is_named(&expected) => {
            Node::Expr(real).walk(&mut |node| match node {
                Node::Expr(Expr {
                    kind: ExprKind::Attribute { of: Some(card), .. } | ExprKind::Is(card, _),
                    ..
                }) => {
                    named.push(&**card);
                }
                Node::Call(call) => named.extend(call.arguments.iter().flatten()),
                _ => {}
            });
        }
        TestStep::Run(Stmt {
            kind: StmtKind::Change { holder, .. },
            ..
        }) => named.extend(holder),
        TestStep::Run(Stmt {
            kind: StmtKind::Do(call, _),
            ..
        }) => {
            let given = call.arguments.iter().zip(&model.phrase(call.phrase).holes);
            let may_be_new = |hole: &Hole| call.doer.is_some() && hole.takes_cards_from_anywhere();
            named.extend(
                given
                    .filter(|(_, hole)| !may_be_new(hole))
                    .flat_map(|(card, _)| card),
            );
        }
        _ => {}
    }
    named.retain(is_named);
    named
}
