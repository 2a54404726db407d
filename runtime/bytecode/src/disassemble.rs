//! Prints bytecode for people to read.

use crate::instruction::operand::Operand;
use crate::{FunctionId, Program, SourceLine, ZoneId};

/// A function of a verified program, one instruction to a line, with the source line of each.
pub fn disassemble(program: &Program, id: FunctionId) -> String {
    let function = &program.functions[id.index()];
    let parameters: Vec<String> = (function.parameters().iter().enumerate())
        .map(|(index, parameter)| format!("r{index}: {parameter:?}"))
        .collect();
    let mut rows = vec![format!(
        "function {} `{}` ({})",
        id.0,
        function.name,
        parameters.join(", ")
    )];
    let mut last_line = SourceLine::default();
    for (index, (instruction, &line)) in function.code.iter().zip(&function.lines).enumerate() {
        let mut operands = Vec::new();
        instruction.each_operand(|field, operand| operands.push(spell(program, field, &operand)));
        let row = format!(
            "{index:5}  {:<16}{}",
            instruction.name(),
            operands.join(", ")
        );
        rows.push(match program.files.get(line.0 as usize) {
            Some(file) if line != last_line && line.1 > 0 => {
                format!("{row:<64} # {file}:{}", line.1)
            }
            _ => row.trim_end().to_owned(),
        });
        last_line = line;
    }
    rows.join("\n") + "\n"
}

fn spell(program: &Program, field: &str, operand: &Operand) -> String {
    let zone_name = |zone: ZoneId| program.zones[zone.index()].name.clone();
    match operand {
        Operand::Register(register) => format!("r{}", register.0),
        Operand::Constant(constant) => constant.to_string(),
        Operand::Target(target) => format!("-> {}", target.0),
        Operand::Attribute(id) => program.attributes[id.index()].name.clone(),
        Operand::Function(id) => format!("`{}`", program.functions[id.index()].name),
        Operand::Hook(id) => format!("`{}`", program.hooks[id.index()].name),
        Operand::Label(id) => format!("{:?}", program.labels[id.index()].name),
        Operand::Pool(id) => format!("pool {}", id.0),
        Operand::Prompt(id) => format!("{:?}", program.prompts[id.index()].text),
        Operand::Zone(id) => zone_name(*id),
        Operand::Zones(zones) => zones.iter().map(zone_name).collect::<Vec<_>>().join("+"),
        Operand::Operator(operator) => format!("{operator:?}"),
        Operand::Comparison(comparison) => format!("{comparison:?}"),
        Operand::Property(property) => format!("{property:?}"),
        Operand::Query(query) => format!("{query:?}"),
        Operand::MeldPart(part) => format!("{part:?}"),
        Operand::Flag => field.to_owned(),
    }
}
