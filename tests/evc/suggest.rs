//! `evc suggest`, and `evc diff` on behaviour.

use serde_json::json;

use crate::project::Project;

const SHEET: &str = "name,kind,cost,text
Rest,trick,1,Gain 3 life.
Nap,trick,1,Snooze for a while.
";

#[test]
fn a_sheet_of_texts_becomes_cards_that_play() {
    let project = Project::starter().file("new.csv", SHEET);
    project
        .evc("import new.csv")
        .succeeds()
        .says("evc suggest --apply");
    let imported = project.read("cards.evc");
    project
        .evc("suggest")
        .succeeds()
        .says("`Snooze` is no word");
    assert_eq!(project.read("cards.evc"), imported);

    project
        .evc("suggest --apply")
        .succeeds()
        .says("Filled in 1 draft.");
    let test = "test \"Rest\" {\n  given your hand: \"Rest\"\n  given your energy: 1\n  you choose to play \"Rest\"\n  expect your life is 23\n}\n";
    project.write("tests/rest.evc", test);
    project.evc("test").passes_some_tests();
    assert!(project.read("cards.evc").contains("draft trick \"Nap\""));
    project
        .evc("suggest --apply")
        .succeeds()
        .says("Filled in 0 drafts.");
}

#[test]
fn each_row_of_a_table_gets_an_answer_in_order() {
    let table = "text;name\nDraw two cards.;Gone Fishing\nDraw 3.;gone fishing\nDraw 1.;Nobody\n";
    let answers = Project::starter()
        .file("texts.csv", table)
        .evc("suggest texts.csv --json")
        .succeeds();
    assert_eq!(
        answers.each("abilities"),
        json!([
            ["when played: draw 2 cards"],
            ["when played: draw 3 cards"],
            null
        ])
    );
    assert_eq!(answers.each("unchanged"), json!([true, false, false]));
}

#[test]
fn a_built_in_game_is_not_written_to() {
    let run = Project::empty().evc("suggest --apply --game skirmish");
    run.ends_with_status(2)
        .says("a game whose source can be changed");
}

#[test]
fn diff_sees_a_change_of_behaviour_that_no_text_shows_and_none_in_other_words() {
    let set = |ability: &str| {
        format!(
            "use rules \"evil-cards\"\ninstant \"Zap\" {{\n  id 1  cost 1  common\n  {ability}\n}}\n"
        )
    };
    let project = Project::empty()
        .file(
            "old.evc",
            set("when played, reads \"Draw a card.\": draw 1"),
        )
        .file(
            "same.evc",
            set("when played, reads \"Draw a card.\" { draw a card }"),
        )
        .file(
            "new.evc",
            set("when played, reads \"Draw a card.\": enemy draws 1"),
        );
    project.evc("diff old.evc new.evc").says("Zap");
    assert!(!project.evc("diff old.evc same.evc").stdout.contains("Zap"));
}
