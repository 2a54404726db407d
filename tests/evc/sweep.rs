//! `evc sweep`.

use crate::project::Project;

/// A higher number wins, and each seat brings one of three cards.
pub const DUEL: &str = r#"
game "duel" { at most 1 round }
deck rules { starts in table }
sweep { each player brings a fighter }
kind fighter
attribute might of fighter: number
attribute force of player: number, shown
zone table: in play
phase fight {
  for each player: set their force to total might of their table
  if your force is above enemy force: you win
  if your force is below enemy force: enemy wins
  the game ends in a draw
}
fighter "Ant" { might 1 }
fighter "=Bear, \"Big\"" { might 3 }
fighter "Cat'); DROP TABLE games;--" { might 2 }
"#;

#[test]
fn every_combination_is_played_and_each_card_credited() {
    let group = &Project::with_source(DUEL)
        .evc("sweep --json")
        .succeeds()
        .json()["groups"][0];
    assert_eq!((&group["games"], &group["draws"]), (&9.into(), &3.into()));
    let results = |card: &serde_json::Value| {
        ["wins", "losses", "draws"].map(|key| card[key].as_u64().unwrap())
    };
    let cards: Vec<_> = group["cards"]
        .as_array()
        .unwrap()
        .iter()
        .map(results)
        .collect();
    assert_eq!(cards, [[4, 0, 2], [2, 2, 2], [0, 4, 2]]);
}

#[test]
fn single_results_are_streamed_in_order_and_names_stay_text() {
    let project = Project::with_source(DUEL);
    project.evc("sweep --csv games.csv --threads 3").succeeds();
    let rows = "p1_fighter,p1_force,p2_fighter,p2_force,winner\nAnt,1,Ant,1,\nAnt,1,\"'=Bear, \"\"Big\"\"\",3,2\n";
    assert!(project.read("games.csv").starts_with(rows));

    for _ in 0..2 {
        project.evc("sweep --sqlite games.db").succeeds();
    }
    let database = rusqlite::Connection::open(project.path("games.db")).unwrap();
    let query = "SELECT p1_fighter, count(*) FROM games WHERE winner = 1 GROUP BY 1 ORDER BY 2";
    let first = database.query_row(query, [], |row| Ok((row.get(0)?, row.get(1)?)));
    assert_eq!(first.unwrap(), ("Cat'); DROP TABLE games;--".to_owned(), 1));
}

#[test]
fn a_file_that_is_no_database_is_left_alone() {
    let project = Project::with_source(DUEL).file("notes.db", "my notes, which are not a database");
    project
        .evc("sweep --sqlite notes.db")
        .ends_with_status(2)
        .says("cannot write notes.db");
    assert_eq!(
        project.read("notes.db"),
        "my notes, which are not a database"
    );
}

#[test]
fn a_game_without_a_sweep_says_so() {
    Project::empty()
        .evc("sweep")
        .ends_with_status(2)
        .says("declare no `sweep`");
}
