//! `tell`, which gives players one fact about some cards and does not show them.

use evc_model::{ANY_KIND, Claim, Code, Expr, LocalId, Reading, StmtKind, Telling, Ty};

use super::{Binding, Parser, attribute, condition, phrase, value};

/// "tell enemy the colour of it", "tell each player which cards in your hand have cost 2"
pub(super) fn read(parser: &mut Parser<'_>) -> Option<StmtKind> {
    let start = parser.at;
    parser
        .takes_yielding
        .then(|| parser.word_of("verb", "tell", "tell"))??;
    let players = phrase::several(parser, Ty::Players)?;
    let player = Binding::new(LocalId::doer(players.site), Ty::Player, ANY_KIND);
    let candidate = LocalId::candidate(parser.site_from(start));
    let mut scope = parser.scope.clone();
    scope.their = Some(player);
    let (cards, fact) = parser.within(scope, |parser| {
        match parser.any_of(&["which of", "which", "whether"]) {
            Some(()) => whether(parser, candidate),
            None => exact_value(parser, candidate),
        }
    })?;
    value::require_effect(parser, start)?;
    Some(StmtKind::Tell(Box::new(Telling {
        players,
        player: player.id,
        cards,
        candidate,
        fact,
    })))
}

fn whether(parser: &mut Parser<'_>, candidate: LocalId) -> Option<(Expr, Expr)> {
    let cards = value::of_type(parser, Ty::Cards)?;
    let (start, subject) = (parser.at, Binding::new(candidate, Ty::Card, cards.kinds));
    let fact = parser.within(parser.scope.made_pure(), |parser| {
        condition::statement_about(parser, start, subject.at(cards.site))
    })?;
    if Claim::of(&fact, candidate).is_none() {
        let help = "Tell of one attribute or of the kind, as in `is RED`, `has cost 2 or less` or `is a unit`.";
        return parser.refuse(
            start,
            Code::WrongTarget,
            "this is not one fact about a card",
            help,
        );
    }
    Some((cards, fact))
}

fn exact_value(parser: &mut Parser<'_>, candidate: LocalId) -> Option<(Expr, Expr)> {
    let start = parser.at;
    parser.words("the")?;
    let id = attribute::name(parser, |attribute| {
        let is_plain = matches!(attribute.ty, Ty::Number | Ty::Choice(_) | Ty::Tags(_));
        is_plain && attribute.holder_type() == Some(Ty::Card)
    })?;
    parser.words("of")?;
    let cards = value::of_type(parser, Ty::Cards)?;
    let subject = Binding::new(candidate, Ty::Card, cards.kinds).at(cards.site);
    Some((
        cards,
        attribute::expr(parser, start, id, Some(subject), Reading::Current),
    ))
}
