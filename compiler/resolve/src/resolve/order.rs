//! The order in which a list is gone through: by a number, by a ranking, or as a player likes.

use evc_model::{Expr, ExprKind, Formula, ListOrder, LocalId, Ty};

use super::{Binding, Parser, ranking, reference, value};

/// The list with ", lowest cost first", ", strongest first" or "in any order", if that follows.
pub(super) fn sorted(parser: &mut Parser<'_>, list: Expr) -> Expr {
    let is_list = list.ty.is_list() || list.ty == Ty::Zone;
    let order =
        (is_list && parser.takes_yielding).then(|| parser.attempt(|parser| order(parser, &list)));
    let Some(order) = order.flatten() else {
        return list;
    };
    Expr {
        ty: list.ty.item().plural(),
        kinds: list.kinds,
        site: list.site.to(parser.site_from(parser.at - 1)),
        kind: ExprKind::Sorted(Box::new(list), Box::new(order)),
    }
}

fn order(parser: &mut Parser<'_>, list: &Expr) -> Option<ListOrder> {
    parser.comma();
    let start = parser.at;
    if parser
        .any_of(&["in any order", "in a chosen order"])
        .is_some()
    {
        value::require_effect(parser, start)?;
        return Some(ListOrder::Chosen(reference::doer(parser, start)));
    }
    let ty = if list.ty == Ty::Players {
        Ty::Player
    } else {
        Ty::Card
    };
    let mut longest = parser.longest();
    longest.consider(parser, |parser| {
        let rankings = parser
            .model
            .rankings
            .iter()
            .zip(0..)
            .filter(|(it, _)| it.ty == ty);
        let ranking = parser.longest_name("adjective", rankings.map(|(it, at)| (&it.name, at)))?;
        parser.words("first").map(|()| ListOrder::Ranking(ranking))
    });
    longest.consider(parser, |parser| {
        let descending = parser.one_of(&[("highest", true), ("lowest", false)])?;
        let subject = Binding::new(LocalId::candidate(parser.site_from(start)), ty, list.kinds);
        let expr = parser.within(parser.scope.about(subject), |parser| {
            ranking::key_or_member(parser, subject)
        })?;
        let key = Formula {
            subject: subject.id,
            expr,
        };
        parser
            .words("first")
            .map(|()| ListOrder::By { key, descending })
    });
    longest.take(parser)
}
