//! What may follow the noun of a noun phrase: its zone, `with`, `where` and the like.

use evc_bytecode::{ZoneId, ZoneSet};
use evc_model::*;

use super::selection::Draft;
use super::{Parser, condition, number, phrase, ranking, reference, selection, value};

pub(super) fn read(parser: &mut Parser<'_>, draft: &mut Draft) -> Option<()> {
    let start = parser.at;
    let has_source = draft.is_from_set || !matches!(draft.selection.source, Source::Usual);
    if !has_source && parser.attempt(|parser| source(parser, draft)).is_some() {
        return Some(());
    }
    if draft.selection.is_uncollectible && parser.eat("from the set") {
        return Some(());
    }
    if parser.eat("chosen by") {
        let chooser = value::of_type(parser, Ty::Player)?;
        draft.pick_by(Picker::Chosen(chooser), start..parser.at);
        return Some(());
    }
    if let Some(filter) = parser.attempt(|parser| filter(parser, draft)) {
        draft.selection.filters.push(filter);
        return Some(());
    }
    parser.at = start;
    parser.look_for_mistake(ranking::refuse_superlative);
    parser.comma();
    draft.selection.backward = parser.one_of(&[
        ("top first", true),
        ("right to left", true),
        ("bottom first", false),
        ("left to right", false),
    ])?;
    Some(())
}

fn filter(parser: &mut Parser<'_>, draft: &mut Draft) -> Option<Filter> {
    let start = parser.at;
    let candidate = draft.candidate();
    let subject = candidate.at(parser.site_from(start));
    if draft.has_noun
        && let Some(relation) = parser.attempt(|parser| phrase::relation(parser, &subject))
    {
        return Some(Filter::Where(relation));
    }
    if parser.any_of(&["other than", "except"]).is_some() {
        return exception(parser, candidate.ty);
    }
    if parser.eat("where") {
        let scope = parser.scope.about(candidate);
        return parser.within(scope, |parser| {
            value::of_type(parser, Ty::Flag).map(Filter::Where)
        });
    }
    let (is_denied, filter) =
        if let Some(lacks) = parser.one_of(&[("with", false), ("without", true)]) {
            (
                lacks,
                Filter::Where(condition::feature(parser, start, subject)?),
            )
        } else if parser.eat("that is") {
            (parser.eat("not"), selection::adjective(parser, draft)?)
        } else {
            let is_denied = parser.eat("not");
            parser.words("named")?;
            (is_denied, Filter::Named(selection::named_cards(parser)?))
        };
    Some(filter.denied_if(is_denied))
}

/// A bare name rules out all such cards. As a value it would mean just the first one in play.
fn exception(parser: &mut Parser<'_>, ty: Ty) -> Option<Filter> {
    let mut longest = parser.longest();
    if ty == Ty::Card {
        longest.consider(parser, |parser| {
            Some(Filter::Named(selection::named_cards(parser)?).denied_if(true))
        });
    }
    longest.consider(parser, |parser| {
        value::of_type(parser, ty.plural()).map(Filter::OtherThan)
    });
    longest.take(parser)
}

fn source(parser: &mut Parser<'_>, draft: &mut Draft) -> Option<()> {
    parser.any_of(&["in", "from", "on", "of", "among"])?;
    if draft.selection.item == Ty::Card && parser.eat("the set") {
        draft.is_from_set = true;
        return Some(());
    }
    let mut longest = parser.longest();
    if draft.selection.item == Ty::Card {
        longest.consider(parser, sorts_of_zone);
    }
    longest.consider(parser, |parser| {
        let list = number::list(parser).filter(|list| list.ty.is_list() || list.ty == Ty::Zone)?;
        let is_fit = (list.ty == Ty::Players) == (draft.selection.item == Ty::Player);
        is_fit.then_some((Source::Among(list), None))
    });
    let Some((source, side)) = longest.take(parser) else {
        (draft.selection.item == Ty::Card).then(|| parser.yielding("the pack"))??;
        (draft.is_from_set, draft.selection.is_of_pack) = (true, true);
        return Some(());
    };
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
fn sorts_of_zone(parser: &mut Parser<'_>) -> Option<(Source, Option<Expr>)> {
    let model = parser.model;
    if parser.eat("play") {
        return Some((Source::Zones(model.in_play()), None));
    }
    let side = reference::possessor(parser);
    if side.is_none() {
        parser.any_of(&["the", "a", "any"]);
    }
    let sorts = parser.separated("or", |parser| {
        let zones = (0..).map(ZoneId).zip(&model.zones);
        let zones = zones.map(|(id, zone)| (&zone.name, ZoneSet::of(id)));
        let groups = model.zone_groups.iter().map(|(name, zones)| (name, *zones));
        parser.longest_name("zone", zones.chain(groups))
    })?;
    let zones = ZoneSet(sorts.iter().fold(0, |all, zones| all | zones.0));
    let is_for_player = side.as_ref().is_none_or(|side| side.ty == Ty::Player);
    is_for_player.then_some((Source::Zones(zones), side))
}
