//! `evc export png`, `pdf` and `tts`.

use std::ops::ControlFlow;

use evc_render::{Export, ExportError, Format, PrintRun};
use serde_json::Value;

use crate::pictures::{
    GREEN, MAGENTA, distance, plain_png, sentences, tiny, unit_with_text, units,
};
use crate::project::Project;

fn saved_object(project: &Project, file: &str) -> Value {
    serde_json::from_str::<Value>(&project.read(file)).unwrap()["ObjectStates"][0].take()
}

/// The parts of a PDF that are not compressed, without spaces.
fn pdf_outline(project: &Project, arguments: &str) -> String {
    project
        .evc(&format!("export pdf --out cards.pdf {arguments}"))
        .succeeds();
    let bytes = std::fs::read(project.path("cards.pdf")).unwrap();
    String::from_utf8_lossy(&bytes).replace([' ', '\n'], "")
}

#[test]
fn bleed_continues_the_background_and_does_not_scale_the_card() {
    for (layout, outermost) in [
        ("framed", MAGENTA),
        ("banner", MAGENTA),
        ("full art", GREEN),
    ] {
        let face = format!("face {{ layout {layout}; border \"#DC00DC\" }}");
        let project = tiny(&format!(
            "{face}\nunit \"Owl\" {{ power 1; art \"owl.png\" }}"
        ))
        .file("owl.png", plain_png(GREEN));
        project.evc("export png --out cut").succeeds();
        project.evc("export png --out bled --bleed").succeeds();
        let (cut, bled) = (project.png("cut/owl.png"), project.png("bled/owl.png"));
        assert_eq!((cut.size, bled.size), ((750, 1050), (825, 1125)));
        assert_eq!((cut.dots_per_metre, bled.dots_per_metre), (11_811, 11_811));
        let points = (0..750)
            .step_by(3)
            .flat_map(|x| (0..1050).step_by(3).map(move |y| (x, y)));
        let moved = points.filter(|&(x, y)| distance(cut.at(x, y), bled.at(x + 37, y + 37)) > 64);
        assert_eq!(moved.count(), 0, "{layout}");
        bled.shows(0, 0, outermost);
        bled.shows(824, 300, outermost);
    }
}

#[test]
fn the_seventieth_card_of_a_sheet_is_not_the_hidden_face() {
    let last = "unit \"Unit 70\" { art \"green.png\" }\nunit \"Unit 71\" { art \"magenta.png\" }";
    let project = tiny(&format!("face {{ size 35 by 49 mm }}\n{}{last}", units(69)))
        .file("green.png", plain_png(GREEN))
        .file("magenta.png", plain_png(MAGENTA));
    project
        .evc("export tts --out table --url https://example.com/my/")
        .succeeds();
    let deck = saved_object(&project, "table/tiny.json");
    let ids: Vec<u64> = (100..170).chain([200]).collect();
    assert_eq!(deck["DeckIDs"], Value::from(ids));
    for (index, key, slot, colour) in [(69, "1", 69, GREEN), (70, "2", 0, MAGENTA)] {
        let (card, sheet) = (&deck["ContainedObjects"][index], &deck["CustomDeck"][key]);
        assert_eq!(card["Nickname"], format!("Unit {}", index + 1));
        assert_eq!(card["CardID"], deck["DeckIDs"][index]);
        assert_eq!(sheet["BackIsHidden"], true);
        assert_eq!(
            sheet["FaceURL"],
            format!("https://example.com/my/tiny-{key}.png")
        );
        assert_eq!(sheet["BackURL"], "https://example.com/my/tiny-back.png");
        let picture = project.png(&format!("table/tiny-{key}.png"));
        let [columns, rows] =
            ["NumWidth", "NumHeight"].map(|side| sheet[side].as_u64().unwrap() as usize);
        assert!((2..=10).contains(&columns) && (2..=7).contains(&rows) && picture.size.0 <= 4096);
        let (width, height) = (picture.size.0 / columns, picture.size.1 / rows);
        picture.shows(
            slot % columns * width + width / 2,
            slot / columns * height + height / 3,
            colour,
        );
    }
}

#[test]
fn copies_share_a_slot_and_a_single_card_is_no_deck() {
    let project = tiny(&units(2)).file("pair.deck", "2 Unit 2\n1 Unit 1");
    project
        .evc("export tts --out table --deck pair.deck")
        .succeeds();
    let deck = saved_object(&project, "table/pair.json");
    assert_eq!(deck["DeckIDs"], Value::from([100, 100, 101]));
    assert!(
        deck["CustomDeck"]["1"]["FaceURL"]
            .as_str()
            .unwrap()
            .starts_with("file:///")
    );
    project
        .run(&["export", "tts", "--out", "one", "--card", "unit 2"])
        .succeeds();
    let card = saved_object(&project, "one/tiny.json");
    assert_eq!(
        (&card["Name"], &card["CardID"]),
        (&"Card".into(), &100.into())
    );
}

#[test]
fn nine_cards_fit_a4_or_letter_and_their_text_is_vector() {
    let project = tiny(&units(2))
        .file("nine.deck", "9 Unit 1")
        .file("ten.deck", "9 Unit 1\nUnit 2");
    let cases = [
        ("--deck nine.deck", "/MediaBox[00595.276841.89]", 1),
        ("--deck nine.deck --paper letter", "/MediaBox[00612792]", 1),
        ("--deck ten.deck", "/MediaBox", 2),
        ("--deck ten.deck --backs", "/MediaBox", 4),
        ("--deck nine.deck --bleed", "/MediaBox", 2),
    ];
    for (arguments, page, count) in cases {
        let pdf = pdf_outline(&project, arguments);
        assert_eq!(pdf.matches(page).count(), count, "{arguments}");
        assert!(pdf.contains("/FontFile") && !pdf.contains("/Subtype/Image"));
    }
    assert_eq!(
        pdf_outline(&project, "--backs"),
        pdf_outline(&project, "--backs")
    );
}

#[test]
fn a_deck_has_its_copies_and_its_tokens_on_request() {
    let cards = r#"
        unit "Hen" { at your main phase: conjure "Egg" in your line }
        uncollectible unit "Egg" { at your main phase: conjure "Chick" in your line }
        uncollectible unit "Chick" { power 1 }
        unit "Fox" { while you have a "Hound": this has -1 power }
        unit "Hound" { power 2 }"#;
    let project = tiny(cards);
    project.write("decks/farm.deck", "2 Hen\n1 Fox");
    project
        .evc("export png --out deck --deck farm")
        .succeeds()
        .says("3 cards");
    assert_eq!(
        project.files_in("deck"),
        ["fox.png", "hen.png", "hen_2.png"]
    );
    project
        .evc("export png --out all --deck farm --tokens --backs")
        .succeeds();
    let expected = ["card-back", "chick", "egg", "fox", "hen", "hen_2"];
    assert_eq!(
        project.files_in("all"),
        expected.map(|stem| format!("{stem}.png"))
    );
    project
        .evc("export pdf --out all.pdf --deck farm --tokens=3")
        .succeeds()
        .says("9 cards");
}

#[test]
fn only_cards_that_look_different_are_printed_again() {
    let project = tiny(&units(3));
    project.evc("build -o old.evb").succeeds();
    project
        .evc("export png --out none --since old.evb")
        .succeeds()
        .says("nothing was written");
    assert!(!project.path("none").exists());
    let edited = tiny(&units(4).replace("power 2", "power 7")).read("cards.evc");
    project.write("cards.evc", edited);
    project
        .evc("export png --out new --since old.evb")
        .succeeds();
    assert_eq!(project.files_in("new"), ["unit-2.png", "unit-4.png"]);
}

#[test]
fn a_name_never_chooses_where_a_file_is_written() {
    let names = ["../Owl", "Owl", "Owl!", "???", "CON", "Card Back", "Żubr"];
    let cards = names.map(|name| unit_with_text(name, "Draw a card."));
    let project = tiny(&format!("face {{ size mini }}\n{}", cards.concat()));
    project.evc("export png --out faces").succeeds();
    let expected = [
        "card-back--6",
        "card",
        "con-card",
        "owl--2",
        "owl--3",
        "owl",
        "żubr",
    ];
    assert_eq!(
        project.files_in("faces"),
        expected.map(|stem| format!("{stem}.png"))
    );
    assert_eq!(project.files_in(""), ["cards.evc", "faces"]);
}

#[test]
fn text_is_never_cut_off_without_a_word() {
    let project = tiny(&unit_with_text("Wordy", &sentences(40)));
    project
        .evc("export png --out faces")
        .ends_with_status(1)
        .says("`Wordy`: its text is");
    // The face itself says so, on a red label over its art.
    project
        .png("faces/wordy.png")
        .shows(75, 533, [0xC6, 0x1A, 0x2B]);
}

#[test]
fn a_wrong_call_writes_nothing() {
    let project = tiny(&units(1)).file("taken", "mine");
    let calls = [
        ("png --out faces --card Unit_1", "did you mean `Unit 1`"),
        (
            "png --out faces --deck none",
            "there is no deck called `none`",
        ),
        ("png --out faces --paper a4", "is for pdf"),
        ("tts --out faces --url example.com", "https://"),
        ("png --out taken", "is a file, and not a folder"),
        ("pdf --out cards.evc", "would be overwritten"),
    ];
    for (call, message) in calls {
        project
            .evc(&format!("export {call}"))
            .ends_with_status(2)
            .says(message);
    }
    assert_eq!(project.files_in(""), ["cards.evc", "taken"]);
    assert_eq!(project.read("taken"), "mine");
}

#[test]
fn a_cancelled_export_hands_over_no_unfinished_file() {
    let cards = PrintRun::set(&tiny(&units(3)).renderer());
    for format in [Format::Pdf, Format::Tts] {
        let cancel = |_| ControlFlow::Break(());
        let done = Export::new(format).run(&cards, cancel, |name, _| panic!("{name} was written"));
        assert!(matches!(done, Err(ExportError::Cancelled)));
    }
}
