//! Values of any type: which rules are tried, and those for phrases, zones and constants.

use evc_bytecode::ZoneId;
use evc_model::*;

use super::token::Tok;
use super::{Parser, Use, attribute, condition, member, number, phrase, reference, selection};

pub fn of_type(parser: &mut Parser<'_>, ty: Ty) -> Option<Expr> {
    parser.remembered(Some(ty), |parser| match ty {
        Ty::Flag => condition::disjunction(parser),
        Ty::Number => number::sum(parser),
        Ty::Cards if parser.takes_yielding && parser.has_ahead("together") => together(parser),
        _ => primary(parser, Some(ty)),
    })
}

/// "your hand together with the upcard"
fn together(parser: &mut Parser<'_>) -> Option<Expr> {
    let start = parser.at;
    let mut parts = vec![primary(parser, Some(Ty::Cards))?];
    while parser.eat("together with") {
        parts.push(primary(parser, Some(Ty::Cards))?);
    }
    phrase::joined(parser, start, Ty::Cards, parts)
}

/// A value of any type, but not a comparison.
pub fn any(parser: &mut Parser<'_>) -> Option<Expr> {
    parser.remembered(None, |parser| {
        let mut longest = parser.longest();
        longest.consider(parser, |parser| of_type(parser, Ty::Number));
        longest.consider(parser, |parser| primary(parser, None));
        longest.take(parser)
    })
}

pub fn or_condition(parser: &mut Parser<'_>) -> Option<Expr> {
    let mut longest = parser.longest();
    longest.consider(parser, any);
    longest.consider(parser, |parser| of_type(parser, Ty::Flag));
    if parser.takes_yielding && parser.has_ahead("together") {
        longest.consider(parser, together);
    }
    longest.take(parser)
}

pub(super) fn primary(parser: &mut Parser<'_>, want: Option<Ty>) -> Option<Expr> {
    let fits = |ty: Ty| want.is_none_or(|want| want.accepts(ty));
    let fitting = |expr: Option<Expr>| expr.filter(|expr| fits(expr.ty));
    let mut longest = parser.longest();
    longest.consider(parser, |parser| fitting(group(parser)));
    longest.consider(parser, |parser| fitting(reference::read(parser, want)));
    longest.consider(parser, |parser| literal(parser, want));
    longest.consider(parser, |parser| attribute::value(parser, &fits));
    // In a deck rule, `your hero` is that of the deck, whatever the rules mean by it in play.
    if parser.scope.is_about_deck && fits(Ty::Card) {
        longest.consider(parser, |parser| fitting(selected(parser, want)));
    }
    longest.consider(parser, |parser| value_phrase(parser, &fits));
    if fits(Ty::Number) {
        longest.consider(parser, number::word);
    }
    longest.consider(parser, |parser| fitting(number::fold(parser)));
    if want.is_none_or(|want| matches!(want.singular(), Ty::Card | Ty::Player | Ty::Design)) {
        longest.consider(parser, |parser| fitting(selected(parser, want)));
    }
    if matches!(want, None | Some(Ty::Choice(_) | Ty::Tags(_))) {
        longest.consider(parser, |parser| fitting(member::picked(parser)));
    }
    if fits(Ty::Zone) {
        longest.consider(parser, zone);
    }
    longest.take(parser)
}

pub(super) fn group(parser: &mut Parser<'_>) -> Option<Expr> {
    parser.symbol("(")?;
    let inner = or_condition(parser)?;
    parser.symbol(")").map(|()| inner)
}

fn selected(parser: &mut Parser<'_>, want: Option<Ty>) -> Option<Expr> {
    let start = parser.at;
    let selection = selection::read(parser, Use::Value(want))?;
    Some(selection_expr(parser, start, selection))
}

pub(super) fn selection_expr(parser: &Parser<'_>, start: usize, selection: Selection) -> Expr {
    let ty = match selection.take {
        Take::Nth(_) => selection.item,
        _ => selection.item.plural(),
    };
    Expr {
        kinds: selection.kinds,
        ..parser.expr(start, ty, ExprKind::Select(Box::new(selection)))
    }
}

/// The "owner" of "its owner", for any value that is declared as "owner of (…)".
pub fn possession(
    parser: &mut Parser<'_>,
    start: usize,
    owner: &Expr,
    fits: &dyn Fn(Ty) -> bool,
) -> Option<Expr> {
    let id = possession_name(parser, &|ty| ty.accepts(owner.ty), fits)?;
    Some(possessed(parser, start, id, owner.clone()))
}

pub(super) fn possessed(parser: &Parser<'_>, start: usize, id: PhraseId, owner: Expr) -> Expr {
    let (ty, kinds) = (parser.model.phrase(id).returns).unwrap_or((Ty::Number, ANY_KIND));
    let call = Call::new(id, vec![Some(owner)]);
    let expr = parser.expr(start, ty, ExprKind::Call(call));
    Expr { kinds, ..expr }
}

/// `takes` judges the type of the value's hole, and `fits` the type that it gives.
pub(super) fn possession_name(
    parser: &mut Parser<'_>,
    takes: &dyn Fn(Ty) -> bool,
    fits: &dyn Fn(Ty) -> bool,
) -> Option<PhraseId> {
    let (model, before_name) = (parser.model, parser.at);
    let mut longest = parser.longest();
    for (id, phrase) in model.phrases_in(Role::Value) {
        let ([hole], Some((ty, _))) = (phrase.holes.as_slice(), phrase.returns) else {
            continue;
        };
        let [name @ .., Part::Word(of), Part::Hole(_)] = phrase.wordings[0].as_slice() else {
            continue;
        };
        let Some(Part::Word(first)) = name.first() else {
            continue;
        };
        parser.at = before_name;
        let may_match = first.iter().any(|word| parser.is_worth_trying(word));
        let is_left_out = phrase.yields && !parser.takes_yielding;
        if is_left_out || !may_match || of[0] != "of" || !takes(hole.ty) || !fits(ty) {
            continue;
        }
        longest.consider(parser, |parser| {
            name.iter().try_for_each(|part| match part {
                Part::Word(words) => words.iter().find_map(|word| parser.words(word)),
                Part::Hole(_) => None,
            })?;
            let is_a_noun = is_plural_kind(parser, phrase, before_name);
            (!is_a_noun && !is_one_of_several(parser, phrase, before_name)).then_some(id)
        });
    }
    longest.take(parser)
}

fn value_phrase(parser: &mut Parser<'_>, fits: &dyn Fn(Ty) -> bool) -> Option<Expr> {
    let start = parser.at;
    let mut longest = parser.longest();
    longest.consider(parser, |parser| {
        parser.eat("the");
        call(parser, start, |phrase| {
            phrase.role == Role::Value && fits(phrase.result())
        })
    });
    longest.consider(parser, |parser| {
        let owner = reference::possessor(parser)?;
        possession(parser, start, &owner, fits)
    });
    longest.take(parser)
}

pub(super) fn call(
    parser: &mut Parser<'_>,
    start: usize,
    is_wanted: impl Fn(&Phrase) -> bool,
) -> Option<Expr> {
    let first_word = parser.at;
    let (call, _) = phrase::call(parser, is_wanted)?;
    let phrase = parser.model.phrase(call.phrase);
    (!is_one_of_several(parser, phrase, first_word)).then_some(())?;
    if matches!(phrase.body, Body::Builtin(Builtin::Roll)) {
        require_effect(parser, start)?;
    }
    let (ty, kinds) = phrase.returns?;
    let expr = parser.expr(start, ty, ExprKind::Call(call));
    Some(Expr { kinds, ..expr })
}

/// "Your weapons" are all of that kind, even where the rules have a value `weapon of`.
fn is_plural_kind(parser: &Parser<'_>, value: &Phrase, word: usize) -> bool {
    let Tok::Word(word) = parser.tokens[word].kind else {
        return false;
    };
    let is_called_so = |name: &str| {
        evc_terms::inflection::is_plural_of(word, name) && name == value.possession_name()
    };
    value.result() == Ty::Card
        && parser
            .model
            .kinds
            .iter()
            .any(|kind| is_called_so(&kind.name.text))
}

/// Whether the value gives just the next ally or opponent, where the word is a plural.
fn is_one_of_several(parser: &Parser<'_>, value: &Phrase, word: usize) -> bool {
    use evc_bytecode::Property::{NextAlly, NextEnemy};
    matches!(
        value.body,
        Body::Builtin(Builtin::Inspect(NextAlly | NextEnemy))
    ) && parser.model.game.turns.max_seats > 2
        && matches!(parser.tokens[word].kind, Tok::Word(word) if word.ends_with('s'))
}

/// Chance, choices and changes cannot be where something is only worked out.
pub(super) fn require_effect(parser: &mut Parser<'_>, start: usize) -> Option<()> {
    if !parser.scope.is_pure {
        return Some(());
    }
    let message = "nothing can happen, be chosen or be left to chance here";
    let help = "Conditions, values and static abilities are worked out again and again. \
                Do this in a step of a trigger or a verb.";
    parser.refuse(start, Code::NotPure, message, help)
}

pub fn zone_name(parser: &mut Parser<'_>) -> Option<ZoneId> {
    let zones = (0..).map(ZoneId).zip(&parser.model.zones);
    let named = zones.filter(|(_, zone)| !zone.form.internal);
    parser.longest_name("zone", named.map(|(id, zone)| (&zone.name, id)))
}

/// "your hand", "the hand of that player", "the market"
pub fn zone(parser: &mut Parser<'_>) -> Option<Expr> {
    let start = parser.at;
    let mut player = reference::possessor(parser);
    if player.is_none() {
        parser.eat("the");
    }
    let zone = zone_name(parser)?;
    let form = &parser.model.zones[zone.index()].form;
    if player.is_none() && !form.shared {
        player = match parser.eat("of") {
            true => Some(of_type(parser, Ty::Player)?),
            false => Some(reference::person(parser, start, ExprKind::You)?),
        };
    }
    if player
        .as_ref()
        .is_some_and(|owner| owner.ty != Ty::Player || form.shared)
    {
        return None;
    }
    let player = player.map(Box::new);
    Some(Expr {
        kinds: form.holds,
        ..parser.expr(start, Ty::Zone, ExprKind::Zone { zone, player })
    })
}

pub fn literal(parser: &mut Parser<'_>, want: Option<Ty>) -> Option<Expr> {
    let start = parser.at;
    let fits = |ty| want.is_none_or(|want| want == ty);
    let mut longest = parser.longest();
    if fits(Ty::Flag) {
        longest.consider(parser, |p| {
            Some((Ty::Flag, p.one_of(&[("yes", 1), ("no", 0)])?))
        });
    }
    if let Some(ty @ (Ty::Card | Ty::Player | Ty::Design | Ty::Zone | Ty::Choice(_))) =
        want.map(Ty::singular)
    {
        longest.consider(parser, |p| {
            p.any_of(&["nothing", "nobody"]).map(|()| (ty, 0))
        });
    }
    if want.map(Ty::singular) == Some(Ty::Design) {
        longest.consider(parser, |p| Some((Ty::Design, p.card_name()?.value())));
    }
    for (set, declared) in parser.model.name_sets.iter().enumerate() {
        if declared.is_tags && fits(Ty::Tags(set)) {
            longest.consider(parser, |p| Some((Ty::Tags(set), member::tags(p, set)?)));
        } else if !declared.is_tags && fits(Ty::Choice(set)) {
            longest.consider(parser, |p| Some((Ty::Choice(set), member::read(p, set)?)));
        }
    }
    let (ty, value) = longest.take(parser)?;
    let mut expr = parser.constant(start, ty, value);
    if ty == Ty::Design && value > 0 {
        expr.kinds = 1 << parser.model.cards[value as usize - 1].kind;
    }
    Some(expr)
}
