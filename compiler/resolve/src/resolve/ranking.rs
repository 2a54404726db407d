//! The keys of a ranking, and advice where a noun phrase tries to rank without one.

use evc_model::*;

use super::{Binding, Parser};

impl Parser<'_> {
    /// A number, a value such as "worth" for "worth of it", or an adjective, which counts as 1 or 0.
    pub fn ranking_key(&mut self, subject: Binding) -> Option<Expr> {
        let start = self.at;
        let mut longest = self.longest();
        longest.consider(self, |parser| parser.value(Ty::Number));
        longest.consider(self, |parser| {
            let owner = subject.at(parser.site_from(start));
            parser.possession(start, &owner, &|ty| ty == Ty::Number)
        });
        longest.consider(self, |parser| {
            match parser.declared_adjective(subject.id)? {
                (ty, Filter::Where(holds)) if ty == subject.ty => Some(holds),
                _ => None,
            }
        });
        longest.take(self)
    }

    /// "with the highest power"
    pub(super) fn refuse_superlative(&mut self) -> Option<()> {
        let start = self.at;
        self.words("with")?;
        self.eat("the");
        let direction = self.one_of(&[
            ("highest", "highest"),
            ("most", "highest"),
            ("lowest", "lowest"),
            ("least", "lowest"),
            ("fewest", "lowest"),
        ])?;
        let id = self.attribute_name(|attribute| attribute.ty == Ty::Number)?;
        let attribute = self.model.attribute(id);
        let (holder, noun) = match attribute.holder_type() {
            Some(Ty::Player) => (" of player", "player"),
            _ => ("", "card"),
        };
        let help = format!(
            "Declare `adjective best{holder} = {direction} by {}`, and write `the best {noun}`. \
             That is the first of a tie, and `the best {noun}s` are all of it.",
            attribute.name.text
        );
        let message = "to pick by a number, the rules need an adjective for it";
        self.refuse(start, Code::WhichOne, message, &help)
    }

    /// "first card", which in a pile could be at either end.
    pub(super) fn refuse_unclear_end(&mut self) -> Option<()> {
        let start = self.at;
        self.any_of(&["first", "last"])?;
        self.card_noun()?;
        let message = "this does not say which end is meant";
        let help = "Write `leftmost` or `rightmost` for a row, and `top` or `bottom` for a pile.";
        self.refuse(start, Code::WhichOne, message, help)
    }
}
