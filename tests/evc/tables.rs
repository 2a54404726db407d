//! `evc check texts.csv`.

use serde_json::json;

use crate::project::{Project, Run};
use crate::saved_forms::utf16;

fn check(table: impl AsRef<[u8]>) -> Run {
    Project::empty()
        .file("t.csv", table)
        .evc("check t.csv --format json")
}

#[test]
fn a_table_is_read_however_it_was_saved_and_findings_point_into_the_file() {
    let tables = [
        ("name,text\nOwl,Draw 2 card.\n", 2, 12),
        ("\u{FEFF}Name;TEXT\r\nOwl;Draw 2 card.", 2, 12),
        ("id\t text \tname\r1\tDraw 2 card.\tOwl\r", 2, 10),
        (
            "Our cards; spring,\n\nname,text\n,\n\nOwl,Draw 2 card.\n",
            6,
            12,
        ),
        ("name, text\nOwl,  \"If so, draw 2 card.\"\n", 2, 22),
        ("sep=;\nname;text\nOwl;'+1 Level, and 2 card.\n", 3, 22),
        (
            "\"name\",\"text\"\nOwl,\"Say \"\"olé\"\".\r\nDraw 2 card.\"\n",
            3,
            8,
        ),
        (
            "name,text\nOwl,\"Say \"\"olé\"\"; draw 2 card.\",,\n",
            2,
            26,
        ),
    ];
    for (table, line, column) in tables {
        let wide = utf16(
            &format!("\u{FEFF}{}", table.trim_start_matches('\u{FEFF}')),
            u16::to_le_bytes,
        );
        for run in [check(table), check(wide)] {
            let found = ["code", "card", "file", "line", "column"].map(|field| run.each(field));
            let expected = json!([["plural"], ["Owl"], ["t.csv"], [line], [column]]);
            assert_eq!(json!(found), expected, "{table}");
        }
    }
}

#[test]
fn a_row_that_names_a_card_is_checked_as_that_card_each_time() {
    let run = check(
        "name,text,flavor,limited\nDuck,Quack.,no,yes\nduck,[i]Quack.[/i],no,yes\n\
         Pot of Linguine,Draw 2 cards.,yes,no\n",
    );
    assert_eq!(run.each("code"), json!(["flavor-style", "limit-sentence"]));
    assert_eq!(run.each("line"), json!([2, 4]));
}

#[test]
fn curly_and_straight_apostrophes_make_one_name() {
    let run = check(
        "name,text\nDestiny’s Singer,Gain 1 song.\nDestiny's Singer,Gain 1 song.\n\
         Owl,Play a Farmer’s Market or a Farmer's Market.\nLark,Play a farmer’s market.\n",
    );
    assert_eq!(
        run.each("code"),
        json!(["limit-sentence", "limit-sentence", "card-name"])
    );
}

#[test]
fn without_a_flavor_column_the_text_tells_whether_it_is_flavour() {
    let run = check("name,text\nOwl,[i]I guard my fort.[/i]\nLark,[i]Draw a card.[/i]\n");
    assert_eq!(run.each("card"), json!(["Lark"]));
}

#[test]
fn a_flavor_column_may_hold_the_flavour_itself() {
    let run = check("name,text,flavour\nOwl,,I guard my fort\n");
    assert_eq!(run.each("code"), json!(["end-punctuation"]));
}

#[test]
fn the_names_of_other_rows_are_left_alone() {
    let run = check("name,text\nHold the Fort,Draw a card.\nOwl,Discard a Hold the Fort.\n");
    assert_eq!(run.json(), json!([]));
}

#[test]
fn a_row_that_cannot_be_understood_is_an_error_and_the_rest_is_checked() {
    let run =
        check("name,text,limited\nA,Draw a card,no,really\nB,Draw a card.,maybe\nC\nD,draw.\n");
    let codes = json!(["bad-row", "bad-row", "bad-row", "sentence-start"]);
    assert_eq!(run.ends_with_status(1).each("code"), codes);
}

#[test]
fn a_file_that_is_no_such_table_is_refused_with_the_cause() {
    let causes = [
        ("", "the columns `name` and `text`"),
        ("name,cost\nOwl,1\n", "the columns `name` and `text`"),
        ("name,text,Text\n", "two columns called `text`"),
        (
            "name,text\nA,Draw.\nB,\"Draw.\nC,Draw.\n",
            "line 3: the quote",
        ),
        ("name,text\nA,\"Draw.\nB,\"Draw.\"\n", "line 2: the quote"),
    ];
    for (table, cause) in causes {
        check(table).ends_with_status(2).says("t.csv").says(cause);
    }
}
