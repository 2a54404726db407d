//! Values: names, pronouns, attributes, zones and constants.

use evc_runtime::bytecode::{AttributeId, Holder, ZoneId};

use super::token::Tok;
use super::{Binding, Parser, Use};
use crate::model::*;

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

    /// A name from `let` or a hole, or a pronoun.
    pub(super) fn reference(&mut self, want: Option<Ty>) -> Option<Expr> {
        let mut longest = self.longest();
        longest.consider(self, |parser| {
            let start = parser.at;
            parser
                .local()
                .map(|local| local.at(parser.site_from(start)))
        });
        let fits = |ty| want.is_none_or(|want| want.accepts(ty));
        if fits(Ty::Card) {
            longest.consider(self, Self::card_pronoun);
        }
        if fits(Ty::Player) {
            longest.consider(self, Self::player_pronoun);
        }
        if want.is_none_or(Ty::is_list) {
            longest.consider(self, |parser| parser.pronoun("them", parser.scope.them));
        }
        longest.take(self)
    }

    pub(super) fn local(&mut self) -> Option<Binding> {
        self.eat("the");
        let word = self.peek();
        let names = &self.scope.names;
        if let Some((_, binding)) = names
            .iter()
            .rfind(|(name, _)| word == Some(Tok::Word(name)))
        {
            self.at += 1;
            return Some(*binding);
        }
        if self.is_explaining() {
            for (name, _) in names.clone() {
                self.expected("", &name);
            }
        }
        None
    }

    fn card_pronoun(&mut self) -> Option<Expr> {
        let start = self.at;
        if self.any_of(&["this", "source"]).is_some() {
            self.attempt(Self::card_noun);
            self.require_person(start)?;
            return Some(Expr {
                kinds: self.scope.this_kinds(),
                ..self.expr(start, Ty::Card, ExprKind::This)
            });
        }
        if self.eat("that") {
            self.card_noun()?;
            return self.referent(start, self.scope.it);
        }
        self.pronoun("it", self.scope.it)
    }

    fn player_pronoun(&mut self) -> Option<Expr> {
        let start = self.at;
        if self.any_of(&["that player", "they"]).is_some() {
            return self.referent(start, self.scope.that_player);
        }
        let is_you = self.one_of(&[("you", true), ("enemy", false), ("the enemy", false)])?;
        self.person(
            start,
            if is_you {
                ExprKind::You
            } else {
                ExprKind::Enemy
            },
        )
    }

    pub(super) fn person(&mut self, start: usize, who: ExprKind) -> Option<Expr> {
        self.require_person(start)?;
        Some(self.expr(start, Ty::Player, who))
    }

    fn require_person(&mut self, start: usize) -> Option<()> {
        if !self.scope.is_impersonal {
            return Some(());
        }
        let message = "this value is the same for everybody, so it has no `you` and no `this`";
        let help = "Use `it` for the card that it belongs to, or `that player`.";
        self.refuse(start, "nothing-to-refer-to", message, help)
    }

    fn pronoun(&mut self, word: &str, meaning: Option<Binding>) -> Option<Expr> {
        let start = self.at;
        self.words(word)?;
        self.referent(start, meaning)
    }

    pub(super) fn referent(&mut self, start: usize, meaning: Option<Binding>) -> Option<Expr> {
        if meaning.is_none() && self.is_explaining() {
            let message = format!("`{}` has nothing to refer to", self.words_from(start));
            let help = "A pronoun means what an earlier step or the trigger has named. \
                        The card itself is `this`, and a player is `that player`.";
            return self.refuse(start, "nothing-to-refer-to", &message, help);
        }
        Some(meaning?.at(self.site_from(start)))
    }

    /// "your", "enemy", "its", "its owner's"
    pub(super) fn possessor(&mut self) -> Option<Expr> {
        let start = self.at;
        let mut owner = self.attempt(Self::simple_possessor)?;
        while let Some(next) = self.attempt(|parser| {
            let next = parser.possession(start, &owner, &|_| true)?;
            parser.symbol("'s").map(|()| next)
        }) {
            owner = next;
        }
        Some(owner)
    }

    fn simple_possessor(&mut self) -> Option<Expr> {
        let start = self.at;
        let meaning = match self.peek()? {
            Tok::Word("its") => self.scope.it,
            Tok::Word("their") => self.scope.that_player,
            _ if self.eat("your") => return self.person(start, ExprKind::You),
            _ if !self.may_name_possessor() => return None,
            _ => {
                let mut longest = self.longest();
                longest.consider(self, |parser| parser.reference(None));
                longest.consider(self, |parser| {
                    parser.eat("the");
                    let is_name = |p: &Phrase| p.role == Role::Value && p.holes.is_empty();
                    parser.value_call(start, is_name)
                });
                let owner = longest.take(self)?;
                let is_marked = self.symbol("'s").is_some();
                return (is_marked || matches!(owner.kind, ExprKind::Enemy)).then_some(owner);
            }
        };
        self.at += 1;
        self.referent(start, meaning)
    }

    /// A quick test, which saves trying every value. Only the enemy needs no `'s`.
    fn may_name_possessor(&self) -> bool {
        self.is_explaining() || self.has_possessive_ahead() || self.has_ahead("enemy")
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
                let call = Call {
                    phrase: id,
                    arguments: vec![Some(owner.clone())],
                    doer: None,
                };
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

    fn value_call(&mut self, start: usize, is_wanted: impl Fn(&Phrase) -> bool) -> Option<Expr> {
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
        self.refuse(start, "not-pure", message, help)
    }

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

    fn attribute_value(&mut self, fits: &dyn Fn(Ty) -> bool) -> Option<Expr> {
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
                return self.refuse(start, "wrong-attribute", &message, "Say whose it is.");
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

    /// A tag or a choice, as the bit or the number that stands for it.
    pub fn member(&mut self, set: usize) -> Option<i64> {
        let set = &self.model.name_sets[set];
        let category = match set.is_tags {
            true => set.name.text.strip_suffix('s').unwrap_or(&set.name.text),
            false => &set.name.text,
        };
        let index = self.longest_name(category, set.members.iter().zip(0..))?;
        Some(if set.is_tags { 1 << index } else { index + 1 })
    }

    /// "RED", "RED BLUE", "all colours", "no colours"
    pub fn tags(&mut self, set: usize) -> Option<i64> {
        let declared = &self.model.name_sets[set];
        let every = (1 << declared.members.len()) - 1;
        let whole = self.attempt(|parser| {
            let bits = parser.one_of(&[("all", every), ("no", 0)])?;
            parser.name("", &declared.name).map(|()| bits)
        });
        whole.or_else(|| {
            let first = self.member(set)?;
            Some(std::iter::from_fn(|| self.member(set)).fold(first, |bits, bit| bits | bit))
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
