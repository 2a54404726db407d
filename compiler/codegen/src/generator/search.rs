//! Whoever searches a hidden zone is shown the cards that they can choose from.
//!
//! Choosing is searching where the candidates are told apart by their faces, since a list of the
//! places that fit would be of no use. So is any choice from a hidden pile, which nobody picks from
//! blind. A plain choice from a hand or a row stays blind, and so does one among cards that are
//! laid out face down, in play or in slots.

use evc_bytecode::{
    Comparison, Instruction, Property, Register, Shape, Type, Visibility, Zone, ZoneSet,
};
use evc_model::*;

use super::builder::Val;
use super::emitter::Emitter;
use super::selection::Walk;

impl Emitter<'_, '_> {
    /// The zones whose cards are shown to a player who chooses from the selection.
    pub fn searched_zones(&self, selection: &Selection, chooser: &ExprKind) -> ZoneSet {
        let piles = self.hidden_zones(selection, chooser, |zone| zone.shape == Shape::Pile);
        ZoneSet(piles.0 | self.sifted_zones(selection, chooser).0)
    }

    /// Those of them in which it picks cards out by their faces.
    pub fn sifted_zones(&self, selection: &Selection, chooser: &ExprKind) -> ZoneSet {
        let reads_faces = selection.ranking.is_some() || selection.filters.iter().any(reads_face);
        let kinds = match &selection.source {
            Source::Among(list) => list.kinds,
            _ => self.model.all_kinds(),
        };
        let left_out = kinds & self.model.all_kinds() & !selection.kinds;
        self.hidden_zones(selection, chooser, |zone| {
            reads_faces || zone.holds & left_out != 0
        })
    }

    fn hidden_zones(
        &self,
        selection: &Selection,
        chooser: &ExprKind,
        test: impl Fn(&Zone) -> bool,
    ) -> ZoneSet {
        if selection.item != Ty::Card {
            return ZoneSet::default();
        }
        let is_own = is_of(selection, chooser);
        let hidden = self.model.zones_where(|zone| {
            let is_hidden = match zone.visibility {
                Visibility::Everyone => false,
                Visibility::Holder => zone.shared || !is_own,
                Visibility::Nobody | Visibility::AllButHolder => true,
            };
            let is_laid_out = zone.in_play || matches!(zone.shape, Shape::Slots(_));
            is_hidden && !is_laid_out && !zone.internal && test(zone)
        });
        let named = self.model.zones_of(selection).unwrap_or(ZoneSet::ANYWHERE);
        ZoneSet(hidden.0 & named.0)
    }

    /// Shows the player each card of the list that lies in one of the zones.
    pub fn show_all(&mut self, list: Register, zones: ZoneSet, player: Val) {
        if zones != ZoneSet::default() {
            let list = self.code.held_in(list);
            self.each_of(list, Walk::Looking, &mut |emitter, card, _| {
                emitter.show(card, zones, player)
            });
        }
    }

    pub fn show(&mut self, card: Val, zones: ZoneSet, player: Val) {
        if zones == ZoneSet::default() {
            return;
        }
        self.skippable(|emitter, end| {
            let zone = emitter.inspect(Property::ZoneSort, card);
            let zones = Val::number(zones.0 as i64);
            emitter.code.branch(zone, Comparison::Disjoint, zones, end);
            let (card, player) = (emitter.code.load(card), emitter.code.load(player));
            let knows = |to| Instruction::Knows { to, player, card };
            let is_known = emitter.code.produce(Type::Number, knows);
            emitter.code.branch_on(true, is_known, end);
            let player = Some(player);
            emitter
                .code
                .emit_harmless(Instruction::Reveal { card, player });
        });
    }
}

fn reads_face(filter: &Filter) -> bool {
    match filter {
        Filter::Side(_) | Filter::Other | Filter::OtherThan(_) => false,
        Filter::Not(inner) => reads_face(inner),
        _ => true,
    }
}

/// Whether its cards are sure to be in zones of this player.
fn is_of(selection: &Selection, player: &ExprKind) -> bool {
    let is_player = |other: &Expr| match (&other.kind, player) {
        (ExprKind::You, ExprKind::You) => true,
        (ExprKind::Local(one), ExprKind::Local(two)) => one == two,
        _ => false,
    };
    let is_side = |filter: &Filter| matches!(filter, Filter::Side(side) if is_player(side));
    match &selection.source {
        Source::Among(Expr {
            kind: ExprKind::Zone { player, .. },
            ..
        }) => player.as_deref().is_some_and(is_player),
        _ => selection.filters.iter().any(is_side),
    }
}
