//! What has been said so far, which decides between a name and a pronoun.

use evc_model::*;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::plan::{Head, Slots, Thing, Word};
use crate::voice::{Form, Idiom, Voice};

/// What a pronoun would be taken to mean.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Mention {
    #[default]
    Nothing,
    This,
    Local(LocalId),
    /// Something that has no name.
    Other,
}

/// What lasts for one ability.
#[derive(Clone, Copy, Default)]
pub(super) struct Focus {
    pub it: Mention,
    pub them: Mention,
    pub that_many: Mention,
    /// A player other than you has been the subject, so that an order needs its "you".
    pub is_after_other_player: bool,
    /// The card has been called by its name, so an "it" for another card would be unclear.
    pub has_named_itself: bool,
    pub has_named_player: bool,
}

/// What is known of the names in the tree.
#[derive(Default)]
pub(super) struct Locals<'a> {
    /// Those that `let` and events give.
    pub names: FxHashMap<LocalId, &'a str>,
    /// Names for the same thing as another expression.
    pub aliases: FxHashMap<LocalId, &'a Expr>,
    /// A value that is said where it is first used, and not where it is named.
    pub postponed: Option<(LocalId, &'a Expr)>,
    /// The names that a pronoun could not stand for, so they are said where they are given.
    pub needed: FxHashSet<LocalId>,
    /// The steps that `if you do` may ask about, and that another player does or that one may do.
    pub others_steps: FxHashSet<LocalId>,
    pub offers: FxHashSet<LocalId>,
    /// The lists that hold one card at most, and so are "it".
    pub singles: FxHashSet<LocalId>,
    /// The verb that has given each list, for "each unit destroyed this way".
    pub verbs: FxHashMap<LocalId, Word>,
    /// Those that have not been spoken of yet.
    pub targets: FxHashMap<LocalId, &'a evc_model::Target>,
    /// The names that are given to you, for the abilities that are granted.
    pub yours: FxHashMap<LocalId, &'a str>,
    /// The names that are an X.
    pub unknowns: FxHashSet<LocalId>,
}

pub(super) struct Writer<'a> {
    pub model: &'a Model,
    pub voice: &'a Voice,
    /// None for a keyword.
    pub card: Option<&'a Card>,
    pub focus: Focus,
    pub locals: Locals<'a>,
    /// A keyword's number.
    pub parameter: Option<(LocalId, Thing)>,
    /// Who does the step that is being written, if not you.
    pub doer: Option<&'a Expr>,
    /// Another player who has been asked "may".
    pub asked: Option<Thing>,
    /// In a prompt, whom it is said to.
    pub hearer: Option<&'a Expr>,
    /// How the event that is being reacted to is cancelled.
    pub cancel_words: Option<&'a str>,
    /// A noun that a template puts after the noun of the card that is being written: "token".
    pub apposition: Option<Word>,
    /// How often it has said "this card".
    pub self_references: usize,
    /// If they are left open, the numbers that can change in play: each one's place among all, its
    /// verb and hole, and what is printed.
    pub live: Option<Vec<(usize, evc_model::PhraseId, usize, i64)>>,
    /// What the numbers that are being written measure.
    key: Option<String>,
    slots: Slots,
}

impl<'a> Writer<'a> {
    /// The first pass finds the names that are needed.
    pub fn twice<T>(
        model: &'a Model,
        voice: &'a Voice,
        card: Option<&'a Card>,
        write: impl Fn(&mut Self) -> T,
    ) -> (T, Slots) {
        let new = |needed| Self {
            model,
            voice,
            card,
            focus: Focus::default(),
            locals: Locals {
                needed,
                ..Locals::default()
            },
            parameter: None,
            doer: None,
            asked: None,
            hearer: None,
            cancel_words: None,
            apposition: None,
            self_references: 0,
            live: None,
            key: None,
            slots: Slots::default(),
        };
        let mut writer = new(FxHashSet::default());
        let mut plan = write(&mut writer);
        if !writer.locals.needed.is_empty() {
            writer = new(writer.locals.needed);
            plan = write(&mut writer);
        }
        (plan, writer.slots)
    }

    /// Notes the number for the slots, which leave its sign to whoever writes them.
    pub fn number(&mut self, value: i64) -> i64 {
        let size = value.saturating_abs();
        self.slots
            .places
            .extend(self.key.as_ref().map(|_| self.slots.in_order.len()));
        self.slots.in_order.push(size);
        (self.slots.by_name).extend(self.key.clone().map(|key| (key, size)));
        value
    }

    /// Leaves the number that was noted last open, if it can change in play and that is wanted.
    pub fn left_open(&mut self, phrase: evc_model::PhraseId, hole: usize, thing: Thing) -> Thing {
        let can_change = self.model.phrase(phrase).holes[hole].shown.is_some();
        let (Some(live), Thing::Number(value), true) = (&mut self.live, &thing, can_change) else {
            return thing;
        };
        live.push((
            self.slots.in_order.len().saturating_sub(1),
            phrase,
            hole,
            *value,
        ));
        Thing::Live(live.len() - 1)
    }

    /// For what is said a second time, whose numbers the slots already have.
    pub fn aside<T>(&mut self, write: impl FnOnce(&mut Self) -> T) -> T {
        let slots = self.slots.clone();
        let plan = self.in_passing(write);
        self.slots = slots;
        plan
    }

    pub fn measuring<T>(&mut self, key: &str, write: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.key.replace(key.to_owned());
        let plan = write(self);
        self.key = outer;
        plan
    }

    pub fn done_by<T>(&mut self, doer: Option<&'a Expr>, write: impl FnOnce(&mut Self) -> T) -> T {
        let doer = doer.filter(|doer| self.as_heard(doer) != Some(Thing::YOU));
        let outer = std::mem::replace(&mut self.doer, doer);
        let plan = write(self);
        self.doer = outer;
        plan
    }

    pub fn is_doer(&self, player: &Expr) -> bool {
        self.doer.is_some_and(|doer| self.is_same(doer, player))
    }

    /// Whether two expressions are certain to mean the same card or player.
    pub fn is_same(&self, one: &Expr, other: &Expr) -> bool {
        let (one, other) = (self.meaning(one), self.meaning(other));
        match (&one.kind, &other.kind) {
            (ExprKind::Local(one), ExprKind::Local(other)) => one == other,
            (ExprKind::This, ExprKind::This)
            | (ExprKind::You, ExprKind::You)
            | (ExprKind::Enemy, ExprKind::Enemy)
            | (ExprKind::Ally, ExprKind::Ally) => true,
            _ => one.site == other.site,
        }
    }

    pub fn meaning<'e>(&'e self, expr: &'e Expr) -> &'e Expr {
        match expr.kind {
            ExprKind::Local(local) if let Some(meaning) = self.locals.aliases.get(&local) => {
                self.meaning(meaning)
            }
            _ => expr,
        }
    }

    pub fn mention(&mut self, ty: Ty, mention: Mention) {
        let focus = &mut self.focus;
        match ty {
            Ty::Card | Ty::Design => focus.it = mention,
            Ty::Cards | Ty::Designs | Ty::Players => {
                (focus.them, focus.that_many) = (mention, mention)
            }
            Ty::Number => focus.that_many = mention,
            Ty::Player => focus.has_named_player = true,
            _ => {}
        }
    }

    /// What is only counted or tested is not what a later "it" means.
    pub fn in_passing<T>(&mut self, write: impl FnOnce(&mut Self) -> T) -> T {
        let before = self.focus;
        let plan = write(self);
        // The card's own name stays the nearest thing for an "it" to mean.
        if self.focus.it != Mention::This {
            self.focus.it = before.it;
        }
        (self.focus.them, self.focus.that_many) = (before.them, before.that_many);
        plan
    }

    pub fn this(&mut self) -> Thing {
        if std::mem::replace(&mut self.focus.it, Mention::This) == Mention::This {
            return Thing::IT;
        }
        let named = (self.card).filter(|card| self.model.kinds[card.kind].is_called_by_name);
        self.focus.has_named_itself |= named.is_some();
        self.self_references += usize::from(named.is_none());
        Thing::This(named.map(|card| self.model.family_name(card).into()))
    }

    pub fn head(&self, kinds: Kinds) -> Head {
        let all = self.model.all_kinds();
        let is_general = match &self.model.kinds[..] {
            [only] => only.title == "card",
            _ => kinds & all == all,
        };
        match kinds & all {
            kinds if is_general || kinds == 0 => Head::Card,
            kinds => Head::Kinds(kinds),
        }
    }

    pub fn form(&self, idiom: Idiom) -> Option<&'a Form> {
        self.voice.form(idiom, self.card.map(|card| card.kind))
    }

    pub fn has_one_opponent(&self) -> bool {
        self.model.game.turns.max_seats <= 2
    }
}
