//! Reads the heading of one statement. Its body is left to the [`Resolver`](super::Resolver).

use evc_model::Values;
use evc_model::*;

use super::ability::TriggerHeading;
use super::other::Antecedent;
use super::token::Tok;
use super::{
    Binding, Parser, Use, ability, change, condition, member, number, phrase, reference, selection,
    value,
};
use super::{order, tell};

#[allow(clippy::large_enum_variant, reason = "only one is held at a time")]
pub(super) enum Heading {
    /// A step with no body, or a verb that takes its body as steps; and the name that it gets.
    Step(StmtKind, Option<Name>),
    Let(Option<Name>, Expr),
    If(Expr),
    ForEach(Expr, Option<Name>),
    ForEachValue(Values, Option<Name>),
    Repeat(Expr),
    While(Expr),
    /// With what is to be paid, if the line says.
    May(Expr, Option<evc_model::Stmt>),
    ChooseOne(Expr, Option<Box<evc_model::Take>>),
    Secretly(Expr, Binding, Expr),
    SecretTurn(Expr),
    Delayed(TriggerHeading),
    Until(Vec<EventPattern>),
    Grant(Expr, Vec<EventPattern>),
}

/// Also gives its prompt, and whether its answers are secret.
pub(super) fn heading(parser: &mut Parser<'_>) -> Option<(Heading, Option<Written>, bool)> {
    let rules: [fn(&mut Parser<'_>) -> Option<Heading>; 7] = [
        control,
        binding,
        |parser| Some(Heading::Step(action(parser)?, None)),
        decision,
        lingering,
        |parser| super::grant::heading(parser).map(|(holder, until)| Heading::Grant(holder, until)),
        |parser| Some(Heading::Step(jump(parser)?, None)),
    ];
    let whole = |parser: &mut Parser<'_>, rule: fn(&mut Parser<'_>) -> Option<Heading>| {
        parser.attempt(|parser| {
            let (heading, is_secret) = (rule(parser)?, in_secret(parser));
            let found = (heading, prompt(parser), is_secret || in_secret(parser));
            parser.end().map(|()| found)
        })
    };
    parser.look_for_mistake(refuse_end_of_turn);
    parser.look_for_mistake(refuse_subject);
    rules.into_iter().find_map(|rule| whole(parser, rule))
}

fn in_secret(parser: &mut Parser<'_>) -> bool {
    let words = parser.attempt(|parser| {
        parser.comma();
        parser.yielding("in secret")
    });
    words.is_some()
}

fn refuse_end_of_turn(parser: &mut Parser<'_>) -> Option<()> {
    parser.any_of(&["end the turn", "end your turn", "end the phase"])?;
    let help = "After the action's phase, write `, ends the phase`. \
                The turn ends when its last phase does.";
    parser.refuse(
        0,
        Code::UnknownVerb,
        "a step cannot end a phase or a turn",
        help,
    )
}

/// "you play it", where the verb has no hole for who does it.
fn refuse_subject(parser: &mut Parser<'_>) -> Option<()> {
    value::of_type(parser, Ty::Players)?;
    let subject = parser.site_from(0);
    let (call, _) = phrase::call(parser, |verb| verb.role == Role::Verb && !verb.has_doer())?;
    parser.is_at_end().then_some(())?;
    parser.overrule(0, |parser, _| {
        let verb = parser.model.phrase(call.phrase);
        let message = format!("`{}` takes no subject", verb.name);
        Diagnostic::error(Code::UnexpectedWord, subject, message)
            .help("Leave it out, or begin the verb's words with `(who: player = you)`.")
    })?;
    None
}

fn control(parser: &mut Parser<'_>) -> Option<Heading> {
    if let Some(is_denied) = parser.one_of(&[("if", false), ("unless", true)]) {
        let condition = value::of_type(parser, Ty::Flag)?;
        return Some(Heading::If(condition::denied_if(
            parser, is_denied, condition,
        )));
    }
    if parser.eat("for") {
        let name = |parser: &mut Parser<'_>| {
            parser.attempt(|parser| parser.words("as").and_then(|()| parser.new_word()))
        };
        let mut longest = parser.longest();
        longest.consider(parser, |parser| {
            let list = number::list(parser).or_else(|| counted_list(parser))?;
            let early = name(parser);
            Some(Heading::ForEach(
                order::sorted(parser, list),
                early.or_else(|| name(parser)),
            ))
        });
        longest.consider(parser, |parser| {
            parser.yielding("each")?;
            Some(Heading::ForEachValue(number::values(parser)?, name(parser)))
        });
        return longest.take(parser);
    }
    parser.words("repeat")?;
    if let Some(is_denied) = parser.one_of(&[("while", false), ("until", true)]) {
        let condition = value::of_type(parser, Ty::Flag)?;
        return Some(Heading::While(condition::denied_if(
            parser, is_denied, condition,
        )));
    }
    let count = value::of_type(parser, Ty::Number)?;
    parser.eat("times");
    Some(Heading::Repeat(count))
}

/// "each of 3 random cards", where `each` belongs to the `for`.
fn counted_list(parser: &mut Parser<'_>) -> Option<Expr> {
    parser.is_lenient.then_some(())?;
    parser.words("each")?;
    parser.eat("of");
    number::list(parser).filter(|list| list.ty.is_list())
}

fn binding(parser: &mut Parser<'_>) -> Option<Heading> {
    parser.words("let")?;
    let name = parser.new_word()?;
    parser.symbol("=")?;
    let named = |heading| match heading {
        Heading::Let(_, value) => Some(Heading::Let(Some(name.clone()), value)),
        Heading::Step(step, _) => Some(Heading::Step(step, Some(name.clone()))),
        _ => None,
    };
    let mut longest = parser.longest();
    longest.consider(parser, |parser| {
        let value = value::or_condition(parser)?;
        Some(Heading::Let(None, order::sorted(parser, value)))
    });
    longest.consider(parser, |parser| Some(Heading::Step(action(parser)?, None)));
    longest.consider(parser, decision);
    named(longest.take(parser)?)
}

/// A verb, a change or an announcement.
pub(super) fn action(parser: &mut Parser<'_>) -> Option<StmtKind> {
    let start = parser.at;
    let mut longest = parser.longest();
    longest.consider(parser, |parser| {
        let (mut call, _) = phrase::call(parser, |phrase| phrase.role == Role::Verb)?;
        let holes = &parser.model.phrase(call.phrase).holes;
        let mut given = call
            .arguments
            .iter_mut()
            .zip(holes)
            .filter(|(_, hole)| hole.ty != Ty::Zone);
        let is_list = |it: &Expr| it.ty.item() == Ty::Card && it.ty != Ty::Card;
        if let Some((list, _)) = given.find(|(it, _)| it.as_ref().is_some_and(is_list)) {
            *list = list.take().map(|list| order::sorted(parser, list));
        }
        let numbers = call.arguments.iter_mut().flatten();
        number::scale(
            parser,
            numbers.filter(|argument| argument.ty == Ty::Number).take(1),
        )?;
        value::require_effect(parser, start)?;
        let result = result_of(parser, &call);
        Some(StmtKind::Do(call, result))
    });
    longest.consider(parser, |parser| {
        let change = change::read(parser)?;
        let until = parser.attempt(until);
        match until {
            Some(until) => lasting_change(parser, start, change, until),
            None => Some(change),
        }
    });
    if parser.takes_yielding && parser.peek() == Some(Tok::Word("until")) {
        longest.consider(parser, |parser| {
            let until = until(parser)?;
            parser.comma();
            let start = parser.at;
            let change = change::read(parser)?;
            lasting_change(parser, start, change, until)
        });
    }
    longest.consider(parser, tell::read);
    longest.consider(parser, |parser| {
        parser.word_of("verb", "announce", "announce")?;
        let (call, _) = phrase::call(parser, |phrase| phrase.role == Role::Event)?;
        value::require_effect(parser, start).map(|()| StmtKind::Announce(call))
    });
    longest.take(parser)
}

/// A verb that is done to several gives several.
fn result_of(parser: &Parser<'_>, call: &Call) -> Ty {
    let phrase = parser.model.phrase(call.phrase);
    let is_spread = |(argument, hole): (&Option<Expr>, &Hole)| {
        let ty = argument.as_ref().map(|argument| argument.ty);
        !hole.ty.is_list()
            && hole.ty != Ty::Zone
            && ty.is_some_and(|ty| ty.is_list() || ty == Ty::Zone)
    };
    match call.arguments.iter().zip(&phrase.holes).any(is_spread) {
        true => phrase.result().plural(),
        false => phrase.result(),
    }
}

fn jump(parser: &mut Parser<'_>) -> Option<StmtKind> {
    let start = parser.at;
    if parser.eat("require") {
        return value::of_type(parser, Ty::Flag).map(StmtKind::Require);
    }
    if parser.eat("stop") {
        return Some(StmtKind::Return(None));
    }
    if parser.eat("return") {
        let Some(ty) = parser.scope.returns else {
            let help = "Write `stop`, or say after the verb's words what it `returns`.";
            parser.at = parser.limit;
            return parser.refuse(
                start,
                Code::WrongReturn,
                "nothing can be returned here",
                help,
            );
        };
        return Some(StmtKind::Return(Some(phrase::several(parser, ty)?)));
    }
    if parser.eat("fall short") {
        let help = "It says that a verb of the rules is not done in full. \
                    To do nothing more, write `stop`.";
        return match parser.scope.is_in_verb {
            true => Some(StmtKind::FallShort),
            false => parser.refuse(start, Code::WrongReturn, "only a verb can fall short", help),
        };
    }
    if parser.eat("do nothing") {
        return Some(StmtKind::Group(Vec::new()));
    }
    if parser.eat("do") {
        let steps = reference::local(parser).filter(|local| local.ty == Ty::Steps)?;
        return Some(StmtKind::RunSteps(steps.id));
    }
    if parser.scope.is_in_test && parser.eat("run") {
        let player = reference::possessor(parser).filter(|player| player.ty == Ty::Player)?;
        return Some(StmtKind::RunPhase(player, ability::phase_name(parser)?));
    }
    (parser.attempt(reaction_point)).or_else(|| cancel(parser))
}

/// "let cards react", in a phase whose event does not come first.
fn reaction_point(parser: &mut Parser<'_>) -> Option<StmtKind> {
    let start = parser.at;
    parser.words("let cards react")?;
    let phases = &parser.model.phases;
    let phase = phases
        .iter()
        .find(|phase| Some(phase.event) == parser.scope.phrase)?;
    let you = parser.expr(start, Ty::Player, ExprKind::You);
    Some(StmtKind::Announce(Call::new(phase.event, vec![Some(you)])))
}

fn cancel(parser: &mut Parser<'_>) -> Option<StmtKind> {
    let (model, start) = (parser.model, parser.at);
    let words_of = |id: PhraseId| match &model.phrase(id).body {
        Body::Event(event) => event.cancelled_by.as_ref(),
        _ => None,
    };
    let wordings = model
        .phrases_in(Role::Event)
        .filter_map(|(id, _)| words_of(id));
    let used = parser.longest_name("verb", wordings.map(|name| (name, name)))?;
    match parser.scope.event.and_then(words_of) {
        Some(fitting) if fitting.text == used.text => Some(StmtKind::Cancel),
        _ => {
            let message = "this does not react to an event that can be stopped in this way";
            parser.refuse(
                start,
                Code::WrongTrigger,
                message,
                "Check the trigger above it.",
            )
        }
    }
}

fn decision(parser: &mut Parser<'_>) -> Option<Heading> {
    let start = parser.at;
    if !(parser.has_ahead("may") || parser.has_ahead("choose") || parser.takes_yielding) {
        return None;
    }
    let who = value::of_type(parser, Ty::Players).unwrap_or_else(|| reference::doer(parser, start));
    let heading = if parser.eat("secretly choose") {
        let player = Binding::new(LocalId::doer(who.site), Ty::Player, ANY_KIND);
        let mut scope = parser.scope.clone();
        scope.mention(player);
        scope.antecedents.push(Antecedent::close(player));
        let choice = parser.within(scope, |parser| choice(parser, player.at(who.site)))?;
        Heading::Secretly(who, player, choice)
    } else if parser.yielding("secretly").is_some() {
        Heading::SecretTurn(who)
    } else if who.ty != Ty::Player {
        return None;
    } else if parser.eat("may") {
        let cost = parser.attempt(|parser| super::cost::offered(parser, &who));
        Heading::May(who, cost)
    } else {
        parser.word_of("verb", "choose", "choose")?;
        let scope = parser.scope.handed_to(&who, LocalId::chooser(who.site));
        match parser.within(scope, |p| p.attempt(|parser| choice(parser, who.clone()))) {
            Some(choice) => Heading::Let(None, choice),
            None if parser.eat("one") => Heading::ChooseOne(who, None),
            None => Heading::ChooseOne(who, Some(Box::new(selection::how_many(parser)?))),
        }
    };
    value::require_effect(parser, start).map(|()| heading)
}

fn prompt(parser: &mut Parser<'_>) -> Option<Written> {
    parser.attempt(|parser| {
        let start = parser.at;
        parser.comma();
        parser.words("asking")?;
        let text = parser.text()?.to_owned();
        let (site, _) = parser.removal(start..parser.at);
        Some(Written { text, site })
    })
}

/// What follows "choose".
fn choice(parser: &mut Parser<'_>, chooser: Expr) -> Option<Expr> {
    let start = parser.at;
    let number = parser.attempt(|parser| {
        parser.words("a")?;
        number::choice(parser, start)
    });
    if let Some(mut number) = number {
        if let ExprKind::ChosenNumber { chooser: who, .. } = &mut number.kind {
            **who = chooser;
        }
        return Some(number);
    }
    let mut longest = parser.longest();
    longest.consider(parser, |parser| {
        let picker = Picker::Chosen(chooser.clone());
        let selection = selection::picked(parser, Use::Value(None), picker)?;
        Some(value::selection_expr(parser, start, selection))
    });
    longest.consider(parser, |parser| {
        parser.words("a")?;
        member::picked_by(parser, start, Some(chooser))
    });
    longest.take(parser)
}

fn lingering(parser: &mut Parser<'_>) -> Option<Heading> {
    let start = parser.at;
    let heading = match parser.peek()? {
        Tok::Word("until") => Heading::Until(until(parser)?),
        Tok::Word("at" | "afterwards" | "the" | "next") => {
            Heading::Delayed(parser.within(parser.scope.lingering(), ability::delayed_trigger)?)
        }
        _ => Heading::Delayed(ability::delayed_trigger(parser)?),
    };
    value::require_effect(parser, start).map(|()| heading)
}

/// "until end of turn or this attacks"
pub(super) fn until(parser: &mut Parser<'_>) -> Option<Vec<EventPattern>> {
    let start = parser.at;
    parser.words("until")?;
    let mut ends = vec![end(parser, start)?];
    while let Some(other) = parser.attempt(|parser| {
        let start = parser.at;
        parser.yielding("or")?;
        parser.eat("until");
        end(parser, start)
    }) {
        ends.push(other);
    }
    Some(ends)
}

/// "end of turn", "your next upkeep", or any event.
fn end(parser: &mut Parser<'_>, start: usize) -> Option<EventPattern> {
    if parser
        .any_of(&["end of turn", "the end of the turn"])
        .is_some()
    {
        return Some(EventPattern {
            event: parser.model.turn_end(),
            slots: vec![Slot::Any],
            site: parser.site_from(start),
        });
    }
    parser.within(parser.scope.lingering(), |parser| {
        (parser.attempt(|parser| ability::phase_pattern(parser, true)))
            .or_else(|| phrase::event_pattern(parser))
    })
}

/// A change that lasts is a static ability on each of its targets, with its amounts fixed now.
fn lasting_change(
    parser: &mut Parser<'_>,
    start: usize,
    change: StmtKind,
    until: Vec<EventPattern>,
) -> Option<StmtKind> {
    let StmtKind::Change {
        holder: Some(holder),
        edits,
    } = change
    else {
        return None;
    };
    let site = parser.site_from(start);
    let target = Binding::new(LocalId::doer(holder.site), holder.ty.item(), holder.kinds);
    let clause = |(index, edit): (usize, &Edit)| {
        let mut edit = edit.clone();
        if edit.value.constant().is_none() {
            let amount = Binding::new(LocalId::payload(site, index), edit.value.ty, ANY_KIND);
            (edit.value, edit.sign) = (amount.at(edit.site), Sign::Either);
        }
        Clause {
            subject: Slot::Is(target.at(holder.site)),
            candidate: LocalId::argument(edit.site),
            others: Vec::new(),
            layer: match parser.model.attribute(edit.attribute).is_by_arrival() {
                true => Layer::Arrival,
                false => Layer::of(&edit),
            },
            edit,
        }
    };
    let effect = Ability {
        kind: AbilityKind::Static(edits.iter().enumerate().map(clause).collect()),
        reads: None,
        condition: None,
        site,
    };
    Some(StmtKind::LastingChange(Box::new(LastingChange {
        holder,
        edits,
        effect,
        until,
    })))
}
