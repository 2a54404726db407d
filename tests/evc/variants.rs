//! A game's variants, in simulations, records and saved games.

use evc_vm::{Deck, Record, Setup};
use serde_json::{Value, json};

use crate::project::Project;

/// Evil Cards from its bundle, which holds the variants.
fn bundled() -> Project {
    Project::empty().file("game.evb", Project::bundle_of("evil-cards"))
}

fn records(project: &Project, options: &str) -> Vec<Value> {
    let arguments = format!("sim --game game.evb --games 8 --record games.jsonl {options}");
    project.evc(&arguments).succeeds();
    project.evc("replay games.jsonl").says("8 passed, 0 failed");
    let lines = project.read("games.jsonl");
    lines
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

#[test]
fn a_siege_has_high_walls_and_a_silent_one_no_singer() {
    let project = bundled();
    for variant in ["siege", "silent-siege"] {
        let record = &records(&project, &format!("--variant {variant}"))[0];
        let players = &record["steps"][0]["expect"]["players"];
        let found = json!([
            record["variant"],
            players[0]["defense"],
            players[1]["defense"]
        ]);
        assert_eq!(found, json!([variant, 300, 302]));
    }
    let deck =
        "1 Destiny's Singer\n3 Pig\n3 Duck\n3 Turkey\n3 Chicken\n3 Giant Pig\n3 Wimpy\n1 Cultist";
    project.write("songs.deck", deck);
    let sim = "sim --game game.evb --games 1 --deck songs.deck --variant";
    project.evc(&format!("{sim} siege")).succeeds();
    project
        .evc(&format!("{sim} silent-siege"))
        .ends_with_status(1)
        .says("`Destiny's Singer` is banned in silent-siege");
    project
        .evc(&format!("{sim} seige"))
        .ends_with_status(2)
        .says("did you mean `siege`?");

    let rules = project.read_bundle("game.evb");
    let songs = Deck::read(&rules, "songs", deck).0.unwrap();
    let refusal = Setup::new(&rules.variant("silent-siege").unwrap(), vec![songs; 2]).unwrap_err();
    assert!(refusal.to_string().contains("is banned"));
    let can_be_conjured = |variant| {
        let rules = rules.variant(variant).unwrap();
        let singer = Deck::of(&rules, &["Destiny's Singer"]).unwrap().designs()[0];
        (rules.program().pools.iter()).any(|pool| pool.len() > 200 && pool.contains(&singer))
    };
    assert!(can_be_conjured("siege") && !can_be_conjured("silent-siege"));
}

#[test]
fn in_one_ep_each_card_takes_one_ep() {
    for record in records(&bundled(), "--variant one-ep") {
        let steps = &record["steps"];
        assert_eq!(steps[1]["expect"]["players"][0]["ep"], 1);
        assert_eq!(steps[2]["expect"]["players"][0]["ep"], 0);
        assert_eq!(steps[3]["move"]["action"], "end");
    }
}

#[test]
fn random_decks_are_legal_and_new_in_each_game() {
    let project = bundled();
    let rules = project.read_bundle("game.evb");
    let games = records(&project, "--variant random-decks");
    let mut decks: Vec<Vec<String>> = (games.iter())
        .flat_map(|game| [0, 1].map(|seat| serde_json::from_value(game["decks"][seat].clone())))
        .collect::<Result<_, _>>()
        .unwrap();
    for deck in &decks {
        Deck::legal(&rules, deck).unwrap();
    }
    decks.sort();
    decks.dedup();
    assert_eq!(decks.len(), 16);

    let sim = "sim --game game.evb --variant random-decks --games 8";
    let last_winner = |game: &Value| {
        let steps = game["steps"].as_array().unwrap();
        steps.last().unwrap()["expect"]["winner"].clone()
    };
    let first_wins = games.iter().filter(|game| last_winner(game) == 0).count();
    assert_eq!(
        project.evc(&format!("{sim} --json")).json()["wins"][0],
        first_wins
    );
    project
        .evc(&format!("{sim} --deck bees"))
        .ends_with_status(2)
        .says("takes no `--deck`");
}

#[test]
fn random_decks_leave_out_a_banned_card_even_if_the_default_deck_has_it() {
    let variant = "variant \"v\" {\n ban \"Sun Ox\"\n decks are random cards\n}\n";
    let project = Project::with_source(&format!("use game \"reapers\"\n{variant}"));
    project
        .evc("sim --variant v --games 10 --record games.jsonl")
        .succeeds();
    assert!(!project.read("games.jsonl").contains("Sun Ox"));
}

#[test]
fn a_saved_game_and_a_record_keep_their_variant() {
    let project = Project::empty();
    let play = "play --terminal --agent greedy";
    let first = format!("{play} --variant siege --save my.save --record my.jsonl");
    project.evc_with_input(&first, "end\nquit\n").succeeds();
    for file in ["my.save", "my.jsonl"] {
        let record = Record::from_json(&project.read(file)).unwrap();
        assert_eq!(record.variant(), Some("siege"));
        let resumed = project.evc_with_input(&format!("{play} --resume {file}"), "quit\n");
        resumed.succeeds().says("302");
    }
}
