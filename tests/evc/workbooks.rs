//! `evc import` of workbooks.

use std::io::{Cursor, Write};

use crate::project::Project;

/// Style 1 is a time, and style 2 a percentage.
const STYLES: &str = r#"<styleSheet><cellXfs>
    <xf numFmtId="0"/><xf numFmtId="20"/><xf numFmtId="9"/>
</cellXfs></styleSheet>"#;

/// Each sheet is a title, whether it is visible, and its rows, which `<mergeCells>` may follow.
fn workbook(sheets: &[(&str, &str, String)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let mut add = |name: &str, xml: &str| {
        let options = zip::write::SimpleFileOptions::default();
        zip.start_file(name, options).unwrap();
        zip.write_all(xml.as_bytes()).unwrap();
    };
    let (mut list, mut links) = (String::new(), String::new());
    for (title, state, rows) in sheets {
        let path = format!("worksheets/{title}.xml");
        list += &format!(r#"<sheet name="{title}" state="{state}" r:id="{title}"/>"#);
        links +=
            &format!(r#"<Relationship Id="{title}" Type="{SCHEMA}/worksheet" Target="{path}"/>"#);
        let (rows, merged) = rows.split_at(rows.find("<mergeCells>").unwrap_or(rows.len()));
        let xml = format!("<worksheet><sheetData>{rows}</sheetData>{merged}</worksheet>");
        add(&format!("xl/{path}"), &xml);
    }
    let main = format!(
        r#"<Relationship Id="a" Type="{SCHEMA}/officeDocument" Target="xl/workbook.xml"/>"#
    );
    add(
        "_rels/.rels",
        &format!("<Relationships>{main}</Relationships>"),
    );
    add(
        "xl/_rels/workbook.xml.rels",
        &format!("<Relationships>{links}</Relationships>"),
    );
    let xml = format!(r#"<workbook xmlns:r="{SCHEMA}"><sheets>{list}</sheets></workbook>"#);
    add("xl/workbook.xml", &xml);
    add("xl/styles.xml", STYLES);
    zip.finish().unwrap().into_inner()
}

const SCHEMA: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

fn text(words: &str) -> String {
    format!(r#"<c t="inlineStr"><is><t>{words}</t></is></c>"#)
}

/// A table that gives Fox one cell.
fn fox(header: [&str; 2], cell: &str) -> String {
    let [name, column] = header.map(text);
    format!("<row>{name}{column}</row><row>{}{cell}</row>", text("Fox"))
}

#[test]
fn a_cell_is_taken_as_it_is_shown_or_refused() {
    let project = Project::starter();
    for (column, cell, status, words) in [
        ("cost", "<c><v>2.9999999999999432</v></c>", 0, "4 → 3"),
        ("cost", "<c><v>5.5E-17</v></c>", 0, "4 → 0"),
        ("cost", "<c><v>2.9999</v></c>", 1, "not a whole number"),
        ("cost", "<c><f>1+2</f><v>3</v></c>", 0, "4 → 3"),
        ("cost", "<c><f>1+2</f><v/></c>", 1, "#NOT CALCULATED!"),
        (
            "flavor",
            r#"<c t="str"><f>""</f><v/></c>"#,
            0,
            "nothing changes",
        ),
        ("flavor", r#"<c s="1"><v>0.375</v></c>"#, 0, "→ 9:00\n"),
        ("flavor", r#"<c s="2"><v>0.07</v></c>"#, 0, "→ 7%\n"),
        (
            "flavor",
            r#"<c t="e"><v>#Odd</v></c>"#,
            1,
            "row 2, column `flavor`",
        ),
    ] {
        let rows = fox(["name", column], cell);
        project.write("a.xlsx", workbook(&[("Cards", "visible", rows)]));
        let run = project.evc("import a.xlsx --dry-run");
        run.ends_with_status(status).says(words);
    }
}

#[test]
fn a_hidden_sheet_is_read_only_when_it_is_named() {
    let costing = |title, cost: u8| fox([title, "cost"], &format!("<c><v>{cost}</v></c>"));
    for state in ["hidden", "veryHidden"] {
        let old = ("Old", state, costing("name", 9));
        let both = [old.clone(), ("New", "visible", costing("Card", 2))];
        let project = Project::starter().file("both.xlsx", workbook(&both)).file(
            "old.xlsx",
            workbook(&[old, ("Notes", "visible", String::new())]),
        );
        let import = |call| project.evc(&format!("import --dry-run {call}"));
        import("both.xlsx")
            .succeeds()
            .says("4 → 2")
            .says("the sheet `New`");
        import("old.xlsx")
            .ends_with_status(2)
            .says("the hidden `Old`");
        import("old.xlsx --sheet old").succeeds().says("4 → 9");
    }
}

#[test]
fn a_cell_that_is_merged_downwards_counts_for_each_of_its_rows() {
    let rows = fox(["name", "cost"], "<c><v>9</v></c>")
        + &format!(
            "<row>{}</row><row>{}</row>",
            text("Pounce"),
            text("Tadpole")
        )
        + r#"<mergeCells><mergeCell ref="B2:B3"/></mergeCells>"#;
    let project = Project::starter().file("a.xlsx", workbook(&[("Cards", "visible", rows)]));
    project.evc("import a.xlsx").says("Changed 2 cards");
    assert_eq!(project.read("cards.evc").matches("cost 9").count(), 2);
}

#[test]
fn a_note_in_the_last_cell_of_a_sheet_is_passed_over() {
    let stray = r#"<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>"#;
    let rows = fox(["name", "cost"], "<c><v>2</v></c>") + stray;
    let project = Project::starter().file("a.xlsx", workbook(&[("Cards", "visible", rows)]));
    project.evc("import a.xlsx").succeeds().says("4 → 2");
}

#[test]
fn a_workbook_is_read_from_the_sheet_that_has_cards() {
    let project = Project::starter()
        .file("a.XLSX", include_bytes!("workbooks/changes.xlsx"))
        .file("b.xlsx", include_bytes!("workbooks/two-tables.xlsx"))
        .file("c.xlsx", &include_bytes!("workbooks/changes.xlsx")[..2000]);
    project
        .evc("import b.xlsx")
        .ends_with_status(2)
        .says("`Cards` and `Dates` all have cards");
    project
        .evc("import b.xlsx --sheet dates")
        .ends_with_status(1)
        .says("row 5, column `cost`: `2026-01-02`");
    project
        .evc("import c.xlsx")
        .ends_with_status(2)
        .says("damaged");
    project
        .evc("import a.XLSX")
        .succeeds()
        .says("Changed 1 card");
    let source = project.read("cards.evc");
    assert!(source.contains("cost 3  power 3  health 3  HEDGE  guard\n"));
    assert!(source.contains("flavor \"+1 rusé\\n\\\"goupil\\\"\"\n"));
}
