//! The `table` block: where a game's zones and values lie when people play it.

use evc_bytecode::{AttributeId, Holder, Shape, ZoneId};
use evc_dsl::Line;
use evc_looks::Colour;
use evc_looks::playmat::{Counter, OptionLook, Size, Sorting, Spot, TableLayout};
use evc_model::{Code, Diagnostic, Site, Ty, Written};

use super::Declarer;
use super::face::Designer;
use super::face_words::{self, Detail, colour, look_name};
use super::items::Declaration;
use crate::resolve::{Parser, value};

enum Heading {
    Setting(Setting),
    Counter(AttributeId),
    Option(Written),
}

/// A line without details.
enum Setting {
    Felt(Colour),
    SharedRow(Vec<(Spot, Site)>),
    PlayerRow(Vec<(Spot, Site)>),
    Column(Vec<(Spot, Site)>),
    LeaveOut(Vec<(ZoneId, Site)>),
    TuckUnder(AttributeId),
    Sort(Sorting),
    Dim(Vec<String>),
    HowToPlay(String),
    ReportsTo(String),
}

enum OptionDetail {
    Label(String),
    At(ZoneId, Option<u16>),
    AlwaysAsk,
}

/// What one block says that replaces what earlier blocks said.
#[derive(Default)]
struct Block {
    layout: TableLayout,
    placed: Vec<(ZoneId, Site)>,
}

impl Declarer<'_> {
    /// Several blocks add up, but each sort of row, and the help, come from one block alone.
    pub(super) fn table(&mut self, declaration: Declaration<'_>) -> Option<()> {
        if !declaration.atoms.is_empty() || declaration.line.body.is_none() {
            return self.malformed(declaration);
        }
        let mut block = Block::default();
        for line in declaration.line.children() {
            self.table_line(declaration, line, &mut block);
        }
        let (table, new) = (&mut self.model.face.layout.table, block.layout);
        (table.left_out).retain(|zone| block.placed.iter().all(|(placed, _)| placed != zone));
        table.left_out.extend(new.left_out);
        replace_if_given(&mut table.shared_rows, new.shared_rows);
        replace_if_given(&mut table.player_rows, new.player_rows);
        replace_if_given(&mut table.column, new.column);
        replace_if_given(&mut table.how_to_play, new.how_to_play);
        Some(())
    }

    fn table_line(&mut self, at: Declaration<'_>, line: &Line, block: &mut Block) -> Option<()> {
        match self.read(at, &line.atoms, heading)? {
            Heading::Setting(setting) => {
                self.resolver(at.item).refuse_body(line);
                self.table_setting(setting, block);
            }
            Heading::Counter(attribute) => self.counter(at, line, attribute),
            Heading::Option(name) => {
                self.resolver(at.item).required_body(line);
                self.option_look(at, line, name);
            }
        }
        Some(())
    }

    fn table_setting(&mut self, setting: Setting, block: &mut Block) {
        let table = &mut self.model.face.layout.table;
        let zones = |row: &[(Spot, Site)]| row.iter().map(|(it, at)| (it.zone, *at)).collect();
        let spots = |row: &[(Spot, Site)]| row.iter().map(|(spot, _)| *spot).collect();
        let mut placed = Vec::new();
        match setting {
            Setting::Felt(colour) => table.felt = Some(colour),
            Setting::Sort(sorting) => {
                table.sortings.retain(|other| other.zone != sorting.zone);
                table.sortings.push(sorting);
            }
            Setting::Dim(names) => table.dimmed.extend(names),
            Setting::ReportsTo(address) => table.reports_to = Some(address),
            Setting::HowToPlay(words) => block.layout.how_to_play.push(words),
            Setting::SharedRow(row) => {
                block.layout.shared_rows.push(spots(&row));
                placed = zones(&row);
            }
            Setting::PlayerRow(row) => {
                block.layout.player_rows.push(spots(&row));
                placed = zones(&row);
            }
            Setting::Column(column) => {
                block.layout.column.extend::<Vec<_>>(spots(&column));
                placed = zones(&column);
            }
            Setting::TuckUnder(attribute) => table.tucked_under.push(attribute),
            Setting::LeaveOut(left_out) => {
                (block.layout.left_out).extend(left_out.iter().map(|(zone, _)| zone));
                placed = left_out;
            }
        }
        for (zone, site) in placed {
            if let Some(&(_, first)) = block.placed.iter().find(|(other, _)| *other == zone) {
                let message = "this zone is on the table twice";
                self.report(
                    Diagnostic::error(Code::MisplacedZone, site, message)
                        .related(first, "the first time is here")
                        .help("Remove one of the two."),
                );
            }
            block.placed.push((zone, site));
        }
    }

    fn counter(&mut self, at: Declaration<'_>, line: &Line, attribute: AttributeId) {
        let look = face_words::Heading::Look(self.model.attribute(attribute).name.text.clone());
        let mut label = None;
        for atoms in self.plain_settings(at.item, line) {
            let detail = self.read(at, atoms, |parser| match parser.eat("label") {
                true => Some(Detail::Label(parser.text()?.to_owned())),
                false => face_words::detail(parser, &look),
            });
            match detail {
                Some(Detail::Label(words)) => label = Some(words),
                Some(detail) => _ = Designer(&mut self.model.face).add_detail(&look, detail),
                None => {}
            }
        }
        let counters = &mut self.model.face.layout.table.counters;
        match counters.iter_mut().find(|it| it.attribute == attribute) {
            Some(counter) => counter.label = label.or(counter.label.take()),
            None => counters.push(Counter { attribute, label }),
        }
    }

    fn option_look(&mut self, at: Declaration<'_>, line: &Line, name: Written) {
        let mut look = OptionLook {
            name: name.text.clone(),
            ..OptionLook::default()
        };
        for atoms in self.plain_settings(at.item, line) {
            match self.read(at, atoms, option_detail) {
                Some(OptionDetail::Label(words)) => look.label = Some(words),
                Some(OptionDetail::At(zone, slot)) => (look.zone, look.slot) = (Some(zone), slot),
                Some(OptionDetail::AlwaysAsk) => look.is_always_asked = true,
                None => {}
            }
        }
        let options = &mut self.model.face.layout.table.options;
        options.retain(|other| other.name != look.name);
        options.push(look);
        self.model.face.option_names.push(name);
    }
}

fn replace_if_given<T>(old: &mut Vec<T>, new: Vec<T>) {
    if !new.is_empty() {
        *old = new;
    }
}

fn heading(parser: &mut Parser<'_>) -> Option<Heading> {
    if parser.eat("counter") {
        let values = (parser.model.attribute_ids())
            .filter(|(_, attribute)| attribute.holder != Holder::Card && !attribute.is_state);
        let names = values.map(|(id, attribute)| (&attribute.name, id));
        let category = "attribute of a player or the game";
        return parser.longest_name(category, names).map(Heading::Counter);
    }
    if parser.eat("option") {
        return parser.written().map(Heading::Option);
    }
    setting(parser).map(Heading::Setting)
}

fn setting(parser: &mut Parser<'_>) -> Option<Setting> {
    if parser.eat("felt") {
        return colour(parser).map(Setting::Felt);
    }
    if parser.eat("shared row") {
        return (parser.separated("and", |parser| spot(parser, true))).map(Setting::SharedRow);
    }
    if parser.eat("player row") {
        return (parser.separated("and", |parser| spot(parser, false))).map(Setting::PlayerRow);
    }
    if parser.eat("shared column") {
        return parser.separated("and", column_spot).map(Setting::Column);
    }
    if parser.eat("tuck under") {
        return face_words::attribute(parser, |ty| ty == Ty::Card).map(Setting::TuckUnder);
    }
    if parser.eat("leave out") {
        return parser.separated("and", zone).map(Setting::LeaveOut);
    }
    if parser.eat("sort") {
        return sorting(parser).map(Setting::Sort);
    }
    if parser.eat("dim") {
        return parser.separated("and", look_name).map(Setting::Dim);
    }
    if parser.eat("how to play") {
        return Some(Setting::HowToPlay(parser.text()?.to_owned()));
    }
    parser.words("reports go to")?;
    Some(Setting::ReportsTo(parser.text()?.to_owned()))
}

fn zone(parser: &mut Parser<'_>) -> Option<(ZoneId, Site)> {
    let (start, zone) = (parser.at, value::zone_name(parser)?);
    Some((zone, parser.site_from(start)))
}

/// "hand by suit, rank with 14 lowest"
fn sorting(parser: &mut Parser<'_>) -> Option<Sorting> {
    let (start, zone) = (parser.at, value::zone_name(parser)?);
    if let Shape::Pile | Shape::Slots(_) = parser.model.zones[zone.index()].form.shape {
        let message = "the cards of this zone have fixed places";
        let help = "Only a row or stacks can be sorted.";
        return parser.refuse(start, Code::MisplacedZone, message, help);
    }
    parser.words("by")?;
    let has_order = |ty| matches!(ty, Ty::Number | Ty::Flag | Ty::Choice(_) | Ty::Tags(_));
    let by = parser.separated("and", |parser| face_words::attribute(parser, has_order))?;
    let lowest = parser.attempt(|parser| {
        parser.words("with")?;
        let value = parser.integer()?;
        parser.words("lowest").map(|()| value)
    });
    Some(Sorting { zone, by, lowest })
}

fn column_spot(parser: &mut Parser<'_>) -> Option<(Spot, Site)> {
    let (start, (spot, site)) = (parser.at, spot(parser, true)?);
    if parser.model.zones[spot.zone.index()].form.shape != Shape::Row {
        let message = "only a zone that is a row can stand in the column";
        return parser.refuse(
            start,
            Code::MisplacedZone,
            message,
            "Put it in a `shared row`.",
        );
    }
    Some((spot, site))
}

/// "wide minions", "small exile if any"
fn spot(parser: &mut Parser<'_>, is_shared: bool) -> Option<(Spot, Site)> {
    let start = parser.at;
    // A zone's own name may begin with such a word.
    let sized = |parser: &mut Parser<'_>| {
        let size = parser.one_of(&[
            ("small", Size::Small),
            ("wide", Size::Wide),
            ("narrow", Size::Narrow),
        ])?;
        Some((size, zone(parser)?))
    };
    let plain = parser.attempt(zone).map(|zone| (Size::Usual, zone));
    let (size, (zone, site)) = plain.or_else(|| sized(parser))?;
    if parser.model.zones[zone.index()].form.shared != is_shared {
        let (message, help) = match is_shared {
            true => ("each player has this zone", "Put it in a `player row`."),
            false => ("this zone is shared", "Put it in a `shared row`."),
        };
        return parser.refuse(start, Code::MisplacedZone, message, help);
    }
    let is_optional = parser.eat("if any");
    Some((
        Spot {
            zone,
            size,
            is_optional,
        },
        site,
    ))
}

fn option_detail(parser: &mut Parser<'_>) -> Option<OptionDetail> {
    if parser.eat("label") {
        return Some(OptionDetail::Label(parser.text()?.to_owned()));
    }
    if parser.eat("always ask") {
        return Some(OptionDetail::AlwaysAsk);
    }
    parser.words("at")?;
    let start = parser.at;
    let slot = parser.attempt(|parser| {
        parser.words("slot")?;
        let slot = parser.natural()?;
        parser.words("of").map(|()| slot)
    });
    let zone = value::zone_name(parser)?;
    let help = match (slot, parser.model.zones[zone.index()].form.shape) {
        (None, _) => return Some(OptionDetail::At(zone, None)),
        (Some(slot), Shape::Slots(slots)) if (1..=slots.into()).contains(&slot) => {
            return Some(OptionDetail::At(zone, Some(slot as u16)));
        }
        (_, Shape::Slots(slots)) => format!("Its slots go from 1 to {slots}."),
        _ => "It has no slots, so name the zone alone.".to_owned(),
    };
    parser.refuse(start, Code::OutOfRange, "this zone has no such slot", &help)
}
