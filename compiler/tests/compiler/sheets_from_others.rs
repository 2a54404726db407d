//! Tables that no export has written.

use evc_testing::Shelf;
use evc_testing::samples::TOY_RULES;

use crate::sheets::{has_note, import, is_refused};

fn toy(more: &str) -> Shelf {
    Shelf::with_source(more).file("rules.evc", TOY_RULES)
}

#[test]
fn usual_titles_stand_for_the_columns() {
    for header in [
        "Card Name,Card Type,Cost:,Rules Text,Flavour_Text",
        "Title,Type,COST,Effect,flavor-text",
        "Card,Spring set\nCardName,kind,cost,Ability,FlavorText",
    ] {
        let mut game = toy("");
        import(&mut game, &format!("{header}\nZap,Spells,2,Boo!,Hm.\n")).unwrap();
        let card = "draft spell \"Zap\" {\n  cost 2\n  text \"Boo!\"\n  flavor \"Hm.\"\n}";
        assert_eq!(game.text("cards.evc").trim(), card, "{header}");
    }
}

#[test]
fn a_usual_title_gives_way_to_the_real_one_and_to_the_games_words() {
    let mut game = toy("attribute effect of card: number, shown\nbeast \"Elk\" { cost 1 }\n");
    let table = "Title,Name,Type,Effect,Description,Cost (old)\nThe Tall,Elk,Forest,3,Big,7\n";
    let plan = import(&mut game, table).unwrap();
    has_note(&plan, "`title` is no attribute");
    has_note(&plan, "`type` is no attribute");
    has_note(&plan, "did you mean `cost`?");
    has_note(&plan, "call it `text` or `flavor`");
    assert!(
        game.text("cards.evc")
            .ends_with("\"Elk\" { cost 1  effect 3 }\n")
    );
    is_refused(
        &game,
        "name,type\nElk,beast\nZap,spel\n",
        "did you mean `spell`?",
    );
}

#[test]
fn an_error_value_is_refused_in_every_column() {
    let mut game = toy("beast \"Elk\" { cost 1 }\n");
    for (row, column) in [
        ("#REF!,1", "name"),
        ("Elk,#WERT!", "cost"),
        ("Elk,,#N/A", "draft"),
        ("Elk,,,Err:511", "flavor"),
    ] {
        is_refused(
            &game,
            &format!("name,cost,draft,flavor\n{row}\n"),
            &format!("row 2, column `{column}`"),
        );
        is_refused(
            &game,
            &format!("name,cost,draft,flavor\n{row}\n"),
            "a formula that has failed",
        );
    }
    import(&mut game, "name,flavor,notes\nElk,'#WOW!,#REF!\n,,a note\n").unwrap();
    assert!(game.text("cards.evc").contains("flavor \"#WOW!\""));
}

#[test]
fn quotes_that_close_inside_a_cell_are_its_text() {
    let mut game = toy("beast \"Elk\" { cost 1 }\n");
    for (cell, flavor) in [
        (r#""Run," he said."#, r#""Run," he said."#),
        (r#""Run," he said, "now!""#, r#""Run," he said, "now!""#),
        (r#""""Go,"" he said." "#, r#""Go," he said."#),
        (r#""Plain.""#, "Plain."),
    ] {
        let plan = import(&mut game, &format!("name;flavor;cost\nElk;{cell};1\n")).unwrap();
        assert_eq!(plan.changes[0].values[0].2, flavor);
    }
}

#[test]
fn a_draft_ends_wherever_the_word_stands() {
    for (before, after) in [
        (
            "beast \"Elk\" { draft  cost 1 }",
            "beast \"Elk\" { cost 1 }",
        ),
        (
            "draft beast \"Elk\" {\n  cost 1\n  draft\n}",
            "beast \"Elk\" {\n  cost 1\n}",
        ),
    ] {
        let mut game = toy(before);
        let plan = import(&mut game, "name,draft\nElk,yes\n").unwrap();
        assert!(plan.changes.is_empty());
        import(&mut game, "name,draft\nElk,no\n").unwrap();
        assert_eq!(game.text("cards.evc"), after);
    }
    is_refused(
        &toy("beast \"Elk\" { uncollectible }"),
        "name,draft\nElk,yes\n",
        "an uncollectible card",
    );
}
