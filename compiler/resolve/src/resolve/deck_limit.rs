//! The lines of `deck rules` that limit a deck.

use evc_bytecode::{AttributeId, Comparison, DeckMeasure, Operator};
use evc_model::*;

use super::{Binding, Parser, Tok, Use, attribute, condition, number, selection, value};

type Read<T> = fn(&mut Parser<'_>) -> Option<T>;

/// Several cards that are banned give a limit each.
pub fn read(parser: &mut Parser<'_>) -> Option<Vec<DeckLimit>> {
    let is_advice = parser.eat("advise");
    let start = parser.at;
    let mut longest = parser.longest();
    for form in [amount, total, sideboard, statement] {
        longest.consider(parser, |parser| Some(vec![form(parser)?]));
    }
    longest.consider(parser, bans);
    let mut limits = longest.take(parser)?;
    for limit in &mut limits {
        (limit.words, limit.site) = (parser.words_from(start), parser.site_from(start));
        limit.is_advice = is_advice;
        limit.cards.take_if(|cards| is_any_card(cards));
    }
    Some(limits)
}

fn is_any_card(cards: &Selection) -> bool {
    let is_anywhere = matches!(cards.source, Source::Usual) && cards.is_a_test();
    cards.kinds == ANY_KIND && cards.filters.is_empty() && is_anywhere
}

/// "if the deck has a dragon", "unless the deck has "Old Oak""
pub fn premise(parser: &mut Parser<'_>) -> Option<(Selection, bool)> {
    let is_wanted = parser.one_of(&[("if", true), ("unless", false)])?;
    parser.any_of(&["the deck has", "your deck has"])?;
    let is_denied = parser.eat("no");
    Some((cards(parser)?, is_wanted != is_denied))
}

fn cards(parser: &mut Parser<'_>) -> Option<Selection> {
    selection::read_for(parser, Ty::Card, Use::Test)
}

/// "exactly 20", "at most 3", "40 to 60"
fn bounds(parser: &mut Parser<'_>, number: Read<Expr>) -> Option<DeckLimit> {
    let sides = [
        ("exactly", (true, true)),
        ("at least", (true, false)),
        ("at most", (false, true)),
    ];
    let (min, max) = if let Some((is_min, is_max)) = parser.one_of(&sides) {
        let bound = number(parser)?;
        (is_min.then(|| bound.clone()), is_max.then_some(bound))
    } else {
        let min = selection::counter(parser)?;
        parser.words("to")?;
        (Some(min), Some(number(parser)?))
    };
    Some(DeckLimit {
        min,
        max,
        ..DeckLimit::default()
    })
}

/// "at least 2 creatures", "at most 1 copy of rare cards", "at most 2 different colours"
fn amount(parser: &mut Parser<'_>) -> Option<DeckLimit> {
    let mut limit = bounds(parser, selection::counter)?;
    if parser.eat("copy") {
        limit.each = true;
        limit.cards = cards_after(parser, "of")?;
        return Some(limit);
    }
    let mut longest = parser.longest();
    longest.consider(parser, |parser| {
        Some((DeckMeasure::Cards, Some(cards(parser)?)))
    });
    longest.consider(parser, |parser| {
        parser.words("different")?;
        Some((DeckMeasure::Names, Some(cards(parser)?)))
    });
    longest.consider(parser, |parser| {
        parser.words("different")?;
        let varies = |ty| matches!(ty, Ty::Number | Ty::Choice(_) | Ty::Tags(_));
        let measure = DeckMeasure::Variety(printed_attribute(parser, varies)?);
        Some((measure, cards_after(parser, "among")?))
    });
    (limit.measure, limit.cards) = longest.take(parser)?;
    Some(limit)
}

/// The cards after this word, if the word is there.
fn cards_after(parser: &mut Parser<'_>, word: &str) -> Option<Option<Selection>> {
    match parser.eat(word) {
        true => cards(parser).map(Some),
        false => Some(None),
    }
}

fn printed_attribute(parser: &mut Parser<'_>, fits: fn(Ty) -> bool) -> Option<AttributeId> {
    let start = parser.at;
    let id = attribute::name(parser, |attribute| {
        attribute.holder_type() == Some(Ty::Card) && fits(attribute.ty)
    })?;
    if parser.model.attribute(id).is_computed {
        let message = "this is worked out in a game, and a deck rule sees only what is printed";
        let help = "Use an attribute that cards print.";
        return parser.refuse(start, Code::UndecidedDeckRule, message, help);
    }
    Some(id)
}

/// "total influence of foreign cards at most influence limit of your identity"
fn total(parser: &mut Parser<'_>) -> Option<DeckLimit> {
    parser.eat("the");
    parser.words("total")?;
    let measure = DeckMeasure::Total(printed_attribute(parser, |ty| ty == Ty::Number)?);
    let cards = cards_after(parser, "of")?;
    parser.eat("is");
    Some(DeckLimit {
        measure,
        cards,
        ..bounds(parser, |parser| value::of_type(parser, Ty::Number))?
    })
}

/// "a sideboard of at most 15 cards"
fn sideboard(parser: &mut Parser<'_>) -> Option<DeckLimit> {
    parser.words("a sideboard of")?;
    let limit = bounds(parser, selection::counter)?;
    Some(DeckLimit {
        measure: DeckMeasure::Sideboard,
        cards: Some(cards(parser)?),
        ..limit
    })
}

fn none_of(parser: &Parser<'_>, cards: Selection, measure: DeckMeasure) -> DeckLimit {
    DeckLimit {
        cards: Some(cards),
        measure,
        max: Some(parser.constant(0, Ty::Number, 0)),
        ..DeckLimit::default()
    }
}

/// `"Owl" and legendary units are banned`, or as in a variant `ban "Owl"`
fn bans(parser: &mut Parser<'_>) -> Option<Vec<DeckLimit>> {
    let is_command = parser.eat("ban");
    let banned = parser.separated("and", cards)?;
    if !is_command {
        parser.words("is banned")?;
    }
    let ban = |cards| none_of(parser, cards, DeckMeasure::Banned);
    Some(banned.into_iter().map(ban).collect())
}

/// "every minion has cost 2 or more", "no card is legendary", "no spells"
fn statement(parser: &mut Parser<'_>) -> Option<DeckLimit> {
    let start = parser.at;
    let is_about_all = matches!(parser.peek()?, Tok::Word("every" | "each" | "all"));
    if !is_about_all {
        parser.expected("", "every");
        parser.words("no")?;
    }
    let mut group = cards(parser)?;
    let member = Binding::candidate_of(&group);
    let subject = member.at(group.site);
    let holds = parser.within(parser.scope.about(member), |parser| {
        parser.attempt(|parser| alternatives(parser, start, &subject))
    });
    match holds {
        Some(holds) => (group.filters).push(Filter::Where(holds).denied_if(is_about_all)),
        None if is_about_all => return None,
        None => {}
    }
    Some(none_of(parser, group, DeckMeasure::Cards))
}

/// "is NEUTRAL or has cost 0 and is common", in which `and` binds more tightly.
fn alternatives(parser: &mut Parser<'_>, start: usize, subject: &Expr) -> Option<Expr> {
    let joined = |parser: &Parser<'_>, parts: Vec<Expr>, join: fn(_, _) -> ExprKind| {
        let both = |one, other| parser.expr(start, Ty::Flag, join(Box::new(one), Box::new(other)));
        parts.into_iter().reduce(both)
    };
    let any = parser.separated("or", |parser| {
        let mut all = vec![remark(parser, start, subject)?];
        while let Some(next) = parser.attempt(|parser| {
            parser.words("and")?;
            remark(parser, start, subject)
        }) {
            all.push(next);
        }
        joined(parser, all, ExprKind::And)
    })?;
    joined(parser, any, ExprKind::Or)
}

fn remark(parser: &mut Parser<'_>, start: usize, subject: &Expr) -> Option<Expr> {
    let follows_is = parser.words_from(start).contains(" is ");
    let mut longest = parser.longest();
    longest.consider(parser, |parser| {
        condition::statement_about(parser, start, subject.clone())
    });
    longest.consider(parser, |parser| likeness(parser, subject));
    if follows_is {
        longest.consider(parser, |parser| {
            condition::predicate(parser, start, subject.clone())
        });
    }
    longest.take(parser)
}

/// "has the class of your hero", "shares a colour with …", "has only the colours of …"
fn likeness(parser: &mut Parser<'_>, subject: &Expr) -> Option<Expr> {
    let start = parser.at;
    let (joint, is_within) = parser.one_of(&[
        ("has the same", ("as", false)),
        ("has the", ("of", false)),
        ("shares a", ("with", false)),
        ("has only the", ("of", true)),
        ("has only", ("of", true)),
    ])?;
    let id = attribute::name(parser, |it| it.holder_type() == Some(Ty::Card))?;
    parser.words(joint)?;
    let other = value::of_type(parser, Ty::Card)?;
    let [own, theirs] = [subject.clone(), other]
        .map(|card| attribute::expr(parser, start, id, Some(card), Reading::Current));
    let compare = |left, how, right| condition::compare(parser, start, left, how, right);
    if !matches!(own.ty, Ty::Tags(_)) {
        return Some(compare(own, Comparison::Equal, theirs));
    }
    let unshared = number::compute(parser, start, Operator::Without, own.clone(), theirs);
    Some(match is_within {
        true => compare(
            unshared,
            Comparison::Equal,
            parser.constant(start, own.ty, 0),
        ),
        false => compare(unshared, Comparison::Unequal, own),
    })
}
