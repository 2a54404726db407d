//! `evc balance`.

pub use evc_testing::samples::deck_with;
use evc_testing::samples::{self, DUD, TITAN};
use serde_json::Value;

use crate::project::Project;

pub fn peers_and(more: &str) -> Project {
    Project::with_source(&samples::peers_and(more))
}

fn card<'a>(report: &'a Value, name: &str) -> &'a Value {
    let mut cards = report["cards"].as_array().unwrap().iter();
    cards.find(|card| card["name"] == name).unwrap()
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("{value}"))
}

#[test]
fn with_no_edit_a_comparison_finds_nothing_and_with_one_it_finds_the_card() {
    let project = peers_and(TITAN);
    project.evc("build -o old.evb").succeeds();
    let compare = |games: u32| {
        project
            .evc(&format!(
                "balance --agent greedy --against old.evb --games {games} --json"
            ))
            .succeeds()
            .json()
    };
    let same = compare(200);
    assert_eq!(same["against"]["changed"], serde_json::json!([]));
    assert_eq!(same["against"]["other_results"], 0);
    assert_eq!(card(&same, "Titan")["change"]["effect"], 0.0);

    let edited = project.read("cards.evc").replace(
        "\"Titan\" { id 20  cost 1  level 9",
        "\"Imp\" { formerly \"Titan\"; id 20  cost 1  level 1",
    );
    project.write("cards.evc", edited + DUD);
    let changed = compare(600);
    assert_eq!(changed["against"]["changed"][0], "Imp");
    assert_eq!(changed["against"]["added"], serde_json::json!(["Dud"]));
    assert!(number(&card(&changed, "Imp")["change"]["high"]) < 0.0);
    project
        .evc("balance --agent greedy --against reapers")
        .ends_with_status(2)
        .says("of another game");
}

#[test]
fn names_stay_text_in_every_output() {
    let name = "=<script>x</script>'); --";
    let project = peers_and(&TITAN.replace("Titan", name));
    project
        .evc("balance --agent greedy --games 300 --html a.html --csv a.csv --sqlite a.db")
        .succeeds()
        .says(name);
    let page = project.read("a.html");
    assert!(page.contains("=&lt;script&gt;x") && page.matches("<script>").count() == 1);
    assert!(page.contains("<svg") && !page.contains("http") && !page.contains("NaN"));
    assert!(
        project
            .read("a.csv")
            .lines()
            .nth(1)
            .unwrap()
            .starts_with(&format!("'{name},minion,0."))
    );
    let database = rusqlite::Connection::open(project.path("a.db")).unwrap();
    let query = "SELECT name, (SELECT sum(games) FROM lengths) FROM cards WHERE low > 0.05";
    let found = database.query_row(query, [], |row| Ok((row.get(0)?, row.get(1)?)));
    assert_eq!(found.unwrap(), (name.to_owned(), 300));
}

#[test]
fn a_wrong_call_is_refused_before_any_game_is_played() {
    let cases = [
        ("--html nowhere/a.html", "there is no such folder"),
        ("--card Titam", "did you mean `Titan`"),
        ("--players 3", "is for 2 players"),
        ("--game bazaar --deck bees", "is played without decks"),
    ];
    for (arguments, complaint) in cases {
        peers_and(TITAN)
            .evc(&format!("balance --agent greedy {arguments}"))
            .ends_with_status(2)
            .says(complaint);
    }
    let too_few = Project::on_evil_cards_rules(TITAN);
    too_few
        .evc("balance --agent greedy")
        .ends_with_status(2)
        .says("no legal deck");
}
