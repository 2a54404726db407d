//! Values of any type: which rules are tried, and those for phrases, zones and constants.

use evc_model::*;
use evc_runtime::bytecode::ZoneId;

use super::{Parser, Use};

impl Parser<'_> {
    pub fn value(&mut self, ty: Ty) -> Option<Expr> {
        self.remembered(Some(ty), |parser| match ty {
            Ty::Flag => parser.disjunction(),
            Ty::Number => parser.sum(),
            _ => parser.primary(Some(ty)),
        })
    }

    /// A value of any type, but not a comparison.
    pub fn any_value(&mut self) -> Option<Expr> {
        self.remembered(None, |parser| {
            let mut longest = parser.longest();
            longest.consider(parser, |parser| parser.value(Ty::Number));
            longest.consider(parser, |parser| parser.primary(None));
            longest.take(parser)
        })
    }

    pub fn value_or_condition(&mut self) -> Option<Expr> {
        let mut longest = self.longest();
        longest.consider(self, Self::any_value);
        longest.consider(self, |parser| parser.value(Ty::Flag));
        longest.take(self)
    }

    pub(super) fn primary(&mut self, want: Option<Ty>) -> Option<Expr> {
        let fits = |ty: Ty| want.is_none_or(|want| want.accepts(ty));
        let fitting = |expr: Option<Expr>| expr.filter(|expr| fits(expr.ty));
        let mut longest = self.longest();
        longest.consider(self, |parser| fitting(parser.group()));
        longest.consider(self, |parser| fitting(parser.reference(want)));
        longest.consider(self, |parser| parser.literal(want));
        longest.consider(self, |parser| parser.attribute_value(&fits));
        longest.consider(self, |parser| parser.value_phrase(&fits));
        if fits(Ty::Number) {
            longest.consider(self, Self::number_word);
        }
        longest.consider(self, |parser| fitting(parser.fold()));
        if want.is_none_or(|want| matches!(want.singular(), Ty::Card | Ty::Player | Ty::Design)) {
            longest.consider(self, |parser| fitting(parser.selected(want)));
        }
        if matches!(want, None | Some(Ty::Choice(_))) {
            longest.consider(self, |parser| fitting(parser.picked_member()));
        }
        if fits(Ty::Zone) {
            longest.consider(self, Self::zone);
        }
        longest.take(self)
    }

    pub(super) fn group(&mut self) -> Option<Expr> {
        self.symbol("(")?;
        let inner = self.value_or_condition()?;
        self.symbol(")").map(|()| inner)
    }

    fn selected(&mut self, want: Option<Ty>) -> Option<Expr> {
        let start = self.at;
        let selection = self.selection(Use::Value(want))?;
        Some(self.selection_expr(start, selection))
    }

    pub(super) fn selection_expr(&self, start: usize, selection: Selection) -> Expr {
        let ty = match selection.take {
            Take::Nth(_) => selection.item,
            _ => selection.item.plural(),
        };
        Expr {
            kinds: selection.kinds,
            ..self.expr(start, ty, ExprKind::Select(Box::new(selection)))
        }
    }

    /// The "owner" of "its owner", for any value that is declared as "owner of (…)".
    pub(super) fn possession(
        &mut self,
        start: usize,
        owner: &Expr,
        fits: &dyn Fn(Ty) -> bool,
    ) -> Option<Expr> {
        let (model, before_name) = (self.model, self.at);
        let mut longest = self.longest();
        for (id, phrase) in model.phrases_in(Role::Value) {
            let ([hole], Some((ty, kinds))) = (phrase.holes.as_slice(), phrase.returns) else {
                continue;
            };
            let [name @ .., Part::Word(of), Part::Hole(_)] = phrase.wordings[0].as_slice() else {
                continue;
            };
            let Some(Part::Word(first)) = name.first() else {
                continue;
            };
            self.at = before_name;
            let may_match = first.iter().any(|word| self.is_worth_trying(word));
            if !may_match || of[0] != "of" || !hole.ty.accepts(owner.ty) || !fits(ty) {
                continue;
            }
            longest.consider(self, |parser| {
                name.iter().try_for_each(|part| match part {
                    Part::Word(words) => words.iter().find_map(|word| parser.words(word)),
                    Part::Hole(_) => None,
                })?;
                let call = Call::new(id, vec![Some(owner.clone())]);
                let expr = parser.expr(start, ty, ExprKind::Call(call));
                Some(Expr { kinds, ..expr })
            });
        }
        longest.take(self)
    }

    fn value_phrase(&mut self, fits: &dyn Fn(Ty) -> bool) -> Option<Expr> {
        let start = self.at;
        let mut longest = self.longest();
        longest.consider(self, |parser| {
            parser.eat("the");
            parser.value_call(start, |phrase| {
                phrase.role == Role::Value && fits(phrase.result())
            })
        });
        longest.consider(self, |parser| {
            let owner = parser.possessor()?;
            parser.possession(start, &owner, fits)
        });
        longest.take(self)
    }

    pub(super) fn value_call(
        &mut self,
        start: usize,
        is_wanted: impl Fn(&Phrase) -> bool,
    ) -> Option<Expr> {
        let (call, _) = self.call(is_wanted)?;
        let phrase = self.model.phrase(call.phrase);
        if matches!(phrase.body, Body::Builtin(Builtin::Roll)) {
            self.require_effect(start)?;
        }
        let (ty, kinds) = phrase.returns?;
        let expr = self.expr(start, ty, ExprKind::Call(call));
        Some(Expr { kinds, ..expr })
    }

    /// Chance, choices and changes cannot be where something is only worked out.
    pub(super) fn require_effect(&mut self, start: usize) -> Option<()> {
        if !self.scope.is_pure {
            return Some(());
        }
        let message = "nothing can happen, be chosen or be left to chance here";
        let help = "Conditions, values and static abilities are worked out again and again. \
                    Do this in a step of a trigger or a verb.";
        self.refuse(start, Code::NotPure, message, help)
    }

    pub fn zone_name(&mut self) -> Option<ZoneId> {
        let zones = (0..).map(ZoneId).zip(&self.model.zones);
        let named = zones.filter(|(_, zone)| !zone.form.internal);
        self.longest_name("zone", named.map(|(id, zone)| (&zone.name, id)))
    }

    /// "your hand", "the hand of that player", "the market"
    pub fn zone(&mut self) -> Option<Expr> {
        let start = self.at;
        let mut player = self.possessor();
        if player.is_none() {
            self.eat("the");
        }
        let zone = self.zone_name()?;
        let form = &self.model.zones[zone.index()].form;
        if player.is_none() && !form.shared {
            player = match self.eat("of") {
                true => Some(self.value(Ty::Player)?),
                false => Some(self.person(start, ExprKind::You)?),
            };
        }
        if player
            .as_ref()
            .is_some_and(|owner| owner.ty != Ty::Player || form.shared)
        {
            return None;
        }
        let player = player.map(Box::new);
        Some(Expr {
            kinds: form.holds,
            ..self.expr(start, Ty::Zone, ExprKind::Zone { zone, player })
        })
    }

    pub fn literal(&mut self, want: Option<Ty>) -> Option<Expr> {
        let start = self.at;
        let fits = |ty| want.is_none_or(|want| want == ty);
        let mut longest = self.longest();
        if fits(Ty::Flag) {
            longest.consider(self, |p| {
                Some((Ty::Flag, p.one_of(&[("yes", 1), ("no", 0)])?))
            });
        }
        if let Some(ty @ (Ty::Card | Ty::Player | Ty::Design | Ty::Zone | Ty::Choice(_))) =
            want.map(Ty::singular)
        {
            longest.consider(self, |p| p.any_of(&["nothing", "nobody"]).map(|()| (ty, 0)));
        }
        if want.map(Ty::singular) == Some(Ty::Design) {
            longest.consider(self, |p| Some((Ty::Design, p.card_name()?.value())));
        }
        for (set, declared) in self.model.name_sets.iter().enumerate() {
            if declared.is_tags && fits(Ty::Tags(set)) {
                longest.consider(self, |p| Some((Ty::Tags(set), p.tags(set)?)));
            } else if !declared.is_tags && fits(Ty::Choice(set)) {
                longest.consider(self, |p| Some((Ty::Choice(set), p.member(set)?)));
            }
        }
        let (ty, value) = longest.take(self)?;
        let mut expr = self.constant(start, ty, value);
        if ty == Ty::Design && value > 0 {
            expr.kinds = 1 << self.model.cards[value as usize - 1].kind;
        }
        Some(expr)
    }
}
