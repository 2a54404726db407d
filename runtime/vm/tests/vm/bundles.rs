//! What a bundle's hash depends on, and what its verifier lets through.

use evc_bytecode::Instruction;
use evc_testing::{Shelf, built_in, check, full_table, random_move, repository};
use evc_vm::{Generator, Rules, Seed, Viewer};
use proptest::prelude::*;
use proptest::sample::Index;

fn behaviour(source: &str) -> String {
    let rules = Shelf::with_source(source).build();
    rules.behaviour_hash().to_owned()
}

#[test]
fn the_behaviour_hash_ignores_text_names_and_layout_but_no_number() {
    let source = std::fs::read_to_string(repository().join("cards.evc")).unwrap();
    let original = behaviour(&source);
    let reworded = source.replace("Nine to hive.", "Hive five.").replace(
        "\"Final Clown\" {",
        "\"Last Clown\" {\n\n  formerly \"Final Clown\"",
    );
    assert!(reworded.contains("Hive five.") && reworded.contains("Last Clown"));
    assert_eq!(behaviour(&reworded), original);
    assert_ne!(behaviour(&source.replace("deal 15", "deal 16")), original);
    assert_ne!(
        behaviour(&source.replace("id 12  cost 1", "id 12  cost 2")),
        original
    );
}

/// An instruction is swapped for another, which has other registers and targets: any of the
/// program, or one of its own function that does not jump.
#[test]
fn whatever_the_verifier_accepts_runs_without_a_panic() {
    let original = built_in("reapers");
    let functions = &original.program().functions;
    let all: Vec<&Instruction> = functions.iter().flat_map(|it| &it.code).collect();
    let (mut accepted, mut refused) = (0, 0);
    let cases = any::<([Index; 3], bool, u64)>();
    check(300, cases, |([function, place, other], is_own, seed)| {
        let mut program = original.program().clone();
        let code = &mut function.get_mut(&mut program.functions).code;
        let own: Vec<&Instruction> = code.iter().filter(|it| it.target().is_none()).collect();
        let candidates = if is_own { &own } else { &all };
        let new = candidates[other.index(candidates.len())].clone();
        *place.get_mut(code) = new;
        let Ok(rules) = Rules::from_program(program) else {
            refused += 1;
            return;
        };
        accepted += 1;
        let mut random = Generator::new(Seed(seed));
        let mut game = full_table(&rules).start(random.seed());
        for _ in 0..200 {
            let Some((seat, option)) = random_move(&game, &mut random) else {
                break;
            };
            game.apply(seat, option).unwrap();
        }
        game.view(Viewer::Referee);
    });
    assert!(accepted > 30 && refused > 30, "{accepted} {refused}");
}
