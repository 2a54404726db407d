//! Past each limit of a source comes a refusal that names it.

use evc_driver::{Code, Tests, compile};
use evc_testing::{Shelf, rendered, rendered_errors};

fn many(count: usize, item: impl Fn(usize) -> String) -> String {
    (1..=count).map(|number| item(number) + "\n").collect()
}

fn minion(number: usize, line: &str) -> String {
    let id = 1000 + number;
    format!("minion \"M{number}\" {{\n id {id}  cost 1  level 1  morale 1  BEE  rare\n {line}\n}}")
}

#[track_caller]
fn is_refused(game: &Shelf, complaint: &str) {
    let errors = rendered_errors(&game.compile(Tests::Own));
    assert!(
        errors.contains(complaint) && errors.len() < 4000,
        "{errors}"
    );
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
        is_refused(&Shelf::on_evil_cards_rules(&source), complaint);
    }
}

#[test]
fn sources_that_are_too_large_together_are_refused() {
    let half = format!("#{}\n", " ".repeat(9 << 20));
    let game = Shelf::at("cards.evc")
        .file("cards.evc", "use game \"evil-cards\"\nuse \"a\"\nuse \"b\"")
        .file("a.evc", &half)
        .file("b.evc", &half);
    is_refused(
        &game,
        "cannot read `b.evc`: a game's sources cannot have more than 16 MB",
    );
    let lines = Shelf::with_source(&"a\n".repeat(200_001));
    let refusal = compile(&lines, lines.game(), Tests::None).err().unwrap();
    assert!(
        refusal
            .to_string()
            .contains("more than 200000 cards, rules and tests")
    );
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
        is_refused(&Shelf::on_evil_cards_rules(&source), complaint);
    }
}

#[test]
fn a_flood_of_errors_is_cut_short() {
    let source = many(1600, |number| format!("minion \"M{number}\" {{}}"));
    let compilation = Shelf::on_evil_cards_rules(&source).compile(Tests::None);
    let found = compilation.diagnostics();
    assert_eq!(found.len(), 1001);
    assert_eq!(found[0].card.as_deref(), Some("M1"));
    assert!(found.iter().any(|one| one.code == Code::TooMany));
}

#[test]
fn files_that_use_one_another_are_each_read_once() {
    let game = Shelf::at("cards.evc")
        .file("cards.evc", "use game \"evil-cards\"\nuse \"a\"")
        .file("a.evc", format!("use \"b\"\n{}", minion(1, "immune")))
        .file("b.evc", "use \"a\"\nuse \"cards\"\nuse \"./b\"");
    assert_eq!(game.build().cards().count(), 211);
}

#[test]
fn a_chain_of_files_that_is_too_long_is_refused() {
    let mut game = Shelf::extending_evil_cards("use \"more/1\"");
    for number in 1..=101 {
        game.write(
            format!("more/{number}.evc"),
            format!("use \"{}\"", number + 1),
        );
    }
    is_refused(&game, "`use` goes over 100 deep");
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
        let compilation = Shelf::extending_evil_cards(&source).compile(Tests::Own);
        let failures = compilation.run_tests(|_| true).filter_map(|it| it.failure);
        let failures: Vec<_> = failures.map(|failure| failure.diagnostic).collect();
        let said = rendered_errors(&compilation) + &rendered(&failures, &compilation);
        assert!(said.contains(complaint), "{said}");
    }
}
