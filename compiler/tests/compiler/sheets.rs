//! What a spreadsheet changes in a game's source, and what is refused.

use std::path::Path;

use evc_assist::{Import, ImportError};
use evc_driver::Tests;
use evc_testing::{Shelf, repository};

/// Changes the game's files. The error has a line for each bad cell.
pub fn import(game: &mut Shelf, table: &str) -> Result<Import, String> {
    let compiled = (game.game(), &game.compile(Tests::None));
    match evc_assist::import(game, compiled, Path::new("cards.evc"), table) {
        Ok(plan) => {
            (plan.texts.iter()).for_each(|(path, text)| game.write(path, text));
            Ok(plan)
        }
        Err(ImportError::Unusable(cause)) => Err(cause),
        Err(ImportError::BadCells(cells)) => Err((cells.iter())
            .map(|bad| {
                format!(
                    "row {}, column `{}`: {}\n",
                    bad.row, bad.column, bad.message
                )
            })
            .collect()),
    }
}

#[track_caller]
pub fn is_refused(game: &Shelf, table: &str, complaint: &str) {
    let refusal = import(&mut game.clone(), table).err().expect("a refusal");
    assert!(refusal.contains(complaint), "{refusal}");
}

#[track_caller]
pub fn has_note(plan: &Import, words: &str) {
    let notes = plan.notes.join("\n");
    assert!(notes.contains(words), "{notes}");
}

#[test]
fn a_new_name_becomes_a_draft() {
    let mut game = Shelf::starter();
    let source = game.text("cards.evc");
    let table = "name,kind,cost,text\nAmbush,Tricks,2,Boo!\nHerron,,1,\n";
    let plan = import(&mut game, table).unwrap();
    assert!(plan.changes[0].is_draft && plan.changes[0].new_kind.as_deref() == Some("trick"));
    has_note(&plan, "`Herron` is called almost like `Heron`");
    let drafts = "\ndraft trick \"Ambush\" {\n  cost 2\n  text \"Boo!\"\n}\n\ndraft critter \"Herron\" {\n  cost 1\n}\n";
    assert_eq!(game.text("cards.evc"), source + drafts);
}

#[test]
fn one_bad_row_means_no_change_at_all() {
    let game = Shelf::starter();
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
        is_refused(&game, &table, &format!("row 5, {complaint}"));
    }
    is_refused(&game, "who,cost\nFox,1\n", "the column `name`");
    is_refused(&game, "name,cost,Cost\nFox,1,2\n", "two columns for `cost`");
}

#[test]
fn limits_ids_and_levels_are_imported() {
    let mut game = Shelf::copy_of(&repository().join("games/templates/evil-cards"));
    let table = "name,limited,turns\nTreasure Map,no,\nFair Wind,yes,4\n";
    has_note(&import(&mut game, table).unwrap(), "limited to 1");
    let source = game.text("cards.evc");
    assert!(
        source.contains("id 1010  cost 1  uncommon\n")
            && source.contains("lasts 4 turns  common  limit 1 per deck\n")
    );
    is_refused(
        &game,
        "name,cost,id\nDeckhand,2,1002\n",
        "row 2, column `id`",
    );
    is_refused(&game, "name,limit,limited\nFair Wind,2,no\n", "overruled");

    let imp = "use rules \"arena\"\n\nweapon \"Stick\" {\n  sun by level: 1, 2  # hot\n}\n";
    let mut game = Shelf::with_source(imp);
    let plan = import(&mut game, "name;sun\nStick;1, 3\n").unwrap();
    assert_eq!(
        plan.changes[0].values,
        [("sun".into(), "1, 2".into(), "1, 3".into())]
    );
    assert_eq!(game.text("cards.evc"), imp.replace("1, 2", "1, 3"));
    is_refused(&game, "name;sun\nStick (level 2);3\n", "row of `Stick`");
}

#[test]
fn a_built_in_card_is_not_changed() {
    is_refused(
        &Shelf::extending_evil_cards(""),
        "name,cost\nPig,9\n",
        "`Pig` is built in",
    );
}
