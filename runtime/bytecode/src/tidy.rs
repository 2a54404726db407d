//! Removes the detours that code generation and optimisation leave behind.

use crate::{Function, Instruction, Target};

pub fn tidy(function: &mut Function) {
    loop {
        shorten_jumps(&mut function.code);
        let mut is_kept = reachable(&function.code);
        drop_detours(&mut function.code, &mut is_kept);
        if is_kept.iter().all(|&is_kept| is_kept) {
            return;
        }
        keep(function, &is_kept);
    }
}

/// A jump to a forward jump goes straight to its end.
fn shorten_jumps(code: &mut [Instruction]) {
    for index in (0..code.len()).rev() {
        let Some(Target(first)) = code[index].target().filter(|t| t.0 as usize > index) else {
            continue;
        };
        let is_jump = matches!(code[index], Instruction::Jump { .. });
        match code[first as usize] {
            Instruction::Jump { target } if target.0 > first || is_jump => {
                code[index]
                    .target_mut()
                    .into_iter()
                    .for_each(|old| *old = target);
            }
            Instruction::Return { value } if is_jump => code[index] = Instruction::Return { value },
            _ => {}
        }
    }
}

fn reachable(code: &[Instruction]) -> Vec<bool> {
    let mut is_reached = vec![false; code.len()];
    let mut pending = vec![0];
    while let Some(index) = pending.pop() {
        if !std::mem::replace(&mut is_reached[index], true) {
            pending.extend(code[index].target().map(|target| target.0 as usize));
            pending.extend(code[index].falls_through().then_some(index + 1));
        }
    }
    is_reached
}

/// Drops a jump to the next instruction, and turns round a branch that only skips a jump.
fn drop_detours(code: &mut [Instruction], is_kept: &mut [bool]) {
    let mut is_target = vec![false; code.len()];
    for target in code.iter().filter_map(Instruction::target) {
        is_target[target.0 as usize] = true;
    }
    for index in 0..code.len() - 1 {
        let following = match code[index + 1] {
            Instruction::Jump { target } if target.0 as usize > index + 1 => Some(target),
            _ => None,
        };
        match &mut code[index] {
            _ if !is_kept[index] => {}
            Instruction::Jump { target } | Instruction::Branch { target, .. }
                if target.0 as usize == index + 1 =>
            {
                is_kept[index] = false;
            }
            Instruction::Branch {
                comparison, target, ..
            } if target.0 as usize == index + 2 && !is_target[index + 1] => {
                if let Some(following) = following {
                    (*comparison, *target) = (comparison.negated(), following);
                    is_kept[index + 1] = false;
                }
            }
            _ => {}
        }
    }
}

/// A jump to an instruction that is dropped goes to the next one that is kept.
pub fn keep(function: &mut Function, is_kept: &[bool]) {
    let addresses: Vec<u32> = (is_kept.iter())
        .scan(0, |next, &is_kept| {
            Some(std::mem::replace(next, *next + u32::from(is_kept)))
        })
        .collect();
    let mut flags = is_kept.iter();
    function.code.retain(|_| flags.next() == Some(&true));
    let mut flags = is_kept.iter();
    function.lines.retain(|_| flags.next() == Some(&true));
    for target in function.code.iter_mut().filter_map(Instruction::target_mut) {
        target.0 = addresses[target.0 as usize];
    }
}
