//! `evc campaign --terminal` and `evc odds`.

use super::*;

fn sitting(project: &Project, input: &str) -> crate::project::Run {
    let arguments = "campaign --terminal --save save.ron --seed 1";
    project.evc_with_input(arguments, input).succeeds()
}

#[test]
fn a_person_can_leave_in_a_duel_and_finish_it_another_day() {
    let project = fair(STORY);
    sitting(&project, "meet\nplay\n1\nquit\nquit\n")
        .says("The fair has come to town.")
        .says("Scarecrow: Stay a while.")
        .says("Tip: Play a creature.");
    let run = sitting(&project, &"1\n".repeat(400)).says("Go on against Scarecrow");
    assert!(!run.stdout.contains("The fair has come"));
    let standing = open(&FAIR, &project).standing("Scarecrow");
    assert!(standing.wins + standing.losses > 0);
}

#[test]
fn a_person_can_shop_and_build_a_deck() {
    let project = fair(STORY);
    let shopping = "map\nbarn\ngreen\nstall\nbuy\n? gate\ngate\ngate\n\n\n\n\n";
    let building = "decks\nnew\nRams\nadd\ngate\ngate\n\nplay\nfill\nplay\n";
    sitting(&project, &format!("{shopping}{building}"))
        .says("Barn (needs the Straw stamp)")
        .says("Gate Ram costs 4 acorns, and you have 1.")
        .says("exactly 17 cards, and this deck has 2");
    let campaign = open(&FAIR, &project);
    assert_eq!(
        (campaign.chosen_deck(), campaign.spare("Gate Ram")),
        ("Rams", 0)
    );
}

#[test]
fn progress_is_kept_in_the_data_folder_unless_a_file_is_named() {
    let project = fair(STORY);
    project.evc("campaign --terminal").succeeds();
    assert!(
        project
            .read(".data/campaigns/reapers-the-harvest-fair.ron")
            .contains("format: 1")
    );
}

#[test]
fn a_game_without_a_campaign_says_so() {
    Project::empty()
        .evc("campaign --game arena --save save.ron")
        .ends_with_status(2)
        .says("has no campaign");
}

#[test]
fn odds_count_wins_goals_and_achievements_whatever_the_threads() {
    let project = fair(STORY);
    let odds = |threads| {
        let arguments = "odds --against Scarecrow --agent greedy --games 30 --json --threads";
        project
            .evc(&format!("{arguments} {threads}"))
            .succeeds()
            .json()
    };
    let measured = odds(1);
    let sim = "sim --deck dawn --deck dusk --agent greedy --agent random --games 30 --json";
    let wins = project.evc(sim).json()["wins"][0].as_u64().unwrap();
    let scarecrow = &measured["opponents"][0];
    assert_eq!(scarecrow["wins"], wins);
    assert_eq!(scarecrow["goals"][1][1], wins);
    assert!(scarecrow["achievements"][0][1].as_u64().unwrap() >= wins);
    assert_eq!(measured, odds(2));
}

#[test]
fn odds_refuse_an_unknown_opponent_before_any_game() {
    fair(STORY)
        .evc("odds --against Scarecrow --against Scarecorw --games 1000000000")
        .ends_with_status(2)
        .says("did you mean `Scarecrow`?");
}

#[test]
fn odds_report_faulty_games_as_a_simulation_does() {
    let endless = "when a card is played: repeat while yes: draw 0 cards";
    let project = fair(STORY).file("endless.evc", endless);
    let odds = "odds --against Scarecrow --agent greedy --games 3";
    project
        .evc(odds)
        .ends_with_status(1)
        .says("Faulty games against Scarecrow: 3 of 3")
        .says("an endless loop");
    let measured = project.evc(&format!("{odds} --json")).json();
    let sim = "sim --deck dawn --deck dusk --agent greedy --agent random --games 3 --json";
    let simulated = project.evc(sim).json();
    for key in ["games", "faulty", "faults"] {
        assert_eq!(measured["opponents"][0][key], simulated[key]);
    }
}
