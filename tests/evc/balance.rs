//! The lab, on small sets with cards whose worth is known.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use evc_lab::{BalanceOptions, Workers, measure_card};
use serde_json::Value;

use crate::project::{GAMES, Project};

const TITAN: &str = "minion \"Titan\" { id 20  cost 1  level 9  morale 3  BOSS  common }\n";
const DUD: &str =
    "instant \"Dud\" { id 21  cost 3  common; when played: if your songs is 9: deal 1 }\n";

/// Ten minions that differ in name alone, and more.
pub fn peers_and(more: &str) -> Project {
    let peers = (1..=10).map(|id| {
        format!("minion \"Peer {id}\" {{ id {id}  cost 2  level 3  morale 3  FARM  common }}\n")
    });
    Project::on_evil_cards_rules(&(peers.collect::<String>() + more))
}

/// Three copies each of five peers, and more.
pub fn deck_with(more: &str) -> String {
    (1..=5)
        .map(|id| format!("3 Peer {id}\n"))
        .collect::<String>()
        + more
}

fn card<'a>(report: &'a Value, name: &str) -> &'a Value {
    let mut cards = report["cards"].as_array().unwrap().iter();
    cards.find(|card| card["name"] == name).unwrap()
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("{value}"))
}

#[test]
fn a_card_that_is_far_too_strong_and_one_that_is_useless_are_both_found() {
    let report = peers_and(&format!("{TITAN}{DUD}"))
        .evc("balance --games 2000 --json")
        .succeeds()
        .json();
    let cards = report["cards"].as_array().unwrap();
    let (first, last) = (&cards[0], &cards[11]);
    assert!(
        first["name"] == "Titan" && number(&first["low"]) > 0.1,
        "{first}"
    );
    assert!(
        last["name"] == "Dud" && number(&last["high"]) < 0.0,
        "{last}"
    );
    assert!(cards.is_sorted_by(|a, b| number(&a["effect"]) >= number(&b["effect"])));
    // Cards that are the same cannot be told apart.
    assert!(number(&cards[1]["low"]) < number(&cards[10]["high"]));
    assert!(number(&report["first_player_advantage"]["low"]) > 0.0);
}

#[test]
fn an_ability_is_reported_only_if_it_never_changed_anything() {
    let more = "minion \"Crab\" {\n  id 22  cost 1  level 1  morale 3  FARM  common\n  \
                always: your FARM minions have +1 level\n  \
                always: your ROBOT minions have +1 level\n  \
                when played: deal 1\n  \
                at your standby: if level of this is above 50: deal 1\n}\n";
    let report = peers_and(&format!("{DUD}{more}"))
        .evc("balance --games 100 --json")
        .succeeds()
        .json();
    let silent = report["never_fired"].as_array().unwrap().iter();
    let silent: Vec<_> = silent
        .map(|ability| (ability["card"].as_str().unwrap(), number(&ability["line"])))
        .collect();
    assert_eq!(silent, [("Dud", 12.0), ("Crab", 16.0), ("Crab", 18.0)]);
}

/// The Trophy does nothing, but only a player who is about to win can play it.
#[test]
fn a_card_that_is_played_only_by_winners_has_three_rates_and_no_good_effect() {
    let trophy = "instant \"Trophy\" {\n  id 22  cost 9  common\n  \
                  while this is in hand and enemy defense + 15 is below your defense: this has -9 cost\n}\n";
    let report = peers_and(&format!("{TITAN}{trophy}"))
        .evc("balance --games 1500 --json")
        .succeeds()
        .json();
    let trophy = card(&report, "Trophy");
    let [in_deck, drawn, played] = ["in_deck", "drawn", "played"].map(|stage| &trophy[stage]);
    for rate in [in_deck, drawn, played] {
        assert!(
            number(&rate["low"]) < number(&rate["rate"])
                && number(&rate["rate"]) <= number(&rate["high"])
        );
    }
    assert!(number(&in_deck["games"]) > number(&drawn["games"]));
    assert!(
        number(&played["low"]) > 0.7 && number(&in_deck["low"]) < 0.5,
        "{trophy}"
    );
    assert!(number(&trophy["effect"]) < 0.0, "{trophy}");
}

#[test]
fn with_no_edit_a_comparison_finds_nothing_and_with_one_it_finds_the_card() {
    let project = peers_and(TITAN);
    project.evc("build -o old.evb").succeeds();
    let compare = |games: u32| {
        project
            .evc(&format!("balance --against old.evb --games {games} --json"))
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
        .evc("balance --against reapers")
        .ends_with_status(2)
        .says("of another game");
}

#[test]
fn given_decks_get_a_matchup_table_and_their_cards_are_told_apart() {
    let project = peers_and(&format!("{TITAN}{DUD}"))
        .file("mixed.deck", deck_with("3 Titan\n2 Dud\n"))
        .file("plain.deck", deck_with("3 Peer 6\n2 Peer 7\n"));
    let report = project
        .evc("balance --deck mixed.deck --deck plain.deck --games 2400 --json")
        .succeeds()
        .json();
    let [won, lost] = [0, 1].map(|index| &report["matchups"][index]);
    assert_eq!([&won["deck"], &won["against"]], ["mixed", "plain"]);
    assert!(number(&won["low"]) > 0.7 && won["games"] == 800);
    assert!((number(&won["rate"]) + number(&lost["rate"]) - 1.0).abs() < 1e-3);
    // The Dud is only in the winning deck, and gets no credit for that.
    assert!(
        number(&card(&report, "Titan")["low"]) > 0.0
            && number(&card(&report, "Dud")["effect"]) < 0.0
    );
}

/// Whoever has luck is offered the Crown, which is worth nothing, and mostly wins.
const FAIR: &str = r#"
game "fair" { players 2 to 3; at most 1 round }
kind prize
attribute worth of prize: number
attribute luxury of prize: flag
attribute points of player: number
zone stand: row, shared
zone bag: pile
zone bin: pile, shared
phase main {
  conjure "Sword" in stand; conjure "Stick" in stand; conjure "Twig" in stand
  let luck = a random prize from the set
  if luck is luxury { gain 10 points; conjure "Crown" in stand }
  choose a card in stand
  gain worth of it points
  move it to your bag
  move each card in stand to bin
  if player after you is first player {
    let best = highest points of players
    if number of players where their points = best is 1: for each player where their points = best: that player wins
  }
}
prize "Sword" { worth 3 }
prize "Stick" { worth 0 }
prize "Twig" { worth 0 }
prize "Crown" { worth 0  luxury }
"#;

#[test]
fn without_decks_a_card_gets_no_credit_for_being_offered_to_winners() {
    let report = Project::with_source(FAIR)
        .evc("balance --players 3 --games 6000 --json")
        .succeeds()
        .json();
    assert_eq!(report["method"], "random-picks");
    assert!(report["cards"][0]["name"] == "Sword" && number(&report["cards"][0]["low"]) > 0.1);
    let crown = card(&report, "Crown");
    assert!(
        number(&crown["in_deck"]["low"]) > 0.5 && number(&crown["effect"]) < 0.0,
        "{crown}"
    );
}

#[test]
fn every_built_in_game_can_be_measured() {
    for game in GAMES {
        let report = Project::empty()
            .evc(&format!("balance --game {game} --games 100 --json"))
            .succeeds()
            .json();
        let cards = report["cards"].as_array().unwrap();
        assert!(cards.len() >= 20, "{game}");
        for card in cards {
            let figures = ["low", "effect", "high"].map(|key| number(&card[key]));
            assert!(
                figures.is_sorted() && figures[0] < figures[2],
                "{game}: {card}"
            );
        }
    }
}

#[test]
fn names_stay_text_in_every_output() {
    let name = "=<script>x</script>'); --";
    let project = peers_and(&TITAN.replace("Titan", name));
    project
        .evc("balance --games 300 --html a.html --csv a.csv --sqlite a.db")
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
            .evc(&format!("balance {arguments}"))
            .ends_with_status(2)
            .says(complaint);
    }
    let too_few = Project::on_evil_cards_rules(TITAN);
    too_few
        .evc("balance")
        .ends_with_status(2)
        .says("no legal deck");
}

#[test]
fn one_card_can_be_measured_alone_with_progress_and_be_cancelled() {
    let rules = peers_and(TITAN).build();
    let measure = |stop_at: u64| {
        let (done, stop) = (AtomicU64::new(0), AtomicBool::new(false));
        let progress = |games| {
            stop.store(
                done.fetch_add(games, Ordering::Relaxed) >= stop_at,
                Ordering::Relaxed,
            )
        };
        let mut options = BalanceOptions::default();
        options.games = 300;
        let workers = Workers::new(1).reporting_to(&progress).stopped_by(&stop);
        let found = measure_card(&rules, "titan", options, &workers).unwrap();
        (found, done.load(Ordering::Relaxed))
    };
    let (found, games) = measure(u64::MAX);
    assert!(found.unwrap().effect.low > 0.05 && games == 300);
    let (found, games) = measure(20);
    assert!(found.is_none() && games < 50);
}
