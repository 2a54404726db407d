//! Tags and the values of a choice: by name, or as a player or chance picks one.

use evc_model::inflection::singular;
use evc_model::*;

use super::Parser;

impl Parser<'_> {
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

    /// "a chosen colour", "a random colour", "that colour"
    pub(super) fn picked_member(&mut self) -> Option<Expr> {
        let start = self.at;
        if self.eat("that") {
            let ty = Ty::Choice(self.choice_name()?);
            let meaning = self.scope.that_member.filter(|member| member.ty == ty);
            return self.referent(start, meaning);
        }
        let is_chosen = self.one_of(&[("a chosen", true), ("a random", false)])?;
        let chooser = is_chosen.then(|| self.doer(start));
        self.member_picked_by(start, chooser)
    }

    pub(super) fn member_picked_by(&mut self, start: usize, chooser: Option<Expr>) -> Option<Expr> {
        self.look_for_mistake(Self::refuse_picked_tag);
        let set = self.choice_name()?;
        self.require_effect(start)?;
        let chooser = chooser.map(Box::new);
        let kind = ExprKind::PickedMember { set, chooser };
        Some(self.expr(start, Ty::Choice(set), kind))
    }

    fn refuse_picked_tag(&mut self) -> Option<()> {
        let start = self.at;
        let sets = self.model.name_sets.iter().filter(|set| set.is_tags);
        let name = self.longest_name("", sets.map(|set| (&set.name, &set.name.text)))?;
        let noun = singular(name);
        let message = format!("the {name} are tags, and a tag cannot be chosen or picked");
        let help = format!("If a card has just one, write `choice {noun}: …` in place of `tags`.");
        self.refuse(start, Code::WrongTarget, &message, &help)
    }

    fn choice_name(&mut self) -> Option<usize> {
        let sets = self.model.name_sets.iter().zip(0..);
        let choices = sets.filter(|(set, _)| !set.is_tags);
        self.longest_name("", choices.map(|(set, index)| (&set.name, index)))
    }
}
