use crate::project::Project;

const SIM: &str =
    "sim --deck bees --deck office --agent greedy --agent random --games 301 --seed 5 --json";

fn shards() -> Project {
    let project = Project::empty();
    for index in 1..=3 {
        project.write(
            &format!("{index}.json"),
            project.evc(&format!("{SIM} --shard {index}/3")).stdout,
        );
    }
    project
}

#[test]
fn threads_and_shards_never_change_the_result() {
    let project = shards();
    let whole = project.evc(&format!("{SIM} --threads 1")).succeeds();
    assert_eq!(whole.json()["games"], 301);
    assert_eq!(
        project.evc(&format!("{SIM} --threads 3")).stdout,
        whole.stdout
    );
    assert_eq!(
        project.evc("merge 3.json 1.json 2.json --json").stdout,
        whole.stdout
    );
}

#[test]
fn shards_that_are_missing_doubled_or_of_another_run_are_refused() {
    let project = shards();
    let other = project.evc(&format!("{} --shard 3/3", SIM.replace("seed 5", "seed 6")));
    project.write("other.json", other.stdout);
    let cases = [
        ("1.json 3.json", "shard 2 of 3 is missing"),
        ("1.json 2.json 2.json", "2.json: shard 2 is there twice"),
        (
            "1.json 2.json other.json",
            "other.json: it is of another run: the seeds differ",
        ),
    ];
    for (files, complaint) in cases {
        project
            .evc(&format!("merge {files}"))
            .ends_with_status(1)
            .says(complaint);
    }
}

#[test]
fn the_result_is_readable_without_any_option() {
    let run = Project::empty().evc("sim --games 100").succeeds();
    run.says("Player 1 (plain-shapes, greedy) wins")
        .says("rounds on average");
}
