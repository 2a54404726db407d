//! Tags and the values of a choice: by name, or as a player or chance picks one.

use evc_model::*;

use super::{Parser, reference, value};

/// A tag or a choice, as the bit or the number that stands for it.
pub fn read(parser: &mut Parser<'_>, set: usize) -> Option<i64> {
    let set = &parser.model.name_sets[set];
    let index = parser.longest_name(&set.category, set.members.iter().zip(0..))?;
    Some(if set.is_tags { 1 << index } else { index + 1 })
}

/// "RED", "RED BLUE", "all colours", "no colours"
pub fn tags(parser: &mut Parser<'_>, set: usize) -> Option<i64> {
    let declared = &parser.model.name_sets[set];
    let every = (1 << declared.members.len()) - 1;
    let whole = parser.attempt(|parser| {
        let bits = parser.one_of(&[("all", every), ("no", 0)])?;
        parser.name("", &declared.name).map(|()| bits)
    });
    whole.or_else(|| {
        let first = read(parser, set)?;
        Some(std::iter::from_fn(|| read(parser, set)).fold(first, |bits, bit| bits | bit))
    })
}

/// "a chosen colour", "a random colour", "that colour"
pub(super) fn picked(parser: &mut Parser<'_>) -> Option<Expr> {
    let start = parser.at;
    if parser.eat("that") {
        let set = choice_name(parser)?;
        let ty = type_of(parser, set);
        let meaning = parser.scope.that_member.filter(|member| member.ty == ty);
        return reference::referent(parser, start, meaning);
    }
    let is_chosen = parser.one_of(&[("a chosen", true), ("a random", false)])?;
    let chooser = is_chosen.then(|| reference::doer(parser, start));
    picked_by(parser, start, chooser)
}

pub(super) fn picked_by(
    parser: &mut Parser<'_>,
    start: usize,
    chooser: Option<Expr>,
) -> Option<Expr> {
    let (set, except) = all_but(parser)?;
    value::require_effect(parser, start)?;
    let chooser = chooser.map(Box::new);
    let kind = ExprKind::PickedMember {
        set,
        chooser,
        except,
    };
    Some(parser.expr(start, type_of(parser, set), kind))
}

/// "colour", "colour other than RED or the trump colour"
pub fn all_but(parser: &mut Parser<'_>) -> Option<(usize, Vec<Expr>)> {
    let set = choice_name(parser)?;
    let except = parser.attempt(|parser| {
        parser.yielding("other than")?;
        parser.within(parser.scope.made_pure(), |parser| {
            parser.separated("or", |parser| value::of_type(parser, type_of(parser, set)))
        })
    });
    Some((set, except.unwrap_or_default()))
}

/// "colour", "colour other than RED", and for tags also "colour of this"
pub(super) fn values(parser: &mut Parser<'_>) -> Option<evc_model::Values> {
    let start = parser.at;
    let (set, mut except) = all_but(parser)?;
    let ty @ Ty::Tags(_) = type_of(parser, set) else {
        return Some(evc_model::Values::Members(set, except));
    };
    let all = parser.constant(
        start,
        ty,
        (1 << parser.model.name_sets[set].members.len()) - 1,
    );
    let own = parser.attempt(|parser| match parser.any_of(&["in", "among"]) {
        Some(()) => value::of_type(parser, ty),
        None => {
            (parser.peek() == Some(super::Tok::Word("of"))).then_some(())?;
            parser.at = start;
            value::of_type(parser, ty)
        }
    });
    let lacking = |own| {
        ExprKind::Compute(
            evc_bytecode::Operator::Without,
            Box::new(all),
            Box::new(own),
        )
    };
    except.extend(own.map(|own| parser.expr(start, ty, lacking(own))));
    Some(evc_model::Values::Tags(set, except))
}

fn type_of(parser: &Parser<'_>, set: usize) -> Ty {
    match parser.model.name_sets[set].is_tags {
        true => Ty::Tags(set),
        false => Ty::Choice(set),
    }
}

fn choice_name(parser: &mut Parser<'_>) -> Option<usize> {
    let sets = parser.model.name_sets.iter().zip(0..);
    let takes_tags = parser.takes_yielding;
    let choices = sets.filter(|(set, _)| takes_tags || !set.is_tags);
    parser.longest_name("", choices.map(|(set, index)| (&set.name, index)))
}
