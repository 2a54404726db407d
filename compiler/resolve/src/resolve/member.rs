//! Tags and the values of a choice: by name, or as a player or chance picks one.

use evc_model::*;
use evc_terms::inflection::singular;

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
        let ty = Ty::Choice(choice_name(parser)?);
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
    parser.look_for_mistake(refuse_picked_tag);
    let (set, except) = all_but(parser)?;
    value::require_effect(parser, start)?;
    let chooser = chooser.map(Box::new);
    let kind = ExprKind::PickedMember {
        set,
        chooser,
        except,
    };
    Some(parser.expr(start, Ty::Choice(set), kind))
}

/// "colour", "colour other than RED or the trump colour"
pub fn all_but(parser: &mut Parser<'_>) -> Option<(usize, Vec<Expr>)> {
    let set = choice_name(parser)?;
    let except = parser.attempt(|parser| {
        parser.yielding("other than")?;
        parser.within(parser.scope.made_pure(), |parser| {
            parser.separated("or", |parser| value::of_type(parser, Ty::Choice(set)))
        })
    });
    Some((set, except.unwrap_or_default()))
}

fn refuse_picked_tag(parser: &mut Parser<'_>) -> Option<()> {
    let start = parser.at;
    let sets = parser.model.name_sets.iter().filter(|set| set.is_tags);
    let name = parser.longest_name("", sets.map(|set| (&set.name, &set.name.text)))?;
    let noun = singular(name);
    let message = format!("the {name} are tags, and a tag cannot be chosen or picked");
    let help = format!("If a card has just one, write `choice {noun}: …` in place of `tags`.");
    parser.refuse(start, Code::WrongTarget, &message, &help)
}

fn choice_name(parser: &mut Parser<'_>) -> Option<usize> {
    let sets = parser.model.name_sets.iter().zip(0..);
    let choices = sets.filter(|(set, _)| !set.is_tags);
    parser.longest_name("", choices.map(|(set, index)| (&set.name, index)))
}
