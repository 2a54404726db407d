//! Numbers: arithmetic, counts and totals.

use evc_model::*;
use evc_runtime::bytecode::Operator;

use super::{Binding, Parser};

impl Parser<'_> {
    pub(super) fn sum(&mut self) -> Option<Expr> {
        let operators = [("+", Operator::Add), ("-", Operator::Subtract)];
        self.chain(operators, Self::product)
    }

    pub(super) fn product(&mut self) -> Option<Expr> {
        let operators = [("*", Operator::Multiply), ("/", Operator::Divide)];
        self.chain(operators, Self::factor)
    }

    fn chain(
        &mut self,
        operators: [(&'static str, Operator); 2],
        operand: fn(&mut Self) -> Option<Expr>,
    ) -> Option<Expr> {
        let start = self.at;
        let mut left = operand(self)?;
        while let Some((operator, right)) = self.attempt(|parser| {
            let (_, operator) = operators.iter().find(|(s, _)| parser.symbol(s).is_some())?;
            Some((*operator, operand(parser)?))
        }) {
            left = self.compute(start, operator, left, right);
        }
        Some(left)
    }

    pub(super) fn compute(
        &self,
        start: usize,
        operator: Operator,
        left: Expr,
        right: Expr,
    ) -> Expr {
        let kind = ExprKind::Compute(operator, Box::new(left), Box::new(right));
        self.expr(start, Ty::Number, kind)
    }

    pub(super) fn factor(&mut self) -> Option<Expr> {
        let start = self.at;
        let scale = self.sign().or_else(|| self.one_of(&[("twice", 2)]));
        let value = self.primary(Some(Ty::Number))?;
        Some(match (scale, &value.kind) {
            (None | Some(1), _) => value,
            (Some(-1), &ExprKind::Constant(number)) => {
                self.constant(start, Ty::Number, number.saturating_neg())
            }
            (Some(scale), _) => {
                let scale = self.constant(start, Ty::Number, scale);
                self.compute(start, Operator::Multiply, scale, value)
            }
        })
    }

    /// The numbers that the language itself has words for.
    pub(super) fn number_word(&mut self) -> Option<Expr> {
        let start = self.at;
        if let Some(number) = self.natural() {
            return Some(self.constant(start, Ty::Number, number));
        }
        (self.attempt(Self::that_many))
            .or_else(|| self.attempt(Self::count))
            .or_else(|| self.attempt(Self::history_number))
            .or_else(|| self.attempt(Self::chosen_number))
    }

    pub(super) fn that_many(&mut self) -> Option<Expr> {
        let start = self.at;
        self.any_of(&["that many", "that much", "that number"])?;
        let referent = self.referent(start, self.scope.that_many)?;
        Some(match referent.ty {
            Ty::Number => referent,
            _ => self.expr(start, Ty::Number, ExprKind::Count(Box::new(referent))),
        })
    }

    fn count(&mut self) -> Option<Expr> {
        let start = self.at;
        self.eat("the");
        self.any_of(&["count of", "number of", "size of"])?;
        let list = every_copy(self.list()?);
        Some(self.expr(start, Ty::Number, ExprKind::Count(Box::new(list))))
    }

    /// Cards, players or designs, or one of them.
    pub(super) fn list(&mut self) -> Option<Expr> {
        let mut longest = self.longest();
        for ty in [Ty::Cards, Ty::Players, Ty::Designs] {
            longest.consider(self, |parser| parser.value(ty));
        }
        longest.take(self)
    }

    /// "the total level of your units", "shared colours of them"
    pub(super) fn fold(&mut self) -> Option<Expr> {
        let start = self.at;
        self.eat("the");
        let operator = self.one_of(&[
            ("total", Operator::Add),
            ("highest", Operator::Most),
            ("lowest", Operator::Least),
            ("shared", Operator::Intersection),
            ("combined", Operator::Union),
        ])?;
        let is_for_tags = matches!(operator, Operator::Intersection | Operator::Union);
        let reading = self.one_of(&[("printed", Reading::Printed)]);
        let id = self.attribute_name(|attribute| match attribute.ty {
            Ty::Tags(_) => is_for_tags,
            Ty::Number => !is_for_tags,
            _ => false,
        })?;
        let attribute = self.model.attribute(id);
        let holder = attribute.holder_type()?;
        self.any_of(&["of", "among", "in"])?;
        let list = every_copy(self.value(holder.plural())?);
        let candidate = Binding::new(
            LocalId::candidate(self.site_from(start)),
            holder,
            list.kinds,
        );
        let of = Some(candidate.at(list.site));
        let value = self.attribute_expr(start, id, of, reading.unwrap_or(Reading::Current));
        let kind = ExprKind::Fold {
            operator,
            candidate: candidate.id,
            value: Box::new(value),
            list: Box::new(list),
        };
        Some(self.expr(start, attribute.ty, kind))
    }

    /// "a chosen number from 0 to 3"
    fn chosen_number(&mut self) -> Option<Expr> {
        let start = self.at;
        self.words("a chosen")?;
        self.number_choice(start)
    }

    pub(super) fn number_choice(&mut self, start: usize) -> Option<Expr> {
        let (low, high) = self.number_range()?;
        self.require_effect(start)?;
        let kind = ExprKind::ChosenNumber {
            low: Box::new(low),
            high: Box::new(high),
            chooser: Box::new(self.doer(start)),
        };
        Some(self.expr(start, Ty::Number, kind))
    }

    pub fn number_range(&mut self) -> Option<(Expr, Expr)> {
        self.words("number from")?;
        let low = self.value(Ty::Number)?;
        self.words("to")?;
        Some((low, self.value(Ty::Number)?))
    }

    /// Multiplies the amounts by a closing "for each of your units, at most 3", if there is one.
    pub(super) fn scale<'e>(&mut self, amounts: impl Iterator<Item = &'e mut Expr>) -> Option<()> {
        let start = self.at;
        if !(self.eat("for") && self.peek() == Some(super::Tok::Word("each"))) {
            self.at = start;
            return Some(());
        }
        let list = self.list()?;
        let cap = self.attempt(|parser| {
            parser.comma();
            parser.words("at most")?;
            parser.value(Ty::Number)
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
        self.refuse(start, Code::NothingToMultiply, message, help)
    }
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
