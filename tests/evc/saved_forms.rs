//! Every reader, with files as people's programs save them.

use std::fs;

use crate::project::Project;

type Saving = fn(&str) -> Vec<u8>;
type Typing = fn(&str) -> String;

const SAVINGS: [(&str, Saving); 7] = [
    ("a byte-order mark", |text| format!("\u{FEFF}{text}").into()),
    ("CRLF", |text| text.replace('\n', "\r\n").into()),
    ("CR", |text| text.replace('\n', "\r").into()),
    ("mixed line ends", |text| {
        text.replacen("}\n", "}\r\n", 2)
            .replacen('\n', "\r\n", 1)
            .into()
    }),
    ("UTF-16 LE", |text| {
        utf16(
            &format!("\u{FEFF}{}", text.replace('\n', "\r\n")),
            u16::to_le_bytes,
        )
    }),
    ("UTF-16 BE", |text| {
        utf16(&format!("\u{FEFF}{text}"), u16::to_be_bytes)
    }),
    ("Windows-1252", windows_1252),
];

const TYPINGS: [(&str, Typing); 5] = [
    ("curly apostrophes", |text| text.replace('\'', "’")),
    ("decomposed accents", |text| text.replace('ë', "e\u{308}")),
    ("non-breaking spaces", |text| {
        text.replace("s Caf", "s\u{A0}Caf")
    }),
    ("empty rows", |text| {
        format!("\n{}\n \n", text.replace('\n', "\n\n"))
    }),
    ("no last line end", |text| text.trim_end().to_owned()),
];

const SOURCE_TYPINGS: [(&str, Typing); 3] = [
    ("curly quotes", curly_quotes),
    ("non-breaking spaces between words", |text| {
        text.replace(' ', "\u{A0}")
    }),
    ("tabs", |text| text.replace("  ", "\t")),
];

const TABLE_TYPINGS: [(&str, Typing); 7] = [
    ("semicolons", |text| text.replace(',', ";")),
    ("tabs", |text| text.replace(',', "\t")),
    ("Excel's hint", |text| {
        format!("sep=;\n{}", text.replace(',', ";"))
    }),
    ("other letter case", |text| {
        text.replacen("name,", "NAME ,", 1)
            .replacen("text", "Text", 1)
    }),
    ("a title", |text| format!("Spring set,,\n,,\n{text}")),
    ("rows of empty cells", |text| text.replace('\n', "\n,,\n")),
    ("quotes around all", |text| {
        format!(
            "\"{}\"\n",
            text.trim_end()
                .replace(',', "\",\"")
                .replace('\n', "\"\n\"")
        )
    }),
];

const CARD: &str =
    "critter \"Zoë's Café\" {\n  cost 2  power 1  health 1\n  text \"Très bon\"\n}\n";
const TEXTS: &str = "name,text\nZoë's Café,Draw 2 card.\nGone Fishing,draw 3 cards.\n";
const CHANGES: &str = "name,cost,text\nZoë's Café,3,Déjà vu.\nBadger,4,\n";

pub fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

pub fn windows_1252(text: &str) -> Vec<u8> {
    text.chars()
        .map(|letter| u8::try_from(letter).unwrap())
        .collect()
}

fn curly_quotes(text: &str) -> String {
    let parts = text.split('"').zip(["”", "“"].into_iter().cycle());
    parts
        .flat_map(|(part, quote)| [quote, part])
        .skip(1)
        .collect()
}

fn game() -> Project {
    let project = Project::starter();
    let deck = project
        .read("decks/hedge.deck")
        .replace("Fox", "Zoë's Café");
    project
        .file("more.evc", CARD)
        .file("decks/hedge.deck", deck)
}

/// `result` runs the reader of the file.
fn assert_reads_alike(
    project: &Project,
    file: &str,
    own: &[(&str, Typing)],
    result: impl Fn() -> String,
) {
    let (clean, expected) = (project.read(file), result());
    let saved = SAVINGS.map(|(form, save)| (form, save(&clean)));
    let typed = (TYPINGS.iter().chain(own)).map(|(form, retype)| (*form, retype(&clean).into()));
    for (form, bytes) in saved.into_iter().chain(typed) {
        project.write(file, bytes);
        assert_eq!(result(), expected, "{file} with {form}");
    }
}

#[test]
fn a_source_is_read_in_every_form() {
    let project = game();
    assert_reads_alike(&project, "more.evc", &SOURCE_TYPINGS, || {
        let run = project
            .evc("describe Zoë's Café")
            .succeeds()
            .says("cost 2, power 1");
        let card = run.stdout.split("\nSource").next().unwrap();
        card.replace('\u{A0}', " ")
    });
}

#[test]
fn a_deck_is_read_in_every_form() {
    let project = game();
    let own: [(&str, Typing); 4] = [
        ("other letter case", str::to_uppercase),
        ("semicolons", |text| {
            text.replace("3 ", "3;").replace("2 ", "2;")
        }),
        ("tabs", |text| text.replace("3 ", "3\t")),
        ("non-breaking spaces after counts", |text| {
            text.replace("2 ", "2\u{A0}")
        }),
    ];
    assert_reads_alike(&project, "decks/hedge.deck", &own, || {
        project.evc("sim --games 5 --json").succeeds().stdout
    });
    project.write(
        "titled.deck",
        format!("My hedge\n{}", project.read("decks/hedge.deck")),
    );
    project
        .evc("check titled.deck")
        .ends_with_status(1)
        .says("titled.deck:1:1")
        .says("no card called `My hedge`");
}

#[test]
fn a_position_is_read_in_every_form() {
    let position = "given your hand: \"Zoë's Café\"\ngiven your energy: 2\n";
    let project = game().file("position.txt", position);
    assert_reads_alike(&project, "position.txt", &SOURCE_TYPINGS, || {
        project
            .evc("hint position.txt")
            .succeeds()
            .says("Zoë's Café")
            .stdout
    });
}

#[test]
fn a_table_of_texts_is_read_in_every_form() {
    let project = game().file("texts.csv", TEXTS);
    assert_reads_alike(&project, "texts.csv", &TABLE_TYPINGS, || {
        let findings = project
            .evc("check texts.csv --format json")
            .says("text-mismatch")
            .json();
        let codes = findings
            .as_array()
            .unwrap()
            .iter()
            .map(|found| found["code"].to_string());
        codes.collect()
    });
}

#[test]
fn a_table_of_changes_is_read_in_every_form() {
    let project = game().file("changes.csv", CHANGES);
    assert_reads_alike(&project, "changes.csv", &TABLE_TYPINGS, || {
        project
            .evc("import changes.csv --dry-run")
            .succeeds()
            .says("Très bon → Déjà vu.")
            .stdout
    });
}

#[test]
fn records_are_read_in_every_form() {
    let project = game();
    project.evc("sim --games 1 --record games.jsonl").succeeds();
    let clean = project.read("games.jsonl");
    assert!(clean.contains("Zoë's Café"));
    let own: [(&str, Typing); 2] = [
        ("indentation", |text| {
            format!("{:#}", text.parse::<serde_json::Value>().unwrap())
        }),
        ("an array", |text| format!("[\n{text}]")),
    ];
    assert_reads_alike(&project, "games.jsonl", &own, || {
        project
            .evc("replay games.jsonl")
            .succeeds()
            .says("1 passed")
            .stdout
    });
    project.write("games.jsonl", curly_quotes(&clean));
    project
        .evc("replay games.jsonl")
        .ends_with_status(1)
        .says("it has curly quotes");
}

#[test]
fn a_baseline_is_read_in_every_form() {
    let project = game();
    project.evc("check --write-baseline old.json").succeeds();
    let clean = project.read("old.json");
    assert!(clean.contains("Zoë's Café"));
    let check = || project.evc("check --baseline old.json --deny warnings");
    assert_reads_alike(&project, "old.json", &[], || check().succeeds().stdout);
    project.write("old.json", clean.replace(": ", ":\u{A0}"));
    check()
        .ends_with_status(2)
        .says("it has non-breaking spaces");
}

#[test]
fn a_file_that_is_rewritten_keeps_its_form_and_its_permissions() {
    let cards =
        format!("{CARD}\ntrick \"Nap\" {{\n  cost 1\n}}\n\ntrick \"Yawn\" {{\n  cost 1\n}}\n");
    let project = game()
        .file("more.evc", &cards)
        .file("changes.csv", "name,cost\nZoë's Café,3\nYawn,2\n");
    project.evc("check --write-baseline old.json").succeeds();
    let baseline = project.read("old.json");
    let dearer = cards
        .replace("cost 2", "cost 3")
        .replace("Yawn\" {\n  cost 1", "Yawn\" {\n  cost 2");
    let mended = TEXTS.replace("draw 3", "Draw 3");
    let cases = [
        (
            "check --write-baseline old.json",
            "old.json",
            baseline.replace("Zoë", "Zoé"),
            baseline,
        ),
        (
            "fmt",
            "more.evc",
            cards.replace("\" {", "\"{"),
            cards.clone(),
        ),
        (
            "check --fix",
            "more.evc",
            cards.clone(),
            cards.replace("Très bon", "[i]Très bon.[/i]"),
        ),
        ("check texts.csv --fix", "texts.csv", TEXTS.into(), mended),
        ("import changes.csv", "more.evc", cards.clone(), dearer),
    ];
    for (call, file, before, after) in cases {
        for (form, save) in SAVINGS
            .into_iter()
            .filter(|(form, _)| !form.contains("mixed"))
        {
            project.write(file, save(&before));
            #[cfg(unix)]
            fs::set_permissions(
                project.path(file),
                std::os::unix::fs::PermissionsExt::from_mode(0o640),
            )
            .unwrap();
            let permissions = || fs::metadata(project.path(file)).unwrap().permissions();
            let old_permissions = permissions();
            project.evc(call).succeeds();
            assert_eq!(
                fs::read(project.path(file)).unwrap(),
                save(&after),
                "{call} with {form}"
            );
            assert_eq!(permissions(), old_permissions, "{call}");
        }
    }
}
