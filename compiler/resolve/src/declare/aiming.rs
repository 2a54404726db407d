//! What the rules say of all targets, and where abilities wait.

use evc_model::walk::Node;
use evc_model::*;

use super::Declarer;
use super::items::Declaration;
use crate::resolve::{Binding, Scope, value};

impl Declarer<'_> {
    /// "targets are legal only if …", "targets are checked once"
    pub(super) fn target_rule(&mut self, declaration: Declaration<'_>) -> Option<()> {
        self.resolver(declaration.item)
            .refuse_body(declaration.line);
        let site = declaration.site();
        let card = Binding::new(LocalId::named(site), Ty::Card, ANY_KIND);
        let player = Binding::new(LocalId::doer(site), Ty::Player, ANY_KIND);
        let mut scope = Scope::pure().about(card);
        scope.mention(player);
        let guard = self.read_in(declaration, declaration.atoms, &scope, |parser| {
            if parser.eat("are checked once") {
                return Some(None);
            }
            parser.words("are legal only if")?;
            value::of_type(parser, Ty::Flag).map(Some)
        })?;
        let Some(expr) = guard else {
            self.model.aiming.is_checked_once = true;
            return Some(());
        };
        let named = self.model.names_from_outside(&[Node::Expr(&expr)]);
        let subject = match [card, player].map(|it| named.contains_key(&Some(it.id))) {
            [true, false] => card,
            [false, true] => player,
            _ => {
                let message = "this must speak either of `it` or of `that player`";
                self.report(Diagnostic::error(Code::BadDeclaration, site, message));
                return None;
            }
        };
        let guard = Formula {
            subject: subject.id,
            expr,
        };
        self.model.aiming.guards.push((subject.ty, guard));
        Some(())
    }

    /// "abilities wait in the queue"
    pub(super) fn queue(&mut self, declaration: Declaration<'_>) -> Option<()> {
        self.resolver(declaration.item)
            .refuse_body(declaration.line);
        let zone = self.read(declaration, declaration.atoms, |parser| {
            parser.words("wait in")?;
            parser.any_of(&["the", "your", "their"]);
            value::zone_name(parser)
        })?;
        let kinds = self.model.zones[zone.index()].form.holds;
        if kinds.count_ones() != 1 {
            let message = "the zone in which abilities wait must hold just one kind";
            let help = "Declare `kind ability`, and say of the zone that it `holds ability`.";
            self.report(
                Diagnostic::error(Code::BadDeclaration, declaration.site(), message).help(help),
            );
            return None;
        }
        self.model.aiming.queue = Some((zone, kinds.trailing_zeros() as usize));
        Some(())
    }
}
