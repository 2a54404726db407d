//! The agents of `evc sim`.

use crate::project::Project;

#[test]
fn a_budget_counts_iterations_so_that_no_machine_plays_differently() {
    let project = Project::empty();
    let record = |agent: &str, threads: u32| {
        let sim = format!("sim --deck bees --deck office --agent {agent} --agent greedy --games 2");
        project
            .evc(&format!("{sim} --threads {threads} --record games.jsonl"))
            .succeeds();
        project.read("games.jsonl")
    };
    let alone = record("mcts:8", 1);
    assert_eq!(alone, record("mcts:8", 8));
    assert_ne!(alone, record("mcts:9", 1));
    for wrong in ["mcts:0", "mcts:2s", "mcts:"] {
        project
            .evc(&format!("sim --agent {wrong}"))
            .ends_with_status(2)
            .says("counts iterations");
    }
}
