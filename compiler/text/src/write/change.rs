//! Changes to attributes that are made once.

use evc_bytecode::Operator;
use evc_model::*;

use super::writer::Writer;
use crate::plan::*;
use crate::voice::Idiom;

pub(super) fn adds_a_number(edit: &Edit) -> bool {
    matches!(edit.operator, Some(Operator::Add | Operator::Subtract))
}

/// The amount without its "for each".
fn base(amount: &Expr) -> &Expr {
    match &amount.kind {
        ExprKind::ForEach { amount, .. } => amount,
        _ => amount,
    }
}

/// The `x` of `-(x)`.
fn negated(amount: &Expr) -> Option<&Expr> {
    match &amount.kind {
        ExprKind::Compute(Operator::Multiply, sign, size) if sign.constant() == Some(-1) => {
            Some(size)
        }
        _ => None,
    }
}

pub(super) fn is_loss(edit: &Edit) -> bool {
    let is_taken = matches!(edit.operator, Some(Operator::Subtract | Operator::Without));
    let amount = base(&edit.value);
    is_taken != (amount.constant().is_some_and(|n| n < 0) || negated(amount).is_some())
}

impl<'a> Writer<'a> {
    /// The edits are all of one holder.
    pub fn change(&mut self, holder: Option<&'a Expr>, edits: &[&'a Edit]) -> Act {
        let is_gift =
            |edit: &&Edit| adds_a_number(edit) || (edits.len() > 1 && self.gives_a_keyword(edit));
        match holder.filter(|_| edits.iter().all(is_gift)) {
            Some(holder) => self.addition(holder, edits).into(),
            None => Act {
                statements: edits.iter().map(|edit| self.edit(holder, edit)).collect(),
                ..Act::default()
            },
        }
    }

    /// Whether it gives a keyword, and the style says that as it does a bonus.
    pub fn gives_a_keyword(&self, edit: &Edit) -> bool {
        let keyword = self.model.attribute(edit.attribute);
        keyword.is_keyword()
            && keyword.ty == Ty::Flag
            && edit.value.constant() == Some(1)
            && self.form(Idiom::GiveKeyword).is_some()
    }

    fn addition(&mut self, holder: &'a Expr, edits: &[&'a Edit]) -> Statement {
        let is_player = holder.ty.item() == Ty::Player;
        let has_one_sign = edits.iter().all(|edit| is_loss(edit) == is_loss(edits[0]));
        let wants_verb = edits.iter().any(|edit| {
            let loses_keyword = is_loss(edit) && self.model.attribute(edit.attribute).is_keyword();
            loses_keyword || base(&edit.value).constant().is_none()
        });
        // The style's words for this leave the card out, and so it is no "it" afterwards.
        let is_unsaid = matches!(self.meaning(holder).kind, ExprKind::This)
            && self.form(Idiom::GiveThis).is_some()
            && !edits.iter().any(|edit| is_loss(edit));
        let to = if is_unsaid {
            Thing::This(None)
        } else {
            self.value(holder)
        };
        let wants_verb = wants_verb
            || (self.form(Idiom::GiveThis).is_some()
                && matches!(holder.kind, ExprKind::This)
                && is_loss(edits[0]));
        let mut doer = self.doer;
        if is_player && !matches!(holder.kind, ExprKind::You) {
            (self.locals.aliases).insert(LocalId::doer(holder.site), holder);
            doer = Some(holder);
        }
        self.done_by(doer, |writer| {
            let changes = writer.changes(edits);
            let mut statement = if has_one_sign && (is_player || wants_verb) {
                writer.order(Statement::new(to, Predicate::GainsOrLoses(changes)))
            } else {
                let is_short = matches!(holder.kind, ExprKind::This | ExprKind::Local(_));
                order(Predicate::Give {
                    is_recipient_first: is_short || to.is_pronoun(),
                    to,
                    changes,
                })
            };
            (statement.multipliers).extend(writer.multiplier(&edits[0].value));
            statement
        })
    }

    pub fn changes(&mut self, edits: &[&'a Edit]) -> Vec<Change> {
        let changes = edits.iter().map(|edit| Change {
            attribute: edit.attribute,
            amount: self.size(
                self.key_of(edit),
                negated(base(&edit.value)).unwrap_or(base(&edit.value)),
            ),
            is_loss: is_loss(edit),
            limit: edit.limit,
        });
        changes.collect()
    }

    /// The name by which a slot asks for its numbers.
    pub fn key_of(&self, edit: &Edit) -> &'a str {
        &self.model.attribute(edit.attribute).name.text
    }

    fn edit(&mut self, holder: Option<&'a Expr>, edit: &'a Edit) -> Statement {
        let attribute = self.model.attribute(edit.attribute);
        let flag = Thing::Quality(Quality::Flag(edit.attribute));
        if let Some(holder) =
            holder.filter(|_| attribute.has_parameter() && attribute.ty != Ty::Number)
        {
            let holder = self.value(holder);
            return Statement::new(
                holder,
                match edit.value.constant() {
                    Some(0) => Predicate::Lacks(edit.attribute),
                    _ => Predicate::GainsOrLoses(self.changes(&[edit])),
                },
            );
        }
        let holder = match (holder.map(|holder| self.value(holder)), attribute.ty) {
            (Some(holder), Ty::Flag | Ty::Tags(_) | Ty::Choice(_)) => holder,
            (holder, _) => {
                let place =
                    Thing::Attribute(edit.attribute, Reading::Current, holder.map(Box::new));
                return self.assignment(self.key_of(edit), place, edit.operator, &edit.value);
            }
        };
        let predicate = match (attribute.ty, edit.value.constant(), edit.operator) {
            (Ty::Flag, Some(1), _) if !holder.is_you() => match attribute.is_had() {
                true => Predicate::Acquires(flag),
                false => return order(Predicate::Make(holder, edit.attribute)),
            },
            (Ty::Flag, Some(0), _) if attribute.is_had() => Predicate::Loses(flag),
            (Ty::Flag, Some(0), _) => Predicate::IsNoLonger(flag),
            (Ty::Flag, ..) => Predicate::Becomes(flag),
            (.., Some(Operator::Without)) => Predicate::IsNoLonger(self.value(&edit.value)),
            (Ty::Tags(set), Some(bits), Some(_))
                if is_whole_set(&self.model.name_sets[set], bits) =>
            {
                Predicate::Acquires(self.value(&edit.value))
            }
            (.., Some(_)) => Predicate::AlsoBecomes(self.value(&edit.value)),
            _ => Predicate::Becomes(self.value(&edit.value)),
        };
        Statement::new(holder, predicate)
    }

    /// "set its Health to 1", "double the amount"
    pub fn assignment(
        &mut self,
        key: &str,
        place: Thing,
        operator: Option<Operator>,
        value: &'a Expr,
    ) -> Statement {
        let amount = self.measuring(key, |writer| writer.value(value));
        // "Set it to itself times 3 divided by 2" is a fraction.
        if let (None, Thing::Arithmetic(Operator::Divide, product, under)) = (operator, &amount)
            && let Thing::Arithmetic(Operator::Multiply, own, over) = &**product
            && is_same_place(&place, own)
        {
            return order(Predicate::Scale(place, *over.clone(), *under.clone()));
        }
        order(Predicate::Assign(place, operator, amount))
    }
}

pub(super) fn order(predicate: Predicate) -> Statement {
    Statement::new(None, predicate).in_mood(Mood::Order)
}

fn is_same_place(first: &Thing, second: &Thing) -> bool {
    match (first, second) {
        (Thing::Attribute(one, ..), Thing::Attribute(other, Reading::Current, Some(holder)))
            if **holder == Thing::IT =>
        {
            one == other
        }
        _ => first == second,
    }
}
