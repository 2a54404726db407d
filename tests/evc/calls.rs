//! What holds for any call of `evc`: exit statuses, defaults, pipes and completions.

use crate::project::Project;

const TIDY: &str = "use game \"evil-cards\"\n# Café\nminion \"Élan\" {\n  id 301  cost 1  level 1  morale 1  BEE  common  # new\n}\n";

#[test]
fn a_wrong_call_or_an_unreadable_file_has_status_two() {
    let project = Project::with_source(TIDY).file("noise.evc.bak", [0u8, 159, 0, 0, 1]);
    let calls = [
        ("check missing.evc", "cannot read missing.evc"),
        ("check noise.evc.bak", "not a text file"),
        ("sim --game evil-crads", "did you mean `evil-cards`?"),
        ("sim --deck beez", "did you mean `bees`?"),
        ("sim --agent clever", "the agents are"),
        ("sim --players 3", "is for 2 players"),
        ("build -o cards.evc", "would be overwritten"),
        (
            "build -o no/such/folder.evb",
            "cannot write no/such/folder.evb",
        ),
    ];
    for (call, complaint) in calls {
        project.evc(call).ends_with_status(2).says(complaint);
    }
    assert_eq!(project.read("cards.evc"), TIDY);
}

#[test]
fn without_a_source_the_built_in_game_is_used_and_named() {
    let run = Project::empty().evc("sim --games 1 --json").succeeds();
    assert_eq!(
        run.stderr,
        "note: there is no .evc file here, so this is the built-in `evil-cards`\n"
    );
}

#[test]
fn a_closed_pipe_is_no_crash() {
    let project = Project::with_source(TIDY);
    let mut child = project.command("disasm").spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn each_shell_gets_completions_for_commands_and_options() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = Project::empty().evc(&format!("completions {shell}"));
        script.succeeds().says("import").says("dry-run");
    }
}

#[test]
fn a_simulation_is_readable_without_any_option() {
    let run = Project::empty().evc("sim --games 100").succeeds();
    run.says("Player 1 (plain-shapes, greedy) wins")
        .says("rounds on average");
}
