//! The steps that change attributes and names: `give`, `gain`, `lose`, `set`, `make` and the like.

use evc_model::*;
use evc_runtime::bytecode::{AttributeId, Operator};

use super::{Parser, Tok};

impl Parser<'_> {
    pub(super) fn change(&mut self) -> Option<StmtKind> {
        let mut longest = self.longest();
        longest.consider(self, Self::give);
        longest.consider(self, Self::gain_or_lose);
        longest.consider(self, Self::make);
        longest.consider(self, Self::set);
        longest.take(self)
    }

    /// "give +1 level to it", "give it +1 level"
    fn give(&mut self) -> Option<StmtKind> {
        self.word_of("verb", "give", "give")?;
        let (mut edits, holder) = match self.attempt(|parser| parser.edits(false)) {
            Some(edits) => {
                self.words("to")?;
                let holder = self.holder_of(&edits)?;
                (edits, holder)
            }
            None => {
                let holder = self.list()?;
                (self.edits(false)?, holder)
            }
        };
        self.scale(edits.iter_mut().map(|edit| &mut edit.value))?;
        self.changes(Some(holder), edits)
    }

    fn holder_of(&mut self, edits: &[Edit]) -> Option<Expr> {
        let start = self.at;
        let attribute = self.model.attribute(edits[0].attribute);
        let holder = attribute.holder_type()?;
        let found = self.several(holder.plural());
        if found.is_none() {
            let user = format!("`{}`", attribute.name.text);
            self.explain_misfit(start, &user, holder, attribute.kinds);
        }
        found
    }

    /// "gain 4 gold", "enemy loses 2 life", "it gains thorns 3"
    fn gain_or_lose(&mut self) -> Option<StmtKind> {
        let start = self.at;
        let verb = |parser: &mut Self| {
            let gains = parser.word_of("verb", "gain", "gain").map(|()| false);
            gains.or_else(|| parser.word_of("verb", "lose", "lose").map(|()| true))
        };
        let (holder, loses) = match verb(self) {
            Some(loses) => (self.doer(start), loses),
            None if self.has_ahead("gain") || self.has_ahead("lose") || self.is_explaining() => {
                (self.list()?, verb(self)?)
            }
            None => return None,
        };
        let scope = match (holder.ty.item(), &holder.kind) {
            (Ty::Player, ExprKind::You) | (Ty::Card | Ty::Design, _) => self.scope.clone(),
            _ => self.scope.handed_to(&holder, LocalId::doer(holder.site)),
        };
        let edits = self.within(scope, |parser| {
            let mut edits = parser.edits(true)?;
            edits.iter_mut().filter(|_| loses).for_each(turn_into_loss);
            parser.scale(edits.iter_mut().map(|edit| &mut edit.value))?;
            Some(edits)
        })?;
        self.changes(Some(holder), edits)
    }

    /// "+1 level and +1 health", "thorns 3", "RED". After `gain` a number needs no sign.
    pub(super) fn edits(&mut self, is_unsigned: bool) -> Option<Vec<Edit>> {
        self.separated("and", |parser| {
            let start = parser.at;
            let mut longest = parser.longest();
            longest.consider(parser, |parser| {
                let is_signed = matches!(parser.peek()?, Tok::Symbol("+" | "-"));
                let amount = match is_signed || is_unsigned {
                    true => parser.value(Ty::Number)?,
                    false => parser.counter()?,
                };
                let id = parser.attribute_name(|attribute| attribute.ty == Ty::Number)?;
                Some((id, Some(Operator::Add), amount))
            });
            longest.consider(parser, Self::keyword_edit);
            longest.consider(parser, |parser| parser.tag_edit(Some(Operator::Union)));
            let (attribute, operator, value) = longest.take(parser)?;
            let sign = match (&value.kind, parser.tokens[start].kind) {
                _ if value.ty != Ty::Number => Sign::Either,
                (ExprKind::Compute(Operator::Add | Operator::Subtract, ..), Tok::Symbol("-")) => {
                    Sign::Either
                }
                (_, Tok::Symbol("-")) => Sign::Minus,
                _ => Sign::Plus,
            };
            Some(Edit {
                sign,
                ..parser.edit(start, attribute, operator, value)
            })
        })
    }

    pub(super) fn edit(
        &self,
        start: usize,
        attribute: AttributeId,
        operator: Option<Operator>,
        value: Expr,
    ) -> Edit {
        Edit {
            attribute,
            operator,
            value,
            sign: Sign::Either,
            site: self.site_from(start),
        }
    }

    /// A keyword's numbers add up.
    fn keyword_edit(&mut self) -> Option<(AttributeId, Option<Operator>, Expr)> {
        let start = self.at;
        let id = self.attribute_name(Attribute::is_keyword)?;
        Some(match self.model.attribute(id).ty {
            Ty::Flag => (id, None, self.constant(start, Ty::Flag, 1)),
            _ => {
                let amount = self.attempt(Self::factor);
                let amount = amount.unwrap_or_else(|| self.constant(start, Ty::Number, 1));
                (id, Some(Operator::Add), amount)
            }
        })
    }

    pub(super) fn tag_edit(
        &mut self,
        operator: Option<Operator>,
    ) -> Option<(AttributeId, Option<Operator>, Expr)> {
        let mut longest = self.longest();
        for (id, attribute) in self.model.attribute_ids() {
            if let Ty::Tags(_) = attribute.ty {
                longest.consider(self, |parser| {
                    Some((id, operator, parser.value(attribute.ty)?))
                });
            }
        }
        longest.take(self)
    }

    /// "immune", "not asleep", "mature"
    pub(super) fn quality(&mut self) -> Option<Edit> {
        let start = self.at;
        let mut longest = self.longest();
        longest.consider(self, |parser| {
            let value = i64::from(!parser.eat("not"));
            let id = parser.attribute_name(|attribute| attribute.ty == Ty::Flag)?;
            Some(parser.edit(start, id, None, parser.constant(start, Ty::Flag, value)))
        });
        for (id, attribute) in self.model.attribute_ids() {
            if let Ty::Choice(set) = attribute.ty {
                longest.consider(self, |parser| {
                    let value = parser.member(set)?;
                    Some(parser.edit(start, id, None, parser.constant(start, attribute.ty, value)))
                });
            }
        }
        longest.take(self)
    }

    /// "make it immune"
    fn make(&mut self) -> Option<StmtKind> {
        self.word_of("verb", "make", "make")?;
        let mut longest = self.longest();
        for ty in [Ty::Cards, Ty::Players] {
            longest.consider(self, |parser| {
                let holder = parser.several(ty)?;
                let edits = parser.separated("and", Self::quality)?;
                parser.changes(Some(holder), edits)
            });
        }
        longest.take(self)
    }

    /// "set its health to 1", "raise the amount by 8"
    fn set(&mut self) -> Option<StmtKind> {
        let verbs = [
            ("set", None),
            ("raise", Some(Operator::Add)),
            ("lower", Some(Operator::Subtract)),
            ("multiply", Some(Operator::Multiply)),
            ("divide", Some(Operator::Divide)),
        ];
        let (_, operator) =
            (verbs.into_iter()).find(|(verb, _)| self.word_of("verb", verb, verb).is_some())?;
        let operand = |parser: &mut Self, ty: Ty| {
            parser.words(if operator.is_some() { "by" } else { "to" })?;
            let start = parser.at;
            let mut value = parser
                .value(ty)
                .filter(|_| operator.is_none() || ty == Ty::Number);
            match &mut value {
                Some(value) => parser.scale([value].into_iter())?,
                None => parser.explain_misfit(start, "this", ty, ANY_KIND),
            }
            value
        };
        let start = self.at;
        let mut longest = self.longest();
        longest.consider(self, |parser| {
            let local = parser.local()?;
            let value = operand(parser, local.ty)?;
            if !local.is_changeable {
                let help =
                    "Only what `let` names, and what an event calls `changeable`, can change.";
                return parser.refuse(start, Code::Unchangeable, "this cannot be changed", help);
            }
            Some(StmtKind::Assign {
                local: local.id,
                operator,
                value,
            })
        });
        longest.consider(self, |parser| {
            let (id, holder, reading) = parser.attribute_place(true, |_| true)?;
            let value = operand(parser, parser.model.attribute(id).ty)?;
            let edit = parser.edit(start, id, operator, value);
            matches!(reading, Reading::Current | Reading::Stored).then_some(())?;
            parser.changes(holder, vec![edit])
        });
        longest.take(self)
    }

    fn changes(&mut self, holder: Option<Expr>, edits: Vec<Edit>) -> Option<StmtKind> {
        let found = holder.as_ref().map(|holder| holder.ty.item());
        self.require_holder(found, &edits)?;
        self.require_effect(0)?;
        Some(StmtKind::Change { holder, edits })
    }

    pub(super) fn require_holder(&mut self, found: Option<Ty>, edits: &[Edit]) -> Option<()> {
        let model = self.model;
        let misfit =
            (edits.iter()).find(|edit| model.attribute(edit.attribute).holder_type() != found);
        let Some(edit) = misfit else {
            return Some(());
        };
        self.reject(0, |_, _| {
            let attribute = model.attribute(edit.attribute);
            let describe =
                |ty: Option<Ty>| ty.map_or("the game".into(), |ty| model.describe_type(ty));
            let message = format!(
                "`{}` belongs to {}, and not to {}",
                attribute.name.text,
                describe(attribute.holder_type()),
                describe(found)
            );
            evc_model::Diagnostic::error(Code::WrongAttribute, edit.site, message)
        });
        None
    }
}

/// A keyword that is named without a number is lost whole.
fn turn_into_loss(edit: &mut Edit) {
    let is_bare_name = edit.value.site == edit.site;
    match edit.operator {
        Some(Operator::Union) => edit.operator = Some(Operator::Without),
        Some(Operator::Add) if !is_bare_name => edit.operator = Some(Operator::Subtract),
        _ => (edit.operator, edit.value.kind) = (None, ExprKind::Constant(0)),
    }
}
