//! Declares what the rules take for granted: `assuming …`, and which cards chance may pick.

use evc_model::walk::Node;
use evc_model::*;

use super::Declarer;
use super::items::Declaration;
use super::signature::Signature;
use crate::resolve::{Binding, Scope, value};

impl Declarer<'_> {
    pub(super) fn assumption(&mut self, declaration: Declaration<'_>, signature: &Signature<'_>) {
        let Some(atoms) = signature.assumption else {
            return;
        };
        let (mut scope, holes) = (Scope::pure(), self.model.phrase(signature.id).holes.clone());
        holes.iter().for_each(|hole| scope.add_hole(hole));
        let Some(holds) = self.read_in(declaration, atoms, &scope, |parser| {
            value::of_type(parser, Ty::Flag)
        }) else {
            return;
        };
        let named = self.model.names_from_outside(&[Node::Expr(&holds)]);
        let is_named = |&index: &usize| named.contains_key(&Some(holes[index].local()));
        let taken = Vec::from_iter((0..holes.len()).filter(is_named));
        let plain = |&index: &usize| {
            let hole = &holes[index];
            Hole::new(hole.name.clone(), hole.ty, hole.kinds)
        };
        let condition = self.unsaid_condition(taken.iter().map(plain).collect(), holds);
        (self.model.assumptions.of_phrases).insert(signature.id, (condition, taken));
    }

    /// "random cards are picked only if …"
    pub(super) fn random_cards(&mut self, declaration: Declaration<'_>) -> Option<()> {
        self.resolver(declaration.item)
            .refuse_body(declaration.line);
        let hole = Hole::new(Name::new("card", declaration.site()), Ty::Card, ANY_KIND);
        let scope = Scope::pure().about(Binding::new(hole.local(), Ty::Card, ANY_KIND));
        let holds = self.read_in(declaration, declaration.atoms, &scope, |parser| {
            parser.words("cards are picked only if")?;
            value::of_type(parser, Ty::Flag)
        })?;
        self.model.assumptions.of_random_cards = Some(self.unsaid_condition(vec![hole], holds));
        Some(())
    }

    /// Declares the condition that keeps another out of the text, if some kind needs it.
    pub(super) fn silence(&mut self) {
        let Some(kind) = self.model.kinds.iter().find(|kind| kind.needs_a_beginning) else {
            return;
        };
        let hole = Hole::new(Name::new("fact", kind.name.site), Ty::Flag, ANY_KIND);
        let fact = Binding::new(hole.local(), Ty::Flag, ANY_KIND).at(kind.name.site);
        self.model.assumptions.in_silence = Some(self.unsaid_condition(vec![hole], fact));
    }

    fn unsaid_condition(&mut self, holes: Vec<Hole>, holds: Expr) -> PhraseId {
        self.model.phrases.push(Phrase {
            role: Role::Condition,
            name: self.sources.text(holds.site).to_owned(),
            wordings: Vec::new(),
            holes,
            returns: Some((Ty::Flag, ANY_KIND)),
            reads: String::new(),
            site: holds.site,
            body: Body::Formula(holds),
            is_kernel: false,
            yields: false,
        });
        PhraseId(self.model.phrases.len() - 1)
    }
}
