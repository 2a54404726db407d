//! What may follow the noun of a noun phrase: its zone, `with`, `where` and the like.

use evc_model::*;
use evc_runtime::bytecode::{ZoneId, ZoneSet};

use super::Parser;
use super::selection::Draft;

impl Parser<'_> {
    pub(super) fn postfix(&mut self, draft: &mut Draft) -> Option<()> {
        let start = self.at;
        let has_source = draft.is_from_set || !matches!(draft.selection.source, Source::Usual);
        if !has_source && self.attempt(|parser| parser.source(draft)).is_some() {
            return Some(());
        }
        if self.eat("chosen by") {
            let chooser = self.value(Ty::Player)?;
            draft.pick_by(Picker::Chosen(chooser), start..self.at);
            return Some(());
        }
        if let Some(filter) = self.attempt(|parser| parser.filter(draft)) {
            draft.selection.filters.push(filter);
            return Some(());
        }
        self.at = start;
        self.look_for_mistake(Self::refuse_superlative);
        self.comma();
        draft.selection.backward = self.one_of(&[
            ("top first", true),
            ("right to left", true),
            ("bottom first", false),
            ("left to right", false),
        ])?;
        Some(())
    }

    fn filter(&mut self, draft: &mut Draft) -> Option<Filter> {
        let start = self.at;
        let candidate = draft.candidate();
        let subject = candidate.at(self.site_from(start));
        if draft.has_noun
            && let Some(relation) = self.attempt(|parser| parser.relation(&subject))
        {
            return Some(Filter::Where(relation));
        }
        if self.any_of(&["other than", "except"]).is_some() {
            return self.exception(candidate.ty);
        }
        if self.eat("where") {
            let scope = self.scope.about(candidate);
            return self.within(scope, |parser| parser.value(Ty::Flag).map(Filter::Where));
        }
        let (is_denied, filter) =
            if let Some(lacks) = self.one_of(&[("with", false), ("without", true)]) {
                (lacks, Filter::Where(self.feature(start, subject)?))
            } else if self.eat("that is") {
                (self.eat("not"), self.adjective(draft)?)
            } else {
                let is_denied = self.eat("not");
                self.words("named")?;
                (is_denied, Filter::Named(self.named_cards()?))
            };
        Some(filter.denied_if(is_denied))
    }

    /// A bare name rules out all such cards. As a value it would mean just the first one in play.
    fn exception(&mut self, ty: Ty) -> Option<Filter> {
        let mut longest = self.longest();
        if ty == Ty::Card {
            longest.consider(self, |parser| {
                Some(Filter::Named(parser.named_cards()?).denied_if(true))
            });
        }
        longest.consider(self, |parser| {
            parser.value(ty.plural()).map(Filter::OtherThan)
        });
        longest.take(self)
    }

    fn source(&mut self, draft: &mut Draft) -> Option<()> {
        self.any_of(&["in", "from", "on", "of", "among"])?;
        if draft.selection.item == Ty::Card && self.eat("the set") {
            draft.is_from_set = true;
            return Some(());
        }
        let mut longest = self.longest();
        if draft.selection.item == Ty::Card {
            longest.consider(self, Self::sorts_of_zone);
        }
        longest.consider(self, |parser| {
            let list = parser
                .list()
                .filter(|list| list.ty.is_list() || list.ty == Ty::Zone)?;
            let is_fit = (list.ty == Ty::Players) == (draft.selection.item == Ty::Player);
            is_fit.then_some((Source::Among(list), None))
        });
        let (source, side) = longest.take(self)?;
        let selection = &mut draft.selection;
        if let Source::Among(list) = &source {
            selection.item = list.ty.item();
            if list.ty != Ty::Zone {
                selection.kinds &= list.kinds;
            }
        }
        selection.source = source;
        selection.filters.extend(side.map(Filter::Side));
        Some(())
    }

    /// "hand", "any line", "enemy line or arsenal", "the field", "play"
    fn sorts_of_zone(&mut self) -> Option<(Source, Option<Expr>)> {
        let model = self.model;
        if self.eat("play") {
            return Some((Source::Zones(model.zones_where(|zone| zone.in_play)), None));
        }
        let side = self.possessor();
        if side.is_none() {
            self.any_of(&["the", "a", "any"]);
        }
        let sorts = self.separated("or", |parser| {
            let zones = (0..).map(ZoneId).zip(&model.zones);
            let zones = zones.map(|(id, zone)| (&zone.name, ZoneSet::of(id)));
            let groups = model.zone_groups.iter().map(|(name, zones)| (name, *zones));
            parser.longest_name("zone", zones.chain(groups))
        })?;
        let zones = ZoneSet(sorts.iter().fold(0, |all, zones| all | zones.0));
        let is_for_player = side.as_ref().is_none_or(|side| side.ty == Ty::Player);
        is_for_player.then_some((Source::Zones(zones), side))
    }
}
