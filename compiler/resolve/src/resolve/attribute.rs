//! An attribute as a value: whose it is, and which reading of it is meant.

use evc_model::*;
use evc_runtime::bytecode::{AttributeId, Holder};

use super::Parser;

impl Parser<'_> {
    pub fn attribute_name(
        &mut self,
        is_wanted: impl Fn(&Attribute) -> bool,
    ) -> Option<AttributeId> {
        let candidates = self.model.attribute_ids();
        let wanted =
            candidates.filter(|(_, attribute)| !attribute.is_state && is_wanted(attribute));
        self.longest_name(
            "attribute",
            wanted.map(|(id, attribute)| (&attribute.name, id)),
        )
    }

    pub(super) fn attribute_value(&mut self, fits: &dyn Fn(Ty) -> bool) -> Option<Expr> {
        let start = self.at;
        let (attribute, of, reading) = self.attribute_place(false, |a| fits(a.ty))?;
        Some(self.attribute_expr(start, attribute, of, reading))
    }

    pub(super) fn attribute_expr(
        &self,
        start: usize,
        attribute: AttributeId,
        of: Option<Expr>,
        reading: Reading,
    ) -> Expr {
        let kind = ExprKind::Attribute {
            attribute,
            of: of.map(Box::new),
            reading,
        };
        self.expr(start, self.model.attribute(attribute).ty, kind)
    }

    /// "its level", "the printed level of a card", or a bare "level".
    pub(super) fn attribute_place(
        &mut self,
        allows_several: bool,
        is_wanted: impl Fn(&Attribute) -> bool,
    ) -> Option<(AttributeId, Option<Expr>, Reading)> {
        let start = self.at;
        let owner = self.possessor();
        if owner.is_none() {
            self.eat("the");
        }
        let readings = [
            ("printed", Reading::Printed),
            ("starting", Reading::Printed),
            ("stored", Reading::Stored),
            ("last", Reading::Last),
        ];
        let before_reading = self.at;
        let mut longest = self.longest();
        longest.consider(self, |parser| {
            Some((parser.attribute_name(&is_wanted)?, Reading::Current))
        });
        longest.consider(self, |parser| {
            let reading = parser.one_of(&readings)?;
            Some((parser.attribute_name(&is_wanted)?, reading))
        });
        let (id, reading) = longest.take(self)?;
        let attribute = self.model.attribute(id);
        let Some(holder) = attribute.holder_type() else {
            return owner.is_none().then_some((id, None, reading));
        };
        let is_holder = |ty: Ty| holder.accepts(ty) || (holder, ty) == (Ty::Card, Ty::Design);
        let owner = match owner {
            Some(owner) if is_holder(owner.ty) => owner,
            Some(_) => {
                let (name, holder) = (&attribute.name.text, self.model.describe_type(holder));
                let message = format!("only {holder} has `{name}`");
                return self.refuse(start, Code::WrongAttribute, &message, "Say whose it is.");
            }
            None if self.eat("of") => self.holder(attribute, holder, allows_several)?,
            None => self.implied_holder(before_reading, attribute)?,
        };
        Some((id, Some(owner), reading))
    }

    fn holder(&mut self, attribute: &Attribute, holder: Ty, allows_several: bool) -> Option<Expr> {
        let start = self.at;
        let found = match allows_several {
            true => self.several(holder.plural()),
            false => (self.value(holder))
                .or_else(|| self.value(Ty::Design).filter(|_| holder == Ty::Card)),
        };
        if found.is_none() {
            let user = format!("`{} of`", attribute.name.text);
            self.explain_misfit(start, &user, holder, attribute.kinds);
        }
        found
    }

    fn implied_holder(&mut self, start: usize, attribute: &Attribute) -> Option<Expr> {
        let is_card = attribute.holder == Holder::Card;
        match self.scope.subject {
            Some(subject) if is_card == (subject.ty != Ty::Player) => {
                Some(subject.at(self.site_from(start)))
            }
            _ if !is_card => self.person(start, ExprKind::You),
            _ if self.scope.this.is_some() => Some(Expr {
                kinds: self.scope.this_kinds(),
                ..self.expr(start, Ty::Card, ExprKind::This)
            }),
            _ => None,
        }
    }
}
