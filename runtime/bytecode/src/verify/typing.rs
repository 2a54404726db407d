//! The types that each instruction takes and gives. A register has one type for its whole
//! function and starts as zero, so a card's register can only ever hold a card or nothing.

use super::{Verdict, ensure};
use crate::{
    AttributeId, Function, Holder, Instruction, Program, Property, Query, Register, Sort, Storage,
    Type, Value,
};

pub(crate) fn check_constant(program: &Program, value: i64, expected: Type) -> Verdict {
    let highest = match expected {
        Type::Number => return Ok(()),
        Type::Design => program.designs.len() as i64,
        Type::Player => program.turns.min_seats as i64,
        Type::Card | Type::Zone => 0,
        _ => -1,
    };
    ensure((0..=highest).contains(&value), "a constant is out of range")
}

/// The indexes in the instruction have been checked.
pub(crate) fn check_types(program: &Program, function: &Function, code: &Instruction) -> Verdict {
    use Instruction as I;
    use Type::{Card, Design, Number, Player};

    let types = Types { program, function };
    match *code {
        I::Copy { to, from } => types.value(from, types.scalar(to)?),
        I::Compute {
            to, left, right, ..
        } => {
            types.all(&[(to, Number), (left, Number)])?;
            types.value(right, Number)
        }
        I::Branch { left, right, .. } => types.value(right, types.scalar(left)?),
        I::Call {
            result,
            function,
            ref arguments,
        } => types.call(result, &program.functions[function.index()], arguments),
        I::Trial {
            to,
            function,
            ref arguments,
        } => {
            types.is(to, Number)?;
            types.call(Some(to), &program.functions[function.index()], arguments)
        }
        I::Return { value } => types.value(value, function.result.unwrap_or(Number)),
        I::Get { to, attribute, of } => {
            let holder = match types.of(of) {
                Design => Card,
                other => other,
            };
            types.is(to, types.attribute(attribute, Some(holder))?)
        }
        I::Set {
            attribute,
            of,
            value,
        } => {
            let storage = program.attributes[attribute.index()].storage;
            ensure(storage != Storage::Printed, "the attribute never changes")?;
            types.value(value, types.attribute(attribute, Some(types.of(of)))?)
        }
        I::GetShared { to, attribute } => types.is(to, types.attribute(attribute, None)?),
        I::SetShared { attribute, value } => types.value(value, types.attribute(attribute, None)?),
        I::Inspect { to, property, of } => {
            let (given, taken) = match property {
                Property::Kind if types.of(of) == Design => (Number, Design),
                Property::Kind | Property::ZoneSort => (Number, Card),
                Property::Place | Property::Arrival => (Number, Card),
                Property::Design => (Design, Card),
                Property::Zone => (Type::Zone, Card),
                Property::Owner | Property::Controller => (Player, Card),
                Property::Seat | Property::Team | Property::IsOut => (Number, Player),
                Property::NextPlayer
                | Property::NextInGame
                | Property::PreviousInGame
                | Property::NextEnemy
                | Property::NextAlly => (Player, Player),
            };
            types.all(&[(to, given), (of, taken)])
        }
        I::Query {
            to,
            query: Query::ActivePlayer | Query::DueNext,
        } => types.is(to, Player),
        I::Query { to, .. } => types.is(to, Number),
        I::Zone { to, zone, player } => {
            let is_shared = program.zones[zone.index()].shared;
            ensure(is_shared == player.is_none(), "the zone has another holder")?;
            types.optional(player, Player)?;
            types.is(to, Type::Zone)
        }
        I::Length { to, list } => types.item(list).and(types.is(to, Number)),
        I::Item { to, list, index } => {
            types.value(index, Number)?;
            types.is(to, types.item(list)?)
        }
        I::CardAt { to, zone, place } => {
            types.all(&[(to, Card), (zone, Type::Zone), (place, Number)])
        }
        I::Next {
            to,
            list,
            cursor,
            since,
            ..
        } => {
            types.optional(since, Number)?;
            types.optional(since.and(Some(to)), Card)?;
            types.all(&[(to, types.item(list)?), (cursor, Number)])
        }
        I::Contains { to, list, item } => types.all(&[(to, Number), (item, types.item(list)?)]),
        I::InPool { to, design, .. } => types.all(&[(to, Number), (design, Design)]),
        I::Clear { list } | I::Reverse { list } => types.own_item(list).map(drop),
        I::Push { list, item } | I::Remove { list, item } => types.is(item, types.own_item(list)?),
        I::Truncate { list, length } => types.own_item(list).and(types.is(length, Number)),
        I::Fill { list, from } => ensure(
            types.own_item(list)? == types.item(from)?,
            "the lists have different types",
        ),
        I::FillFromZones { list, player, .. } => {
            types.optional(player, Player)?;
            types.is(list, Type::Cards)
        }
        I::FillWithPlayers { list } => types.is(list, Type::Players),
        I::FillFromPool { list, .. } => types.is(list, Type::Designs),
        I::Sort { list, keys, .. } => types.own_item(list).and(types.is(keys, Type::Numbers)),
        I::Meld { list, keys, .. } => types.all(&[(list, Type::Cards), (keys, Type::Numbers)]),
        I::Move {
            card, zone, place, ..
        } => {
            types.optional(place, Number)?;
            types.all(&[(card, Card), (zone, Type::Zone)])
        }
        I::Create { to, design, owner } => {
            types.all(&[(to, Card), (design, Design), (owner, Player)])
        }
        I::Duplicate { to, card, owner } => types.all(&[(to, Card), (card, Card), (owner, Player)]),
        I::Mimic { card, model } => types.all(&[(card, Card), (model, Card)]),
        I::Become { card, design } | I::Turn { card, design } => {
            types.all(&[(card, Card), (design, Design)])
        }
        I::Reveal { card, player } => types.optional(player, Player).and(types.is(card, Card)),
        I::Conceal { card } | I::Foresee { card } => types.is(card, Card),
        I::Tell {
            players,
            cards,
            fitting,
            attribute,
            value,
            ..
        } => {
            let told = attribute.map_or(Ok(Number), |id| types.attribute(id, Some(Card)))?;
            ensure(told == Number, "such an attribute cannot be told")?;
            types.all(&[(players, Type::Players), (value, Number)])?;
            types.all(&[(cards, Type::Cards), (fitting, Type::Cards)])
        }
        I::Knows { to, player, card } => types.all(&[(to, Number), (player, Player), (card, Card)]),
        I::Shuffle { zone } => types.is(zone, Type::Zone),
        I::Pick { to, list } => types.is(to, types.item(list)?),
        I::Roll { to, sides } => types.all(&[(to, Number), (sides, Number)]),
        I::Offer { label, value } => ensure(
            program.labels[label.index()].value.map(Sort::register_type)
                == value.map(|value| types.of(value)),
            "the value does not fit the label",
        ),
        I::AskSeveral {
            player,
            fewest,
            most,
            ..
        } => types.all(&[(player, Player), (fewest, Number), (most, Number)]),
        I::AnsweredList { list, player } => types.own_item(list).and(types.is(player, Player)),
        I::Win { players } | I::Eliminate { players } => types.is(players, Type::Players),
        I::Join { player, team_of } => types
            .optional(team_of, Player)
            .and(types.is(player, Player)),
        I::AnsweredLabel { to, player } => types.all(&[(to, Number), (player, Player)]),
        I::AnsweredValue { to, player } => types.scalar(to).and(types.is(player, Player)),
        I::Announce {
            hook,
            ref payload,
            cancelled,
        } => {
            let parameters = &program.hooks[hook.index()].parameters;
            ensure(
                parameters.len() == payload.len(),
                "the payload does not fit",
            )?;
            for (&register, parameter) in payload.iter().zip(parameters) {
                types.is(register, parameter.sort.register_type())?;
            }
            types.optional(cancelled, Number)
        }
        I::Ask { player, .. }
        | I::BeginTurn { to: player }
        | I::PassTurn { player }
        | I::Activate { player }
        | I::Insist { player }
        | I::Seal { player }
        | I::Unseal { player }
        | I::Finish { winner: player } => types.is(player, Player),
        I::Jump { .. }
        | I::Wait {}
        | I::Lose {}
        | I::FinishByScore {}
        | I::FinishIfDecided {}
        | I::BranchIfQuiet { .. } => Ok(()),
    }
}

struct Types<'a> {
    program: &'a Program,
    function: &'a Function,
}

impl Types<'_> {
    fn of(&self, register: Register) -> Type {
        self.function.registers[register.index()]
    }

    fn is(&self, register: Register, expected: Type) -> Verdict {
        match self.of(register) {
            found if found == expected => Ok(()),
            found => Err(format!("r{} is {found:?}, not {expected:?}", register.0)),
        }
    }

    fn all(&self, expected: &[(Register, Type)]) -> Verdict {
        (expected.iter()).try_for_each(|&(register, expected)| self.is(register, expected))
    }

    fn optional(&self, register: Option<Register>, expected: Type) -> Verdict {
        register.map_or(Ok(()), |register| self.is(register, expected))
    }

    fn value(&self, value: Value, expected: Type) -> Verdict {
        match value {
            Value::Register(register) => self.is(register, expected),
            Value::Constant(constant) => check_constant(self.program, constant, expected),
        }
    }

    fn scalar(&self, register: Register) -> Result<Type, String> {
        ensure(!self.of(register).is_list(), "a list cannot stand here")?;
        Ok(self.of(register))
    }

    fn item(&self, list: Register) -> Result<Type, String> {
        (self.of(list).item()).ok_or_else(|| format!("r{} is not a list", list.0))
    }

    /// The item type of a list that may be changed, which a zone is not.
    fn own_item(&self, list: Register) -> Result<Type, String> {
        ensure(self.of(list) != Type::Zone, "only a move changes a zone")?;
        self.item(list)
    }

    fn attribute(&self, id: AttributeId, holder: Option<Type>) -> Result<Type, String> {
        let attribute = &self.program.attributes[id.index()];
        let expected = match attribute.holder {
            Holder::Card => Some(Type::Card),
            Holder::Player => Some(Type::Player),
            Holder::Game => None,
        };
        ensure(holder == expected, "the attribute has another holder")?;
        Ok(attribute.sort.register_type())
    }

    fn call(&self, result: Option<Register>, callee: &Function, arguments: &[Value]) -> Verdict {
        let parameters = callee.parameters();
        ensure(
            parameters.len() == arguments.len(),
            "the arguments do not fit",
        )?;
        for (&argument, &parameter) in arguments.iter().zip(parameters) {
            self.value(argument, parameter)?;
        }
        match result {
            Some(result) => ensure(
                Some(self.scalar(result)?) == callee.result,
                "the result does not fit",
            ),
            None => Ok(()),
        }
    }
}
