//! Teams, shared wins, co-operation and final scores in the lab's commands.

use serde_json::{Value, json};

use crate::project::Project;

/// Each player has one card, and its worth is their score.
fn game(heading: &str, end: &str) -> Project {
    Project::with_source(&format!(
        r#"game "cut" {{ {heading} }}
        allow unused
        deck rules {{ starts in hand; exactly 1 card }}
        sweep {{ each player brings a stone }}
        kind stone
        attribute worth of stone: number, shown
        zone hand: row
        for each worth 1 to 3: stone "Stone {{worth}}" {{}}
        value might of (who: player) = total worth of cards in who's hand
        phase main {{ {end} }}"#
    ))
    .file("decks/high.deck", "Stone 3")
    .file("decks/low.deck", "Stone 1")
}

fn partners() -> Project {
    let heading =
        "players 4; teams 1 and 3, 2 and 4; final score = might of you + might of your partner";
    game(heading, "the game ends")
}

fn result(project: &Project, command: &str) -> Value {
    project.evc(&format!("{command} --json")).succeeds().json()
}

#[track_caller]
fn assert_shards_add_up(project: &Project, command: &str) {
    for shard in 1..=3 {
        let run = project.evc(&format!("{command} --shard {shard}/3 --json"));
        project.write(&format!("{shard}.json"), run.succeeds().stdout);
    }
    assert_eq!(
        result(project, "merge 3.json 1.json 2.json"),
        result(project, command)
    );
}

/// That of the best card, in percentage points.
fn best_effect(report: &Value) -> f64 {
    assert_eq!(report["cards"][0]["name"], "Stone 3");
    report["cards"][0]["effect"].as_f64().unwrap() * 100.0
}

#[test]
fn decks_and_agents_are_seated_by_team_unless_each_seat_has_its_own() {
    let project = partners();
    let command = "sim --games 10 --deck high --deck low --agent random --agent greedy";
    let totals = result(&project, command);
    assert_eq!(
        totals["run"]["decks"],
        json!(["high", "low", "high", "low"])
    );
    assert_eq!(
        totals["run"]["agents"],
        json!(["random", "greedy", "random", "greedy"])
    );
    assert_eq!(
        (&totals["wins"], &totals["draws"]),
        (&json!([10, 0, 10, 0]), &json!(0))
    );
    assert_eq!(
        totals["teams"][0],
        json!({"seats": [0, 2], "games": 10, "wins": 10})
    );
    assert_eq!(
        (&totals["scores"][2]["mean"], &totals["scores"][3]["most"]),
        (&json!(6.0), &json!(2))
    );
    project
        .evc(command)
        .says("Players 1 and 3 (high, random) win")
        .says("Final score");

    let by_seat = result(
        &project,
        "sim --games 10 --deck high --deck high --deck low --deck low",
    );
    assert_eq!(
        by_seat["shared_wins"],
        json!([{"seats": [0, 1, 2, 3], "games": 10}])
    );
}

#[test]
fn a_card_is_credited_with_its_teams_wins() {
    let project = partners();
    // Of the 81 deals, 31 go to each team and 19 to both.
    let group = &result(&project, "sweep --csv games.csv")["groups"][0];
    assert_eq!(
        (&group["wins"], &group["draws"]),
        (&json!([50, 50, 50, 50]), &json!(0))
    );
    assert_eq!(group["cards"][0]["wins"], 4 * 23);
    assert!(project.read("games.csv").contains(",2 4\n"));

    // A team with the best card leads in 17 of 27 deals and trails in 4, so it gains 13 in 54.
    let report = result(&project, "balance --agent greedy --games 6000");
    assert!((best_effect(&report) - 24.07).abs() < 2.0, "{report}");
    assert_eq!(report["teams"], json!([[0, 2], [1, 3]]));
    assert!(
        report["first_player_advantage"]["effect"]
            .as_f64()
            .unwrap()
            .abs()
            < 0.03
    );
    assert_eq!(report["matchups"][0]["rate"], 1.0);
    for command in ["sweep", "balance --agent greedy --games 100"] {
        assert_shards_add_up(&project, command);
    }
}

#[test]
fn a_game_that_all_play_together_is_won_or_lost() {
    let end =
        "if might of you + might of your partner is at least 5: everybody wins\n everybody loses";
    let project = game("players 2; everybody is on one team", end);
    let totals = result(&project, "sim --games 10 --deck low");
    assert_eq!(
        [&totals["wins"], &totals["lost"], &totals["draws"]],
        [&json!([0, 0]), &json!(10), &json!(0)]
    );
    let text = project
        .evc("sim --games 10 --deck high")
        .says("Players 1 and 2 (high, greedy) win  10");
    assert!(!text.stdout.contains("Draws"));

    // With the best card two of a partner's three cards win, and with any card one.
    let report = result(&project, "balance --agent greedy --games 6000");
    assert!((best_effect(&report) - 33.3).abs() < 2.5, "{report}");
    assert_eq!(report["first_player_advantage"], Value::Null);
    assert_eq!(
        result(&project, "optimize --agent greedy --games 2000")["deck"][0]["name"],
        "Stone 3"
    );
}

#[test]
fn a_card_that_saves_rivals_from_losing_together_has_that_effect() {
    let end = "if might of you + might of enemy is at least 5: everybody wins\n everybody loses";
    let report = result(
        &game("players 2", end),
        "balance --agent greedy --games 6000",
    );
    assert!((best_effect(&report) - 33.3).abs() < 2.5, "{report}");
}

#[test]
fn teams_that_form_in_play_and_players_who_go_out_are_counted() {
    let end = "a random enemy joins the team of you\n you lose the game\n the game ends";
    let project = game(
        "players 4; teams form in play; final score = seat of you",
        end,
    );
    let command = "sim --games 300 --deck low --deck low --deck low --deck low";
    let totals = result(&project, command);
    assert_eq!(totals["eliminated"], json!([300, 0, 0, 0]));
    let teams = totals["teams"].as_array().unwrap().iter();
    let with_first = Vec::from_iter(teams.filter(|team| team["seats"][0] == 0));
    assert_eq!(with_first.len(), 3);
    let wins: u64 = with_first
        .iter()
        .map(|team| team["wins"].as_u64().unwrap())
        .sum();
    assert_eq!(totals["wins"][0], wins);
    project
        .evc(command)
        .says("Team at the end")
        .says("Player 1 ends out of the game");
    assert_shards_add_up(&project, command);

    project.write(
        "2.json",
        project
            .read("2.json")
            .replace("\"draws\": 0", "\"draws\": 1"),
    );
    project
        .evc("merge 1.json 2.json 3.json")
        .ends_with_status(1)
        .says("do not add up");
}
