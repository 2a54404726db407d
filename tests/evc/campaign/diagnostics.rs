//! Mistakes in the source of a campaign.

use super::*;

/// Each row changes some words of the tiny campaign, and gives the code and words of an error.
#[rustfmt::skip]
const MISTAKES: [(&str, &str, &str, &str); 23] = [
    ("prize \"Hedge Marshal\"", "prize \"Hedge Marshall\"", "unknown-card", "Hedge Marshall"),
    ("deck called \"noon\"", "deck 2 \"Sun Ox\"", "illegal-deck", "exactly 17 cards"),
    ("deck called \"dawn\"", "deck called \"dwan\"", "illegal-deck", "did you mean `dawn`"),
    ("  deck called \"noon\"\n", "", "missing-line", "`Nob` lacks a line"),
    ("start in \"Green\"", "start in \"Gren\"", "unknown-name", "no room called `Gren`"),
    ("the \"Straw\" stamp", "the \"Hay\" stamp", "unknown-name", "no stamp called `Hay`"),
    ("the \"Straw\" stamp", "2 stamps", "unreachable", "`Hob` can never be challenged"),
    ("  door to \"Barn\", needs the \"Straw\" stamp\n", "", "unreachable", "get into `Barn`"),
    ("stamp \"Straw\"", "stamp \"Straw\"; after \"Nob\"", "unreachable", "`Scarecrow` can never"),
    ("opponent \"Hob\" {", "opponent \"Hob\" {\n after \"Nob\"", "unreachable", "`Nob` can never"),
    ("column 2, row 1", "columns 1 to 2, row 1", "bad-map", "`Green` lies here"),
    ("room \"Barn\"", "room \"Green\"", "duplicate-name", "already a room"),
    ("\"Hob\", \"Nob\"", "\"Hob\", \"Hob\"", "duplicate-name", "in a series already"),
    ("for 1 money", "for 5 money", "bad-price", "would pay more"),
    ("sells \"Gate Ram\"", "sells \"Winnow\"", "bad-price", "`Winnow` has no price"),
    ("agent \"random\"", "agent \"clever\"", "unknown-name", "no such agent"),
    ("    met on winning\n", "", "missing-line", "`Win` lacks a line"),
    ("your score is", "your scroe is", "unknown-attribute", "scroe"),
    ("trader \"Tinker\"", "tradr \"Tinker\"", "unknown-word", "no part of a campaign"),
    ("series", "when a card is played: draw 1\nseries", "meddling", "would change the game"),
    ("series", "value active player returns player = first player\nseries", "meddling", "would change"),
    ("series", "phase rest\nseries", "meddling", "cannot stand in a campaign"),
    ("series", "test \"t\" { expect \"Sheaf\" is met }\nseries", "unknown-name", "`Sheaf`"),
];

#[test]
fn each_mistake_in_a_campaign_is_an_error_in_its_file() {
    for (old, new, code, words) in MISTAKES {
        assert!(STORY.contains(old), "{old}");
        let run = fair(&STORY.replacen(old, new, 1)).evc("check --format json");
        let found = run.ends_with_status(1).json();
        let is_it = |error: &serde_json::Value| {
            (error["code"] == code && error["file"] == "campaign/fair.evc")
                && error["message"].as_str().unwrap().contains(words)
        };
        assert!(
            found.as_array().unwrap().iter().any(is_it),
            "{new}: {found:#}"
        );
    }
}

#[test]
fn a_mistake_gets_one_error_with_a_suggestion_and_stops_only_the_campaign() {
    let project = fair(&STORY.replace("loot \"Gate Ram\"", "loot \"Gate Rma\""));
    project
        .evc("check")
        .says("did you mean `\"Gate Ram\"`?")
        .says("1 error");
    project.evc("sim --games 1").succeeds();
    project.evc("build -o game.evb").ends_with_status(1);
    project
        .evc("campaign --save save.ron")
        .ends_with_status(1)
        .says("Gate Rma");
}

#[test]
fn a_borrowed_campaign_that_does_not_suit_the_set_is_left_out() {
    let project = Project::on_evil_cards_rules("use campaign \"evil-cards\"\n");
    for call in ["build -o game.evb", "campaign --save save.ron"] {
        let run = project.evc(call);
        run.ends_with_status(1).says("the campaign is left out");
    }
    project.write("allowed.evc", "allow broken-campaign\n");
    project.evc("check --deny warnings").succeeds();
    let rules = project.build();
    assert!(!Campaign::is_in(&rules));
    let variants: Vec<&str> = rules.variants().map(|variant| &*variant.name).collect();
    assert_eq!(variants, ["siege", "one-ep"]);
    let run = project.evc("sim --variant silent-siege");
    run.ends_with_status(2).says("this variant is left out");
}

#[test]
fn a_check_sees_that_a_set_has_broken_the_campaign_that_it_uses() {
    let rules = "game \"toy\" { players 2; at most 3 rounds }\n\
                 deck rules { starts in deck; at least 1 card }\nkind beast\n\
                 zone deck: pile, hidden\nphase main\naction end in main phase, passes\n";
    let story = "campaign \"Walk\" { start in \"Wood\"; deck 3 \"Elk\" }\n\
                 room \"Wood\" { column 1, row 1 }\nopponent \"Ranger\" { in \"Wood\"; deck 3 \"Elk\" }\n";
    let project = crate::project::Project::empty()
        .file("games/toy/rules.evc", rules)
        .file("games/toy/campaign/walk.evc", story);
    let check = |card: &str, options: &str| {
        let source = format!("use rules \"toy\"\nuse campaign \"toy\"\nbeast {card}\n");
        project.write("cards.evc", source);
        project.evc(&format!("check {options}"))
    };
    check("\"Elk\" {}", "--deny warnings").succeeds();
    check("\"Moose\" { formerly \"Elk\" }", "--deny warnings").succeeds();
    for options in ["--deny warnings", "--deny broken-campaign"] {
        check("\"Moose\" {}", options)
            .ends_with_status(1)
            .says("no card called `Elk`");
    }
}

#[test]
fn a_former_name_is_not_that_of_another() {
    let story = STORY.replace("\"Scarecrow\" {", "\"Strawman\" {\n  formerly \"Hob\"");
    let run = fair(&story).evc("check");
    run.ends_with_status(1)
        .says("already an opponent called `Hob`");
}
