//! `evc export csv` and `evc import`.

use crate::project::{GAMES, Project, Run, repository};

pub fn import(project: &Project, table: &str) -> Run {
    project.write("sheet.csv", table);
    project.evc("import sheet.csv --into cards.evc")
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
fn a_new_name_becomes_a_draft() {
    let project = Project::starter();
    let source = project.read("cards.evc");
    import(
        &project,
        "name,kind,cost,text\nAmbush,Tricks,2,Boo!\nHerron,,1,\n",
    )
    .succeeds()
    .says("Ambush: a new draft trick")
    .says("`Herron` is called almost like `Heron`");
    let drafts = "\ndraft trick \"Ambush\" {\n  cost 2\n  text \"Boo!\"\n}\n\ndraft critter \"Herron\" {\n  cost 1\n}\n";
    assert_eq!(project.read("cards.evc"), source + drafts);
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
fn one_bad_row_means_no_change_at_all() {
    let project = Project::starter();
    let source = project.read("cards.evc");
    for (row, complaint) in [
        ("Robin,two", "column `cost`: `two` is not a whole number"),
        ("Robin,2.5", "column `cost`: `2.5` is not a whole number"),
        (
            "Robin,\"1,000\"",
            "column `cost`: `1,000` may be a fraction or thousands",
        ),
        ("Robin,-", "column `cost`: `Robin` has no cost"),
        (
            "Robin,3,0",
            "column `health`: `health` cannot be 0; it must be at least 1",
        ),
        ("Pounce,,3", "column `health`: a trick has no health"),
        (
            "Robin,,,PONT",
            "column `homes`: `PONT` is not known; did you mean `POND`?",
        ),
        ("Robin,3,,,Gain {luck}.", "column `text`: "),
        (
            "Robin,,,,#NAME?",
            "column `text`: `#NAME?` is a formula that has failed",
        ),
        (
            "Robin,,,,,trick",
            "column `kind`: `Robin` is of the kind `critter`",
        ),
        (
            "Owl,,,,,criter",
            "column `kind`: there is no kind called `criter`",
        ),
        (
            "Robin,,,,Gain,,twice",
            "column `7`: this row has more cells than the header",
        ),
        (
            "Total,31",
            "column `name`: `Total` looks like a row of sums",
        ),
        (
            "Robin,1.2E+03",
            "column `cost`: `1.2E+03` is not a whole number",
        ),
        (",3", "column `name`: this row has no name"),
        ("FOX,2", "column `name`: row 3 is about `Fox` too"),
    ] {
        let table =
            format!("Spring\nname,cost,health,homes,text,kind\nFox,1,,,\"Two\nlines.\"\n\n{row}\n");
        import(&project, &table)
            .ends_with_status(1)
            .says(&format!("sheet.csv: row 5, {complaint}"));
        assert_eq!(project.read("cards.evc"), source);
    }
    import(&project, "who,cost\nFox,1\n")
        .ends_with_status(2)
        .says("the column `name`");
    import(&project, "name,cost,Cost\nFox,1,2\n")
        .ends_with_status(2)
        .says("two columns for `cost`");
}

#[test]
fn limits_ids_and_levels_are_imported() {
    let project = Project::empty();
    project.evc("new . --from evil-cards").succeeds();
    import(
        &project,
        "name,limited,turns\nTreasure Map,no,\nFair Wind,yes,4\n",
    )
    .succeeds()
    .says("limited to 1");
    let source = project.read("cards.evc");
    assert!(
        source.contains("id 1010  cost 1  uncommon\n")
            && source.contains("lasts 4 turns  common  limit 1 per deck\n")
    );
    import(&project, "name,cost,id\nDeckhand,2,1002\n")
        .ends_with_status(1)
        .says("row 2, column `id`");
    import(&project, "name,limit,limited\nFair Wind,2,no\n")
        .ends_with_status(1)
        .says("overruled");

    let imp = "use rules \"arena\"\n\nweapon \"Stick\" {\n  sun by level: 1, 2  # hot\n}\n";
    let project = Project::with_source(imp);
    import(&project, "name;sun\nStick;1, 3\n")
        .succeeds()
        .says("sun: 1, 2 → 1, 3");
    assert_eq!(project.read("cards.evc"), imp.replace("1, 2", "1, 3"));
    import(&project, "name;sun\nStick (level 2);3\n")
        .ends_with_status(1)
        .says("row of `Stick`");
}

#[test]
fn a_built_in_card_is_not_changed() {
    import(&Project::extending_evil_cards(""), "name,cost\nPig,9\n")
        .ends_with_status(1)
        .says("`Pig` is built in");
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
