//! Checks that every index in a program is in range and every function fits its use. Together
//! with the types of the instructions, that is what lets the VM run any bundle without a panic.

mod typing;

use self::typing::{check_constant, check_types};
use crate::instruction::operand::Operand;
use crate::{
    Attribute, DeckMeasure, Design, DesignId, Function, FunctionId, Handler, Holder, Instruction,
    MAX_ATTRIBUTES, MAX_REGISTERS, MAX_SEATS, MAX_SET_SIZE, MAX_SLOTS, Program, Shape, Sort,
    Storage, Sweep, Target, Turns, Type,
};

pub(crate) type Verdict = Result<(), String>;

pub(crate) fn ensure(holds: bool, problem: &str) -> Verdict {
    if holds { Ok(()) } else { Err(problem.into()) }
}

/// Says what is wrong with the program, and where.
pub fn verify(program: &Program) -> Verdict {
    let verifier = Verifier { program };
    verifier.sizes()?;
    each("attribute", &program.attributes, |attribute| {
        verifier.attribute(attribute)
    })?;
    each("zone", &program.zones, |zone| match zone.shape {
        Shape::Slots(slots) => ensure(slots <= MAX_SLOTS, "it has too many slots"),
        _ => Ok(()),
    })?;
    each("hook", &program.hooks, |hook| {
        each("parameter", &hook.parameters, |parameter| {
            let is_lent = parameter.sort == Sort::Cards;
            ensure(!(is_lent && parameter.changeable), "a list cannot change")?;
            verifier.sort(parameter.sort)
        })
    })?;
    each("label", &program.labels, |label| {
        ensure(label.value != Some(Sort::Cards), "its value is a list")?;
        label.value.map_or(Ok(()), |sort| verifier.sort(sort))
    })?;
    each("prompt", &program.prompts, |prompt| {
        let is_known = |phase| phase < program.phases.len();
        ensure(prompt.phase.is_none_or(is_known), "its phase is unknown")
    })?;
    each("pool", &program.pools, |pool| {
        ensure(pool.is_sorted(), "it is out of order")?;
        verifier.designs(pool)
    })?;
    each("deck", &program.decks, |deck| {
        verifier.designs(&deck.cards)?;
        verifier.designs(&deck.sideboard)
    })?;
    each("card", &program.designs, |design| verifier.design(design))?;
    each("handler", &program.handlers, |handler| {
        verifier.handler(handler)
    })?;
    verifier.entry_points()?;
    each("function", &program.functions, |function| {
        verifier.function(function)
    })
}

fn each<T>(noun: &str, items: &[T], check: impl Fn(&T) -> Verdict) -> Verdict {
    items.iter().enumerate().try_for_each(|(index, item)| {
        check(item).map_err(|problem| format!("{noun} {index}: {problem}"))
    })
}

struct Verifier<'a> {
    program: &'a Program,
}

impl Verifier<'_> {
    fn sizes(&self) -> Verdict {
        let program = self.program;
        let Turns {
            min_seats,
            max_seats,
            ..
        } = program.turns;
        ensure(
            1 <= min_seats && min_seats <= max_seats && max_seats <= MAX_SEATS,
            "the number of seats is out of range",
        )?;
        ensure(program.kinds.len() <= MAX_SET_SIZE, "too many kinds")?;
        ensure(program.zones.len() <= MAX_SET_SIZE, "too many zones")?;
        ensure(
            program.attributes.len() <= MAX_ATTRIBUTES,
            "too many attributes",
        )
    }

    fn entry_points(&self) -> Verdict {
        let program = self.program;
        self.signature(program.main, &[Type::Number], None)
            .map_err(|problem| format!("the main function: {problem}"))?;
        if let Some(score) = program.score {
            self.signature(score, &[], Some(Type::Number))
                .map_err(|problem| format!("the score: {problem}"))?;
        }
        for rank in program.final_score.iter().flat_map(|score| score.ranks()) {
            self.signature(rank.function, &[], Some(Type::Number))
                .map_err(|problem| format!("the final score: {problem}"))?;
        }
        if let Some(live) = &program.live_text {
            self.signature(live.has_abilities, &[Type::Card], Some(Type::Number))?;
            self.signature(live.host, &[Type::Card], Some(Type::Card))?;
        }
        self.aims()?;
        let seats_on_teams: u32 = program.teams.iter().map(|team| team.count_ones()).sum();
        let all_teams = program.teams.iter().fold(0, |seats, team| seats | team);
        ensure(
            seats_on_teams == all_teams.count_ones(),
            "a seat is on two teams",
        )?;
        each("goal", &program.goals, |&goal| {
            self.signature(goal, &[Type::Number], Some(Type::Number))
        })?;
        if let Some(variant) = &program.variant {
            self.designs(&variant.banned)?;
            self.designs(&variant.random_pool)?;
        }
        if let Some(sweep) = &program.sweep {
            self.sweep(sweep)
                .map_err(|problem| format!("the sweep: {problem}"))?;
        }
        for pool in [program.unseen, program.pack].into_iter().flatten() {
            self.operand(&Operand::Pool(pool))?;
        }
        (self.deck_rules()).map_err(|problem| format!("the deck rules: {problem}"))
    }

    fn aims(&self) -> Verdict {
        let (aims, attributes) = (&self.program.aims, &self.program.attributes);
        let of_targets =
            (aims.targets.iter()).flat_map(|&(target, stamp)| stamp.into_iter().chain([target]));
        for id in of_targets.chain(aims.departures).chain(aims.origin) {
            let is_a_cards = attributes
                .get(id.index())
                .is_some_and(|it| it.holder == Holder::Card);
            ensure(is_a_cards, "a target is kept in no attribute of a card")?;
        }
        (aims.offer_abilities).map_or(Ok(()), |it| {
            self.signature(it, &[Type::Card], Some(Type::Number))
        })
    }

    fn deck_rules(&self) -> Verdict {
        let (rules, decks) = (&self.program.deck_rules, &self.program.decks);
        for limit in &rules.limits {
            for pool in limit.given.iter().map(|it| it.pool).chain(limit.pool) {
                self.operand(&Operand::Pool(pool))?;
            }
            if let DeckMeasure::Total(id) | DeckMeasure::Variety(id) = limit.measure {
                self.operand(&Operand::Attribute(id))?;
            }
        }
        let mut formats = (rules.limits.iter().map(|limit| limit.format))
            .chain(decks.iter().map(|deck| deck.format))
            .chain([rules.default_format, rules.chosen_format])
            .flatten();
        ensure(
            formats.all(|format| format < rules.formats.len()),
            "there is no such format",
        )?;
        (rules.zone).map_or(Ok(()), |zone| self.operand(&Operand::Zone(zone)))
    }

    fn sweep(&self, sweep: &Sweep) -> Verdict {
        sweep
            .grouped_by
            .iter()
            .try_for_each(|&id| self.operand(&Operand::Attribute(id)))?;
        ensure(!sweep.slot_names.is_empty(), "it has no slots")?;
        each("group", &sweep.groups, |group| {
            ensure(
                group.slots.len() == sweep.slot_names.len(),
                "it has other slots",
            )?;
            ensure(
                group.value.is_some() == sweep.grouped_by.is_some(),
                "its value does not fit",
            )?;
            group
                .slots
                .iter()
                .try_for_each(|&pool| self.operand(&Operand::Pool(pool)))
        })
    }

    fn sort(&self, sort: Sort) -> Verdict {
        let names = |set: usize| self.program.name_sets.get(set);
        match sort {
            Sort::Choice(set) => ensure(names(set).is_some(), "its choice is unknown"),
            Sort::Tags(set) => ensure(
                names(set).is_some_and(|names| names.len() <= MAX_SET_SIZE),
                "its tags are unknown or too many",
            ),
            _ => Ok(()),
        }
    }

    fn attribute(&self, attribute: &Attribute) -> Verdict {
        self.sort(attribute.sort)?;
        ensure(attribute.sort != Sort::Cards, "it holds a list")?;
        let value_type = attribute.sort.register_type();
        let range = attribute.secret.and_then(|secret| secret.range);
        ensure(
            range.is_none_or(|(low, high)| low <= high && attribute.sort == Sort::Number),
            "its range does not fit",
        )?;
        for &value in &attribute.start {
            check_constant(self.program, value, value_type)?;
        }
        let subject: &[Type] = match attribute.holder {
            Holder::Card => &[Type::Card],
            Holder::Player => &[Type::Player],
            Holder::Game => &[],
        };
        ensure(
            attribute.holder == Holder::Card || attribute.storage != Storage::Printed,
            "only a card has printed values",
        )?;
        attribute.getter.map_or(Ok(()), |getter| {
            self.signature(getter, subject, Some(value_type))
        })
    }

    fn designs(&self, designs: &[DesignId]) -> Verdict {
        let is_known = |design: &DesignId| design.index() < self.program.designs.len();
        ensure(designs.iter().all(is_known), "a card is unknown")
    }

    fn design(&self, design: &Design) -> Verdict {
        ensure(
            design.kind < self.program.kinds.len(),
            "its kind is unknown",
        )?;
        self.designs(design.face.first_level.as_slice())?;
        self.designs(design.face.other_face.as_slice())?;
        for &(_, number) in design.face.live.iter().flat_map(|live| &live.numbers) {
            self.signature(number, &[], Some(Type::Number))?;
        }
        for &(id, value) in &design.printed {
            self.operand(&Operand::Attribute(id))?;
            let attribute = &self.program.attributes[id.index()];
            ensure(attribute.holder == Holder::Card, "not a card's attribute")?;
            check_constant(self.program, value, attribute.sort.register_type())?;
        }
        each("handler", &design.handlers, |handler| self.handler(handler))
    }

    fn handler(&self, handler: &Handler) -> Verdict {
        self.operand(&Operand::Hook(handler.hook))?;
        let parameters = &self.program.hooks[handler.hook.index()].parameters;
        let payload: Vec<Type> = parameters.iter().map(|p| p.sort.register_type()).collect();
        let is_card = |index: u8| payload.get(usize::from(index)) == Some(&Type::Card);
        ensure(handler.about.is_none_or(is_card), "it is not about a card")?;
        self.signature(handler.function, &payload, Some(Type::Number))
    }

    fn signature(&self, id: FunctionId, further: &[Type], result: Option<Type>) -> Verdict {
        self.operand(&Operand::Function(id))?;
        let function = &self.program.functions[id.index()];
        ensure(
            function.parameters().get(2..) == Some(further) && function.result == result,
            "its function has other parameters or another result",
        )
    }

    fn function(&self, function: &Function) -> Verdict {
        ensure(
            function.registers.len() <= MAX_REGISTERS
                && function.parameter_count <= function.registers.len(),
            "it has too many registers or parameters",
        )?;
        ensure(
            function
                .parameters()
                .starts_with(&[Type::Card, Type::Player]),
            "its parameters do not begin with a card and a player",
        )?;
        ensure(
            !function.result.is_some_and(Type::is_list),
            "it returns a list",
        )?;
        ensure(
            function.lines.len() == function.code.len(),
            "its lines do not match its code",
        )?;
        ensure(
            function.code.last().is_some_and(|i| !i.falls_through()),
            "it runs past its end",
        )?;
        for (index, instruction) in function.code.iter().enumerate() {
            self.instruction(function, index, instruction)
                .map_err(|problem| {
                    format!("instruction {index} ({}): {problem}", instruction.name())
                })?;
        }
        Ok(())
    }

    fn instruction(&self, function: &Function, index: usize, instruction: &Instruction) -> Verdict {
        let may_loop = matches!(
            instruction,
            Instruction::Jump { .. } | Instruction::Next { .. }
        );
        let check = |operand: Operand| match operand {
            Operand::Register(register) => ensure(
                register.index() < function.registers.len(),
                "a register is out of range",
            ),
            Operand::Target(Target(target)) => {
                let target = target as usize;
                ensure(target < function.code.len(), "it jumps out of range")?;
                ensure(may_loop || target > index, "it branches backward")
            }
            _ => self.operand(&operand),
        };
        let mut verdict = Ok(());
        instruction.each_operand(|_, operand| {
            if verdict.is_ok() {
                verdict = check(operand);
            }
        });
        verdict?;
        check_types(self.program, function, instruction)
    }

    fn operand(&self, operand: &Operand) -> Verdict {
        let program = self.program;
        let (noun, index, count) = match *operand {
            Operand::Attribute(id) => ("attribute", id.index(), program.attributes.len()),
            Operand::Function(id) => ("function", id.index(), program.functions.len()),
            Operand::Hook(id) => ("hook", id.index(), program.hooks.len()),
            Operand::Label(id) => ("label", id.index(), program.labels.len()),
            Operand::Pool(id) => ("pool", id.index(), program.pools.len()),
            Operand::Prompt(id) => ("prompt", id.index(), program.prompts.len()),
            Operand::Zone(id) => ("zone", id.index(), program.zones.len()),
            Operand::Zones(zones) => {
                return (zones.iter()).try_for_each(|zone| self.operand(&Operand::Zone(zone)));
            }
            _ => return Ok(()),
        };
        if index < count {
            Ok(())
        } else {
            Err(format!("there is no {noun} {index}"))
        }
    }
}
