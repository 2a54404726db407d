//! Named deck rules and random decks, in each command that takes decks.

use serde_json::{Value, json};

use crate::project::{Project, repository};

fn project() -> Project {
    let files = ["game.evc", "decks/tide.deck", "decks/giants.deck"];
    files.into_iter().fold(Project::empty(), |project, name| {
        let path = repository().join("tests/formats").join(name);
        project.file(name, std::fs::read(path).unwrap())
    })
}

#[test]
fn an_optimised_deck_is_legal_in_its_format_and_keeps_its_hero() {
    let project = project();
    for (seed, format) in ["standard", "wild", "thrifty"].into_iter().enumerate() {
        let search =
            format!("optimize --agent greedy --games 1200 --seed {seed} --deck-rules {format}");
        for (options, file) in [("--deck random", "any"), ("--with Druid", "moss")] {
            let call = format!("{search} {options} --out decks/{file}.deck");
            project.evc(&call).succeeds();
        }
        project.evc("check --deny warnings").succeeds();
        let list = project.read("decks/moss.deck");
        assert!(list.contains("1 Druid") && list.contains(&format!("Format: {format}")));
    }
    let mixed = project.evc("optimize --agent greedy --with Owl --with Thief");
    mixed
        .ends_with_status(2)
        .says("no room for another `Thief`");
}

#[test]
fn games_with_random_decks_replay_in_the_format_of_the_given_deck() {
    let project = project();
    let sim = "sim --deck giants --deck random --games 20";
    project
        .evc(&format!("{sim} --record games.jsonl"))
        .succeeds();
    project
        .evc("replay games.jsonl")
        .says("20 passed, 0 failed");
    assert!(project.read("games.jsonl").contains(r#""variant":"wild""#));
    let [one, two] = [1, 2].map(|it| project.evc(&format!("{sim} --json --threads {it}")).json());
    assert_eq!(one, two);
    for variant in ["standard", "short-standard"] {
        let run = project.evc(&format!("{sim} --variant {variant}"));
        run.ends_with_status(2).says("is banned in");
    }
}

#[test]
fn balance_measures_only_the_cards_of_the_format() {
    let names = |format: &str| {
        let call = format!(
            "balance --agent greedy --deck random --deck-rules {format} --games 300 --json"
        );
        project().evc(&call).succeeds().json()["cards"].to_string()
    };
    assert!(names("wild").contains("Old Oak") && !names("standard").contains("Old Oak"));
}

#[test]
fn the_engine_takes_a_format_for_each_game() {
    let requests = [
        json!({ "request": "about" }),
        json!({ "request": "new", "decks": ["giants", "random"], "variant": "wild" }),
        json!({ "request": "new", "decks": ["giants", "random"], "variant": "standard" }),
        json!({ "request": "new", "decks": ["random", "random"], "variant": "short-standard" }),
        json!({ "request": "new", "decks": ["giants", "tide"] }),
    ];
    let run = project().evc_with_input("engine", &requests.map(|it| format!("{it}\n")).concat());
    let answers = run.stdout.lines().map(serde_json::from_str);
    let answers: Vec<Value> = answers.collect::<Result<_, _>>().unwrap();
    let variants = json!(["standard", "wild", "thrifty", "short-standard"]);
    assert_eq!(answers[0]["result"]["variants"], variants);
    let oks = Vec::from_iter(answers.iter().map(|answer| &answer["ok"]));
    assert_eq!(oks, [true, true, false, true, true]);
}
