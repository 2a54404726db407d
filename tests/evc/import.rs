//! `evc export csv` and `evc import`.

use evc_testing::samples::TOY_RULES;

use crate::project::{GAMES, Project, Run, repository};
use crate::saved_forms::utf16;

pub fn import(project: &Project, table: &str) -> Run {
    project.write("sheet.csv", table);
    project.evc("import sheet.csv --into cards.evc")
}

fn toy(more: &str) -> Project {
    Project::with_source(more).file("rules.evc", TOY_RULES)
}

#[test]
fn an_export_that_comes_back_changes_nothing() {
    for game in GAMES {
        let project = Project::with_source(&format!("use game \"{game}\"\n"));
        for file in ["all.csv", "all.tsv"] {
            project.evc(&format!("export csv --out {file}")).succeeds();
            let run = project
                .evc(&format!("import {file}"))
                .succeeds()
                .says("nothing changes");
            assert_eq!(run.stderr, "");
        }
    }
}

#[test]
fn a_sheet_changes_a_keywords_parameter_and_a_printed_name_beside_targets_and_costs() {
    let duel = |file| {
        std::fs::read_to_string(repository().join("tests/collectible/duel").join(file)).unwrap()
    };
    let project = Project::with_source(&duel("cards.evc")).file("rules.evc", duel("rules.evc"));
    project.evc("export csv --out all.csv").succeeds();
    project
        .evc("import all.csv")
        .succeeds()
        .says("nothing changes");
    let table = "name,cost,protection from,printed as\nKnight,,red / blue,\nBlaze,2,,Fire\n";
    import(&project, table).succeeds();
    let changed = duel("cards.evc")
        .replace(
            "protection from BLACK",
            "protection from RED  protection from BLUE",
        )
        .replace("  extra cost: pay X\n", "  cost 2\n  extra cost: pay X\n")
        .replace("deal X to it\n", "deal X to it\n  printed as \"Fire\"\n");
    assert_eq!(project.read("cards.evc"), changed);
}

#[test]
fn generated_text_does_not_come_back_even_from_an_old_export() {
    let project = Project::starter();
    project.evc("export csv --out old.csv").succeeds();
    let edited = project
        .read("cards.evc")
        .replace("draw 2", "draw 3")
        .replace("give +1 power", "give +2 power");
    project.write("cards.evc", &edited);
    project
        .evc("import old.csv")
        .succeeds()
        .says("nothing changes");
    let table = project
        .read("old.csv")
        .replacen("\"Big plans, no legs.\"", "Small fry.", 1);
    import(&project, &table).succeeds();
    assert_eq!(
        project.read("cards.evc"),
        edited.replace("Big plans, no legs.", "Small fry.")
    );
}

#[test]
fn only_what_the_sheet_has_changes_and_every_other_byte_stays() {
    let project = Project::starter();
    let source = project.read("cards.evc").replace(
        "health 3  HEDGE\n  while",
        "health 3  HEDGE  # sly \n  while",
    );
    project.write("cards.evc", &source);
    let table = "Name,Cost,Homes,Guard,Text,Notes\nfox,3,hedge / pond,x,,tweak\nPounce,,,,Deal {deal} damage.\nTadpole,2.00E+00,-\n";
    project.write("sheet.csv", table);
    let listing = "Fox\n  cost: 4 → 3\n  homes: HEDGE → POND HEDGE\n  guard: no → yes\n";
    project
        .evc("import sheet.csv --dry-run")
        .succeeds()
        .says(listing)
        .says("Would change 3 cards");
    assert_eq!(project.read("cards.evc"), source);

    import(&project, table)
        .succeeds()
        .says(listing)
        .says("`notes` is no attribute");
    let expected = source
        .replace(
            "cost 4  power 3  health 3  HEDGE",
            "cost 3  power 3  health 3  HEDGE POND  guard",
        )
        .replace(
            "3 damage to a chosen enemy critter\n",
            "3 damage to a chosen enemy critter\n  text \"Deal {deal} damage.\"\n",
        )
        .replace(
            "cost 1  power 1  health 1  POND",
            "cost 2  power 1  health 1",
        );
    assert_eq!(project.read("cards.evc"), expected);
    import(&project, table).succeeds().says("nothing changes");
}

#[test]
fn a_pack_of_suits_and_ranks_comes_in_ready_to_play() {
    let rules = std::fs::read(repository().join("examples/tricks/rules.evc")).unwrap();
    let project = Project::with_source("use \"rules.evc\"\n").file("rules.evc", rules);
    let mut table = String::from("name,rank,suit,draft\n");
    for suit in ["Hearts", "Spades", "Clubs", "Diamonds"] {
        table.extend((1..=7).map(|rank| format!("{rank} of {suit},{rank},{suit},no\n")));
    }
    import(&project, &table)
        .succeeds()
        .says("1 of Hearts: a new suited")
        .says("Added 28 cards");
    let last = "\nsuited \"7 of Diamonds\" {\n  rank 7  DIAMONDS\n}\n";
    assert!(project.read("cards.evc").ends_with(last));
    project.evc("sim --games 5").succeeds();
    import(&project, &table).succeeds().says("nothing changes");
    import(&project, "name,suit,draft\nJoker,Clubs,no\n")
        .ends_with_status(1)
        .says("`Joker` has no rank");
}

#[test]
fn the_draft_column_goes_out_comes_back_and_changes_the_heading() {
    let source = "use game \"evil-cards\"\n\n\
                  draft instant \"Plan\" { id 301  cost 1  common }\n\
                  uncollectible instant \"Token\" { id 302  cost 1  common }\n\
                  override minion \"Pig\" { id 303  cost 1  level 1  morale 1  FARM  common }\n";
    let project = Project::with_source(source);
    project.evc("export csv --out all.csv").succeeds();
    assert!(project.read("all.csv").contains(",draft,text,"));
    project
        .evc("import all.csv")
        .succeeds()
        .says("nothing changes");
    import(&project, "name,draft\nToken,yes\n")
        .ends_with_status(1)
        .says("column `draft`: an uncollectible card");
    import(&project, "name,draft\nPlan,no\nToken,no\nPig,no\n")
        .succeeds()
        .says("Plan\n  draft: yes → no\nChanged 1 card");
    assert_eq!(project.read("cards.evc"), source.replace("draft ", ""));
    project.evc("export csv --out all.csv").succeeds();
    assert!(!project.read("all.csv").contains(",draft,"));
    import(&project, "name,draft\nPlan,yes\n").succeeds();
    assert_eq!(project.read("cards.evc"), source);
}

#[test]
fn text_opens_as_text_and_comes_back_as_it_was() {
    let texts = [
        "+1 power.",
        "=1+1",
        "'@home",
        "- a, \\\"b\\\"\\nc",
        "Çà et là",
    ];
    let card =
        |(text, number)| format!("\ntrick \"={number}\" {{\n  cost 1\n  text \"{text}\"\n}}\n");
    let cards: String = texts.iter().zip(1..).map(card).collect();
    let project = Project::starter().file("cards.evc", &cards);
    project.evc("export csv --out all.csv").succeeds();
    let table = project.read("all.csv");
    assert!(table.starts_with("\u{FEFF}name,kind,cost,text,"), "{table}");
    assert!(table.contains("\n'=1,trick,1,'+1 power.,") && table.contains(",''@home,"));
    project.write("cards.evc", "");
    project.evc("import all.csv").succeeds();
    assert_eq!(
        project.read("cards.evc").replace("draft ", "").trim(),
        cards.trim()
    );
}

#[test]
fn a_table_of_texts_has_usual_titles_and_no_error_values() {
    let table = "Card Name,Rules Text\nOwl,Draw 2 card.\nLark,#REF!\n";
    let project = Project::empty().file("t.csv", table);
    let run = project.evc("check t.csv --game evil-cards --format json");
    assert_eq!(run.each("code"), serde_json::json!(["plural", "bad-row"]));
}

#[test]
fn a_card_in_a_broken_file_is_not_added_again() {
    let project = toy("use \"rules.evc\"\n").file("more.evc", "beast \"Elk\" { cost many }\n");
    import(&project, "name,cost\nElk,2\n")
        .ends_with_status(1)
        .says("more.evc:1");
    assert_eq!(project.read("cards.evc"), "use \"rules.evc\"\n");

    project.write("more.evc", TOY_RULES);
    import(&project, "name,cost\nElk,2\n")
        .succeeds()
        .says("Added 1 draft");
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

#[test]
fn a_bad_cell_is_placed_and_a_table_of_no_use_is_a_wrong_call() {
    let project = Project::starter();
    let source = project.read("cards.evc");
    import(&project, "name,cost\nFox,1\nRobin,two\n")
        .ends_with_status(1)
        .says("sheet.csv: row 3, column `cost`: `two` is not a whole number");
    import(&project, "who,cost\nFox,1\n")
        .ends_with_status(2)
        .says("the column `name`");
    assert_eq!(project.read("cards.evc"), source);
}
