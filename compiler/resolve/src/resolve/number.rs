//! Numbers: arithmetic, counts and totals.

use evc_bytecode::{AttributeId, Operator};
use evc_model::Values;
use evc_model::*;
use evc_terms::inflection::inflects;

use super::member;
use super::{Binding, Parser, Tok, attribute, history, reference, value};

pub(super) fn sum(parser: &mut Parser<'_>) -> Option<Expr> {
    let operators = [("+", Operator::Add), ("-", Operator::Subtract)];
    chain(parser, operators, product)
}

pub(super) fn product(parser: &mut Parser<'_>) -> Option<Expr> {
    let operators = [("*", Operator::Multiply), ("/", Operator::Divide)];
    chain(parser, operators, factor)
}

fn chain(
    parser: &mut Parser<'_>,
    operators: [(&'static str, Operator); 2],
    operand: fn(&mut Parser<'_>) -> Option<Expr>,
) -> Option<Expr> {
    let start = parser.at;
    let mut left = operand(parser)?;
    while let Some((operator, right)) = parser.attempt(|parser| {
        let (_, operator) = operators.iter().find(|(s, _)| parser.symbol(s).is_some())?;
        Some((*operator, operand(parser)?))
    }) {
        left = compute(parser, start, operator, left, right);
    }
    Some(left)
}

pub(super) fn compute(
    parser: &Parser<'_>,
    start: usize,
    operator: Operator,
    left: Expr,
    right: Expr,
) -> Expr {
    let kind = ExprKind::Compute(operator, Box::new(left), Box::new(right));
    parser.expr(start, Ty::Number, kind)
}

pub(super) fn factor(parser: &mut Parser<'_>) -> Option<Expr> {
    let start = parser.at;
    let scale = parser.sign().or_else(|| parser.one_of(&[("twice", 2)]));
    let value = value::primary(parser, Some(Ty::Number))?;
    Some(match (scale, &value.kind) {
        (None | Some(1), _) => value,
        (Some(-1), &ExprKind::Constant(number)) => {
            parser.constant(start, Ty::Number, number.saturating_neg())
        }
        (Some(scale), _) => {
            let scale = parser.constant(start, Ty::Number, scale);
            compute(parser, start, Operator::Multiply, scale, value)
        }
    })
}

/// The numbers that the language itself has words for.
pub(super) fn word(parser: &mut Parser<'_>) -> Option<Expr> {
    let start = parser.at;
    if let Some(number) = parser.natural().or_else(|| one_of_a_noun(parser)) {
        return Some(parser.constant(start, Ty::Number, number));
    }
    (parser.attempt(that_many))
        .or_else(|| parser.attempt(variety))
        .or_else(|| parser.attempt(count))
        .or_else(|| parser.attempt(history::number))
        .or_else(|| parser.attempt(chosen_number))
}

/// The "a" of "draw a card" and "gain a coin". What it counts is left to the words after it.
fn one_of_a_noun(parser: &mut Parser<'_>) -> Option<i64> {
    let [article, noun, ..] = &parser.tokens[parser.at..parser.limit] else {
        return None;
    };
    let (Tok::Word("a" | "an"), Tok::Word(noun)) = (article.kind, noun.kind) else {
        return None;
    };
    let is_counted = parser.is_lenient && is_counted(parser.model, noun);
    is_counted.then(|| parser.skip()).map(|()| 1)
}

/// Whether the game writes this word after a number.
fn is_counted(model: &Model, noun: &str) -> bool {
    let follows_number = |phrase: &Phrase| {
        let mut pairs = phrase.wordings.iter().flat_map(|parts| parts.windows(2));
        pairs.any(|pair| match pair {
            [Part::Hole(hole), Part::Word(forms)] => {
                phrase.holes[*hole].ty == Ty::Number && forms.iter().any(|f| inflects(f, noun))
            }
            _ => false,
        })
    };
    let mut numbers = model.attributes.iter().filter(|a| a.ty == Ty::Number);
    numbers.any(|attribute| inflects(&attribute.name.words[0], noun))
        || model.phrases.iter().any(follows_number)
}

pub(super) fn that_many(parser: &mut Parser<'_>) -> Option<Expr> {
    let start = parser.at;
    parser.any_of(&["that many", "that much", "that number"])?;
    let referent = reference::referent(parser, start, parser.scope.that_many)?;
    Some(match referent.ty {
        Ty::Number => referent,
        _ => parser.expr(start, Ty::Number, ExprKind::Count(Box::new(referent))),
    })
}

fn count(parser: &mut Parser<'_>) -> Option<Expr> {
    let start = parser.at;
    parser.eat("the");
    parser.any_of(&["count of", "number of", "size of"])?;
    let list = every_copy(list(parser)?);
    Some(parser.expr(start, Ty::Number, ExprKind::Count(Box::new(list))))
}

/// "the number of different colours among your units", "of different cards in your hand"
fn variety(parser: &mut Parser<'_>) -> Option<Expr> {
    let start = parser.at;
    parser.takes_yielding.then(|| parser.eat("the"))?;
    parser.any_of(&["number of different", "count of different"])?;
    let candidate = LocalId::candidate(parser.site_from(start));
    let mut longest = parser.longest();
    longest.consider(parser, |parser| Some((None, every_copy(list(parser)?))));
    longest.consider(parser, |parser| {
        let fits = |ty| matches!(ty, Ty::Number | Ty::Choice(_) | Ty::Tags(_));
        let (value, list) = measured_list(parser, start, &fits)?;
        Some((Some(Box::new(value)), list))
    });
    let (value, list) = longest.take(parser)?;
    let list = Box::new(list);
    Some(parser.expr(
        start,
        Ty::Number,
        ExprKind::Variety {
            candidate,
            value,
            list,
        },
    ))
}

/// Cards, players or designs, or one of them.
pub(super) fn list(parser: &mut Parser<'_>) -> Option<Expr> {
    let mut longest = parser.longest();
    for ty in [Ty::Cards, Ty::Players, Ty::Designs] {
        longest.consider(parser, |parser| value::of_type(parser, ty));
    }
    longest.take(parser)
}

/// "the total level of your units", "shared colours of them"
pub(super) fn fold(parser: &mut Parser<'_>) -> Option<Expr> {
    let start = parser.at;
    parser.eat("the");
    let operator = parser.one_of(&[
        ("total", Operator::Add),
        ("highest", Operator::Most),
        ("lowest", Operator::Least),
        ("shared", Operator::Intersection),
        ("combined", Operator::Union),
    ])?;
    let is_for_tags = matches!(operator, Operator::Intersection | Operator::Union);
    let fits = |ty| match ty {
        Ty::Tags(_) => is_for_tags,
        Ty::Number => !is_for_tags,
        _ => false,
    };
    let candidate = LocalId::candidate(parser.site_from(start));
    let (value, list) = measured_list(parser, start, &fits)?;
    let ty = value.ty;
    let kind = ExprKind::Fold {
        operator,
        candidate,
        value: Box::new(value),
        list: Box::new(list),
    };
    Some(parser.expr(start, ty, kind))
}

/// "level of your units", as the level of the candidate at `start`, and the units.
fn measured_list(
    parser: &mut Parser<'_>,
    start: usize,
    fits: &dyn Fn(Ty) -> bool,
) -> Option<(Expr, Expr)> {
    let (measure, holder) = measure(parser, fits)?;
    parser.any_of(&["of", "among", "in"])?;
    let designs = |parser: &mut Parser<'_>| {
        (parser.takes_yielding && holder == Ty::Card)
            .then(|| value::of_type(parser, Ty::Designs))?
    };
    let list = every_copy(value::of_type(parser, holder.plural()).or_else(|| designs(parser))?);
    let candidate = Binding::new(
        LocalId::candidate(parser.site_from(start)),
        holder,
        list.kinds,
    );
    let of = candidate.at(list.site);
    let value = match measure {
        Measure::Attribute(id, reading) => attribute::expr(parser, start, id, Some(of), reading),
        Measure::Value(id) => value::possessed(parser, start, id, of),
    };
    Some((value, list))
}

/// What a fold takes of each card or player.
enum Measure {
    Attribute(AttributeId, Reading),
    Value(PhraseId),
}

/// Also says whether it is of cards or of players.
fn measure(parser: &mut Parser<'_>, fits: &dyn Fn(Ty) -> bool) -> Option<(Measure, Ty)> {
    let mut longest = parser.longest();
    longest.consider(parser, |parser| {
        let reading = parser.one_of(&[("printed", Reading::Printed)]);
        let id = attribute::name(parser, |attribute| fits(attribute.ty))?;
        let measure = Measure::Attribute(id, reading.unwrap_or(Reading::Current));
        Some((measure, parser.model.attribute(id).holder_type()?))
    });
    let takes_designs = parser.takes_yielding;
    if parser.is_lenient {
        longest.consider(parser, |parser| {
            let id = value::possession_name(
                parser,
                &|ty| matches!(ty, Ty::Card | Ty::Player) || (takes_designs && ty == Ty::Design),
                fits,
            )?;
            let holder = parser.model.phrase(id).holes[0].ty;
            Some((
                Measure::Value(id),
                if holder == Ty::Design {
                    Ty::Card
                } else {
                    holder
                },
            ))
        });
    }
    longest.take(parser)
}

/// "a chosen number from 0 to 3"
fn chosen_number(parser: &mut Parser<'_>) -> Option<Expr> {
    let start = parser.at;
    parser.words("a chosen")?;
    choice(parser, start)
}

pub(super) fn choice(parser: &mut Parser<'_>, start: usize) -> Option<Expr> {
    let (low, high) = range(parser)?;
    value::require_effect(parser, start)?;
    let kind = ExprKind::ChosenNumber {
        low: Box::new(low),
        high: Box::new(high),
        chooser: Box::new(reference::doer(parser, start)),
    };
    Some(parser.expr(start, Ty::Number, kind))
}

/// "number from 1 to 5", or the values of a choice.
pub fn values(parser: &mut Parser<'_>) -> Option<Values> {
    let numbers = parser
        .attempt(range)
        .map(|ends| Values::Numbers(Box::new(ends.into())));
    numbers.or_else(|| member::values(parser))
}

fn range(parser: &mut Parser<'_>) -> Option<(Expr, Expr)> {
    parser.words("number from")?;
    let low = value::of_type(parser, Ty::Number)?;
    parser.words("to")?;
    Some((low, value::of_type(parser, Ty::Number)?))
}

/// Multiplies the amounts by a closing "for each of your units, at most 3", if there is one.
pub(super) fn scale<'e>(
    parser: &mut Parser<'_>,
    amounts: impl Iterator<Item = &'e mut Expr>,
) -> Option<()> {
    let start = parser.at;
    if !(parser.eat("for") && parser.peek() == Some(Tok::Word("each"))) {
        parser.at = start;
        return Some(());
    }
    let Some(list) = parser.attempt(list) else {
        return scale_by_attribute(parser, amounts);
    };
    let cap = parser.attempt(|parser| {
        parser.comma();
        parser.words("at most")?;
        value::of_type(parser, Ty::Number)
    });
    let mut has_amount = false;
    for amount in amounts.filter(|amount| amount.ty == Ty::Number) {
        has_amount = true;
        amount.kind = ExprKind::ForEach {
            amount: Box::new(amount.clone()),
            list: Box::new(list.clone()),
            cap: cap.clone().map(Box::new),
        };
    }
    if has_amount {
        return Some(());
    }
    let message = "this step has no number for `for each` to multiply";
    let help = "To do a step several times, begin the line with `for each …:`.";
    parser.refuse(start, Code::NothingToMultiply, message, help)
}

/// "for each charge", where that is a number that something has.
fn scale_by_attribute<'e>(
    parser: &mut Parser<'_>,
    amounts: impl Iterator<Item = &'e mut Expr>,
) -> Option<()> {
    parser.yielding("each")?;
    parser.eat("of");
    let count = attribute::value(parser, &|ty| ty == Ty::Number)?;
    let mut amounts = amounts.filter(|amount| amount.ty == Ty::Number).peekable();
    amounts.peek()?;
    for amount in amounts {
        amount.kind = match amount.constant() {
            Some(1) => count.kind.clone(),
            _ => ExprKind::Compute(
                Operator::Multiply,
                Box::new(amount.clone()),
                Box::new(count.clone()),
            ),
        };
    }
    Some(())
}

/// Where cards are counted or added up, a card's name means all such cards and not the first.
fn every_copy(mut list: Expr) -> Expr {
    if let ExprKind::Select(selection) = &mut list.kind
        && selection.is_first_of_a_name()
    {
        selection.take = Take::All;
        list.ty = list.ty.plural();
    }
    list
}
