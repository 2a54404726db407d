//! `evc import` of tables that no export has written.

use crate::project::Project;
use crate::saved_forms::utf16;
use crate::sheets::import;

const RULES: &str = "game \"toy\" { players 2 }\nkind beast\nkind spell\n\
                     attribute cost of card: number, shown\nzone hand: row\n";

fn toy(more: &str) -> Project {
    Project::with_source(more).file("rules.evc", RULES)
}

#[test]
fn usual_titles_stand_for_the_columns() {
    for header in [
        "Card Name,Card Type,Cost:,Rules Text,Flavour_Text",
        "Title,Type,COST,Effect,flavor-text",
        "Card,Spring set\nCardName,kind,cost,Ability,FlavorText",
    ] {
        let project = toy("");
        import(&project, &format!("{header}\nZap,Spells,2,Boo!,Hm.\n")).succeeds();
        let card = "draft spell \"Zap\" {\n  cost 2\n  text \"Boo!\"\n  flavor \"Hm.\"\n}";
        assert_eq!(project.read("cards.evc").trim(), card, "{header}");
    }
}

#[test]
fn a_usual_title_gives_way_to_the_real_one_and_to_the_games_words() {
    let project = toy("attribute effect of card: number, shown\nbeast \"Elk\" { cost 1 }\n");
    import(
        &project,
        "Title,Name,Type,Effect,Description,Cost (old)\nThe Tall,Elk,Forest,3,Big,7\n",
    )
    .succeeds()
    .says("`title` is no attribute")
    .says("`type` is no attribute")
    .says("did you mean `cost`?")
    .says("call it `text` or `flavor`");
    assert!(
        project
            .read("cards.evc")
            .ends_with("\"Elk\" { cost 1  effect 3 }\n")
    );
    import(&project, "name,type\nElk,beast\nZap,spel\n")
        .ends_with_status(1)
        .says("did you mean `spell`?");
}

#[test]
fn a_table_of_texts_has_usual_titles_and_no_error_values() {
    let table = "Card Name,Rules Text\nOwl,Draw 2 card.\nLark,#REF!\n";
    let project = Project::empty().file("t.csv", table);
    let run = project.evc("check t.csv --game evil-cards --format json");
    assert_eq!(run.each("code"), serde_json::json!(["plural", "bad-row"]));
}

#[test]
fn an_error_value_is_refused_in_every_column() {
    let project = toy("beast \"Elk\" { cost 1 }\n");
    for (row, column) in [
        ("#REF!,1", "name"),
        ("Elk,#WERT!", "cost"),
        ("Elk,,#N/A", "draft"),
        ("Elk,,,Err:511", "flavor"),
    ] {
        import(&project, &format!("name,cost,draft,flavor\n{row}\n"))
            .ends_with_status(1)
            .says(&format!("row 2, column `{column}`"))
            .says("a formula that has failed");
    }
    import(&project, "name,flavor,notes\nElk,'#WOW!,#REF!\n,,a note\n").succeeds();
    assert!(project.read("cards.evc").contains("flavor \"#WOW!\""));
}

#[test]
fn quotes_that_close_inside_a_cell_are_its_text() {
    let project = toy("beast \"Elk\" { cost 1 }\n");
    for (cell, flavor) in [
        (r#""Run," he said."#, r#""Run," he said."#),
        (r#""Run," he said, "now!""#, r#""Run," he said, "now!""#),
        (r#""""Go,"" he said." "#, r#""Go," he said."#),
        (r#""Plain.""#, "Plain."),
    ] {
        import(&project, &format!("name;flavor;cost\nElk;{cell};1\n"))
            .succeeds()
            .says(&format!("→ {flavor}\n"));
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
        let project = toy(before);
        import(&project, "name,draft\nElk,yes\n")
            .succeeds()
            .says("nothing changes");
        import(&project, "name,draft\nElk,no\n").succeeds();
        assert_eq!(project.read("cards.evc"), after);
    }
    import(
        &toy("beast \"Elk\" { uncollectible }"),
        "name,draft\nElk,yes\n",
    )
    .ends_with_status(1)
    .says("an uncollectible card");
}

#[test]
fn cards_that_the_rules_name_are_added_along_with_other_changes() {
    let elk = "beast \"Elk\" { cost 1 }\n";
    let setup = "setup { conjure \"Coin\" in your hand; conjure \"Gem\" in your hand }\n";
    let project = toy(elk).file("setup.evc", setup);
    for table in ["name,cost\nElk,2\n", "name,cost\nElk,2\nCoin,0\n"] {
        import(&project, table)
            .ends_with_status(1)
            .says("no card called `Gem`");
        assert_eq!(project.read("cards.evc"), elk);
    }
    import(&project, "name,cost,draft\nCoin,0,no\nelk,2,no\nGem,3,no\n")
        .succeeds()
        .says("Changed 1 card and added 2 cards");
    let added = "\nbeast \"Coin\" {\n  cost 0\n}\n\nbeast \"Gem\" {\n  cost 3\n}\n";
    assert_eq!(project.read("cards.evc"), elk.replace('1', "2") + added);
    project.evc("check").succeeds();
}

#[test]
fn a_card_in_a_broken_file_is_not_added_again() {
    let project = toy("use \"rules.evc\"\n").file("more.evc", "beast \"Elk\" { cost many }\n");
    import(&project, "name,cost\nElk,2\n")
        .ends_with_status(1)
        .says("more.evc:1");
    assert_eq!(project.read("cards.evc"), "use \"rules.evc\"\n");

    project.write("more.evc", RULES);
    import(&project, "name,cost\nElk,2\n")
        .succeeds()
        .says("Added 1 draft");
}

#[test]
fn a_legacy_encoding_is_named_and_can_be_given() {
    let project = toy("beast \"Elk\" { cost 1 }\n")
        .file(
            "west.csv",
            b"name,flavor\nElk,Un \xE9lan tr\xE8s \xE2g\xE9.\n",
        )
        .file("mac.csv", b"name,flavor\nElk,\x83lan\n")
        .file(
            "wide.csv",
            utf16("name,flavor\nElk,Łoś\n", u16::to_le_bytes),
        );
    let import = |call| project.evc(&format!("import --dry-run {call}"));
    import("west.csv")
        .succeeds()
        .says("Un élan très âgé.")
        .says("read as windows-1252");
    import("mac.csv --encoding macintosh")
        .succeeds()
        .says("→ Élan");
    import("wide.csv")
        .ends_with_status(2)
        .says("UTF-16 without a byte-order mark");
    import("wide.csv --encoding utf-16le")
        .succeeds()
        .says("→ Łoś");
    import("west.csv --encoding utf-8")
        .ends_with_status(2)
        .says("it is not UTF-8");
    import("west.csv --encoding runes")
        .ends_with_status(2)
        .says("no encoding is called so");
}
