//! The `given` lines, which lay out a position.

use evc_bytecode::{AttributeId, Holder, MAX_CARDS, ZoneId};
use evc_dsl::Line;
use evc_load::Item;
use evc_model::*;
use evc_notation::{Position, keys};
use serde_json::{Map, Value, json};

use super::attributes::constant;
use super::cards::printed_value;
use crate::resolve::{Parser, Resolver, Scope, ability, attribute, value};

#[derive(Clone, Copy)]
enum Subject {
    Round,
    Phase,
    Active,
    Players,
    Zone(usize, ZoneId),
    Attribute(usize, AttributeId),
}

/// What `given` lines lay out, as a test without steps. They may leave out the word `given`.
pub fn position(model: &Model, lines: &[Item], diagnostics: &mut Vec<Diagnostic>) -> Test {
    let mut test = Test::new(
        String::new(),
        lines.first().map(Item::heading).unwrap_or_default(),
    );
    for line in lines.iter().filter(|given| !given.line.damaged) {
        let mut resolver = Resolver {
            model,
            item: line.id,
            diagnostics,
        };
        resolver.given(&line.line, &mut test);
    }
    test
}

impl Resolver<'_> {
    /// Reads a line in which nothing happens.
    pub(super) fn read_line<T>(
        &mut self,
        line: &Line,
        rule: impl Fn(&mut Parser<'_>) -> Option<T>,
    ) -> Option<T> {
        self.read(&line.atoms, &Scope::pure(), rule)
    }

    pub(super) fn given(&mut self, line: &Line, test: &mut Test) -> Option<()> {
        let subject = self.read_line(line, subject)?;
        for line in self.required_body(line) {
            if line.body.is_some() {
                self.given(line, test);
                continue;
            }
            let position = &mut test.position;
            match subject {
                Subject::Round => {
                    let round = self.read_line(line, |p| p.natural())?;
                    position.round = Some(u32::try_from(round).unwrap_or(u32::MAX));
                }
                Subject::Phase => {
                    let phase = self.read_line(line, ability::phase_name)?;
                    position.phase = Some(self.model.phases[phase].name.text.clone());
                }
                Subject::Active => position.active = Some(self.read_line(line, seat)?),
                Subject::Players => {
                    let count = self.read_line(line, |p| p.natural())?;
                    let count = count.clamp(1, 100) as usize;
                    side(position, Some(count - 1));
                    test.seats = Some(count);
                }
                Subject::Attribute(seat, id) => {
                    let ty = self.model.attribute(id).ty;
                    let value = self.read_line(line, |p| given_value(p, ty))?;
                    let attribute = self.model.attribute(id);
                    let side = side(
                        position,
                        (attribute.holder == Holder::Player).then_some(seat),
                    );
                    side.insert(attribute.name.text.clone(), to_json(self.model, ty, value));
                }
                Subject::Zone(seat, zone) => {
                    let entries = |parser: &mut Parser<'_>| match parser.eat("empty") {
                        true => Some(Vec::new()),
                        false => parser.separated("and", entry),
                    };
                    let entries = self.read_line(line, entries)?;
                    let zone = &self.model.zones[zone.index()].form;
                    let side = side(position, (!zone.shared).then_some(seat));
                    let cards = side.entry(&zone.name).or_insert(json!([])).as_array_mut()?;
                    for (count, card, given) in entries {
                        cards.extend(std::iter::repeat_n(card, count));
                        test.given.extend(given);
                    }
                }
            }
        }
        Some(())
    }
}

fn side(position: &mut Position, seat: Option<usize>) -> &mut Map<String, Value> {
    let Some(seat) = seat else {
        return &mut position.shared;
    };
    position
        .players
        .resize(position.players.len().max(seat + 1), Map::new());
    &mut position.players[seat]
}

/// In a test, `you` are the first player and `enemy` is the second.
pub(super) fn seat(parser: &mut Parser<'_>) -> Option<usize> {
    parser.eat("the");
    let seat = parser.one_of(&[
        ("you", 0),
        ("your", 0),
        ("enemy", 1),
        ("first player", 0),
        ("second player", 1),
        ("third player", 2),
        ("fourth player", 3),
    ])?;
    parser.symbol("'s");
    Some(seat)
}

/// As a register holds it.
fn given_value(parser: &mut Parser<'_>, ty: Ty) -> Option<i64> {
    let player = (ty == Ty::Player).then(|| parser.attempt(seat)).flatten();
    player
        .map(|seat| seat as i64 + 1)
        .or_else(|| constant(parser, ty))
}

fn subject(parser: &mut Parser<'_>) -> Option<Subject> {
    parser.eat("given");
    let seat = parser.attempt(seat).unwrap_or(0);
    parser.eat("the");
    parser.look_for_mistake(|parser| {
        let (start, count) = (parser.at, parser.natural()?);
        parser.words("players")?;
        let help = format!("Write `given players: {count}`.");
        parser.refuse(
            start,
            Code::UnexpectedWord,
            "the number comes after a colon",
            &help,
        )
    });
    let mut longest = parser.longest();
    longest.consider(parser, |parser| {
        Some(Subject::Zone(seat, value::zone_name(parser)?))
    });
    longest.consider(parser, |parser| {
        let id = attribute::name(parser, |a| a.holder != Holder::Card && !a.is_computed)?;
        Some(Subject::Attribute(seat, id))
    });
    longest.consider(parser, |parser| {
        parser.one_of(&[
            ("round", Subject::Round),
            ("phase", Subject::Phase),
            ("active player", Subject::Active),
            ("players", Subject::Players),
        ])
    });
    longest.take(parser)
}

/// `2 "Owl" with health 1`: how many, the card, and the attributes that it sets.
fn entry(parser: &mut Parser<'_>) -> Option<(usize, Value, Vec<AttributeId>)> {
    let count = parser
        .natural()
        .map_or(1, |count| (count as usize).min(MAX_CARDS + 1));
    if parser.eat("nothing") {
        return Some((count, Value::Null, Vec::new()));
    }
    let model = parser.model;
    let mut card = json!({ "card": model.card(parser.card_name()?).name.text });
    let mut given: Vec<(AttributeId, i64)> = Vec::new();
    loop {
        if parser.eat("owned by") {
            card["owner"] = seat(parser)?.into();
        } else if parser.eat("face down") {
            card["face down"] = true.into();
        } else if let Some((id, mut value)) = parser.attempt(|parser| {
            parser.any_of(&["with", "and"]);
            parser
                .attempt(player_of_card)
                .or_else(|| printed_value(parser))
        }) {
            let attribute = model.attribute(id);
            if matches!(attribute.ty, Ty::Tags(_)) {
                value |=
                    (given.iter().rfind(|(other, _)| *other == id)).map_or(0, |(_, tags)| *tags);
            }
            card[keys::card_key(&attribute.name.text)] = to_json(model, attribute.ty, value);
            given.push((id, value));
        } else {
            return Some((count, card, given.into_iter().map(|(id, _)| id).collect()));
        }
    }
}

/// `master enemy`, for an attribute that holds a player.
fn player_of_card(parser: &mut Parser<'_>) -> Option<(AttributeId, i64)> {
    let id = attribute::name(parser, |a| a.holder == Holder::Card && a.ty == Ty::Player)?;
    Some((id, given_value(parser, Ty::Player)?))
}

fn to_json(model: &Model, ty: Ty, value: i64) -> Value {
    let member = |set: usize, index: usize| model.name_sets[set].members[index].text.as_str();
    match ty {
        Ty::Number => value.into(),
        Ty::Flag => (value != 0).into(),
        Ty::Tags(set) => (0..63)
            .filter(|bit| value >> bit & 1 != 0)
            .map(|bit| member(set, bit))
            .collect(),
        Ty::Choice(set) if value > 0 => member(set, value as usize - 1).into(),
        Ty::Design if value > 0 => model.cards[value as usize - 1].name.text.as_str().into(),
        Ty::Player if value > 0 => (value - 1).into(),
        _ => Value::Null,
    }
}

/// Takes over what the test does not give itself.
pub(super) fn inherit(test: &mut Test, shared: &Test) {
    let (own, common) = (&mut test.position, &shared.position);
    own.round = own.round.or(common.round);
    own.phase = own.phase.take().or(common.phase.clone());
    own.active = own.active.or(common.active);
    let sides = (0..)
        .map(Some)
        .zip(&common.players)
        .take(test.seats.unwrap_or(usize::MAX))
        .chain([(None, &common.shared)]);
    for (seat, entries) in sides {
        let side = side(own, seat);
        for (name, value) in entries {
            side.entry(name).or_insert(value.clone());
        }
    }
    test.given.extend(&shared.given);
}
