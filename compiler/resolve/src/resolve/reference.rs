//! Names, pronouns and possessives.

use evc_model::*;

use super::token::Tok;
use super::{Binding, Parser};

impl Parser<'_> {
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
        if self.eat("that player") {
            return self.referent(start, self.scope.that_player);
        }
        if self.eat("they") {
            return self.referent(start, self.scope.their());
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

    /// Who does a step that names nobody.
    pub(super) fn doer(&self, start: usize) -> Expr {
        match self.scope.doer {
            Some(doer) => doer.at(self.site_from(start)),
            None => self.expr(start, Ty::Player, ExprKind::You),
        }
    }

    fn require_person(&mut self, start: usize) -> Option<()> {
        if !self.scope.is_impersonal {
            return Some(());
        }
        let message = "this value is the same for everybody, so it has no `you` and no `this`";
        let help = "Use `it` for the card that it belongs to, or `that player`.";
        self.refuse(start, Code::NothingToReferTo, message, help)
    }

    fn pronoun(&mut self, word: &str, meaning: Option<Binding>) -> Option<Expr> {
        let start = self.at;
        self.words(word)?;
        self.referent(start, meaning)
    }

    pub(super) fn referent(&mut self, start: usize, meaning: Option<Binding>) -> Option<Expr> {
        if meaning.is_none() && self.is_explaining() {
            let message = format!("`{}` has nothing to refer to", self.words_from(start));
            let help = match self.scope.that_member.map(|member| member.ty) {
                Some(Ty::Choice(set)) => {
                    let noun = &self.model.name_sets[set].name.text;
                    format!("What was chosen is `that {noun}`.")
                }
                _ => "A pronoun means what an earlier step or the trigger has named. \
                      The card itself is `this`, and a player is `that player`."
                    .to_owned(),
            };
            return self.refuse(start, Code::NothingToReferTo, &message, &help);
        }
        let meant = meaning?;
        // "That unit" says which of two cards is meant.
        let is_card_with_noun =
            meant.ty.item() == meant.ty && meant.ty != Ty::Player && self.at - start > 1;
        if meant.has_rival && !is_card_with_noun {
            self.reject(start, |parser, site| {
                parser.unclear_pronoun(start, site, meant)
            })?;
        }
        Some(meant.at(self.site_from(start)))
    }

    fn unclear_pronoun(&self, start: usize, site: Site, meant: Binding) -> Diagnostic {
        let words = self.words_from(start);
        let name = self.scope.name_of(meant);
        let (things, help, plain) = match meant.ty {
            Ty::Player => (
                "players",
                "Another player has been named since. Say who is meant, \
                 or give them a name with `let` or `as`.",
                if meant.is_you { Some("you") } else { name },
            ),
            Ty::Card | Ty::Design => (
                "cards",
                "Another card has been spoken of since. Say which is meant, as in \
                 `the leftmost …`, or give it a name with `let`.",
                name.or(Some("that card")),
            ),
            _ => (
                "numbers",
                "The last step has an amount, and several cards. Write `count of them`, \
                 or give the amount a name with `let`.",
                Some("(count of them)"),
            ),
        };
        let message = format!("`{words}` could mean two {things} here");
        let diagnostic = Diagnostic::error(Code::Ambiguous, site, message).help(help);
        let mended = match (plain, words.as_str()) {
            (None, _) => return diagnostic,
            (Some("you"), "their") => "your".to_owned(),
            (Some(plain), "their" | "its") => format!("{plain}'s"),
            (Some(plain), _) => plain.to_owned(),
        };
        diagnostic.mended_by([(site, mended)])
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
            Tok::Word("their") => self.scope.their(),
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
}
