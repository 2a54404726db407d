//! Levels, styles, pages and formats of the checks for card text.

use serde_json::{Value, json};

use crate::project::Project;

/// A set with one card, which has these lines too.
pub fn set_with(top: &str, lines: &str) -> String {
    format!(
        "use rules \"evil-cards\"\n{top}\ninstant \"Night Owl\" {{\n  id 1  cost 1  common\n  \
         when played: draw 2\n  {lines}\n}}\n"
    )
}

fn severities(top: &str, lines: &str, flags: &str) -> Value {
    let project = Project::with_source(&set_with(top, &format!("text \"Draw 2 card.\"  {lines}")));
    project
        .evc(format!("check --format json {flags}").trim())
        .each("severity")
}

#[test]
fn flavour_and_an_abilitys_own_words_are_checked_and_mended() {
    let source = |flavor: &str, reads: &str| {
        format!(
            "use rules \"evil-cards\"\n\
             instant \"Owl\" {{\n  id 1  cost 1  common\n  flavor \"{flavor}\"\n}}\n\
             instant \"Lark\" {{\n  id 2  cost 1  common  limit 1 per deck\n  \
             when played reads \"{reads}\": draw 2\n}}\n"
        )
    };
    let project = Project::with_source(&source("my fort , my rules", "Draws {draw} cards"));
    project.evc("check --fix --deny warnings").succeeds();
    assert_eq!(
        project.read("cards.evc"),
        source("My fort, my rules.", "Draw {draw} cards.")
    );
}

#[test]
fn a_card_overrides_the_flags_and_they_override_the_project() {
    assert_eq!(severities("", "", ""), json!(["warning"]));
    assert_eq!(severities("allow plural", "", ""), json!([]));
    assert_eq!(severities("deny spacing, plural", "", ""), json!(["error"]));
    assert_eq!(
        severities("deny plural", "", "--warn plural"),
        json!(["warning"])
    );
    assert_eq!(severities("", "", "--allow spacing,plural"), json!([]));
    assert_eq!(severities("", "allow plural", "--deny plural"), json!([]));
    assert_eq!(
        severities("allow plural", "deny plural", ""),
        json!(["error"])
    );
}

#[test]
fn only_a_denied_warning_fails_the_check_and_the_game_still_builds() {
    let project = Project::with_source(&set_with("", "text \"Draw 2 card.\""));
    project.evc("check").succeeds().says("`--fix` can mend 1");
    project.evc("check --deny warnings").ends_with_status(1);
    project.evc("check --deny plural").ends_with_status(1);
    project.evc("check --deny spacing").succeeds();
    project.write(
        "cards.evc",
        set_with("deny plural", "text \"Draw 2 card.\""),
    );
    project.evc("build -o game.evb").succeeds();
}

#[test]
fn the_compilers_own_warnings_have_levels_too() {
    let project = Project::with_source(&set_with(
        "test \"idle\" { given your hand: \"Night Owl\" }",
        "",
    ));
    project.evc("check --deny empty-test").ends_with_status(1);
    project
        .evc("check --allow empty-test --deny warnings")
        .succeeds();
}

#[test]
fn an_unknown_code_is_an_error_with_a_suggestion() {
    for (top, lines) in [("allow fortres-term", ""), ("", "deny fortres-term")] {
        let run = Project::with_source(&set_with(top, lines)).evc("check");
        run.ends_with_status(1)
            .says("did you mean `fortress-term`?");
    }
    let project = Project::with_source(&set_with("allow syntax", ""));
    project
        .evc("check")
        .ends_with_status(1)
        .says("always an error");
    for call in ["check --allow plurl", "explain plurl"] {
        project
            .evc(call)
            .ends_with_status(2)
            .says("did you mean `plural`?");
    }
}

#[test]
fn a_rule_that_the_style_allows_is_off_until_it_is_switched_on() {
    let project = Project::empty().file("t.csv", "name,text\nOwl,Summon a Minion.\n");
    project.evc("check t.csv --deny warnings").succeeds();
    project
        .evc("check t.csv --warn prefer-play")
        .says("warning[prefer-play]");
}

#[test]
fn another_game_has_its_own_house_style() {
    let text = "name,text\nOwl,Give a stall +1 appeal. Draws a minion from your fort.\n";
    let project = Project::empty().file("t.csv", text);
    project.evc("check t.csv --game bazaar --fix").succeeds();
    assert!(
        project
            .read("t.csv")
            .contains("Give a Stall +1 Appeal. Draws a minion from your fort.")
    );
}

#[test]
fn explain_gives_a_rules_page_with_the_games_own_words() {
    let project = Project::empty();
    let page = project.evc("explain fortress-term").succeeds();
    page.says("One word stands for one thing.")
        .says("\"fortress\" stands for \"fort\"");
    project
        .evc("explain unknown-zone")
        .succeeds()
        .says("declares no zone");
    project
        .evc("explain fortress-term --game arena")
        .ends_with_status(2);
}

#[test]
fn sarif_describes_each_rule_and_its_fingerprints_survive_moved_lines() {
    let log = |top: &str| {
        let project = Project::with_source(&set_with(top, "text \"Draw 2 card.\""));
        project.evc("check --format sarif").json()["runs"][0].clone()
    };
    let (run, moved) = (log(""), log("\n\n"));
    let (rule, result) = (&run["tool"]["driver"]["rules"][0], &run["results"][0]);
    assert_eq!(
        rule["shortDescription"]["text"],
        "Number, article and noun agree."
    );
    assert!(rule["help"]["text"].as_str().unwrap().contains("{{draw}}"));
    let place = &result["locations"][0]["physicalLocation"];
    assert_eq!(place["artifactLocation"]["uri"], "cards.evc");
    let region = json!({ "startLine": 6, "startColumn": 16, "endLine": 6, "endColumn": 20 });
    assert_eq!(place["region"], region);
    assert_ne!(result["locations"], moved["results"][0]["locations"]);
    assert_eq!(
        result["partialFingerprints"],
        moved["results"][0]["partialFingerprints"]
    );
}

#[test]
fn an_annotation_escapes_its_file_and_has_no_columns_over_several_lines() {
    let text = "name,text\nOwl,\"[i]Draw a\ncard.[/i]\"\nLark,Gain 5%\n";
    let run = Project::empty()
        .file("a,b.csv", text)
        .evc("check a,b.csv --format github");
    let run = run.says("::warning file=a%2Cb.csv,line=2,endLine=3,title=flavor-style::");
    run.says("::warning file=a%2Cb.csv,line=4,col=12,endColumn=13,title=end-punctuation::");
}

#[test]
fn a_texts_control_characters_never_reach_the_terminal() {
    let project = Project::empty().file("t.csv", "name,text\nOwl,draw \x1b]0;x\x07 a card.\n");
    for call in ["check t.csv --format=human", "check t.csv --diff"] {
        let shown = project.evc_in_colour("", call).stdout;
        assert!(
            shown.contains("\u{FFFD}]0;x") && !shown.contains('\x07'),
            "{shown}"
        );
    }
}
