//! Past each limit of a source comes a refusal that names it.

use crate::project::Project;

fn many(count: usize, item: impl Fn(usize) -> String) -> String {
    (1..=count).map(|number| item(number) + "\n").collect()
}

fn minion(number: usize, line: &str) -> String {
    let id = 1000 + number;
    format!("minion \"M{number}\" {{\n id {id}  cost 1  level 1  morale 1  BEE  rare\n {line}\n}}")
}

#[track_caller]
fn is_refused(source: &str, complaint: &str) {
    let project = Project::on_evil_cards_rules(source);
    let run = project.evc("check").ends_with_status(1).says(complaint);
    assert!(run.stdout.len() < 4000, "{}", run.stdout);
}

#[test]
fn what_is_too_long_is_refused() {
    let cases = [
        (minion(1, &"immune ".repeat(40_000)), "longer than 256 kB"),
        (
            minion(1, &format!("flavor \"{}\"", "ha".repeat(3000))),
            "longer than 5000 characters",
        ),
        (
            format!("draft minion \"{}\" {{}}", "Na".repeat(101)),
            "longer than 200 characters",
        ),
    ];
    for (source, complaint) in cases {
        is_refused(&source, complaint);
    }
}

#[test]
fn sources_that_are_too_large_together_are_refused() {
    let half = format!("#{}\n", " ".repeat(9 << 20));
    let project = Project::extending_evil_cards("use \"a\"\nuse \"b\"")
        .file("a.evc", &half)
        .file("b.evc", &half)
        .file("lines/cards.evc", "a\n".repeat(200_001));
    let run = project.evc("check cards.evc").ends_with_status(1);
    run.says("cannot read `b.evc`: a game's sources cannot have more than 16 MB");
    let run = project.evc("check lines").ends_with_status(2);
    run.says("more than 200000 cards, rules and tests");
}

#[test]
fn too_many_of_anything_are_refused() {
    let levels = |count: usize| format!("level by cost: {}1", "1,".repeat(count - 1));
    let members = many(1001, |number| format!("m{number}"));
    let cases = [
        (many(5001, |n| format!("kind k{n}")), "than 5000 rules"),
        (
            many(101, |n| format!("variant \"v{n}\" {{}}")),
            "than 100 variants",
        ),
        (many(5001, |n| minion(n, &levels(20))), "than 100000 cards"),
        (
            many(1000, |n| minion(n, &levels(100))),
            "than 16 MB of cards",
        ),
        (format!("choice size {{\n{members}}}"), "than 1000 values"),
        (
            "given your hand: 20000 \"Pig\"\n".to_owned() + &many(101, |_| "test \"t\" {}".into()),
            "cards in all its tests",
        ),
    ];
    for (source, complaint) in cases {
        is_refused(&source, complaint);
    }
}

#[test]
fn a_flood_of_errors_is_cut_short() {
    let source = many(1600, |number| format!("minion \"M{number}\" {{}}"));
    let project = Project::on_evil_cards_rules(&source);
    let found = project
        .evc("check --format json")
        .ends_with_status(1)
        .json();
    let found = found.as_array().unwrap();
    assert_eq!(found.len(), 1001);
    assert_eq!(found[0]["card"], "M1");
    assert!(found.iter().any(|one| one["code"] == "too-many"));
}

#[test]
fn files_that_use_one_another_are_each_read_once() {
    let project = Project::extending_evil_cards("use \"a\"")
        .file("a.evc", format!("use \"b\"\n{}", minion(1, "immune")))
        .file("b.evc", "use \"a\"\nuse \"cards\"\nuse \"./b\"");
    project.evc("check cards.evc").succeeds().says("211 cards");
}

#[test]
fn a_chain_of_files_that_is_too_long_is_refused() {
    let project = Project::extending_evil_cards("use \"more/1\"");
    for number in 1..=101 {
        project.write(
            &format!("more/{number}.evc"),
            format!("use \"{}\"", number + 1),
        );
    }
    let run = project.evc("check").ends_with_status(1);
    run.says("`use` goes over 100 deep");
}

#[test]
fn a_verb_or_a_keyword_that_never_ends_is_stopped() {
    let test = "test \"t\" { you play \"M1\"; expect yes }";
    let cases = [
        (
            "verb spin: spin",
            "when played: spin",
            "endless loop in `M1`",
        ),
        (
            "keyword echo of minion { when played: play \"M1\" as a token }",
            "echo",
            "`M1`",
        ),
        (
            "keyword echo of minion { always: this has echo }",
            "echo",
            "depends on itself",
        ),
    ];
    for (rule, line, complaint) in cases {
        let source = format!("{rule}\n{}\n{test}", minion(1, line));
        let run = Project::extending_evil_cards(&source).evc("test");
        run.ends_with_status(1).says(complaint);
    }
}
